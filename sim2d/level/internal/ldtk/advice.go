package ldtk

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	maxTries      = 24
	maxTriedCells = 1 << 25 // over those tries
	leastOpen     = 0.1     // the share of a level that an offered rule leaves open
)

// misfitError is a failure that another rule would avoid.
type misfitError struct{ error }

func misfit(format string, args ...any) error { return misfitError{fmt.Errorf(format, args...)} }

// advice ends an error with what a rule can choose from, and a rule that has been seen to work.
func (r reader) advice() string {
	var offers, layers, rules []string
	cells := 1
	for _, l := range r.grids {
		values := r.values(l)
		layers, cells = append(layers, describe(l, values)), max(cells, len(l.IntGridCsv))
		rules = append(rules, valueRules(l, values)...)
	}
	rules = grid.LikelyFirst(rules, func(rule string) string { return rule })
	if layers != nil {
		offers = append(offers, "the IntGrid layers "+spell.List(layers))
	}
	kinds := r.kinds(nil)
	if kinds != nil {
		offers = append(offers, "the entities "+spell.List(kinds))
	}
	for _, kind := range grid.LikelyFirst(kinds, func(kind string) string { return kind }) {
		rules = append(rules, "entity "+kind)
	}
	if offers == nil {
		return "paint the walls on an IntGrid layer in LDtk, or for an empty room try " + grid.Flag("none")
	}
	rules = append(rules[:min(len(rules), maxTries, 1+maxTriedCells/cells)], "none")
	works := slices.IndexFunc(rules, func(rule string) bool { return rule == "none" || r.works(rule) })
	return fmt.Sprintf("it has %s; try %s", strings.Join(offers, " and "), grid.Flag(rules[works]))
}

// works reports whether a rule makes some of the level solid, and leaves room.
func (r reader) works(rule string) bool {
	r.Level = Level{}
	if r.follow(rule) != nil {
		return false
	}
	p, blocks := r.Plan, make([]plan.Shape, len(r.Blocks))
	for i, b := range r.Blocks {
		blocks[i] = plan.Shape{Height: math.Inf(1), Points: []geom.Vec{geom.From(b.Min), {X: b.Max[0], Y: b.Min[1]}, geom.From(b.Max), {X: b.Min[0], Y: b.Max[1]}}}
	}
	if len(blocks) == 0 {
		return (len(p.Edges) > 4 || p.OpenShare() < 1) && p.OpenShare() > leastOpen
	}
	p, err := p.Overlay(blocks, 0)
	return err == nil && p.OpenShare() > leastOpen
}

// valueRules returns a rule for each value of a layer, the likeliest first.
func valueRules(l *layer, values []value) (rules []string) {
	for _, v := range grid.LikelyFirst(values, func(v value) string { return v.Identifier }) {
		rules = append(rules, fmt.Sprintf("intgrid %s=%d", l.Name, v.Value))
	}
	return rules
}
