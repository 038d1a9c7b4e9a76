package dungeontext

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/cells"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const gap = 2 // cells of rock between two floors

// mark is one character of a floor.
type mark struct {
	cells.Cell
	meaning
	rune rune
	line int
}

func (r *reader) build() (*Level, error) {
	if len(r.drawings) == 0 {
		return nil, r.errorf(1, `the dungeon has no level; write "level 0" on a line of its own, with the rows below it`)
	}
	l := &Level{Dungeon: &cells.Dungeon{CellSize: 1, Links: map[cells.Cell]cells.Cell{}}}
	g := r.layOut()
	var marks []mark
	for i := range r.drawings {
		found, err := r.paint(i, g)
		if err != nil {
			return nil, err
		}
		marks, l.Dungeon.Floors = append(marks, found...), append(l.Dungeon.Floors, r.drawings[i].Floor)
	}
	for _, m := range marks {
		if isName(m.rune) {
			l.Entities = append(l.Entities, &layout.Entity{Name: string(m.rune), At: l.Dungeon.Centre(m.Cell)})
		}
	}
	err := r.link(marks, l.Dungeon.Links)
	if err != nil {
		return nil, err
	}
	if l.Plan, err = g.Plan(); err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return l, nil
}

// layOut puts the floors in rows, as a page of about 3 by 2 holds them best, and returns a grid for them all.
func (r *reader) layOut() *grid.Grid {
	width, height, count := 0, 0, len(r.drawings)
	for _, d := range r.drawings {
		width, height = max(width, d.Width+gap), max(height, d.Height+gap)
	}
	rows := func(columns int) int { return (count + columns - 1) / columns }
	page := func(columns int) int { return max(2*columns*width, 3*rows(columns)*height) }
	columns := 1
	for n := 2; n <= count; n++ {
		if page(n) <= page(columns) {
			columns = n
		}
	}
	for i := range r.drawings {
		r.drawings[i].Origin = mgl64.Vec2{float64(i % columns * width), float64(i / columns * height)}
	}
	g := &grid.Grid{Width: columns*width - gap, Height: rows(columns)*height - gap}
	g.Cells = make([]plan.Kind, g.Width*g.Height)
	return g
}

// paint fills in a floor's tiles and its part of the grid, and returns its stairs, points and defined characters.
func (r *reader) paint(floor int, g *grid.Grid) (marks []mark, err error) {
	d := &r.drawings[floor]
	d.Tiles = make([]cells.Tile, d.Width*d.Height)
	for y, row := range d.rows {
		for x, c := range row.marks {
			m, known := r.legend[c]
			if !known && !isName(c) {
				return nil, r.errorf(row.line, `column %d is %+q, which means nothing; use a letter, a digit or one of # . > < + / ^ %% ?, or define it as in "* = pit"`, x+1, string(c))
			} else if !known {
				m.Kind = cells.Ground
			}
			d.Tiles[y*d.Width+x] = m.Tile
			g.Cells[(int(d.Origin[1])+y)*g.Width+int(d.Origin[0])+x] = groundOf(m.Tile)
			if !known || m.line != 0 || m.Kind == cells.StairsDown || m.Kind == cells.StairsUp {
				marks = append(marks, mark{cells.Cell{Floor: floor, X: x, Y: y}, m, c, row.line})
			}
		}
	}
	if !slices.ContainsFunc(d.Tiles, func(t cells.Tile) bool { return groundOf(t) == plan.Land }) {
		return nil, r.errorf(d.line, `level %d has no floor; draw it below this line, with "#" and "."`, d.Number)
	}
	return marks, nil
}

// groundOf tells what a tile is to a body that knows nothing of cells.
func groundOf(t cells.Tile) plan.Kind {
	switch {
	case t.Illusory:
		return plan.Land
	case t.Kind == cells.Wall || t.Kind == cells.FalseWall:
		return plan.Void
	case t.Kind == cells.Pit:
		return plan.Water
	}
	return plan.Land
}

func (r *reader) link(marks []mark, links map[cells.Cell]cells.Cell) error {
	byRune, stairs := map[rune][]mark{}, map[[2]int][]cells.Cell{}
	for _, m := range marks {
		flight := [2]int{m.Floor, int(m.Kind)}
		byRune[m.rune], stairs[flight] = append(byRune[m.rune], m), append(stairs[flight], m.Cell)
	}
	for _, c := range r.defined {
		m := r.legend[c]
		switch targets := byRune[m.to]; {
		case byRune[c] == nil:
			return r.errorf(m.line, "no row has %q; draw it, in the same letter case, or remove this line", string(c))
		case m.Kind != cells.Teleporter:
		case len(targets) != 1:
			return r.errorf(m.line, "the teleporter leads to %q, which marks %d cells; mark one cell with a letter of its own", string(m.to), len(targets))
		case targets[0].Kind != cells.Ground && targets[0].Kind != cells.Teleporter:
			return r.errorf(m.line, "the teleporter leads to %q, where nobody can stand; lead it to floor or to another teleporter", string(m.to))
		}
	}
	for _, m := range marks {
		switch m.Kind {
		case cells.Teleporter:
			links[m.Cell] = byRune[m.to][0].Cell
		case cells.StairsDown, cells.StairsUp:
			step, other, sign := 1, cells.StairsUp, "<"
			if m.Kind == cells.StairsUp {
				step, other, sign = -1, cells.StairsDown, ">"
			}
			ends := stairs[[2]int{m.Floor + step, int(other)}]
			if m.Floor+step < 0 {
				return r.errorf(m.line, "the stairs in column %d lead nowhere; remove them, or draw a level above", m.X+1)
			} else if len(ends) == 0 {
				return r.errorf(m.line, "the stairs in column %d lead nowhere; draw %q on level %d, or remove them", m.X+1, sign, r.drawings[m.Floor].Number+step)
			}
			links[m.Cell] = slices.MinFunc(ends, func(a, b cells.Cell) int { return apart(a, m.Cell) - apart(b, m.Cell) })
		}
	}
	return nil
}

func apart(a, b cells.Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }
