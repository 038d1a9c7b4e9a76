package tree

// How the portable code shortens rays to a chunk. Without vector instructions it pays to pair walls with the rays
// that may meet them before testing any.

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

// stopping returns a bit for each wall of a chunk that stops the sweep's rays.
func (d *descent) stopping(at ref) uint32 {
	marks := d.tree.marks[^at]
	walls := uint32(marks.filled)
	for rest := uint32(marks.gated); rest != 0; rest &= rest - 1 {
		gates := &d.tree.gates[^at][d.key.Kind]
		lane := bits.TrailingZeros32(rest) % lanes
		walls &^= (1 ^ (bit(d.key.Low <= gates.low[lane]) | bit(d.key.High >= gates.high[lane]))) << lane
	}
	return walls
}

// chunkByWall tests each of some walls against the rays between its ends.
func (d *descent) chunkByWall(c *chunk, walls uint32, rays uint64) {
	var raysOf [lanes]uint64
	var crossed uint32 // a bit for each wall that has rays
	origin, hair := d.origin, 2*float64(d.hair)
	for rest := walls; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros32(rest) % lanes
		wall := c.segment(lane)
		a, b := wall.A.Sub(origin), wall.B.Sub(origin)
		sizeA, sizeB, offset := math.Abs(a.X)+math.Abs(a.Y), math.Abs(b.X)+math.Abs(b.Y), a.Cross(b)
		through := rays
		if size := sizeA + sizeB; math.Abs(offset) > (hair+float64(2*touching*size))*size { // else the origin may be on it
			right, left := bearingOf(float32(a.X), float32(a.Y)), bearingOf(float32(b.X), float32(b.Y))
			swap := (right ^ left) & bearing(int64(math.Float64bits(offset))>>63)
			through &= d.raysBetween(right^swap, left^swap)
		}
		raysOf[lane] = through
		crossed |= bit(through != 0) << lane
	}
	var f face
	for ; crossed != 0; crossed &= crossed - 1 {
		lane := bits.TrailingZeros32(crossed) % lanes
		f.set(d.sweep, c, lane)
		for rest := raysOf[lane]; rest != 0; rest &= rest - 1 {
			ray := bits.TrailingZeros64(rest) % MaxRays
			if x, y := d.x[ray], d.y[ray]; f.meets(x, y) {
				d.shorten(ray, f.distance(x, y), c.id[lane])
			}
		}
	}
}

// chunkByRay tests each ray against the walls whose ends lie on both sides of it, or nearly so.
// The chunk lies in the view. It takes up to eight rays, and returns the rest.
func (d *descent) chunkByRay(c *chunk, walls uint32, rays uint64, view box) (rest uint64) {
	size := float64(beyond(view.highX, view.lowX) + beyond(view.highY, view.lowY))
	margin := float64(size * (float64(4*widening*size) + float64(d.hair)))
	var rayAt [8]uint8
	var pairs uint64 // a byte for each ray, with a bit for each wall
	origin := d.origin
	for place := 0; rays != 0 && place < len(rayAt); place, rays = place+1, rays&(rays-1) {
		ray := bits.TrailingZeros64(rays) % MaxRays
		astride := c.astride(origin, geom.Vec{X: float64(d.x[ray]), Y: float64(d.y[ray])}, margin)
		rayAt[place], pairs = uint8(ray), pairs|astride<<(place*lanes)
	}
	steep := float32(size) * (4 * grazing) // times its length, an offset too great for a wall to be edge on
	for pairs &= uint64(walls) * 0x0101010101010101; pairs != 0; pairs &= pairs - 1 {
		pair := bits.TrailingZeros64(pairs) % 64
		ray, lane := int(rayAt[pair/lanes]%MaxRays), pair%lanes
		x, y, wall := d.x[ray], d.y[ray], c.segment(lane)
		way, a, b := geom.Vec{X: float64(x), Y: float64(y)}, wall.A.Sub(origin), wall.B.Sub(origin)
		if offset := float32(a.Cross(b)); way.Cross(a)*way.Cross(b) < 0 && abs(offset) > steep*c.length[lane] {
			// The face would find just this.
			if distance := offset / (float32(x*c.alongY[lane]) - float32(y*c.alongX[lane])); distance >= 0 {
				d.shorten(ray, distance, c.id[lane])
			}
			continue
		}
		var f face
		if f.set(d.sweep, c, lane); f.meets(x, y) {
			d.shorten(ray, f.distance(x, y), c.id[lane])
		}
	}
	return rays
}

// astride sets a bit for each wall whose ends' distances to the left of a line have a product below margin.
func (c *chunk) astride(origin, way geom.Vec, margin float64) (walls uint64) {
	line := way.Cross(origin)
	for lane := lanes - 1; lane >= 0; lane-- {
		wall := c.segment(lane)
		walls = 2*walls + math.Float64bits(float64((way.Cross(wall.A)-line)*(way.Cross(wall.B)-line))-margin)>>63
	}
	return walls
}

func (d *descent) shorten(ray int, distance float32, id int32) {
	d.ends[ray] = min(d.ends[ray], newEnd(distance, id))
	d.ended[d.ringOf(math.Float32bits(distance*distance*(1+4*nearError)))] |= 1 << (ray % MaxRays)
}
