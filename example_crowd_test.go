package skulk_test

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// Two thousand agents think on all cores, reading one index and one crowd. Then they move, on one goroutine.
func Example_crowd() {
	const agents, dt = 2000, 1.0 / 30
	var screens []perception.Wall
	bodies := make([]perception.Body, agents)
	for id := range bodies { // pairs face each other, each with a screen beside it
		at, team := mgl64.Vec2{float64(id%50)*12 + float64(id%50/2)*30, float64(id/50) * 40}, 1+id%2
		bodies[id] = perception.Body{ID: id, Team: team, Position: at, Facing: mgl64.Vec2{float64(3 - 2*team), 0}, Speed: 5}
		screens = append(screens, perception.Wall{A: at.Add(mgl64.Vec2{0, 1}), B: at.Add(mgl64.Vec2{0, 3})})
	}
	walls := perception.NewIndex(screens)
	brains, senses, moves := make([]*skaarj.Skaarj, agents), make([]*perception.Sensor, agents), make([]behaviors.Proposal, agents)
	for id := range brains {
		brains[id] = skaarj.New()
		senses[id] = perception.NewSensor(walls, perception.Config{Needs: brains[id].Needs()})
	}

	var crowd perception.Crowd
	workers := runtime.GOMAXPROCS(0)
	for range 30 {
		crowd.Update(bodies)
		var thinking sync.WaitGroup
		for worker := range workers {
			thinking.Go(func() {
				for id := worker * agents / workers; id < (worker+1)*agents/workers; id++ {
					moves[id] = brains[id].Propose(senses[id].SenseIn(&crowd, &bodies[id], dt))
				}
			})
		}
		thinking.Wait()
		for id := range bodies {
			body := &bodies[id]
			body.Position, body.Claim = body.Position.Add(moves[id].Vector.Mul(body.Speed*dt)), senses[id].Claim()
		}
	}

	hidden := 0
	for id := range bodies {
		if walls.Hidden(&bodies[id^1], &bodies[id]) {
			hidden++
		}
	}
	fmt.Println(hidden, "are hidden after a second")
	// Output: 2000 are hidden after a second
}
