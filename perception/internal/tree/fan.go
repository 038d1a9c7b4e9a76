package tree

// A fan is cast as up to 64 rays at once, with a set of rays held as the bits of a word.
//
// Seen from the origin, a box covers a range of angles, and so a run of rays that a rough arctangent finds. Boxes
// are taken from near to far, and one is skipped if each of its rays has already ended before it. So a chunk is
// tested against only the few rays that reach it.
//
// The answer is defined by the methods of face alone: for each ray, the least distance over all walls, and of equal ones
// the lowest id. Skipping boxes errs on the safe side, so the portable code and the AVX2 kernel may take boxes
// in different orders and still agree to the bit. They must mirror each other only in those methods.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// MaxRays is the most rays in one sweep.
const MaxRays = 64

const (
	widening  = 0x1p-21 // radians added at each end of a wall: more than float32 rounding can take away
	grazing   = 0x1p-9  // radians: a ray that meets a wall more steeply than this finds its distance well
	nearError = 0x1p-10 // bounds the relative error of any distance: the widening over grazing, and rounding
	touching  = 0x1p-46 // of the origin's coordinates and a wall's far end: as near as this, the origin is on it

	angleError = 0x1p-12 // turns: bounds that of the kernel's arctangent, with room for the widening and for 16 bits
)

// Rays is an even spread of up to MaxRays directions.
type Rays struct {
	x, y  [MaxRays]float32 // unit vectors, before turning to the facing
	count int

	// The last ray up to a bearing is the top half of the bearing, times perTurn, shifted right.
	perTurn, shift uint32
	right, left    bearing // to add to the edges of a box: a margin for rounding, less the bearing of the first ray
}

// NewRays takes unit vectors that are step radians apart, turning left, over at most a full turn.
func NewRays(directions []geom.Vec, step float64) Rays {
	r := Rays{count: len(directions)}
	for i, d := range directions {
		r.x[i], r.y[i] = float32(d.X), float32(d.Y)
	}
	// Rays are counted as if a little closer than they are, so that the last falls within the turn. Those too close
	// for 16 bits are counted as if farther apart. The margin covers either.
	start, turns := directions[0].Angle()/(2*math.Pi), step/(2*math.Pi)
	mantissa, exponent := math.Frexp(min(1/turns, math.MaxInt16) * (1 + 0x1p-14))
	r.perTurn, r.shift = uint32(mantissa*(1<<16)), uint32(32-exponent)
	margin := 2*angleError + float64(float64(r.count)*math.Abs(turns-1/math.Ldexp(float64(r.perTurn), exponent-16)))
	r.right, r.left = newBearing(-start-margin), newBearing(-start+margin)
	return r
}

// Hit is where a ray ended. Wall is -1 if it hit nothing.
type Hit struct {
	Distance float32
	Wall     int32
}

// end is a Hit as the bits of its distance above those of the wall's id, so that the least is the nearest.
type end uint64

func newEnd(distance float32, id int32) end {
	return end(math.Float32bits(distance))<<32 | end(uint32(id))
}

func (e end) hit() Hit { return Hit{math.Float32frombits(uint32(e >> 32)), int32(e)} }

// sweep is one casting of Rays.
type sweep struct {
	hits             []Hit // one for each ray
	tree             *Tree
	rays             *Rays
	origin           geom.Vec
	key              Key
	all              uint64  // a bit for each ray
	facingX, facingY float32 // a unit vector
	reach            float32
	hair             float32 // the origin's part of touching

	// The origin lies in this box, which is measured from the anchor.
	around box
}

// Cast fills in one hit for each ray. The facing is a unit vector, reach is not negative, and the origin lies
// within ±1e18.
func (t *Tree) Cast(hits []Hit, rays *Rays, origin, facing geom.Vec, reach float32, key Key) {
	var s sweep
	s.hits, s.tree, s.rays = hits[:rays.count], t, rays
	s.aim(origin, facing, reach, key)
	s.cast()
}

func (s *sweep) aim(origin, facing geom.Vec, reach float32, key Key) {
	s.origin, s.key, s.reach = origin, key, reach
	s.all = math.MaxUint64 >> (MaxRays - s.rays.count)
	s.facingX, s.facingY = float32(facing.X), float32(facing.Y)
	hair := float64(touching * (math.Abs(origin.X) + math.Abs(origin.Y)))
	at := origin.Sub(s.tree.anchor)
	margin := float64(0x1p-22*(math.Abs(at.X)+math.Abs(at.Y))) + hair + hair
	s.hair = float32(hair)
	s.around.lowX, s.around.lowY = float32(at.X-margin), float32(at.Y-margin)
	s.around.highX, s.around.highY = float32(at.X+margin), float32(at.Y+margin)
}

const signBit, infinityBits = 1 << 31, 0xff << 23

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// flip negates x if by is negative.
func flip(x, by float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(by)&signBit)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// face is a wall as seen from the origin.
type face struct {
	// A ray d meets the wall if a×d >= 0 and d×b >= 0. These are its ends, widened, and negated if b is right of a.
	ax, ay, bx, by float32

	offset, alongX, alongY float32 // its line lies at the distance offset / d×along
	near, far              uint32  // the bits of limits on that distance, which is wild for a wall seen edge on
}

// set makes f the face of a wall.
func (f *face) set(s *sweep, c *chunk, lane int) {
	wall := c.segment(lane)
	a, b := wall.A.Sub(s.origin), wall.B.Sub(s.origin)
	ax, ay, bx, by := float32(a.X), float32(a.Y), float32(b.X), float32(b.Y)
	offset := float32(a.Cross(b))

	f.ax, f.ay = flip(ax, offset)+float32(ay*widening), flip(ay, offset)-float32(ax*widening)
	f.bx, f.by = flip(bx, offset)-float32(by*widening), flip(by, offset)+float32(bx*widening)
	f.offset, f.alongX, f.alongY, f.near, f.far = offset, c.alongX[lane], c.alongY[lane], 0, infinityBits
	if length := c.length[lane]; !(abs(offset) <= (abs(ax)+abs(ay)+length)*float32(length*grazing)) {
		return
	}
	gapX, gapY := gap(ax, bx), gap(ay, by)
	near := sqrt(float32(gapX*gapX) + float32(gapY*gapY))
	far := sqrt(max(float32(ax*ax)+float32(ay*ay), float32(bx*bx)+float32(by*by)))
	f.near, f.far = math.Float32bits(near), math.Float32bits(far)
	if near <= s.hair && abs(offset) <= (s.hair+float32(far*touching))*far {
		*f = face{} // the origin is on the wall, which stops every ray at once
	}
}

// gap returns the distance from zero to the range between a and b.
func gap(a, b float32) float32 {
	i, j := math.Float32bits(a), math.Float32bits(b)
	oneSide := (i^j)>>31 - 1
	return math.Float32frombits(min(i&^signBit, j&^signBit) & oneSide)
}

// meets reports whether the ray along a unit vector meets the face.
func (f *face) meets(x, y float32) bool { return f.ax*y >= f.ay*x && x*f.by >= y*f.bx }

// distance returns where it does. Numbers that are not negative are ordered as their bits are.
func (f *face) distance(x, y float32) float32 {
	distance := math.Float32bits(f.offset/(float32(x*f.alongY)-float32(y*f.alongX))) &^ signBit
	if distance > infinityBits { // NaN: the ray runs along the wall
		distance = 0
	}
	return math.Float32frombits(min(max(distance, f.near), f.far))
}

// direction returns a ray's unit vector in the world.
func (s *sweep) direction(ray int) (x, y float32) {
	x, y = s.rays.x[ray], s.rays.y[ray]
	return float32(x*s.facingX) - float32(y*s.facingY), float32(x*s.facingY) + float32(y*s.facingX)
}
