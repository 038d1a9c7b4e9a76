package gogen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

func (t *goType) explain() {
	t.printf("\n// Explain tells how active each behavior was on the last tick, and which led.")
	t.printf("func (b *%s) Explain(e *%sExplanation) {\ne.Clear()", t.name, t.api)
	gates := t.net.Gates()
	if slices.ContainsFunc(gates.Under, func(arms []network.Arm) bool { return arms != nil }) {
		t.printf("var open [%d]bool // whether each inner if leads to the result", len(gates.Ifs))
	}
	for i, arms := range gates.Under {
		if arms != nil {
			t.printf("open[%d] = %s", i, leadsOut(gates, arms))
		}
	}
	for _, level := range t.net.Levels {
		if gates.Levels[level] != nil {
			t.printf("{\nfirst := len(e.Levels)")
		}
		if level.Port != nil {
			t.printf("e.Include(b.%s, b.levels[%d], b.leader == %[2]d)", t.ports[level.Port], level.Number)
		} else if !level.Wrapper {
			t.printf("e.Add(%q, b.levels[%d], b.leader == %[2]d)", level.Name, level.Number)
		}
		if arms := gates.Levels[level]; arms != nil {
			t.printf("if heard := %s; !heard {\ne.ShutOut(first)\n}\n}", leadsOut(gates, arms))
		}
	}
	for _, level := range t.net.Levels {
		if level.Wrapper {
			t.printf("if wiring.Faulty(b.levels[%d]) {\ne.Add(%q, b.levels[%[1]d], false)", level.Number, level.Name)
			t.printf("} else if b.leader == %d {\ne.Leader = %q\n}", level.Number, level.Name)
		}
	}
	t.printf("}")
}

// leadsOut writes the test of whether one of some arms was taken, by an if that leads to the result.
func leadsOut(gates *network.Gates, arms []network.Arm) string {
	var ways []string
	for _, arm := range arms {
		way := fmt.Sprintf("b.arms[%d]", arm.If)
		if !arm.Then {
			way = "!" + way
		}
		if gates.Under[arm.If] != nil {
			way = fmt.Sprintf("open[%d] && %s", arm.If, way)
		}
		ways = append(ways, way)
	}
	return strings.Join(ways, " || ")
}
