package doom

import (
	"iter"
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// grid finds the actors near a point. The order in which it yields them depends on the past, so no result may.
type grid struct {
	layers [2]layer // so that one giant does not widen every search
}

// layer wraps round, so it serves a level of any size.
type layer struct {
	cells   [layerSide * layerSide]*actor
	largest float64 // radius
}

const (
	layerSide   = 64
	smallRadius = 32
)

var cellsPerUnit = [2]float64{1.0 / 64, 1.0 / 256}

func cellOf(x, perUnit float64) int { return int(math.Floor(x * perUnit)) }

func (l *layer) cell(column, row int) **actor {
	return &l.cells[row&(layerSide-1)*layerSide+column&(layerSide-1)]
}

// file puts an actor in the cell of its present place.
func (g *grid) file(a *actor) {
	size := 0
	if a.radius > smallRadius {
		size = 1
	}
	l, perUnit := &g.layers[size], cellsPerUnit[size]
	l.largest = max(l.largest, a.radius)
	cell := l.cell(cellOf(a.at.X, perUnit), cellOf(a.at.Y, perUnit))
	if cell == a.cell {
		return
	}
	if link := a.cell; link != nil {
		for *link != a {
			link = &(*link).next
		}
		*link = a.next
	}
	a.cell, a.next, *cell = cell, *cell, a
}

// near yields the actors that touch or overlap a square.
func (g *grid) near(at geom.Vec, radius float64) iter.Seq[*actor] {
	return func(yield func(*actor) bool) {
		for size, perUnit := range cellsPerUnit {
			l := &g.layers[size]
			if l.largest == 0 {
				continue
			}
			reach := radius + l.largest
			left, bottom := cellOf(at.X-reach, perUnit), cellOf(at.Y-reach, perUnit)
			right, top := min(cellOf(at.X+reach, perUnit), left+layerSide-1), min(cellOf(at.Y+reach, perUnit), bottom+layerSide-1)
			for row := bottom; row <= top; row++ {
				for column := left; column <= right; column++ {
					for a := *l.cell(column, row); a != nil; a = a.next {
						if apart(a.at, at) <= radius+a.radius && !yield(a) {
							return
						}
					}
				}
			}
		}
	}
}

// earlier returns whichever has the lower ID. The first may be nil.
func earlier(a, b *actor) *actor {
	if a == nil || b.id < a.id {
		return b
	}
	return a
}
