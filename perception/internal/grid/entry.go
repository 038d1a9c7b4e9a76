package grid

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// An entry is measured in ticks, of which only the low 16 bits are kept. That is enough, since it is compared only
// with paths whose middles are within 16 cells of its own.
const (
	tickBits = 11
	ticks    = 1 << tickBits // in a cell

	longestHalf = 2 // cells, along x or y: the entries of a longer wall are stretches of it
	rounding    = 5 // ticks: 2 for the ends of a path, 1.5 for those of an entry, and 1 for the pad itself
)

// pair is two numbers of 16 bits.
type pair uint32

func newPair(x, y int64) pair { return pair(uint16(x)) | pair(y)<<16 }

func (p pair) x() int32 { return int32(int16(p)) }
func (p pair) y() int32 { return int32(p) >> 16 }

// entry is a wall in a cell: its middle, and the way from there to one end, turned to the right.
type entry struct{ mid, across pair }

// unmeasured is the across of an entry that is near every path through its cell.
const unmeasured = 0

func (g *Grid) newEntry(wall shape, row, column int) entry {
	if row == 0 || row == g.rows-1 || column == 0 || column == g.columns-1 || wall.pad > 0.5/ticks {
		return entry{across: unmeasured}
	}
	mid, half := wall.mid, wall.half
	if size := max(math.Abs(half.X), math.Abs(half.Y)); size > longestHalf {
		share, centre := longestHalf/size, geom.Vec{X: float64(column) + 0.5, Y: float64(row) + 0.5}
		nearest := centre.Sub(mid).Dot(half) / half.Len2()
		mid, half = mid.Add(half.Scale(min(max(nearest, share-1), 1-share))), half.Scale(share)
	}
	round := func(cells float64) int64 { return int64(math.Round(cells * ticks)) }
	return entry{newPair(round(mid.X), round(mid.Y)), newPair(round(half.Y), round(-half.X))}
}
