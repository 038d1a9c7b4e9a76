//go:build detour

package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	walkingRadius = 0.3
	walkingSpeed  = 1.4
	walkingTick   = 1.0 / 30
)

// across is 100 on a circle, of whom each crosses to the far side.
func across() (*course, error) {
	const count, radius = 100, 15
	c, err := hall("circle", level.Room(mgl64.Vec2{40, 40}))
	for i := 0.0; err == nil && i < count; i++ {
		sin, cos := math.Sincos(2 * math.Pi * i / count)
		c.swap(mgl64.Vec2{20 + radius*cos, 20 + radius*sin}, mgl64.Vec2{20 - radius*cos, 20 - radius*sin})
	}
	return c, err
}

// throughDoor is two blocks of 50 that change halves of a room.
func throughDoor(name string, wide float64) (*course, error) {
	c, err := hall(name, level.Room(mgl64.Vec2{41, 20}),
		level.Box(mgl64.Vec2{20, 0}, mgl64.Vec2{21, 10 - wide/2}), level.Box(mgl64.Vec2{20, 10 + wide/2}, mgl64.Vec2{21, 20}))
	for i := 0; err == nil && i < 50; i++ {
		x, y := 7+1.5*float64(i/10), 3.25+1.5*float64(i%10)
		c.swap(mgl64.Vec2{20.5 - x, y}, mgl64.Vec2{20.5 + x, y})
		c.swap(mgl64.Vec2{20.5 + x, y}, mgl64.Vec2{20.5 - x, y})
	}
	return c, err
}

func hall(name string, shapes ...level.Shape) (*course, error) {
	l, err := level.New(name, 1)
	if err == nil {
		l, err = l.With(shapes...)
	}
	if err != nil {
		return nil, err
	}
	return newCourse(name, l, walkingRadius), nil
}

// swap adds a trip whose start is a little off, since a perfect pattern would jam any crowd.
func (c *course) swap(from, to mgl64.Vec2) {
	r := rand.New(rand.NewPCG(uint64(len(c.trips)), 7))
	c.trips = append(c.trips, trip{from: from.Add(mgl64.Vec2{r.Float64() - 0.5, r.Float64() - 0.5}.Mul(0.08)), to: to})
}

// inTown is 5,000 in the streets of Berlin, each with a walk of 30 to 60 m.
func inTown() (*course, error) {
	const count, shortest, longest, apart = 5000, 30, 60, 1
	c, err := gridCourse("cities/Berlin_0_256")
	if err != nil {
		return nil, err
	}
	index, random := perception.NewIndex(c.walls), rand.New(rand.NewPCG(5, 5))
	for c.trips = nil; len(c.trips) < count; {
		from := mgl64.Vec2{random.Float64(), random.Float64()}.Mul(c.level.Max[0])
		t := trip{from: from, to: from.Add(mgl64.Vec2{2*random.Float64() - 1, 2*random.Float64() - 1}.Mul(longest))}
		if !c.fits(index, t.from) || !c.fits(index, t.to) ||
			slices.ContainsFunc(c.trips, func(o trip) bool { return min(o.from.Sub(t.from).Len(), o.to.Sub(t.to).Len()) < apart }) {
			continue
		}
		if walk := index.WalkingDistance(t.from, t.to, c.walker); walk >= shortest && walk <= longest {
			c.trips = append(c.trips, t)
		}
	}
	return c, nil
}
