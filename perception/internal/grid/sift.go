package grid

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

const (
	lanes      = 8
	siftBlocks = 64 / lanes // as many as have a bit in sift's result
	slack      = 0x1p-20    // of a coordinate's size: several times all the float32 rounding in sift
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

func newProbe(mid, half geom.Vec, pad float64) probe {
	return probe{float32(mid.X), float32(mid.Y), float32(half.X), float32(half.Y), float32(pad)}
}

// siftPortable sets a bit for each entry of up to siftBlocks blocks that may touch the probe. It looks for a gap
// between the two across the path, along x, along y and across the wall.
func siftPortable(p *probe, blocks []block) (near uint64) {
	midX, midY, halfX, halfY := float64(p.midX), float64(p.midY), float64(p.halfX), float64(p.halfY)
	wide, tall := math.Abs(halfX), math.Abs(halfY)
	for n := range blocks {
		b := &blocks[n]
		for i := range lanes {
			offset := geom.Vec{X: float64(b.midX[i]) - midX, Y: float64(b.midY[i]) - midY}
			half, path := geom.Vec{X: float64(b.halfX[i]), Y: float64(b.halfY[i])}, geom.Vec{X: halfX, Y: halfY}
			length, skew := taxicab(half), math.Abs(half.Cross(path))
			pad := float64(p.pad) + float64(length*slack)
			if math.Abs(offset.Cross(path)) <= skew+float64(pad*(wide+tall)) &&
				math.Abs(offset.X) <= math.Abs(half.X)+wide+pad &&
				math.Abs(offset.Y) <= math.Abs(half.Y)+tall+pad &&
				math.Abs(offset.Cross(half)) <= skew+float64(pad*length) {
				near |= 1 << (n*lanes + i)
			}
		}
	}
	return near
}
