package perception

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// Walker is the body that a path is for. A field left at zero takes its default; lengths are in level units.
type Walker struct {
	Radius   float64 // 0.4
	Height   float64 // 4.375 radii
	Step     float64 // the height that it climbs; 1 radius
	DoorCost float64 // how much farther it would walk to avoid a shut Wall.Door; 10 radii. If infinite, it opens none

	// Price, unless nil, returns how much farther it would walk to avoid a straight leg. Index.Exposure makes one.
	Price func(from, to mgl64.Vec2) float64
}

const doorRadii = 10

// Validate returns what cannot be meant in w. The queries that take a Walker panic with that error.
func (w Walker) Validate() error {
	const length = "a length in level units"
	if w.Radius >= 0 && w.Radius <= maxCoordinate && w.Height >= 0 && w.Step >= 0 && w.DoorCost >= 0 {
		return nil
	}
	return errors.Join(within("Walker.Radius", w.Radius, maxCoordinate, length), within("Walker.Height", w.Height, math.Inf(1), length),
		within("Walker.Step", w.Step, math.Inf(1), length), within("Walker.DoorCost", w.DoorCost, math.Inf(1), length))
}

func (w Walker) withDefaults() Walker {
	must(w.Validate())
	r := cmp.Or(w.Radius, defaultRadius)
	return Walker{r, cmp.Or(w.Height, heightPerRadii*r), cmp.Or(w.Step, r), cmp.Or(w.DoorCost, doorRadii*r), w.Price}
}

// AppendPath appends the points to walk through on the shortest way from one place to another, and reports whether
// that gets there. If it cannot, the way ends at the nearest place that can be reached. A start or a goal at which the
// body does not fit is first moved to the nearest place where it does, and a start that was moved is the first point.
// There is no path between points that are not finite.
//
// The first query for a kind of body prepares the level for it. Later ones allocate only if points has too little room.
func (x *Index) AppendPath(points []mgl64.Vec2, from, to mgl64.Vec2, walker Walker) (path []mgl64.Vec2, reached bool) {
	if !plannable(geom.From(from), geom.From(to)) {
		return points, false
	}
	search := x.search(geom.From(from), walker)
	defer search.Close()
	reached = search.Toward(geom.From(to))
	if search.Start() != geom.From(from) {
		points = append(points, search.Start().Vec2())
	}
	for _, at := range search.Points {
		points = append(points, at.Vec2())
	}
	return points, reached
}

// WalkingDistance returns the length of the path that AppendPath gives, or infinity if that does not get there.
// It is never less than the straight distance, though the path may stop short of a goal at which the body does not fit.
func (x *Index) WalkingDistance(from, to mgl64.Vec2, walker Walker) float64 {
	if !plannable(geom.From(from), geom.From(to)) {
		return math.Inf(1)
	}
	search := x.search(geom.From(from), walker)
	defer search.Close()
	return walkingDistance(search, geom.From(from), geom.From(to))
}

func walkingDistance(search *route.Search, from, to geom.Vec) float64 {
	if !search.Reach(to) {
		return math.Inf(1)
	}
	return max(from.Dist(search.Start())+route.Length(search.Start(), search.Points), from.Dist(to))
}

func plannable(from, to geom.Vec) bool { return taxicab(from)+taxicab(to) <= maxCoordinate }

func (x *Index) search(from geom.Vec, walker Walker) *route.Search {
	w := walker.withDefaults()
	radius := x.measurableRadius(w.Radius)
	search := x.graph(radius, Walking(w.Height, w.Step), w.DoorCost).From(from)
	search.Price = w.Price
	return search
}

// measurableRadius widens a disc that is so small as to be lost in the rounding of the level's coordinates.
func (x *Index) measurableRadius(radius float64) float64 {
	_, exponent := math.Frexp(x.extent)
	if radius >= 0x1p-28*x.extent {
		return radius
	}
	return math.Ldexp(1, exponent-28)
}
