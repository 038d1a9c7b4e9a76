package grid

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

const (
	lanes = 8
	slack = 0x1p-20 // of a coordinate's size: several times all the float32 rounding in sift
)

// entry is a wall from mid-half to mid+half, in cells.
type entry struct {
	midX, midY, halfX, halfY float32
	id                       int32
}

// vacant lies farther out than any path that the grid serves.
var vacant = entry{midX: 0x1p60, midY: 0x1p60, id: -1}

func newEntry(id int32, s shape) entry {
	if taxicab(s.mid)+taxicab(s.half) > 0x1p60 { // would overflow, so it is made to pass every test
		return entry{halfX: 0x1p60, halfY: 0x1p60, id: id}
	}
	return entry{float32(s.mid.X), float32(s.mid.Y), float32(s.half.X), float32(s.half.Y), id}
}

// block is eight entries, laid out for vector instructions.
type block struct {
	midX, midY, halfX, halfY [lanes]float32
	id                       [lanes]int32
}

var vacantBlock = func() (b block) {
	for i := range lanes {
		b.put(i, vacant)
	}
	return b
}()

func (b *block) get(i int) entry { return entry{b.midX[i], b.midY[i], b.halfX[i], b.halfY[i], b.id[i]} }

func (b *block) put(i int, e entry) {
	b.midX[i], b.midY[i], b.halfX[i], b.halfY[i], b.id[i] = e.midX, e.midY, e.halfX, e.halfY, e.id
}

// probe is a padded path, in cells.
type probe struct{ midX, midY, halfX, halfY, pad float32 }

// sift sets a bit for each entry that may touch the probe, and for each that certainly crosses its path.
// It looks for a gap between the two across the path, along x, along y and across the wall.
func (b *block) sift(p *probe) (near, crosses uint32) {
	mid, path := geom.Vec{X: float64(p.midX), Y: float64(p.midY)}, geom.Vec{X: float64(p.halfX), Y: float64(p.halfY)}
	wide, tall := math.Abs(path.X), math.Abs(path.Y)
	for i := range lanes {
		offset := geom.Vec{X: float64(b.midX[i]), Y: float64(b.midY[i])}.Sub(mid)
		half := geom.Vec{X: float64(b.halfX[i]), Y: float64(b.halfY[i])}
		length, skew := taxicab(half), math.Abs(half.Cross(path))
		pad := float64(p.pad) + float64(length*slack)
		acrossPath, pathMargin := math.Abs(offset.Cross(path))-skew, float64(pad*(wide+tall))
		if acrossPath > pathMargin || math.Abs(offset.X) > math.Abs(half.X)+wide+pad || math.Abs(offset.Y) > math.Abs(half.Y)+tall+pad {
			continue
		}
		if acrossWall, wallMargin := math.Abs(offset.Cross(half))-skew, float64(pad*length); acrossWall <= wallMargin {
			near |= 1 << i
			if acrossWall < -wallMargin && acrossPath < -pathMargin {
				crosses |= 1 << i
			}
		}
	}
	return near, crosses
}
