package doom

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// heading is one of eight, counter-clockwise from east.
type heading uint8

const (
	east heading = iota
	northEast
	north
	northWest
	west
	southWest
	south
	southEast
	nowhere
)

const slant = 47000.0 / 65536 // of a diagonal step, on each axis (D16)

var strides = [...]geom.Vec{
	{X: 1}, {X: slant, Y: slant}, {Y: 1}, {X: -slant, Y: slant}, {X: -1}, {X: -slant, Y: -slant}, {Y: -1}, {X: slant, Y: -slant}, nowhere: {},
}

var compass = func() (units [nowhere]geom.Vec) {
	for h := range units {
		units[h] = strides[h].Unit()
	}
	return units
}()

func (h heading) String() string {
	return [...]string{"E", "NE", "N", "NW", "W", "SW", "S", "SE", "none"}[h]
}

func (h heading) reverse() heading {
	if h == nowhere {
		return h
	}
	return (h + 4) % 8
}

// headingAt rounds an angle in radians down to a heading.
func headingAt(angle float64) heading {
	const rounding = 1e-9 // of a right angle that was written in degrees
	return heading(int(math.Floor(angle/(math.Pi/4)+rounding)) & 7)
}

// headingOf rounds a direction down to a heading.
func headingOf(v geom.Vec) heading {
	for h := range nowhere {
		if compass[h].Cross(v) >= 0 && compass[(h+1)%8].Cross(v) < 0 {
			return h
		}
	}
	return east
}

// swung returns h after one swing toward a goal, counter-clockwise if that is opposite (D24).
func (h heading) swung(goal heading) heading {
	switch left := (goal - h) % 8; {
	case left == 0:
		return h
	case left <= 4:
		return (h + 1) % 8
	}
	return (h + 7) % 8
}

// distance is Doom's: the longer side plus half the shorter.
func distance(a, b geom.Vec) float64 {
	dx, dy := math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)
	return max(dx, dy) + float64(min(dx, dy)/2)
}

// apart returns the longer side of the box between two points, which tells whether squares on them overlap.
// Without their signs, floats are in the order of their bits, which compare without a branch.
func apart(a, b geom.Vec) float64 {
	const sign = 1 << 63
	return math.Float64frombits(max(math.Float64bits(a.X-b.X)&^sign, math.Float64bits(a.Y-b.Y)&^sign))
}

// toward returns the unit vector from one point to another, or east if they are the same.
func toward(from, to geom.Vec) geom.Vec {
	if from == to {
		return compass[east]
	}
	return to.Sub(from).Unit()
}

func radians(degrees float64) float64 { return float64(degrees * (math.Pi / 180)) }
