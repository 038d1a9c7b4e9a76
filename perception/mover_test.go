package perception_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
)

// A body that runs at a wall slides along it, and stops at another body.
func ExampleMover() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{0, 2}, B: mgl64.Vec2{20, 2}}})
	mover := perception.Mover{Walls: walls}
	bodies := []perception.Body{
		{ID: 1, Radius: 0.5, Speed: 5},
		{ID: 2, Radius: 0.5, Position: mgl64.Vec2{6, 1.5}},
	}
	for range 120 {
		mover.Move(&bodies[0], mgl64.Vec2{1, 1}, bodies, 1.0/60) // or a proposal's Vector
	}
	fmt.Printf("%.1f\n", bodies[0].Position)
	// Output: [5.0 1.5]
}

func TestAMove(t *testing.T) {
	type body = perception.Body
	across := func(w perception.Wall) *perception.Index {
		w.A, w.B = vec{3, -9}, vec{3, 9}
		return perception.NewIndex([]perception.Wall{w, {A: vec{50, -9}, B: vec{50, 9}, LeftFloor: w.RightFloor}})
	}
	stair := across(perception.Wall{Opening: perception.Above(0.8), RightFloor: 0.8})
	east := vec{1, 0}
	for name, c := range map[string]struct {
		mover    perception.Mover
		other    body
		wish, to vec
		feet     float64
		touched  bool
	}{
		"in the open":       {wish: vec{0.5, 0}, to: vec{5, 0}},
		"too long a wish":   {wish: vec{30, 40}, to: vec{6, 8}},
		"a wish of NaN":     {wish: vec{math.NaN(), 1}},
		"an endless wish":   {wish: vec{math.Inf(1), 1}},
		"at a wall":         {mover: perception.Mover{Walls: across(perception.Wall{})}, wish: east, to: vec{2, 0}, touched: true},
		"along a wall":      {mover: perception.Mover{Walls: across(perception.Wall{})}, wish: vec{0.6, 0.8}, to: vec{2, 8}, touched: true},
		"through a curtain": {mover: perception.Mover{Walls: across(perception.Wall{Material: perception.Curtain})}, wish: east, to: vec{10, 0}},
		"up a step":         {mover: perception.Mover{Walls: stair}, wish: east, to: vec{10, 0}, feet: 0.8},
		"too high a step":   {mover: perception.Mover{Walls: stair, Step: 0.5}, wish: east, to: vec{2, 0}, touched: true},
		"at a body":         {other: body{ID: 2, Position: vec{5, 0}}, wish: east, to: vec{3.6, 0}, touched: true},
		"over the dead":     {other: body{ID: 2, Position: vec{5, 0}, Dead: true}, wish: east, to: vec{10, 0}},
		"over an item":      {other: body{ID: 2, Position: vec{5, 0}, Item: "key"}, wish: east, to: vec{10, 0}},
		"past a lost body":  {other: body{ID: 2, Position: vec{math.NaN(), 0}}, wish: east, to: vec{10, 0}},
		"out of a body":     {other: body{ID: 2, Position: vec{1, 0}}, to: vec{-0.4, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			b := body{Radius: 1, Speed: 5, Velocity: vec{7, 7}}
			assert.Equal(t, c.touched, c.mover.Move(&b, c.wish, []body{b, c.other}, 2))
			assert.InDeltaSlice(t, c.to[:], b.Position[:], 0.001)
			assert.Equal(t, b.Position.Mul(0.5), b.Velocity)
			assert.Equal(t, c.feet, b.Feet)
		})
	}
}

func TestAMoveInNoTimeChangesNothing(t *testing.T) {
	for _, dt := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		b := perception.Body{Velocity: vec{1, 2}}
		new(perception.Mover).Move(&b, vec{1, 0}, nil, dt)
		assert.Equal(t, perception.Body{Velocity: vec{1, 2}}, b)
	}
}

// pen returns a closed room of 12 by 12, with bodies that stand apart in it.
func pen() (*perception.Mover, []perception.Body) {
	corners, walls := []vec{{0, 0}, {12, 0}, {12, 12}, {0, 12}}, []perception.Wall{}
	for i, corner := range corners {
		walls = append(walls, perception.Wall{A: corner, B: corners[(i+1)%4]})
	}
	bodies := make([]perception.Body, 100)
	for i := range bodies {
		bodies[i] = perception.Body{ID: i + 1, Position: vec{float64(1 + i%10), float64(1 + i/10)}}
	}
	return &perception.Mover{Walls: perception.NewIndex(walls)}, bodies
}

func TestNoMoveEndsInAWallOrABody(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		mover, bodies := pen()
		var crowd perception.Crowd
		dt := rapid.SampledFrom([]float64{1.0 / 60, 0.2, 10}).Draw(t, "dt")
		goal := vec{rapid.Float64Range(-5, 17).Draw(t, "x"), rapid.Float64Range(-5, 17).Draw(t, "y")}
		for range 5 {
			crowd.Update(bodies)
			for i := range bodies {
				b, twin := &bodies[i], bodies[i]
				mover.Move(&twin, goal.Sub(b.Position), bodies, dt)
				mover.MoveIn(&crowd, b, goal.Sub(b.Position), dt)
				require.InDelta(t, 0, twin.Position.Sub(b.Position).Len(), 1e-3)
				require.LessOrEqual(t, max(math.Abs(b.Position[0]-6), math.Abs(b.Position[1]-6)), 5.6)
				require.False(t, slices.ContainsFunc(bodies, func(o perception.Body) bool { return o.ID != b.ID && o.Position.Sub(b.Position).Len() < 0.8 }))
			}
		}
	})
}

func TestAMoveAllocatesNothing(t *testing.T) {
	mover, bodies := pen()
	var crowd perception.Crowd
	crowd.Update(bodies)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		b := bodies[0]
		mover.Move(&b, vec{-1, 1}, bodies, 1)
		mover.Move(&b, vec{-1, 1}, []perception.Body{bodies[1]}, 1)
		mover.MoveIn(&crowd, &b, vec{-1, 1}, 1)
	}))
}

func BenchmarkMove(b *testing.B) {
	mover, bodies := pen()
	var crowd perception.Crowd
	crowd.Update(bodies)
	for i := 0; b.Loop(); i++ {
		body := bodies[i%len(bodies)]
		mover.MoveIn(&crowd, &body, vec{-1, 1}, 1.0/60)
	}
}
