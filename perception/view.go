package perception

import (
	"math"

	"github.com/skulk-go/skulk/internal/points"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// field is a field of view.
type field struct {
	edge geom.Vec // its left edge, for an eye that faces +x
	cos2 float64  // the cosine of half of it, times its own size
}

func newField(radians float64) field {
	half := min(radians, 2*math.Pi) / 2
	cos := geom.Cos(half) - 1e-12
	return field{geom.Polar(half), cos * math.Abs(cos)}
}

// fireLine is where an agent's shots may go. With no aim it holds nothing.
type fireLine struct {
	from, aim      geom.Vec
	margin, spread float64
}

func (l *fireLine) holds(at geom.Vec) bool { return l.nears(at, 0) }

// nears reports whether it may hold some of a disc.
func (l *fireLine) nears(centre geom.Vec, radius float64) bool {
	offset := centre.Sub(l.from)
	ahead := l.aim.Dot(offset) + radius
	return l.aim != geom.Vec{} && ahead > 0 && math.Abs(l.aim.Cross(offset)) < l.margin+radius+float64(l.spread*ahead)
}

// view is what an agent can sense from where it stands. It finds bodies, and remembers nothing.
type view struct {
	field
	eyes          ground.Upright
	facing        geom.Vec
	radius, sight float64
	gradual       bool // an enemy is at first only glimpsed
	terrain       terrain
	shade         shadows
	line          fireLine // in which it looks into shadows too, for a shoulder that juts out
	work          int      // so far, in eighths of a line of sight
}

const (
	lineWork = 8
	touch    = 1.05 // bodies this many times their two radii apart are felt
	throng   = 256  // bodies, after which a search that has enough stops looking for nearer ones
)

// inField reports whether a point lies in range and in the field of view, its edges included.
func (v *view) inField(at geom.Vec) bool {
	offset := at.Sub(v.eyes.At)
	ahead, far2 := offset.Dot(v.facing), offset.Len2()
	return ahead*math.Abs(ahead) >= v.cos2*far2 && far2 <= v.sight*v.sight && far2 <= math.MaxFloat64
}

func (v *view) touches(body *Body) bool {
	return geom.From(body.Position).Dist(v.eyes.At) <= touch*(v.radius+body.radius())
}

// notices reports whether it would sense a body but for the walls.
func (v *view) notices(body *Body) bool {
	return v.inField(geom.From(body.Position)) || v.touches(body)
}

// sees reports whether no wall is in the way. After a few misses it learns the shadow of each wall that is.
func (v *view) sees(target ground.Upright) bool {
	v.work += lineWork
	if v.terrain.Sees(v.eyes.At, v.eyes.Eye(), target) {
		return true
	}
	v.shade.miss(target.At)
	return false
}

// misses reports whether a box lies wholly farther than reach or, unless it comes near enough to be felt, outside
// the field or in a known shadow.
func (v *view) misses(low, high geom.Vec, reach, felt float64) bool {
	v.work++
	from, to := low.Sub(v.eyes.At), high.Sub(v.eyes.At)
	if near2 := (geom.Vec{X: max(from.X, -to.X, 0), Y: max(from.Y, -to.Y, 0)}).Len2(); near2 > reach*reach || near2 <= felt*felt {
		return near2 > reach*reach
	}
	// beyond reports whether the box lies wholly on the side of a line through the eye to which a normal points.
	beyond := func(normal geom.Vec) bool {
		return min(float64(normal.X*from.X), float64(normal.X*to.X))+min(float64(normal.Y*from.Y), float64(normal.Y*to.Y)) > v.radius/64
	}
	left, right := beyond(v.edge.Turn(v.facing).Left()), beyond(geom.Vec{X: v.edge.X, Y: -v.edge.Y}.Turn(v.facing).Left().Neg())
	return left && right || v.edge.X >= 0 && (left || right || beyond(v.facing.Neg())) || v.shade.covers(low, high) && !v.line.nears(low.Lerp(high, 0.5), low.Dist(high)/2)
}

// search offers the bodies of some layers that it notices within reach, but for some that a wall hides. Offer
// returns how far off a body is still of use; in a sorted crowd the near ones come first, so that this soon shrinks.
func (v *view) search(crowd *Crowd, layers layerSet, reach float64, offer func(body points.Point, distance float64) (reach float64)) {
	reach = min(reach, math.MaxFloat64)
	try := func(p points.Point) {
		if distance := p.At.Dist(v.eyes.At); distance <= reach {
			reach = offer(p, distance)
		}
	}
	if !crowd.sorted {
		for i := range crowd.bodies {
			if body := &crowd.bodies[i]; v.notices(body) {
				try(points.Point{At: geom.From(body.Position), Index: i})
			}
		}
		return
	}
	for i := range crowd.each(layers) {
		l := &crowd.layers[i]
		felt, met := touch*(v.radius+l.largest), 0
		var inner2 float64
		visit := func(p points.Point) bool {
			switch far2 := p.At.Sub(v.eyes.At).Len2(); {
			case far2 <= inner2:
			case v.inField(p.At):
				if !v.shade.holds(p.At) || v.line.holds(p.At) {
					try(p)
				}
			case far2 <= felt*felt && v.touches(&crowd.bodies[p.Index]):
				try(p)
			}
			met++
			return met < throng || reach >= v.sight
		}
		skip := func(low, high geom.Vec) bool { return v.misses(low, high, reach, felt) }
		last := min(max(v.sight, felt), l.Span(v.eyes.At))
		inner2 = -1
		for ring := 2 * l.Cell(); ; ring *= 2 {
			outer := min(ring, reach, last) * (1 + 1e-9)
			if !l.Sweep(v.eyes.At, outer, skip, visit) || ring >= min(reach, last) {
				break
			}
			inner2 = outer * outer
		}
		v.work += met / 2
	}
}
