package perception

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/grid"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// RayCast implements RayCaster with the walls that stop sight just above height 0, so that an open door lets it pass.
func (x *Index) RayCast(from, to mgl64.Vec2) (fraction float64, hit bool) {
	fraction, id := x.Cast(from, to, Looking(0x1p-500))
	return fraction, id != NoWall
}

// Cast returns the first selected wall between two points and how far along it lies, or 1 and NoWall.
// Of walls that are equally far it returns the lowest id. It hits nothing if the points are equal or not finite.
func (x *Index) Cast(from, to mgl64.Vec2, filter Filter) (float64, WallID) {
	path := geom.Segment{A: geom.From(from), B: geom.From(to)}
	nearest, first := 1.0, NoWall
	if !measurable(path) {
		return nearest, first
	}
	x.built().outward(path, &nearest, func(id int32, crosses bool) bool {
		if w := &x.walls[id]; filter.Stops(w) {
			// As unsigned, NoWall is the highest id.
			if t, ok := meeting(path, w.segment(), crosses); ok && (t < nearest || t == nearest && uint32(id) < uint32(first)) {
				nearest, first = t, WallID(id)
			}
		}
		return true
	})
	return nearest, first
}

// Sightline runs from an eye to an upright target. Eye, Low and High are heights.
type Sightline struct {
	From, To       mgl64.Vec2
	Eye, Low, High float64
}

// Sees reports whether some straight line from the eye to the target passes through every opening on the way.
// Nothing is seen from or at a point that is not finite.
func (x *Index) Sees(line Sightline) bool {
	from, to := geom.Vec{X: line.From[0], Y: line.From[1]}, geom.Vec{X: line.To[0], Y: line.To[1]}
	return x.sees(from, line.Eye, ground.Upright{At: to, Feet: line.Low, Head: line.High})
}

func (x *Index) sees(from geom.Vec, eye float64, target ground.Upright) bool {
	var finds grid.Finds
	count := x.built().grid.Along(&finds, from, target.At, 0, x.solid)
	if count == 0 || count == grid.Blocked {
		return count == 0
	}
	path := geom.Segment{A: from, B: target.At}
	if !measurable(path) {
		return false
	}
	// Each opening narrows the part of the target that is in view. Its ends are measured from the eye.
	low, high, seen := target.Feet-eye, target.Head-eye, true
	x.visit(&finds, count, path, 0, func(id int32, crosses bool) bool {
		w := &x.walls[id]
		t, ok := meeting(path, w.segment(), crosses)
		switch open := w.Opening; {
		case !ok || w.Material == Glass:
		case !(open.Bottom < open.Top):
			seen = false
		case t == 0:
			seen = open.Bottom <= eye && eye <= open.Top
		default:
			low, high = max(low, (open.Bottom-eye)/t), min(high, (open.Top-eye)/t)
			seen = low <= high
		}
		return seen
	})
	return seen
}

// walled reports, where floors would have to be looked up, that a plain wall parts two points at any height.
func (x *Index) walled(a, b geom.Vec) bool {
	var finds grid.Finds
	return x.raised != 0 && x.built().grid.Along(&finds, a, b, 0, x.solid) == grid.Blocked
}

// Clear reports whether a disc can slide from one point to another without overlapping a selected wall.
// With equal points it reports whether the disc fits there. Touching is not overlapping.
// It is false for a point that is not finite, and for a radius that is negative or NaN.
func (x *Index) Clear(from, to mgl64.Vec2, radius float64, filter Filter) bool {
	return x.clear(geom.Segment{A: geom.From(from), B: geom.From(to)}, radius, filter)
}

func (x *Index) clear(path geom.Segment, radius float64, filter Filter) bool {
	_, free := x.leg(path, radius, filter, false)
	return free
}

// leg is clear for a body that may open doors, and counts those that it then crosses.
func (x *Index) leg(path geom.Segment, radius float64, filter Filter, opens bool) (doors int, free bool) {
	if !measurable(path) || !(radius >= 0) {
		return 0, false
	}
	var finds grid.Finds
	count := x.built().grid.Along(&finds, path.A, path.B, radius, x.solid)
	if count == 0 || count == grid.Blocked {
		return 0, count == 0
	}
	var room [8]int32
	crossed, free := room[:0], true
	x.visit(&finds, count, path, radius, func(id int32, crosses bool) bool {
		switch w := &x.walls[id]; {
		case !x.solid[id] && !filter.Stops(w):
		case !opens || !w.Door:
			free = !crosses && !path.Within(w.segment(), radius)
		case (crosses || path.Within(w.segment(), 0)) && len(crossed) < len(room) && !slices.Contains(crossed, id):
			crossed = append(crossed, id)
		}
		return free
	})
	return len(crossed), free
}

// AppendNear appends the walls whose bounding boxes meet the box from low to high, each once, in ascending order.
// The box may be infinite. It is empty if it has a NaN, or if low is above high.
func (x *Index) AppendNear(ids []WallID, low, high mgl64.Vec2) []WallID {
	start := len(ids)
	x.built().tree.Within(geom.From(low), geom.From(high), func(id int32) { ids = append(ids, WallID(id)) })
	slices.Sort(ids[start:])
	return ids
}

// Floor returns the height of the ground at a point, as the nearest wall toward +x tells it.
// It is 0 where there is no such wall, and at a point that is not finite.
func (x *Index) Floor(at mgl64.Vec2) float64 { return x.floor(geom.From(at)) }

func (x *Index) floor(p geom.Vec) float64 {
	if x.raised == 0 {
		return 0
	}
	path := geom.Segment{A: p, B: geom.Vec{X: x.east, Y: p.Y}}
	if !(p.X <= x.east) || !measurable(path) {
		return 0
	}
	// The ray is taken to run just above the point, so it passes through no vertex: of the walls that meet it at one
	// place, the nearest is the one that leans most toward the point.
	nearest, first, floor, reached := math.Inf(1), int32(0), 0.0, 1.0
	x.outward(path, &reached, func(id int32, _ bool) bool {
		w := &x.walls[id]
		foot, head, facing := geom.From(w.A), geom.From(w.B), w.LeftFloor
		if foot.Y > head.Y {
			foot, head, facing = head, foot, w.RightFloor
		}
		if p.Y < foot.Y || p.Y >= head.Y {
			return true
		}
		up := head.Sub(foot)
		distance := foot.X - p.X + float64((p.Y-foot.Y)/up.Y*up.X)
		lift := float64(0x1p-40 * (taxicab(p) + distance))
		if lifted := distance + float64(up.X/taxicab(up)*lift); distance >= 0 && (lifted < nearest || lifted == nearest && id < first) {
			nearest, first, floor, reached = lifted, id, facing, (lifted+lift+lift)/(x.east-p.X)
		}
		return true
	})
	return floor
}

// visit goes through what the grid found along a path, or if it declined, what the tree does, until visit returns false.
func (x *Index) visit(finds *grid.Finds, count int, path geom.Segment, radius float64, visit func(id int32, crosses bool) bool) {
	if count == grid.Declined {
		x.built().tree.Along(path, radius, func(id int32) bool { return visit(id, false) })
		return
	}
	for _, find := range finds[:count] {
		if !visit(find.ID(), find.Crosses()) {
			return
		}
	}
}

// outward visits the walls along a path in ever longer stages, until it is past the fraction *enough of the way.
func (x *Index) outward(path geom.Segment, enough *float64, visit func(id int32, crosses bool) bool) {
	way := path.B.Sub(path.A)
	var finds grid.Finds
	from := path.A
	stage := func(to geom.Vec) {
		x.visit(&finds, x.grid.Along(&finds, from, to, 0, nil), geom.Segment{A: from, B: to}, 0, visit)
		from = to
	}
	for t := 2.5 * min(x.grid.Cell(), 2*x.tree.Spacing()) / taxicab(way); t < 1; t *= 3 {
		if stage(path.A.Add(way.Scale(t))); *enough < t {
			return
		}
	}
	stage(path.B)
}

// measurable reports whether a path is finite, and short enough that products of its coordinates are too.
func measurable(path geom.Segment) bool { return path.A.Len2()+path.B.Len2() < 1e300 }

func taxicab(v geom.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// hair is the distance below which a ray from a point cannot be told to miss a wall: some tens of rounding errors.
func hair(from geom.Vec, wall geom.Segment) float64 {
	return float64(0x1p-46 * (taxicab(from) + taxicab(wall.A) + taxicab(wall.B)))
}

// meeting is crossing, with a short cut for a path that is known to cross the wall well away from the ends of both.
func meeting(path, wall geom.Segment, crosses bool) (t float64, touches bool) {
	if !crosses {
		return crossing(path, wall)
	}
	along := wall.B.Sub(wall.A)
	return wall.A.Sub(path.A).Cross(along) / path.B.Sub(path.A).Cross(along), true
}

// crossing reports whether a path touches a wall, and how far along it first does.
func crossing(path, wall geom.Segment) (t float64, touches bool) {
	way, along := path.B.Sub(path.A), wall.B.Sub(wall.A)
	a, b := wall.A.Sub(path.A), wall.B.Sub(path.A)
	hair, length := hair(path.A, wall), taxicab(way)

	// How far each end of the wall lies to the left of the path, times the path's length.
	sideA, sideB, margin := way.Cross(a), way.Cross(b), float64(hair*length)
	if sideA*sideB > 0 && math.Abs(sideA) > margin && math.Abs(sideB) > margin || length == 0 || wall.A == wall.B {
		return 0, false
	}
	onA, onB, offset := math.Abs(sideA) <= margin, math.Abs(sideB) <= margin, a.Cross(along)
	switch {
	case math.Abs(offset) <= hair*taxicab(along) && a.Dot(b) <= 0: // the path starts on the wall
		return 0, true
	case onA && onB:
		t = min(a.Dot(way), b.Dot(way)) / way.Len2()
		if t < 0 {
			t = max(a.Dot(way), b.Dot(way)) / way.Len2()
		}
	case onA: // measured to the vertex, so that all the walls that share it tie
		t = a.Dot(way) / way.Len2()
	case onB:
		t = b.Dot(way) / way.Len2()
	default:
		t = offset / way.Cross(along)
	}
	if t > 0 && t <= 1 {
		return t, true
	}
	if t > 1 {
		return 1, (t-1)*length <= hair
	}
	return 0, -t*length <= hair
}
