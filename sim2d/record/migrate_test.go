package record

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
)

// The scenario and the ROS map of this recording were in Windows-1252, and its network in UTF-16 with no mark.
func TestSourcesAreReadAsTheirRunReadThem(t *testing.T) {
	file, err := os.ReadFile("testdata/windows1252.skr")
	require.NoError(t, err)
	replay, err := read(t, file).Replay(agents.Roster(), 1)
	require.NoError(t, err)
	require.NoError(t, replay.Play(t.Context()))
	assert.Nil(t, replay.Difference)
	assert.Equal(t, "José", replay.World.Agents()[0].Name)
	assert.Equal(t, "café", replay.World.Agents()[0].Explanation.Leader)
}
