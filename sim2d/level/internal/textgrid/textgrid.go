// Package textgrid reads a level that is typed as rows of characters.
package textgrid

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
	"github.com/skulk-go/skulk/sim2d/level/internal/points"
)

const (
	wall     = '#'
	floor    = '.'
	lowCover = '='
	water    = '~'

	maxUses = 100 // of a letter or digit that marks points; one that is used more paints an area
)

// Level is what a grid holds, in cells with y down.
type Level struct {
	Plan   *plan.Plan
	Points []points.Point
	Notes  []string
}

type reader struct {
	Level
	name, solid string
	others      map[rune]int // how often each character without a fixed meaning is used
}

// Read returns a grid's level. The rule is empty or lists the solid characters, as in "chars=#X".
// Low cover is coverHeight cells high. Errors start with the name.
func Read(name string, data []byte, rule string, coverHeight float64) (*Level, error) {
	solid, err := grid.SolidCharacters(rule, string(wall), "text grid")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := reader{name: name, solid: solid, others: map[rune]int{}}
	rows, width, err := r.rows(data)
	if err != nil {
		return nil, err
	}
	g, walls := r.cells(rows, width)
	if err := r.judge(g, walls, rule); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if r.Plan, err = g.Plan(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range r.Plan.Edges {
		for _, side := range []*plan.Ground{&r.Plan.Edges[i].Left, &r.Plan.Edges[i].Right} {
			if side.Kind == plan.Cover {
				side.Floor = coverHeight
			}
		}
	}
	return &r.Level, nil
}

func (r *reader) isSolid(c rune) bool { return strings.ContainsRune(r.solid, unicode.ToUpper(c)) }

func isName(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// cells also reports whether any character is solid. Past the end of a short row lies the void.
func (r *reader) cells(rows []row, width int) (g *grid.Grid, walls bool) {
	g = &grid.Grid{Width: width, Height: len(rows), Cells: make([]plan.Kind, width*len(rows))}
	for y, row := range rows {
		characters := []rune(row.text)
		for x, c := range characters[:min(len(characters), width)] {
			kind := plan.Land
			switch {
			case r.isSolid(c):
				kind, walls = plan.Void, true
			case c == lowCover:
				kind = plan.Cover
			case c == water:
				kind = plan.Water
			case c != floor && !unicode.IsSpace(c):
				if r.others[c]++; isName(c) && r.others[c] <= maxUses {
					r.Points = append(r.Points, points.Point{Name: string(c), At: mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}})
				}
			}
			g.Cells[y*width+x] = kind
		}
	}
	r.Points = slices.DeleteFunc(r.Points, func(p points.Point) bool { return r.others[[]rune(p.Name)[0]] > maxUses })
	return g, walls
}

// judge refuses a grid whose walls were evidently not found, and notes characters that might be walls.
func (r *reader) judge(g *grid.Grid, walls bool, rule string) error {
	const fewPoints = 4 // more of one letter may well be trees or rocks
	var doubtful []rune
	for _, c := range slices.Sorted(maps.Keys(r.others)) {
		if !isName(c) || r.others[c] > fewPoints {
			doubtful = append(doubtful, c)
		}
	}
	doubtful = doubtful[:min(len(doubtful), 40)]
	switch {
	case !slices.Contains(g.Cells, plan.Land):
		return fmt.Errorf("the grid has no floor; write %q or a space for it", string(floor))
	case doubtful == nil:
	case !walls:
		return fmt.Errorf("the grid has no %q; say which of %q are walls, as in --solid %q", r.solid, string(doubtful), "chars="+string(doubtful[len(doubtful)-1]))
	case rule == "":
		r.Notes = append(r.Notes, fmt.Sprintf("took the characters %q for floor; if they are walls, set solid to %q", string(doubtful), "chars="+r.solid+string(doubtful)))
	}
	return nil
}
