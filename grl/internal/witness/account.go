package witness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception/geom"
)

// Account explains the last tick: why the leader led or, given the name of a behavior, why that one did not.
func (t *Twin) Account(not string) *why.Account {
	c := t.view().judge()
	result := t.Wish(c.net.Result)
	a := &why.Account{Vector: result.Vector.Vec2(), Face: result.Face.Vec2(), Actions: actionNames(result.Action), Not: not}
	a.Plans, a.Queries = c.plans(), c.queries()
	leader, trace := c.leaderOf(c.net.Result), t.tracer()
	if leader != nil {
		if a.Leader = leader.Level.Name; not == "" {
			a.Reasons = append([]why.Reason{trace.activation(leader, asIs)}, c.gates(trace, leader)...)
		}
	}
	for _, n := range c.levels[1:] {
		b := c.behavior(n)
		b.Outcome = c.outcome(t, n, b)
		a.Behaviors = append(a.Behaviors, b)
		if action := behaviors.Action(t.Wish(n).Action); b.Name == not {
			a.Reasons = c.whyNot(trace, n)
		} else if not == "" && c.standings[n.ID].acts && action != 0 && !b.Wrapper {
			a.Reasons = append(a.Reasons, trace.outputOf(n, actionOutput, action.String(), asIs))
		}
	}
	for _, n := range c.net.Nodes {
		if n.Op == network.State && n.Type == network.Proposal {
			w := t.Wish(n)
			a.Behaviors = append(a.Behaviors, why.Behavior{Name: n.Slot.Key(), Activation: w.Activation, Share: c.standings[n.ID].share,
				Vector: w.Vector.Vec2(), Actions: actionNames(w.Action), Outcome: "a proposal kept from an earlier tick"})
		}
	}
	return a
}

// Behaviors gives what each behavior wanted on the last tick, with no outcomes.
func (t *Twin) Behaviors() []why.Behavior {
	t.standings = append(t.standings[:0], make([]standing, len(t.subject.net.Nodes))...)
	c := t.view().judgeIn(t.standings)
	all := make([]why.Behavior, 0, len(c.levels))
	for _, n := range c.levels[1:] {
		all = append(all, c.behavior(n))
	}
	return all
}

// Queries gives what became of the candidates of each pick on the last tick.
func (t *Twin) Queries() []why.Query { return t.view().queries() }

// actionOutput is the place of the action in [network.Outputs].
const actionOutput = 2

func actionNames(set uint64) []string { return behaviors.Action(set).AppendNames([]string{}) }

// leaderOf returns the behavior that leads a proposal, or nil.
func (c *contest) leaderOf(n *network.Node) *network.Node {
	if n == nil {
		return nil
	}
	if number := c.machine.Wish(n).Leader; number > 0 && number < len(c.levels) { // a save may be from before an edit
		return c.levels[number]
	}
	return nil
}

func (c *contest) behavior(n *network.Node) why.Behavior {
	w, b := c.machine.Wish(n), why.Behavior{Name: n.Level.Name, Share: c.standings[n.ID].share, Wrapper: n.Level.Wrapper}
	switch {
	case b.Wrapper:
		w.Vector = w.Vector.Sub(c.machine.Wish(c.wrapped(n)).Vector)
	case w.Activation == 0 && b.Share == 0:
		w.Vector, w.Action = geom.Vec{}, 0
	}
	if !w.Vector.Finite() { // it lost before anything looked
		w.Vector = geom.Vec{}
	}
	b.Activation, b.Vector, b.Actions = w.Activation, w.Vector.Vec2(), actionNames(w.Action)
	return b
}

func (c *contest) outcome(t *Twin, n *network.Node, b why.Behavior) string {
	s := c.standings[n.ID]
	switch {
	case c.machine.Faulty(n.Level):
		return "faulty: it proposed NaN or infinity"
	case n == c.leaderOf(c.net.Result):
		return "leads"
	case c.heldUp(n.Step) != nil:
		return "waits for " + stepName(c.heldUp(n.Step))
	case b.Activation == 0:
		return "inactive" + obstacle(t.tracer().activation(n, more).Because)
	case !s.reached:
		return "only read by other signals"
	case b.Wrapper && b.Vector == [2]float64{}:
		return "passes " + c.name(c.wrapped(n)) + " on"
	case b.Wrapper:
		return "adds this to " + c.name(c.wrapped(n))
	case s.lostAt == nil:
		return "has its say, under " + c.name(c.net.Result)
	}
	return strings.TrimSuffix(c.loss(s, b)+"; "+s.remark, "; ")
}

func (c *contest) name(n *network.Node) string {
	if leader := c.leaderOf(n); leader != nil {
		return leader.Level.Name
	}
	return "nothing"
}

func (c *contest) loss(s standing, b why.Behavior) string {
	rival := c.name(s.rival)
	switch op := s.lostAt.Op; {
	case op == network.If:
		return fmt.Sprintf("passed over by the if at %s:%d", s.lostAt.Pos.Source.Name, s.lostAt.Pos.Line())
	case s.rival == nil:
		return "silenced by " + s.lostAt.Level.Name
	case op == network.Priority:
		return rival + " has priority"
	case s.share > 0 && op == network.Also:
		return "steers, though " + rival + " is more active"
	case s.share > 0:
		return "mixed in with " + rival + ", which is more active"
	case s.acts:
		return "runs beside " + rival + ", and adds " + cmp.Or(strings.Join(b.Actions, "+"), "no action")
	case op == network.Blend && s.remark == "":
		return fmt.Sprintf("not within the margin of %.3g below %s", c.machine.Value(s.lostAt.Args[0]).X, rival)
	}
	return "outranked by " + rival
}

// obstacle names the first thing that would have had to differ, as near to a comparison or a percept as it leads.
func obstacle(reasons []why.Reason) (text string) {
	for len(reasons) > 0 {
		i := slices.IndexFunc(reasons, func(r why.Reason) bool { return r.Needs != "" || r.Value == "" })
		r := reasons[max(i, 0)]
		if reasons = r.Because; text != "" && (r.Signal == oneOf || strings.Contains(r.Signal, "…") && r.Needs == "true") {
			break
		} else if r.Value == "" {
			continue
		}
		if r.Note == untilReset { // that it is on says more than what would turn it off
			reasons = nil
		}
		r.Note = ""
		if r.Needs == "true" || r.Needs == "false" {
			r.Needs = ""
		}
		if text = ": " + r.String(); r.Needs != "" {
			break
		}
	}
	return text
}

// gates explains each if that chose the leader over another proposal.
func (c *contest) gates(t *tracer, leader *network.Node) (reasons []why.Reason) {
	for _, n := range c.net.Nodes {
		if s := c.standings[n.ID]; n.Op == network.If && s.reached && s.lostAt == nil && c.leaderOf(n) == leader {
			reasons = append(reasons, t.gate(n, "an if chose it:", asIs))
		}
	}
	return reasons
}

func (t *tracer) gate(n *network.Node, heading string, w want) why.Reason {
	x := t.makers[n]
	if x == nil {
		return placed(why.Reason{Signal: "a state takes its first value on the first tick only"}, n.Pos)
	}
	return placed(why.Reason{Signal: heading, Because: t.reasons(x.args[0], w.flip(t.holds(x.args[0])))}, n.Pos)
}

func (c *contest) whyNot(t *tracer, n *network.Node) (reasons []why.Reason) {
	s, w := c.standings[n.ID], c.machine.Wish(n)
	switch {
	case c.heldUp(n.Step) != nil:
		return []why.Reason{t.waiting(c.heldUp(n.Step))}
	case c.machine.Faulty(n.Level):
		for i, field := range network.Outputs {
			if value, known := c.read(n.Args[i]); known && !value.Finite() {
				reasons = append(reasons, t.outputOf(n, i, unit{}.show(field.Type, value), asIs))
				reasons[len(reasons)-1].Needs = "to be finite"
			}
		}
		return reasons
	case w.Activation == 0:
		own := t.activation(n, more)
		own.Needs = "> 0"
		return []why.Reason{own}
	case s.lostAt == nil:
		own := t.activation(n, asIs)
		own.Note = "and nothing holds it back"
		reasons = []why.Reason{own}
	case s.lostAt.Op == network.If:
		reasons = []why.Reason{t.gate(s.lostAt, "an if chose another:", more)}
	case s.rival == nil:
		reasons = c.whyNot(t, s.lostAt)
	case s.acts && w.Action == 0 && !c.makers[n].args[actionOutput].fixed():
	case s.acts && s.share == 0 && w.Action != 0:
		own := t.outputOf(n, actionOutput, behaviors.Action(w.Action).String(), asIs)
		own.Note = "which is carried out beside " + c.name(s.rival)
		reasons = []why.Reason{own}
	default:
		reasons = c.rivalry(t, n, s)
	}
	if action := c.makers[n].args[actionOutput]; s.acts && w.Action == 0 && !action.fixed() {
		withheld := t.outputOf(n, actionOutput, "none", more)
		withheld.Note = "though it is active"
		reasons = append(reasons, withheld)
	}
	return reasons
}

// rivalry tells how an active behavior could have won: by more activation, or by its rival's having less.
func (c *contest) rivalry(t *tracer, n *network.Node, s standing) []why.Reason {
	var ways []why.Reason
	own := unit{}.number(c.machine.Wish(n).Activation, digits)
	if s.lostAt.Op != network.Priority {
		ways = append(ways, t.activation(n, more))
		ways[0].Needs, ways[0].Note = "> "+unit{}.number(s.bar, digits), s.remark
	}
	if rival := c.leaderOf(s.rival); rival != nil {
		theirs := t.activation(rival, less)
		if theirs.Needs = "< " + own; s.lostAt.Op == network.Priority {
			theirs.Needs, theirs.Note = "0", "since it has priority"
		}
		ways = append(ways, theirs)
	}
	return anyOf(ways)
}
