package grid

import (
	"iter"
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// shape is a segment from mid-half to mid+half, widened by pad on every side. Its unit is the cell.
type shape struct {
	mid, half geom.Vec
	pad       float64
}

func (s shape) swapped() shape { return shape{swap(s.mid), swap(s.half), s.pad} }

func swap(v geom.Vec) geom.Vec { return geom.Vec{X: v.Y, Y: v.X} }

func taxicab(v geom.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// sheet is a grid stored as strips that run along x.
type sheet struct {
	strips    []strip
	outermost [2]int32 // the last cell of a strip, and the last strip
}

// strip holds the walls of a row of cells, cell after cell.
type strip struct {
	starts []int32 // where each cell's entries begin, and at the end their number
	blocks []block
}

func newSheet(height, width int, shapes []shape, ids []int32) sheet {
	s := sheet{strips: make([]strip, height), outermost: [2]int32{int32(width - 1), int32(height - 1)}}
	starts := make([]int32, height*(width+1))
	for row := range s.strips {
		s.strips[row].starts = starts[row*(width+1):][:width+1]
	}
	for _, shape := range shapes {
		for strip, cell := range s.cells(shape) {
			strip.starts[cell]++
		}
	}
	// Each start is first set to the end of its cell, and moves back as the cell fills.
	for row := range s.strips {
		strip := &s.strips[row]
		for cell := range width {
			strip.starts[cell+1] += strip.starts[cell]
		}
		strip.blocks = make([]block, blocksFor(strip.starts[width]))
		for i := range strip.blocks {
			strip.blocks[i] = vacantBlock
		}
	}
	for i, shape := range shapes {
		for strip, cell := range s.cells(shape) {
			strip.starts[cell]--
			strip.put(strip.starts[cell], newEntry(ids[i], shape))
		}
	}
	return s
}

func (s *sheet) add(id int32, shape shape) {
	for strip, cell := range s.cells(shape) {
		strip.insert(cell, newEntry(id, shape))
	}
}

func (s *sheet) remove(id int32, shape shape) {
	for strip, cell := range s.cells(shape) {
		strip.delete(cell, id)
	}
}

// cells yields every cell that a shape covers.
func (s *sheet) cells(shape shape) iter.Seq2[*strip, int] {
	return func(yield func(*strip, int) bool) {
		mid, half, pad := shape.mid, shape.half, shape.pad
		wide, tall, outermost := math.Abs(half.X)+pad, math.Abs(half.Y)+pad, len(s.strips)-1
		left, right := clamp(mid.X-wide, 0, int(s.outermost[0])), clamp(mid.X+wide, 0, int(s.outermost[0]))
		slope, spread := slant(half.X, half.Y, pad)
		for row := clamp(mid.Y-tall, 0, outermost); row <= clamp(mid.Y+tall, 0, outermost); row++ {
			first, last := left, right
			if row > 0 && row < outermost {
				x := mid.X + float64((float64(row)+0.5-mid.Y)*slope)
				first, last = clamp(x-spread, left, right), clamp(x+spread, left, right)
			}
			for cell := first; cell <= last; cell++ {
				if !yield(&s.strips[row], cell) {
					return
				}
			}
		}
	}
}

// guard keeps a slope finite. It is less than any pad.
const guard = 0x1p-20

// slant returns how far a segment moves along x from one strip to the next, and how far it spreads to either side
// of where it crosses the middle of a strip.
func slant(halfX, halfY, pad float64) (slope, spread float64) {
	slope = halfX / (halfY + math.Copysign(guard, halfY))
	return slope, float64((0.5+pad)*math.Abs(slope)) + pad
}

// clamp rounds x down into a range that starts at zero or above.
func clamp(x float64, low, high int) int { return int(min(max(x, float64(low)), float64(high))) }

func blocksFor(entries int32) int { return int(uint32(entries+lanes-1) / lanes) }

// insert makes room in a cell by moving the first entry of each later cell to that cell's end.
func (s *strip) insert(cell int, e entry) {
	last := len(s.starts) - 1
	free := s.starts[last]
	if int(free) == lanes*len(s.blocks) {
		s.blocks = append(s.blocks, vacantBlock)
	}
	for later := last; later > cell; later-- {
		if start := s.starts[later]; start != free {
			s.put(free, s.get(start))
			free = start
		}
		s.starts[later]++
	}
	s.put(free, e)
}

// delete closes the gap by moving the last entry of each cell from there on into the free place before it.
func (s *strip) delete(cell int, id int32) {
	free := s.starts[cell]
	for s.blocks[uint32(free)/lanes].id[uint32(free)%lanes] != id {
		free++
	}
	for later := cell + 1; later < len(s.starts); later++ {
		s.starts[later]--
		if end := s.starts[later]; end != free {
			s.put(free, s.get(end))
			free = end
		}
	}
	s.put(free, vacant)
}

func (s *strip) get(at int32) entry    { return s.blocks[at/lanes].get(int(at % lanes)) }
func (s *strip) put(at int32, e entry) { s.blocks[at/lanes].put(int(at%lanes), e) }
