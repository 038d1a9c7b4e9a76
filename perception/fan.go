package perception

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/tree"
)

// Fan is a pattern of evenly spread rays. It is read-only, so any number of agents may share one.
type Fan struct {
	field   float64
	angles  []float64
	dirs    []geom.Vec
	batches []tree.Rays
}

// NewFan spreads rays over a field of view in radians. Over a full turn the first ray points straight ahead;
// over less they run from one edge of the field to the other, toward the left.
// It panics for a negative count, or a field that is not an angle in radians.
func NewFan(rays int, fieldOfView float64) *Fan {
	must(within("NewFan's rays", float64(rays), math.Inf(1), "a count"))
	must(checkField("NewFan's fieldOfView", fieldOfView))
	f := &Fan{field: fieldOfView}
	step := 2 * math.Pi / float64(rays)
	if fieldOfView < 2*math.Pi {
		step = fieldOfView / float64(max(rays-1, 1))
	}
	for i := range rays {
		angle := math.Remainder(2*math.Pi*float64(i)/float64(rays), 2*math.Pi)
		if fieldOfView < 2*math.Pi {
			angle = fieldOfView * (float64(2*i-(rays-1)) / 2) / float64(max(rays-1, 1))
		}
		f.angles, f.dirs = append(f.angles, angle), append(f.dirs, geom.Polar(angle))
	}
	for dirs := range slices.Chunk(f.dirs, tree.MaxRays) {
		f.batches = append(f.batches, tree.NewRays(dirs, step))
	}
	return f
}

// Len returns the number of rays.
func (f *Fan) Len() int { return len(f.angles) }

// Angle returns the angle of a ray from the facing, in radians from -π to π.
func (f *Fan) Angle(ray int) float64 { return f.angles[ray] }

// appendRay adds one of the fan's rays, turned to a facing, to a list that has room for it.
func (f *Fan) appendRay(rays []Ray, i int, facing geom.Vec, distance float64) []Ray {
	rays = rays[:len(rays)+1]
	ray := &rays[len(rays)-1]
	ray.Angle, ray.Distance = f.angles[i], distance
	put(&ray.Dir, f.dirs[i].Turn(facing))
	return rays
}

// Hit is where a ray ended.
type Hit struct {
	Distance float32 // the range, if it hit nothing
	Wall     WallID
}

// CastFan casts every ray of fan from origin, turned to facing, and appends one Hit for each.
// It is several times as fast as a Cast for each ray, and works to float32 precision, measured from the origin.
// Of walls that are equally far it reports the lowest id. It allocates only if hits has too little room.
//
// Reach may be infinite; if it is negative or NaN it is taken as 0. The length of facing does not matter, and one
// with no direction is taken as +x. From an origin that is NaN or beyond ±1e18 no ray hits anything.
func (x *Index) CastFan(hits []Hit, fan *Fan, origin, facing mgl64.Vec2, reach float64, filter Filter) []Hit {
	return x.castFan(hits, fan, geom.From(origin), geom.From(facing), reach, filter)
}

func (x *Index) castFan(hits []Hit, fan *Fan, origin, facing geom.Vec, reach float64, filter Filter) []Hit {
	if !(reach > 0) {
		reach = 0
	}
	start := len(hits)
	hits = slices.Grow(hits, fan.Len())[:start+fan.Len()]
	rest := hits[start:]
	if !(math.Abs(origin.X) <= maxCoordinate && math.Abs(origin.Y) <= maxCoordinate) {
		for i := range rest {
			rest[i] = Hit{float32(reach), NoWall}
		}
		return hits
	}
	ahead := facing.Unit()
	if ahead == (geom.Vec{}) {
		ahead.X = 1
	}
	// The two types of hit differ only in name, and copying would add a tenth to the cost of a short fan.
	found := unsafe.Slice((*tree.Hit)(unsafe.Pointer(unsafe.SliceData(rest))), len(rest))
	for i := range fan.batches {
		x.built().tree.Cast(found[i*tree.MaxRays:], &fan.batches[i], origin, ahead, float32(reach), filter.key())
	}
	return hits
}
