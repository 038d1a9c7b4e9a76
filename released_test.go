package skulk

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
)

// What the first release stored is tested where it is read: saves in agents/skaarj, recordings in cmd/skulk, batch results in sim2d/batch.

func TestAProgramForTheFirstReleaseStillRuns(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "run", "-C", "testdata/released", ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, strings.Repeat("hidden: true <nil>\n", 3), string(out))
}

func TestAScenarioOfTheFirstReleaseStillMeetsItsExpectations(t *testing.T) {
	assert.Contains(t, scene.PlayFile(t, "testdata/released/guard.yaml").Of("guard").Leaders(), "investigate")
}
