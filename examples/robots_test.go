package examples

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const turtleBot = `
level: %q
seed: %d
duration: 5m
agents:
  - {name: robot, kind: %s, drive: differential, radius: 0.105, speed: 0.22, turn_rate: 163, range_noise: %g}
expect:
  - robot.collisions == 0
  - robot.distance > 25
`

func TestRobotsRunFiveMinutesWithoutACollision(t *testing.T) {
	for _, name := range []string{"turtlebot3/map.yaml", "willow/willow-2010-02-18-0.10.yaml"} {
		for _, kind := range []string{"explorer", "wall_follower.grl"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				t.Parallel()
				for seed, noise := range []float64{0, 0.015} {
					yaml := fmt.Sprintf(turtleBot, fixture.Shared(t, "levels/ros/"+name), seed, kind, noise)
					s, err := scenario.Parse(files.OS, "robot.yaml", []byte(yaml))
					require.NoError(t, err)
					run, err := s.Start(agents.Roster(), 1)
					require.NoError(t, err)
					require.NoError(t, run.Play(t.Context()))
					assert.NoError(t, run.Check())
				}
			})
		}
	}
}
