package tree

// A fan is cast as up to 64 rays at once, with a set of rays held as the bits of a word.
//
// Seen from the origin, a box covers a range of angles, and so a run of rays that a rough arctangent finds. Boxes
// are taken from near to far, and one is skipped if each of its rays has already ended before it. So a chunk is
// tested against only the few rays that reach it.
//
// The answer is defined by face.distance alone: for each ray, the least distance over all walls, and of equal ones
// the lowest id. Skipping boxes errs on the safe side, so the portable code here and the AVX2 kernel may take boxes
// in different orders and still agree to the bit. They must mirror each other only in newFace and face.distance.

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

// MaxRays is the most rays in one Sweep.
const MaxRays = 64

const (
	widening   = 0x1p-21 // radians added at each end of a wall: more than float32 rounding can take away
	angleError = 0x1p-12 // turns: bounds the error of roughAngle, with room for the widening
	nearError  = 0x1p-20 // bounds the relative error of a distance
	touching   = 0x1p-46 // of the origin's coordinates and a wall's length: as near as this, the origin is on it
)

// Rays is an even spread of up to MaxRays directions.
type Rays struct {
	x, y    [MaxRays]float32 // unit vectors, before turning to the facing
	count   int
	start   float32 // the angle of the first, in turns
	perTurn float32 // rays in a whole turn
}

// NewRays takes unit vectors that are step radians apart, turning left, over at most a full turn.
func NewRays(directions []geom.Vec, step float64) Rays {
	r := Rays{count: len(directions), start: float32(directions[0].Angle() / (2 * math.Pi)), perTurn: float32(min(2*math.Pi/step, 0x1p30))}
	for i, d := range directions {
		r.x[i], r.y[i] = float32(d.X), float32(d.Y)
	}
	return r
}

// End is where a ray ended: the bits of its distance above those of the wall's id, so that the least is the nearest.
type End uint64

func newEnd(distance float32, id int32) End {
	return End(math.Float32bits(distance))<<32 | End(uint32(id))
}

// Distance returns how far the ray went.
func (e End) Distance() float32 { return math.Float32frombits(uint32(e >> 32)) }

// Wall returns the id of the wall that the ray hit, or -1.
func (e End) Wall() int32 { return int32(e) }

// Sweep is one casting of Rays.
type Sweep struct {
	Ends [MaxRays]End

	tree             *Tree
	rays             *Rays
	origin           geom.Vec
	key              Key
	all              uint64  // a bit for each ray
	facingX, facingY float32 // a unit vector
	reach            float32
	start            float32 // the angle of the first ray in the world, in turns
	hair             float32 // the origin's part of touching
	firstRing        float32 // the radius within which the kernel looks first

	// The origin lies in this box, which is measured from the anchor.
	around box
}

// Cast fills Ends. The facing is a unit vector, reach is not negative, and the origin lies within ±1e18.
func (s *Sweep) Cast(t *Tree, rays *Rays, origin, facing geom.Vec, reach float32, key Key) {
	s.aim(t, rays, origin, facing, reach, key)
	s.cast()
}

func (s *Sweep) aim(t *Tree, rays *Rays, origin, facing geom.Vec, reach float32, key Key) {
	s.tree, s.rays, s.origin, s.key, s.reach = t, rays, origin, key, reach
	s.all = math.MaxUint64 >> (MaxRays - rays.count)
	s.firstRing = t.firstRing
	s.facingX, s.facingY = float32(facing.X), float32(facing.Y)
	s.start = rays.start + roughAngle(s.facingX, s.facingY)
	hair := float64(touching * (math.Abs(origin.X) + math.Abs(origin.Y)))
	margin := geom.Vec{X: hair, Y: hair}.Scale(2)
	s.hair, s.around = float32(hair), t.boxAround(geom.Segment{A: origin.Sub(margin), B: origin.Add(margin)})
}

// The coefficients of an odd polynomial for the arctangent from -1 to 1, in turns. It is off by under 0.0001.
const (
	atan1 = 0.995354 / (2 * math.Pi)
	atan3 = -0.288679 / (2 * math.Pi)
	atan5 = 0.079331 / (2 * math.Pi)
)

// roughAngle returns the direction of a vector other than zero, in turns from -1/2 to 1/2.
func roughAngle(x, y float32) float32 {
	wide, tall := abs(x), abs(y)
	r := (wide - tall) / (wide + tall)
	r2 := float32(r * r)
	fromUp := 0.125 + float32(r*(atan1+float32(r2*(atan3+float32(r2*atan5)))))
	return flip(0.25-flip(fromUp, x), y)
}

const signBit = 1 << 31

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
	near, far              float32 // limits on that distance, which rounding makes wild for a wall seen edge on
}

func (s *Sweep) newFace(c *chunk, lane int) face {
	wall := c.segment(lane)
	a, b := wall.A.Sub(s.origin), wall.B.Sub(s.origin)
	ax, ay, bx, by := float32(a.X), float32(a.Y), float32(b.X), float32(b.Y)
	offset, length := float32(a.Cross(b)), c.length[lane]

	gapX, gapY := gap(ax, bx), gap(ay, by)
	near := sqrt(float32(gapX*gapX) + float32(gapY*gapY))
	if hair := s.hair + float32(length*touching); near <= s.hair && abs(offset) <= hair*length {
		return face{} // the origin is on the wall, which stops every ray at once
	}
	return face{
		ax: flip(ax, offset) + float32(ay*widening), ay: flip(ay, offset) - float32(ax*widening),
		bx: flip(bx, offset) - float32(by*widening), by: flip(by, offset) + float32(bx*widening),
		offset: offset, alongX: c.alongX[lane], alongY: c.alongY[lane], near: near, far: near + length,
	}
}

// gap returns the distance from zero to the range between a and b.
func gap(a, b float32) float32 {
	i, j := math.Float32bits(a), math.Float32bits(b)
	oneSide := (i^j)>>31 - 1
	return math.Float32frombits(min(i&^signBit, j&^signBit) & oneSide)
}

// distance reports whether the ray along a unit vector meets the face, and where.
func (f *face) distance(x, y float32) (distance float32, meets bool) {
	if f.ax*y < f.ay*x || x*f.by < y*f.bx {
		return 0, false
	}
	distance = f.offset / (float32(x*f.alongY) - float32(y*f.alongX))
	if !(distance > f.near) {
		distance = f.near
	}
	if distance > f.far {
		distance = f.far
	}
	return distance, true
}

// direction returns a ray's unit vector in the world.
func (s *Sweep) direction(ray int) (x, y float32) {
	x, y = s.rays.x[ray], s.rays.y[ray]
	return float32(x*s.facingX) - float32(y*s.facingY), float32(x*s.facingY) + float32(y*s.facingX)
}

// walk casts a sweep in portable code, depth first.
type walk struct {
	*Sweep
	x, y [MaxRays]float32
}

func (s *Sweep) castPortable() {
	w := walk{Sweep: s}
	for ray := range s.rays.count {
		w.x[ray], w.y[ray] = s.direction(ray)
		s.Ends[ray] = newEnd(s.reach, -1)
	}
	w.node(&s.tree.nodes[s.tree.root], s.all)
}

// view returns a box as measured from anywhere that the origin may be.
func (s *Sweep) view(n *node, lane int) box {
	return box{n.lowX[lane] - s.around.highX, n.lowY[lane] - s.around.highY, n.highX[lane] - s.around.lowX, n.highY[lane] - s.around.lowY}
}

func (w *walk) node(n *node, rays uint64) {
	// Each child within reach as the bits of its distance, with its lane in the lowest three, in rising order.
	var order [lanes]uint32
	count := 0
	for lane := range min(int(n.count), lanes) {
		b := w.view(n, lane)
		gapX, gapY := gap(b.lowX, b.highX), gap(b.lowY, b.highY)
		near := float32(sqrt(float32(gapX*gapX)+float32(gapY*gapY)) * (1 - nearError))
		if near > w.reach || b.lowX > b.highX {
			continue
		}
		entry := math.Float32bits(near)&^(lanes-1) | uint32(lane)
		for i := range count {
			order[i], entry = min(order[i], entry), max(order[i], entry)
		}
		order[count] = entry
		count++
	}
	for _, entry := range order[:count] {
		lane, near := int(entry%lanes), End(entry&^(lanes-1))<<32
		through := rays
		if near > 0 {
			through &= w.raysThrough(w.view(n, lane))
			for rest := through; rest != 0; rest &= rest - 1 {
				through &^= rest & -rest & -uint64(bit(w.Ends[bits.TrailingZeros64(rest)%MaxRays] < near))
			}
		}
		switch child := n.child[lane]; {
		case through == 0:
		case child >= 0:
			w.node(&w.tree.nodes[child], through)
		default:
			w.chunk(&w.tree.chunks[^child], through)
		}
	}
}

// raysThrough returns at least the rays that pass through a box that does not hold the origin.
func (s *Sweep) raysThrough(b box) uint64 {
	// The corners that lie farthest right and farthest left.
	xs, ys := [2]float32{b.lowX, b.highX}, [2]float32{b.lowY, b.highY}
	east, west, north, south := bit(b.lowX > 0), bit(b.highX < 0), bit(b.lowY > 0), bit(b.highY < 0)
	right := roughAngle(xs[(north|west&^south)&1], ys[(west|south&^east)&1])
	left := roughAngle(xs[(south|west&^north)&1], ys[(east|south&^west)&1])

	fraction := func(turns float32) float32 { return turns + 4 - float32(int32(turns+4)) }
	from := fraction(right - s.start - 2*angleError)
	to := from + fraction(left-right+4*angleError)
	before := func(turns float32) uint64 { // the rays at or before an angle
		return 1<<uint64(max(int64(float32(turns*s.rays.perTurn)+1), 0)) - 1
	}
	return before(to)&^before(from) | before(to-1)
}

func (w *walk) chunk(c *chunk, rays uint64) {
	var xs, ys [MaxRays]float32
	var numbers [MaxRays]uint8
	count := 0
	for ; rays != 0; rays &= rays - 1 {
		ray := bits.TrailingZeros64(rays) % MaxRays
		xs[count], ys[count], numbers[count] = w.x[ray], w.y[ray], uint8(ray)
		count++
	}
	gates := &c.gates[w.key.Kind]
	for lane := range lanes {
		if !(w.key.Low <= gates.low[lane] || w.key.High >= gates.high[lane]) {
			continue
		}
		f := w.newFace(c, lane)
		for i, ray := range numbers[:count] {
			if distance, ok := f.distance(xs[i], ys[i]); ok {
				w.Ends[ray%MaxRays] = min(w.Ends[ray%MaxRays], newEnd(distance, c.id[lane]))
			}
		}
	}
}
