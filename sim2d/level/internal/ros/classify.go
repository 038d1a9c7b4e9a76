package ros

import (
	"fmt"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const unexplored = 205 // the grey, of 255, that map savers write for unknown space

// classifier turns shades into cells, and remembers what the user should hear of.
type classifier struct {
	header
	selects                 func(occupancy float64) bool // the user's rule, or nil
	unknownSolid, canBeFree bool
}

func (c *classifier) cells(p picture) *grid.Grid {
	g := &grid.Grid{Width: p.width, Height: p.height, Cells: make([]plan.Kind, p.width*p.height)}
	kinds, judged := make([]plan.Kind, p.white+2), make([]bool, p.white+2) // by shade, from transparent up
	for y := range p.height {
		row := g.Cells[(p.height-1-y)*p.width:][:p.width] // the world's y points up
		for x := range row {
			i := p.shade(x, y) - transparent
			if !judged[i] {
				if judged[i] = true; !c.solid(i+transparent, p) {
					kinds[i] = plan.Land
				}
			}
			row[x] = kinds[i]
		}
	}
	return g
}

func (c *classifier) solid(shade int, p picture) bool {
	occupancy, known := c.occupancy(shade, p.white)
	c.canBeFree = c.canBeFree || !known || occupancy <= c.occupied
	switch {
	case c.selects != nil:
		return known && c.selects(occupancy)
	case known && occupancy >= c.occupied:
		return true
	case known && !c.isUnexplored(shade, p) && (occupancy <= c.free || c.mode != trinary):
		return false
	}
	c.unknownSolid = true
	return true
}

func (h header) isUnexplored(shade int, p picture) bool {
	if h.negate {
		shade = p.white - shade
	}
	off := outOf255(shade, p.white) - unexplored
	return h.mode != raw && max(off, -off) <= p.blur
}

func outOf255(shade, white int) int { return (shade*255 + white/2) / white }

func (h header) occupancy(shade, white int) (occupancy float64, known bool) {
	switch {
	case shade == transparent:
		return 0, false
	case h.mode == raw:
		percent := outOf255(shade, white)
		return float64(percent) / 100, percent <= 100
	case h.negate:
		return float64(shade) / float64(white), true
	}
	return float64(white-shade) / float64(white), true
}

// onlyOccupied is the flag that opens all but the occupied pixels.
func (c *classifier) onlyOccupied() string { return grid.Flag(fmt.Sprintf("occupancy>%v", c.occupied)) }

// advice is for a map with no free pixel.
func (c *classifier) advice() string {
	if c.canBeFree {
		return "check negate and free_thresh, or try " + c.onlyOccupied()
	}
	return "all are occupied, so check negate and the image"
}

func (c *classifier) notes() []string {
	if !c.unknownSolid {
		return nil
	}
	return []string{"took unexplored pixels and others of unknown occupancy for solid; to open them, use " + c.onlyOccupied()}
}
