package tree

// The portable way to cast a sweep goes depth first, nearest child first. Without vector instructions it pays to
// find the rays of each single wall, as well as those of each box, before testing any.

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

// bearing is a direction. A whole turn is 1<<32, so sums and differences wrap as angles do.
type bearing uint32

const (
	bins         = 1024               // in a half turn
	bearingError = 1 << 32 / bins / 3 // more than half of the widest bin, which spans 2/(π bins) turns
)

// bearings holds the bearing of the middle of each bin of y/(|x|+|y|), first for x >= 0 and then for x < 0.
var bearings = func() (table [2 * bins]bearing) {
	for i := range bins {
		y := float64(2*i + 1 - bins)
		table[i] = newBearing(geom.Atan2(y, bins-math.Abs(y)) / (2 * math.Pi))
		table[bins+i] = 1<<31 - table[i]
	}
	return table
}()

// firstRays holds the set of the rays up to each ray. Looking it up is faster than shifting.
var firstRays = func() (table [MaxRays]uint64) {
	for ray := range table {
		table[ray] = 2<<ray - 1
	}
	return table
}()

func newBearing(turns float64) bearing { return bearing(int64(turns * (1 << 32))) }

// roughBearing takes a vector and its |x|+|y|, which must not be zero.
func roughBearing(x, y, size float64) bearing {
	const halfRange = bins/2 - 0x1p-10 // so that straight up falls in the last bin
	bin := int(float64(y/size*halfRange)+bins/2) + int(math.Float64bits(x)>>63*bins)
	return bearings[bin&(2*bins-1)]
}

// fewRays is the most for which chunkByRay is the faster way.
const fewRays = 12

// descent is the state of a sweep in portable code.
type descent struct {
	*sweep
	ends    [MaxRays]end
	x, y    [MaxRays]float32
	first   bearing // of the first ray, plus the error of two bearings
	perTurn uint64  // rays in a turn, times 1<<32
	reach2  uint32  // the bits of a little more than the squared reach
}

func (s *sweep) castPortable() {
	d := descent{sweep: s, perTurn: uint64(s.rays.perTurn * (1 << 32))}
	x, y := float64(s.facingX), float64(s.facingY)
	d.first = newBearing(float64(s.rays.start)) + roughBearing(x, y, math.Abs(x)+math.Abs(y)) + 2*bearingError
	d.reach2 = math.Float32bits(min(s.reach*s.reach*(1+2*nearError), math.MaxFloat32))
	for ray := range s.rays.count {
		d.x[ray], d.y[ray] = s.direction(ray)
		d.ends[ray] = newEnd(s.reach, -1)
	}
	d.node(&s.tree.nodes[s.tree.root], s.all)
	for ray := range s.hits {
		s.hits[ray] = d.ends[ray%MaxRays].hit()
	}
}

// raysBetween returns at least the rays from one rough bearing leftward to another, at most a half turn away.
func (d *descent) raysBetween(right, left bearing) uint64 {
	from := uint64(right - d.first)
	to := from + uint64(left-right+4*bearingError)
	return d.raysUpTo(to)&^d.raysUpTo(from) | d.raysUpTo(to%(1<<32))&-(to>>32)
}

func (d *descent) raysUpTo(angle uint64) uint64 {
	last, _ := bits.Mul64(angle, d.perTurn)
	return firstRays[min(last, MaxRays-1)]
}

// view returns a box as measured from anywhere that the origin may be.
func (s *sweep) view(n *node, lane uint32) box {
	return box{n.lowX[lane] - s.around.highX, n.lowY[lane] - s.around.highY, n.highX[lane] - s.around.lowX, n.highY[lane] - s.around.lowY}
}

func (d *descent) node(n *node, rays uint64) {
	// Each child as the bits of its squared distance, with its lane in the lowest three.
	var order [lanes]uint32
	for lane := range uint32(lanes) {
		b := d.view(n, lane)
		x, y := beyond(b.lowX, b.highX), beyond(b.lowY, b.highY)
		order[lane] = math.Float32bits(float32(x*x)+float32(y*y))&^(lanes-1) | lane
	}
	sortEight(&order)
	for _, entry := range &order {
		lane, distance2, through := entry%lanes, entry&^(lanes-1), rays
		if distance2 > d.reach2 || rays == 0 {
			return
		}
		if distance2 > 0 {
			through &= d.raysThrough(n, lane)
			if through == 0 {
				continue
			}
			// A ray that ends before this child ends before the later ones too.
			near := newEnd(sqrt(math.Float32frombits(distance2))*(1-nearError), 0)
			for rest := through; rest != 0; rest &= rest - 1 {
				_, ended := bits.Sub64(uint64(d.ends[bits.TrailingZeros64(rest)%MaxRays]), uint64(near), 0)
				rays ^= rest & -rest & -ended
			}
			through &= rays
		}
		switch child := n.child[lane]; {
		case through == 0:
		case child >= 0:
			d.node(&d.tree.nodes[child], through)
		case distance2 > 0 && bits.OnesCount64(through) <= fewRays:
			d.chunkByRay(&d.tree.chunks[^child], through, d.view(n, lane))
		default:
			d.chunkByWall(&d.tree.chunks[^child], through)
		}
	}
}

// beyond returns the greatest of low, -high and 0. That is the distance from zero to the nearest point of a range,
// or with the ends swapped, to the farthest.
func beyond(low, high float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(low)), int32(math.Float32bits(high)^signBit), 0)))
}

// sortEight is a sorting network, which has no branch to mispredict.
func sortEight(v *[lanes]uint32) {
	order := func(i, j int) { v[i], v[j] = min(v[i], v[j]), max(v[i], v[j]) }
	merge := func(a, b, c, d int) { order(a, c); order(b, d); order(b, c) } // of the sorted pairs ab and cd
	for i := 0; i < lanes; i += 2 {
		order(i, i+1)
	}
	merge(0, 1, 2, 3)
	merge(4, 5, 6, 7)
	merge(0, 2, 4, 6)
	merge(1, 3, 5, 7)
	for i := 1; i < lanes-1; i += 2 {
		order(i, i+1)
	}
}

// raysThrough returns at least the rays that pass through a box that does not hold the origin.
func (d *descent) raysThrough(n *node, lane uint32) uint64 {
	b := d.view(n, lane%lanes)
	xs, ys := [2]float64{float64(b.lowX), float64(b.highX)}, [2]float64{float64(b.lowY), float64(b.highY)}
	west, south := math.Float32bits(b.highX)>>31, math.Float32bits(b.highY)>>31
	east, north := ^math.Float32bits(b.lowX)>>31, ^math.Float32bits(b.lowY)>>31
	rightX, rightY := xs[north|west&^south], ys[west|south&^east]
	leftX, leftY := xs[south|west&^north], ys[east|south&^west]
	return d.raysBetween(
		roughBearing(rightX, rightY, math.Abs(rightX)+math.Abs(rightY)),
		roughBearing(leftX, leftY, math.Abs(leftX)+math.Abs(leftY)))
}

// stopping returns a bit for each wall of a chunk that stops the sweep's rays.
func (d *descent) stopping(c *chunk) uint32 {
	walls, gates := c.filled, &c.gates[d.key.Kind]
	for rest := c.gated; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) % lanes
		walls &^= (1 ^ (bit(d.key.Low <= gates.low[lane]) | bit(d.key.High >= gates.high[lane]))) << lane
	}
	return walls
}

// chunkByWall tests each wall against the rays between its ends.
func (d *descent) chunkByWall(c *chunk, rays uint64) {
	var raysOf [lanes]uint64
	var crossed uint32 // a bit for each wall that has rays
	origin, hair := d.origin, 2*float64(d.hair)
	for rest := d.stopping(c); rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) % lanes
		wall := c.segment(lane)
		a, b := wall.A.Sub(origin), wall.B.Sub(origin)
		sizeA, sizeB, offset := math.Abs(a.X)+math.Abs(a.Y), math.Abs(b.X)+math.Abs(b.Y), a.Cross(b)
		through := rays
		if size := sizeA + sizeB; math.Abs(offset) > (hair+float64(2*touching*size))*size { // else the origin may be on it
			right, left := roughBearing(a.X, a.Y, sizeA), roughBearing(b.X, b.Y, sizeB)
			swap := (right ^ left) & bearing(int64(math.Float64bits(offset))>>63)
			through &= d.raysBetween(right^swap, left^swap)
		}
		raysOf[lane] = through
		crossed |= bit(through != 0) << lane
	}
	d.test(c, crossed, &raysOf)
}

// chunkByRay tests each ray against the walls whose ends lie on both sides of it, or nearly so.
// The chunk lies in the view, which does not hold the origin.
func (d *descent) chunkByRay(c *chunk, rays uint64, view box) {
	var raysOf [lanes]uint64
	size := float64(beyond(view.highX, view.lowX) + beyond(view.highY, view.lowY))
	margin := float64(size * (float64(4*widening*size) + float64(d.hair)))
	for ; rays != 0; rays &= rays - 1 {
		ray := bits.TrailingZeros64(rays) % MaxRays
		way, only := geom.Vec{X: float64(d.x[ray]), Y: float64(d.y[ray])}, rays&-rays
		line := way.Cross(d.origin)
		for lane := range lanes {
			wall := c.segment(lane)
			sides := float64((way.Cross(wall.A) - line) * (way.Cross(wall.B) - line))
			raysOf[lane] |= only & uint64(int64(math.Float64bits(sides-margin))>>63)
		}
	}
	var crossed uint32
	for lane := lanes - 1; lane >= 0; lane-- {
		crossed = 2*crossed + bit(raysOf[lane] != 0)
	}
	d.test(c, crossed&d.stopping(c), &raysOf)
}

// test shortens the rays of some walls.
func (d *descent) test(c *chunk, walls uint32, raysOf *[lanes]uint64) {
	var f face
	for ; walls != 0; walls &= walls - 1 {
		lane := bits.TrailingZeros32(walls) % lanes
		f.set(d.sweep, c, lane)
		for rest := raysOf[lane]; rest != 0; rest &= rest - 1 {
			ray := bits.TrailingZeros64(rest) % MaxRays
			if x, y := d.x[ray], d.y[ray]; f.meets(x, y) {
				d.ends[ray] = min(d.ends[ray], newEnd(f.distance(x, y), c.id[lane]))
			}
		}
	}
}
