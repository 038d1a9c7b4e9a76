package ldtk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

// selection is what a rule makes solid.
type selection struct {
	cells    map[*layer]map[int32]bool
	entities map[string]bool // by kind
}

func (s selection) add(l *layer, values ...value) {
	if s.cells[l] == nil {
		s.cells[l] = map[int32]bool{}
	}
	for _, v := range values {
		s.cells[l][int32(v.Value)] = true
	}
}

// term is one alternative of a rule. Without its keyword it goes on from the term before.
var term = regexp.MustCompile(`(?is)^\s*(?:(intgrid|layer|entity)(?:\s*[=:]\s*|\s+))?([^=]*?)\s*(?:=\s*(\S.*?)\s*)?$`)

// selectMarked takes the only IntGrid layer, and the entities that have a height.
func (r *reader) selectMarked() error {
	switch len(r.grids) {
	case 0:
		return misfit("it has no IntGrid layer to take the walls from")
	case 1:
	default:
		return misfit("it has %d IntGrid layers, so say which holds the walls", len(r.grids))
	}
	only := r.grids[0]
	values := r.values(only)
	r.solid.add(only, values...)
	note := fmt.Sprintf("took the IntGrid layer %s for solid", describe(only, values))
	if len(values) > 1 {
		note += "; to take only some values, use a rule such as " + grid.Flag(valueRules(only, values)[0])
	}
	r.Notes = append(r.Notes, note)
	if kinds := r.kinds(entity.hasHeight); kinds != nil {
		for _, kind := range kinds {
			r.solid.entities[kind] = true
		}
		r.Notes = append(r.Notes, "took the entities that have a height for low cover: "+spell.List(kinds))
	}
	return nil
}

// selectBy follows a rule such as "intgrid Walls=1|rock|entity Crate".
func (r *reader) selectBy(rule string) error {
	var valuesOf *layer // whose values a bare word names
	var inEntities bool
	for _, written := range strings.Split(strings.ReplaceAll(rule, ",", "|"), "|") {
		parts := term.FindStringSubmatch(written)
		if parts == nil || parts[2] == "" || strings.Contains(written, ";") {
			return misfit("the solid rule %s does not apply to an LDtk level", text.Quote(rule))
		}
		keyword, name, wanted, hasValue := strings.ToLower(parts[1]), parts[2], parts[3], parts[3] != ""
		if keyword != "" || hasValue {
			valuesOf, inEntities = nil, keyword == "entity"
		}
		var err error
		switch l := r.grid(name); {
		case inEntities && !hasValue:
			err = r.selectEntities(name)
		case valuesOf != nil:
			err = r.selectValue(valuesOf, name)
		case l == nil:
			err = misfit("no IntGrid layer is named %s", text.Quote(name))
		case hasValue:
			valuesOf, err = l, r.selectValue(l, wanted)
		default:
			r.solid.add(l, r.values(l)...)
		}
		if err != nil {
			return err
		}
	}
	if left := r.kinds(func(e entity) bool { return e.hasHeight() && !r.solid.entities[e.Kind] }); left != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("left out entities that have a height; to make them low cover, add %q to the solid rule", "|entity "+strings.Join(left, "|")))
	}
	return nil
}

func (r *reader) grid(name string) *layer {
	if i := slices.IndexFunc(r.grids, func(l *layer) bool { return strings.EqualFold(l.Name, name) }); i >= 0 {
		return r.grids[i]
	}
	return nil
}

func (r *reader) selectValue(l *layer, wanted string) error {
	values := append([]value{{}}, r.values(l)...) // 0 is for authors who paint the floor
	i := slices.IndexFunc(values, func(v value) bool {
		return wanted == strconv.Itoa(int(v.Value)) || strings.EqualFold(wanted, v.Identifier)
	})
	if i < 0 {
		return fmt.Errorf("the layer has no value %s; choose from %s", text.Quote(wanted), describe(l, values[1:]))
	}
	r.solid.add(l, values[i])
	return nil
}

func (r *reader) selectEntities(wanted string) error {
	var defined []string // a rule may serve every level of a project, whether or not each has the entity
	for _, e := range r.file.Defs.Entities {
		defined = append(defined, e.Identifier)
	}
	defined = append(defined, r.kinds(nil)...)
	i := slices.IndexFunc(defined, func(kind string) bool { return strings.EqualFold(kind, wanted) })
	if i < 0 {
		return misfit("no entity is named %s", text.Quote(wanted))
	}
	r.solid.entities[defined[i]] = true
	return nil
}

// values returns those that a layer defines or uses, in order and without 0.
func (r *reader) values(l *layer) []value {
	var values []value
	seen := map[loose.Int]bool{0: true}
	add := func(v value) {
		if !seen[v.Value] {
			seen[v.Value], values = true, append(values, v)
		}
	}
	for _, v := range r.defined[l.Name] {
		add(v)
	}
	for i, n := range l.IntGridCsv {
		if i == 0 || n != l.IntGridCsv[i-1] {
			add(value{Value: loose.Int(n)})
		}
	}
	slices.SortFunc(values, func(a, b value) int { return cmp.Compare(a.Value, b.Value) })
	return values
}

// kinds lists the kinds of the level's entities: all, or those that pass a test.
func (r *reader) kinds(test func(entity) bool) []string {
	var kinds []string
	for _, e := range r.entities {
		if test == nil || test(e) {
			kinds = append(kinds, e.Kind)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func describe(l *layer, values []value) string {
	listed := make([]string, len(values))
	for i, v := range values {
		listed[i] = strings.TrimSpace(fmt.Sprint(v.Value, " ", v.Identifier))
	}
	return fmt.Sprintf("%s (%s)", l.Name, cmp.Or(spell.List(listed), "empty"))
}
