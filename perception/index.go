package perception

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// RayCaster is all that a game's own physics must offer to stand in for an Index.
type RayCaster interface {
	// RayCast returns how far along the way from one point to another the first wall lies, from 0 to 1.
	RayCast(from, to mgl64.Vec2) (fraction float64, hit bool)
}

// Index answers questions about walls. Any number of goroutines may query it while none edits it.
type Index struct{ walls []Wall }

// NewIndex indexes a copy of walls.
func NewIndex(walls []Wall) *Index { return &Index{walls: slices.Clone(walls)} }

// Wall returns a wall, to read only and until the next edit.
func (x *Index) Wall(id WallID) *Wall { return &x.walls[id] }

// Edits counts the changes made to the walls, so that a reader can tell when its answers are stale.
func (x *Index) Edits() uint64 { return 0 }

// RayCast implements RayCaster with the walls that stop sight at height 0.
func (x *Index) RayCast(from, to mgl64.Vec2) (fraction float64, hit bool) {
	fraction, id := x.Cast(from, to, Looking(0))
	return fraction, id != NoWall
}

// Cast returns the first selected wall between two points and how far along it lies, or 1 and NoWall.
func (x *Index) Cast(from, to mgl64.Vec2, filter Filter) (float64, WallID) {
	nearest, id := 1.0, NoWall
	for i := range x.walls {
		if t, ok := crossing(geom.From(from), geom.From(to), x.walls[i].segment()); ok && t < nearest && filter.Stops(&x.walls[i]) {
			nearest, id = t, WallID(i)
		}
	}
	return nearest, id
}

// Sightline runs from an eye to an upright target. Eye, Low and High are heights.
type Sightline struct {
	From, To       mgl64.Vec2
	Eye, Low, High float64
}

// Sees reports whether some straight line from the eye to the target passes through every opening on the way.
func (x *Index) Sees(line Sightline) bool {
	low, high := line.Low-line.Eye, line.High-line.Eye
	for i := range x.walls {
		w := &x.walls[i]
		if t, ok := crossing(geom.From(line.From), geom.From(line.To), w.segment()); ok && w.Material != Glass {
			low, high = max(low, (w.Opening.Bottom-line.Eye)/t), min(high, (w.Opening.Top-line.Eye)/t)
			if w.Opening.Top <= w.Opening.Bottom || high < low {
				return false
			}
		}
	}
	return true
}

// Clear reports whether a disc can slide from one point to another without overlapping a selected wall.
// With equal points it reports whether the disc fits there. Touching is not overlapping.
func (x *Index) Clear(from, to mgl64.Vec2, radius float64, filter Filter) bool {
	way := geom.Segment{A: geom.From(from), B: geom.From(to)}
	for i := range x.walls {
		if filter.Stops(&x.walls[i]) && way.Within(x.walls[i].segment(), radius) {
			return false
		}
	}
	return true
}

// AppendNear appends the walls whose bounding boxes meet the box from low to high, each once, in ascending order.
func (x *Index) AppendNear(ids []WallID, low, high mgl64.Vec2) []WallID {
	for i, w := range x.walls {
		if max(w.A[0], w.B[0]) >= low[0] && min(w.A[0], w.B[0]) <= high[0] && max(w.A[1], w.B[1]) >= low[1] && min(w.A[1], w.B[1]) <= high[1] {
			ids = append(ids, WallID(i))
		}
	}
	return ids
}

// Floor returns the height of the ground at a point, as the walls around it tell; 0 where there are none.
func (x *Index) Floor(at mgl64.Vec2) float64 {
	p, nearest, floor := geom.From(at), math.Inf(1), 0.0
	for _, w := range x.walls {
		if (w.A[1] > p.Y) == (w.B[1] > p.Y) {
			continue
		}
		if d := w.A[0] + (p.Y-w.A[1])/(w.B[1]-w.A[1])*(w.B[0]-w.A[0]) - p.X; d >= 0 && d < nearest {
			nearest, floor = d, w.RightFloor
			if w.B[1] > w.A[1] {
				floor = w.LeftFloor
			}
		}
	}
	return floor
}

// Fan is a pattern of evenly spread rays. It is read-only, so any number of agents may share one.
type Fan struct {
	angles []float64
	dirs   []geom.Vec
}

// NewFan spreads rays over a field of view in radians. Over a full turn the first ray points straight ahead;
// over less they run from one edge of the field to the other, toward the left.
func NewFan(rays int, fieldOfView float64) *Fan {
	f := &Fan{}
	for i := range rays {
		angle := math.Remainder(2*math.Pi*float64(i)/float64(rays), 2*math.Pi)
		if fieldOfView < 2*math.Pi {
			angle = fieldOfView * (float64(i) - float64(rays-1)/2) / float64(max(rays-1, 1))
		}
		f.angles, f.dirs = append(f.angles, angle), append(f.dirs, geom.Polar(angle))
	}
	return f
}

// Len returns the number of rays.
func (f *Fan) Len() int { return len(f.angles) }

// Angle returns the angle of a ray from the facing, in radians from -π to π.
func (f *Fan) Angle(ray int) float64 { return f.angles[ray] }

// Hit is where a ray ended.
type Hit struct {
	Distance float32 // the range, if it hit nothing
	Wall     WallID
}

// CastFan casts every ray of fan from origin, turned to facing, and appends one Hit for each.
func (x *Index) CastFan(hits []Hit, fan *Fan, origin, facing mgl64.Vec2, reach float64, filter Filter) []Hit {
	for _, dir := range fan.dirs {
		t, id := x.Cast(origin, geom.From(origin).Add(dir.Turn(geom.From(facing)).Scale(reach)).Vec2(), filter)
		hits = append(hits, Hit{float32(t * reach), id})
	}
	return hits
}

func crossing(from, to geom.Vec, wall geom.Segment) (float64, bool) {
	way, a, b := to.Sub(from), wall.A.Sub(from), wall.B.Sub(from)
	sideA, sideB := way.Cross(a), way.Cross(b)
	t := a.Cross(b) / (sideB - sideA)
	return t, sideA*sideB <= 0 && t >= 0 && t <= 1
}
