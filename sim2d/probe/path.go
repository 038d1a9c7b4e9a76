package probe

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// mostSqueezes bounds the searches for room from spots that are too tight, which are slow for a very wide body.
const mostSqueezes = 64

// pointMetres is the radius that stands for a point, which may graze a corner but not pass between walls that touch.
const pointMetres = 1e-8

func path(l *level.Level) (Answer, error) {
	walls := perception.NewIndex(l.Walls)
	return func(v []float64) (string, error) {
		from, to, radius := mgl64.Vec2(v[0:2]), mgl64.Vec2(v[2:4]), v[4]
		if radius < 0 {
			return "", fmt.Errorf("the radius is %v; make it above 0, or 0 for a point", radius)
		}
		t := traveller{l, walls, perception.Walker{Radius: max(radius, pointMetres*l.Metre), Height: standingMetres * l.Metre, Step: l.Step}}
		return points(t.way(from, to)), nil
	}, nil
}

// traveller plans in the open. Walls have two sides, so the index alone would also plan in the hollow of a block.
type traveller struct {
	level  *level.Level
	walls  *perception.Index
	walker perception.Walker
}

// way returns the points to walk through, or none. A start that had to be moved is the first.
func (t traveller) way(from, to mgl64.Vec2) (way []mgl64.Vec2) {
	if size := t.level.Max.Sub(t.level.Min); 2*t.walker.Radius > min(size[0], size[1]) && t.level.Solid(t.level.Max.Add(size)) {
		return nil // wider than a closed level, which the index would take long to find
	}
	start, found := t.inTheOpen(from)
	if !found {
		return nil
	}
	goal, found := t.inTheOpen(to)
	if !found {
		return nil
	}
	if start != from {
		way = append(way, start)
	}
	if way, reached := t.walls.AppendPath(way, start, goal, t.walker); reached {
		return slices.Compact(way)
	}
	return nil
}

// inTheOpen returns a point itself if the index will find it room in the open, or else the nearest place there that fits.
func (t traveller) inTheOpen(at mgl64.Vec2) (place mgl64.Vec2, found bool) {
	if _, ok := t.settle(at); ok {
		return at, true
	}
	type side struct {
		geom.Segment
		distance float64
	}
	sides := make([]side, len(t.level.Walls))
	for i, w := range t.level.Walls {
		wall := geom.Segment{A: geom.From(w.A), B: geom.From(w.B)}
		sides[i] = side{wall, math.Sqrt(wall.Dist2(geom.From(at)))}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.distance, b.distance) })
	nearest, squeezes := math.Inf(1), 0
	for _, s := range sides {
		if s.distance-t.walker.Radius >= nearest {
			break
		}
		for _, spot := range beside(s.Segment, geom.From(at), t.walker.Radius) {
			if spot.Dist(geom.From(at)) >= nearest || !t.level.Walkable(spot.Vec2()) {
				continue
			}
			if !t.fits(spot.Vec2()) {
				if squeezes++; squeezes > mostSqueezes {
					continue
				}
			}
			if spot, ok := t.settle(spot.Vec2()); ok && geom.From(spot).Dist(geom.From(at)) < nearest {
				place, nearest, found = spot, geom.From(spot).Dist(geom.From(at)), true
			}
		}
	}
	return place, found
}

func (t traveller) fits(at mgl64.Vec2) bool {
	const rounding = 0.999 // of the radius, since a spot touches its wall
	return t.walls.Clear(at, at, rounding*t.walker.Radius, perception.Walking(t.walker.Height, t.walker.Step))
}

// settle returns where the index puts a body that is asked to start at a point, if both are in the open.
func (t traveller) settle(at mgl64.Vec2) (place mgl64.Vec2, ok bool) {
	if !t.level.Walkable(at) {
		return at, false
	}
	way, ok := t.walls.AppendPath(nil, at, at, t.walker)
	if len(way) > 0 {
		at = way[0]
	}
	return at, ok && t.level.Walkable(at)
}

// beside returns where a disc touches either side of a wall: nearest to a point, and nearest but clear of the wall's
// ends, where another may meet it.
func beside(wall geom.Segment, at geom.Vec, radius float64) []geom.Vec {
	along := wall.B.Sub(wall.A).Unit()
	inset, off := along.Scale(min(radius, wall.A.Dist(wall.B)/2)), along.Left().Scale(radius)
	nearest, inner := wall.Closest(at), geom.Segment{A: wall.A.Add(inset), B: wall.B.Sub(inset)}.Closest(at)
	return []geom.Vec{nearest.Add(off), nearest.Sub(off), inner.Add(off), inner.Sub(off)}
}
