package skulk_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/perception"
)

// pillar stands for a game's own physics. It is a circle, which an Index could not hold.
type pillar struct {
	centre mgl64.Vec2
	radius float64
}

func (p pillar) RayCast(from, to mgl64.Vec2) (fraction float64, hit bool) {
	way, offset := to.Sub(from), p.centre.Sub(from)
	nearest := offset.Dot(way) / way.LenSqr()
	inside := p.radius*p.radius - offset.Sub(way.Mul(nearest)).LenSqr()
	fraction = nearest - math.Sqrt(inside/way.LenSqr())
	return fraction, inside >= 0 && fraction >= 0 && fraction <= 1
}

// One method is all that a sensor needs of a game's physics.
func Example_ownRayCast() {
	physics := pillar{centre: mgl64.Vec2{1, 4}, radius: 1.5}
	brain := skaarj.New()
	senses := perception.NewSensor(physics, perception.Config{Needs: brain.Needs()})

	monster := perception.Body{ID: 1, Radius: 0.4, Speed: 5}
	player := []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}
	const dt = 1.0 / 60
	for range 90 {
		move := brain.Propose(senses.Sense(monster, player, dt))
		monster.Position = monster.Position.Add(move.Vector.Mul(monster.Speed * dt))
	}
	_, hidden := physics.RayCast(player[0].Position, monster.Position)
	fmt.Println("behind the pillar:", hidden)
	// Output: behind the pillar: true
}
