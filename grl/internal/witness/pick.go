package witness

// A pick looks at few of its candidates, over several ticks. To explain one, all are put to its tests again.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// works reports whether a node is a pick that worked on this tick.
func (v view) works(n *network.Node) bool {
	return v.live(n) && n.Op == network.Pick && v.heldUp(n.Step) == nil && v.machine.Value(n.Args[network.PickWanted]).Holds()
}

func (v view) queries() (queries []why.Query) {
	for _, n := range v.net.Nodes {
		if v.works(n) {
			queries = append(queries, v.query(n))
		}
	}
	return queries
}

func (v view) query(n *network.Node) why.Query {
	answer, tests := (*perception.Pick)(v.machine.Value(n).At), v.makers[n].tests
	q := why.Query{Name: cmp.Or(n.Name, "pick"), File: n.Pos.Source.Name, Line: n.Pos.Line(), Found: answer.Found, Point: answer.Point, Score: finite(answer.Score)}
	for _, test := range tests {
		q.Tests = append(q.Tests, why.Test{Condition: test.String()})
	}
	claims := v.machine.Value(n.Args[network.PickClaim]).Holds()
	if claims {
		q.Tests = append(q.Tests, why.Test{Condition: "claim: true"})
	}
	score := n.Args[network.PickScore]
	if n.Query.Exact {
		score = n.Args[network.PickBound]
	}
	for at := range v.machine.Candidates(n) {
		c := why.Candidate{At: at, Failed: 1 + slices.IndexFunc(tests, func(test *term) bool {
			value, known := v.read(test.node)
			return known && !value.Holds()
		})}
		if c.Failed == 0 && claims && v.Percept.Claimed(at) {
			c.Failed = len(q.Tests)
		}
		if c.Failed > 0 {
			q.Tests[c.Failed-1].Removed++
		} else {
			c.Score = finite(v.machine.Value(score).X)
		}
		if geom.From(at).Finite() {
			q.Candidates = append(q.Candidates, c)
		}
	}
	return q
}

// finite makes a score fit for JSON. NaN never wins, so it counts as the lowest.
func finite(score float64) float64 {
	const most = 1e300
	if score > -most {
		return min(score, most) + 0 // which turns -0 into 0
	}
	return -most
}

// picked explains a part of a pick's answer.
func (t *tracer) picked(n *network.Node) (reasons []why.Reason) {
	if t.live(n) && n.Op == network.Pick && t.heldUp(n.Step) == nil && !t.works(n) {
		return t.each(t.makers[n].args[network.PickWanted : network.PickWanted+1])
	}
	if !t.works(n) || t.shown[sight{n, t.number}] {
		return nil
	}
	t.shown[sight{n, t.number}] = true
	q := t.query(n)
	for i, test := range q.Tests {
		pos := n.Pos // for the claims
		if written := t.makers[n].tests; i < len(written) {
			pos = written[i].Pos
		}
		reasons = append(reasons, placed(why.Reason{Signal: fmt.Sprintf("%s removed %d", test.Condition, test.Removed)}, pos))
	}
	return []why.Reason{placed(why.Reason{Signal: fmt.Sprintf("%d of %d candidates pass", q.Passed(), len(q.Candidates)), Because: reasons}, n.Pos)}
}
