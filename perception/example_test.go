package perception_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// A sensor sees an enemy, and finds cover behind a wall.
func Example() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	senses := perception.NewSensor(walls, perception.Config{})
	p := senses.Sense(perception.Body{ID: 1}, []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}, 1.0/60)
	fmt.Println(p.Enemy.Visible, p.Enemy.Distance, p.Cover.Found)
	// Output:
	// true 15 true
}

// A sniper picks the nearest place, by walking, that is over 15 m from an enemy and has it in sight.
func ExamplePicker() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{-4, -9}, B: mgl64.Vec2{-4, 9}}})
	senses := perception.NewSensor(walls, perception.Config{Needs: perception.NeedWays})
	var picker perception.Picker // one for each agent, kept from tick to tick

	p, enemy := senses.Sense(perception.Body{ID: 1}, nil, 1.0/60), mgl64.Vec2{5, 0}
	post := picker.Pick(p, perception.Query{
		From:  perception.Spots(enemy, 25),
		Sift:  func(c perception.Place) bool { return c.At.Sub(enemy).Len() > 15 },
		Bound: func(c perception.Place) float64 { return -c.At.Sub(p.Self.Position).Len() },
		Test:  func(c perception.Place) bool { return p.Sees(c.At, enemy) },
		Score: func(c perception.Place) float64 { return -p.Walk(p.Self.Position, c.At) },
	})
	fmt.Printf("%v, a walk of %.0f m\n", post.Found, -post.Score)
	// Output:
	// true, a walk of 12 m
}
