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
	strips []strip
	width  int // cells in a strip
}

// strip holds the walls of a row of cells, cell after cell.
type strip struct {
	starts []int32 // where each cell's entries begin, and at the end their number
	blocks []block
}

func newSheet(height, width int, shapes []shape, ids []int32) sheet {
	s := sheet{strips: make([]strip, height), width: width}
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
		var c cover
		c.set(s, shape.mid, shape.half, shape.pad)
		for row := c.first; row <= c.last; row++ {
			for cell, last := c.cells(row); cell <= last; cell++ {
				if !yield(&s.strips[row], cell) {
					return
				}
			}
		}
	}
}

// cover tells which cells of a sheet a shape covers.
type cover struct {
	first, last int // strips
	left, right int // cells
	outermost   int // the sheet's last strip

	// In strip r the shape lies within spread of x = offset + r*slope.
	offset, slope, spread float64
}

func (c *cover) set(s *sheet, mid, half geom.Vec, pad float64) {
	wide, tall := math.Abs(half.X)+pad, math.Abs(half.Y)+pad
	c.outermost = len(s.strips) - 1
	c.first, c.last = clamp(mid.Y-tall, 0, c.outermost), clamp(mid.Y+tall, 0, c.outermost)
	c.left, c.right = clamp(mid.X-wide, 0, s.width-1), clamp(mid.X+wide, 0, s.width-1)
	c.slope = half.X / (half.Y + math.Copysign(0x1p-20, half.Y)) // the pad absorbs this guard against zero
	c.offset = mid.X + float64((0.5-mid.Y)*c.slope)
	c.spread = float64((0.5+pad)*math.Abs(c.slope)) + pad
}

// cells returns the first and last cell covered in a strip.
func (c *cover) cells(row int) (from, to int) {
	if row == 0 || row == c.outermost {
		return c.left, c.right
	}
	x := c.offset + float64(float64(row)*c.slope)
	return clamp(x-c.spread, c.left, c.right), clamp(x+c.spread, c.left, c.right)
}

// clamp rounds x down into a range that starts at zero or above.
func clamp(x float64, low, high int) int {
	if math.Abs(x) > 0x1p30 { // too large to convert
		x = math.Copysign(0x1p30, x)
	}
	return min(max(int(x), low), high)
}

// run returns the blocks that hold the entries of a range of cells.
func (s *strip) run(from, to int) []block {
	return s.blocks[uint32(s.starts[from])/lanes : blocksFor(s.starts[to+1])]
}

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
	for s.get(free).id != id {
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
