package gogen

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// need says on which ticks a value may be used: those on which all conditions of any one case hold.
// It is nil if no test that is worth making can rule a tick out.
type need [][]condition

// maxCases bounds both the cases of a need and how deep in a condition they are looked for.
const maxCases = 4

// need returns a test that can be made before n and that holds at each of its uses.
func (p *plan) need(n *network.Node, home *block) need {
	if facts := p.sharedFacts(n, home); len(facts) > 0 {
		return need{facts}
	}
	var cases need
	for i, use := range p.at[n.ID].uses {
		var here need
		for b := use; b != home; b = b.parent {
			for _, c := range slices.Backward(b.facts) {
				here = p.implied(c, n, maxCases).and(here)
			}
		}
		if i == 0 {
			cases = here
		}
		if cases = cases.or(here); cases == nil {
			break
		}
	}
	return cases
}

// implied returns what follows from c, in terms of signals that are at hand before n.
func (p *plan) implied(c condition, n *network.Node, depth int) need {
	switch x := c.node; {
	case x.Op == network.Const || x.Loops != 0:
		return nil
	case x.Op.IsLeaf() || (x.Named || x.Op == network.Store) && p.at[x.ID].order < p.at[n.ID].order:
		return need{{c}}
	case x.Op == network.Not:
		return p.implied(condition{x.Args[0], !c.holds}, n, depth)
	case (x.Op == network.And || x.Op == network.Or) && depth > 0:
		left, right := p.implied(condition{x.Args[0], c.holds}, n, depth-1), p.implied(condition{x.Args[1], c.holds}, n, depth-1)
		if c.holds == (x.Op == network.And) {
			return left.and(right)
		}
		return left.or(right)
	}
	return nil
}

// and may leave out b, which only makes the test pass more often.
func (a need) and(b need) need {
	if a == nil {
		return b
	}
	if len(b) != 1 {
		return a
	}
	both := make(need, len(a))
	for i, facts := range a {
		both[i] = slices.Concat(facts, slices.DeleteFunc(slices.Clone(b[0]), func(c condition) bool { return slices.Contains(facts, c) }))
	}
	return both
}

func (a need) or(b need) need {
	if a == nil || b == nil {
		return nil
	}
	covers := func(wide, narrow []condition) bool {
		return !slices.ContainsFunc(wide, func(c condition) bool { return !slices.Contains(narrow, c) })
	}
	either := slices.Clone(a)
	for _, facts := range b {
		if !slices.ContainsFunc(either, func(old []condition) bool { return covers(old, facts) }) {
			either = append(slices.DeleteFunc(either, func(old []condition) bool { return covers(facts, old) }), facts)
		}
	}
	if len(either) > maxCases {
		return nil
	}
	return either
}

// sharedFacts returns the conditions that hold at every use of n, that home does not already know, and that can
// be tested before n.
func (p *plan) sharedFacts(n *network.Node, home *block) []condition {
	at := &p.at[n.ID]
	var shared []condition
	for b := at.uses[0]; b != home; b = b.parent {
		for _, c := range slices.Backward(b.facts) {
			if c.node.Loops == 0 && p.at[c.node.ID].order < at.order && !slices.Contains(shared, c) && !home.knows(c) {
				shared = append(shared, c)
			}
		}
	}
	for _, use := range at.uses[1:] {
		shared = slices.DeleteFunc(shared, func(c condition) bool { return !use.knows(c) })
	}
	slices.Reverse(shared)
	return shared
}

func (w *tick) test(of need) code {
	if of == nil {
		return atom("true")
	}
	var cases []string
	for _, facts := range of {
		cases = append(cases, w.conjunction(facts).text)
	}
	return code{text: strings.Join(cases, " || "), prec: precOr}
}

func (w *tick) conjunction(facts []condition) code {
	var tests []string
	for _, fact := range facts {
		test := w.expr(fact.node)
		if test.prec == precCompare && len(facts) > 1 && test.clauses != nil { // or go vet may find two of them suspect
			name := w.locals.claim("holds")
			w.line("%s := %s", name, test)
			test = atom("%s", name)
		}
		if !fact.holds {
			test = negation(test)
		}
		tests = append(tests, test.operand(precAnd))
	}
	return code{text: strings.Join(tests, " && "), prec: precAnd}
}
