// Package textgrid reads a level that is typed as rows of characters.
package textgrid

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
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
	Plan     *plan.Plan
	Entities layout.Entities
	Notes    []string
}

type reader struct {
	Level
	name, solid string
	others      map[rune]*use // the characters without a fixed meaning
}

// use is how a character is used.
type use struct {
	count, inner int  // in all, and away from the border
	touching     bool // two are neighbors
}

// Read returns a grid's level. The rule is empty or lists the solid characters, as in "chars=#X".
// Low cover is coverHeight cells high. Errors start with the name.
func Read(name string, data []byte, rule string, coverHeight float64) (*Level, error) {
	content := text.Decode(data)
	frame := frameOf(content)
	solid, err := grid.SolidCharacters(rule, string(wall)+frame, "text grid")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := reader{name: name, solid: solid, others: map[rune]*use{}}
	rows, width, err := r.rows(content)
	if err != nil {
		return nil, err
	}
	if rule == "" && frame != "" {
		r.Notes = append(r.Notes, fmt.Sprintf("took the lines %q for walls", frame))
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

// lookUp returns what a character stands for, and its use unless its meaning is fixed.
func (r *reader) lookUp(c rune) (plan.Kind, *use) {
	switch {
	case r.isSolid(c):
		return plan.Void, nil
	case c == lowCover:
		return plan.Cover, nil
	case c == water:
		return plan.Water, nil
	case c == floor || unicode.IsSpace(c):
		return plan.Land, nil
	case r.others[c] == nil:
		r.others[c] = &use{}
	}
	return plan.Land, r.others[c]
}

// cells also reports whether any character is solid. Past the end of a short row lies the void.
func (r *reader) cells(rows []row, width int) (g *grid.Grid, walls bool) {
	g = &grid.Grid{Width: width, Height: len(rows), Cells: make([]plan.Kind, width*len(rows))}
	var above, here []rune
	for y, row := range rows {
		above, here = here, above[:0]
		var kind plan.Kind
		var u *use
		for _, c := range row.text {
			x := len(here)
			if x == width {
				break
			}
			if x == 0 || c != here[x-1] {
				kind, u = r.lookUp(c)
				walls = walls || kind == plan.Void
			}
			if g.Cells[y*width+x], here = kind, append(here, c); u == nil {
				continue
			}
			u.touching = u.touching || x > 0 && here[x-1] == c || x < len(above) && above[x] == c
			if x > 0 && y > 0 && x < width-1 && y < len(rows)-1 {
				u.inner++
			}
			if u.count++; u.count <= maxUses && isName(c) {
				r.Entities = append(r.Entities, &layout.Entity{Name: string(c), At: mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}})
			}
		}
	}
	r.Entities = slices.DeleteFunc(r.Entities, func(p *layout.Entity) bool { return r.others[[]rune(p.Name)[0]].count > maxUses })
	return g, walls
}

// looksLikeWall tells trees, rocks and walls from the marks of a few points.
func looksLikeWall(c rune, u *use) bool {
	const fewPoints = 4
	return !isName(c) || u.count > fewPoints || c == 'X' || u.touching && (!unicode.IsLower(c) || strings.ContainsRune("xwo", c))
}

// doubtful returns the characters that may be walls. If they are all the floor there is, the commonest inside is left out.
func (r *reader) doubtful(g *grid.Grid) string {
	var doubtful []rune
	open := 0
	for _, kind := range g.Cells {
		if kind == plan.Land {
			open++
		}
	}
	all := slices.Sorted(maps.Keys(r.others))
	for _, c := range all {
		if looksLikeWall(c, r.others[c]) && len(doubtful) < 40 {
			doubtful = append(doubtful, c)
		}
	}
	for _, c := range all {
		if isName(c) || slices.Contains(doubtful, c) {
			open -= r.others[c].count
		}
	}
	if open == 0 && doubtful != nil {
		ground := slices.MaxFunc(doubtful, func(a, b rune) int { return r.others[a].inner - r.others[b].inner })
		doubtful = slices.DeleteFunc(doubtful, func(c rune) bool { return unicode.ToUpper(c) == unicode.ToUpper(ground) })
	}
	return string(doubtful)
}

// judge refuses a grid whose walls were evidently not found, and notes characters that might be walls.
func (r *reader) judge(g *grid.Grid, walls bool, rule string) error {
	switch doubtful := r.doubtful(g); {
	case !slices.Contains(g.Cells, plan.Land):
		return fmt.Errorf("the grid has no floor; write %q or a space for it", string(floor))
	case doubtful == "":
	case !walls:
		return fmt.Errorf("the grid has no %q; say which characters are walls, as in %s", r.solid, grid.Flag("chars="+doubtful))
	case rule == "":
		r.Notes = append(r.Notes, fmt.Sprintf("took the characters %q for floor, but they look like walls; if they are, use %s", doubtful, grid.Flag("chars="+r.solid+doubtful)))
	}
	return nil
}
