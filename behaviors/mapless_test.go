package behaviors_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

var castTrips = flag.Int("cast-trips", 4, "trips on each level with only a ray cast")

// physics hides all of an index but its ray cast.
type physics struct{ perception.RayCaster }

func TestWithOnlyARayCastItLearnsItsWay(t *testing.T) {
	const dt, seconds = 1.0 / 30, 180
	for _, name := range []string{"dao/den312d.map", "mapf/room-64-64-16.map", "cities/Berlin_0_256.map", "bgmaps/AR0011SR.map"} {
		l, err := level.LoadFile(fixture.Shared(t, "levels/movingai/hog2/"+name), level.Options{})
		require.NoError(t, err)
		walls, random := perception.NewIndex(l.Walls), rand.New(rand.NewPCG(1, 2))
		place := func() mgl64.Vec2 {
			return mgl64.Vec2{math.Floor(random.Float64()*l.Max[0]) + 0.5, math.Floor(random.Float64()*l.Max[1]) + 0.5}
		}
		arrived, detours := 0, 0.0
		for trip := 0; trip < *castTrips; {
			body, goal := perception.Body{ID: 1, Position: place(), Speed: 5}, place()
			if !l.Walkable(body.Position) || !l.Walkable(goal) {
				continue
			}
			shortest := walls.WalkingDistance(body.Position, goal, perception.Walker{})
			if shortest < 10 || shortest > 80 {
				continue
			}
			trip++
			brain, mover := behaviors.NewGoTo(goal), perception.Mover{Walls: walls}
			senses := perception.NewSensor(physics{walls}, perception.Config{Needs: brain.Needs()})
			for tick := 0.0; tick < seconds/dt; tick++ {
				mover.Move(&body, brain.Propose(senses.Sense(body, nil, dt)).Vector, nil, dt)
				if body.Position.Sub(goal).Len() < 0.4 {
					arrived, detours = arrived+1, detours+tick*dt*body.Speed/shortest
					break
				}
			}
		}
		t.Logf("%s: %d of %d arrive, in %.2f times the shortest time", name, arrived, *castTrips, detours/float64(arrived))
		assert.Equal(t, *castTrips, arrived, name)
	}
}
