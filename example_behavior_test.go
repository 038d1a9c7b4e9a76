package skulk_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var heal = behaviors.MustAction("heal")

// seekMedkit wants the medkit more, the more the agent is hurt.
type seekMedkit struct{ at mgl64.Vec2 }

func (s seekMedkit) Propose(p *perception.Percept) behaviors.Proposal {
	wish := behaviors.Proposal{Vector: s.at.Sub(p.Self.Position).Normalize(), Activation: 1 - p.Self.Health}
	if s.at.Sub(p.Self.Position).Len() < 2*p.Self.Radius {
		wish.Vector, wish.Action = mgl64.Vec2{}, heal
	}
	return wish
}

// A behavior written in Go blends with the stock ones. It fades in as its activation nears theirs.
func Example_behaviorInGo() {
	brain := arbiter.Blend(behaviors.NewSeek(mgl64.Vec2{10, 0}), seekMedkit{at: mgl64.Vec2{0, 10}})
	senses := perception.NewSensor(nil, perception.Config{})

	var why behaviors.Explanation
	for _, health := range []float64{1, 0.6, 0.2} {
		move := brain.Propose(senses.Sense(perception.Body{Health: health}, nil, 0.1))
		brain.Explain(&why)
		fmt.Printf("health %.1f: %.2f, led by %s\n", health, move.Vector, why.Leader)
	}
	// Output:
	// health 1.0: [1.00 0.00], led by seek
	// health 0.6: [0.67 0.33], led by seek
	// health 0.2: [0.00 1.00], led by seekMedkit
}
