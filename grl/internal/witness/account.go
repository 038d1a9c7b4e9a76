package witness

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception/geom"
)

// Account explains the last tick, but for its queries. If it is brief, each obstacle goes only as deep as its sentence.
func (t *Twin) Account(brief bool) *why.Account {
	c := t.view().judge()
	result := t.Wish(c.net.Result)
	a := &why.Account{Vector: result.Vector.Vec2(), Face: result.Face.Vec2(), Actions: actionNames(result.Action), Plans: c.plans()}
	leader, trace := c.leaderOf(c.net.Result), t.tracer()
	if leader != nil {
		a.Leader, a.Reasons = leader.Level.Name, append([]why.Reason{trace.activation(leader, asIs)}, c.gates(trace, leader)...)
	}
	for _, n := range c.levels[1:] {
		b := c.behavior(n)
		if b.About = c.about[n]; n.Step != nil {
			b.Step, b.About = stepName(n.Step), cmp.Or(b.About, c.about[n.Step.Schedule.Node])
		}
		own := t.tracer()
		own.brief = brief
		b.Obstacles = c.whyNot(own, n)
		b.Outcome = c.outcome(n, b)
		a.Behaviors = append(a.Behaviors, b)
		if action := behaviors.Action(t.Wish(n).Action); c.standing(n).acts && action != 0 && !b.Wrapper {
			a.Reasons = append(a.Reasons, trace.outputOf(n, actionOutput, action.String(), asIs))
		}
	}
	for _, n := range c.proposals {
		if n.Op == network.State {
			w := t.Wish(n)
			a.Behaviors = append(a.Behaviors, why.Behavior{Name: n.Slot.Key(), Activation: w.Activation, Share: c.standing(n).share,
				Vector: w.Vector.Vec2(), Actions: actionNames(w.Action), Outcome: "a proposal kept from an earlier tick"})
		}
	}
	return a
}

// Behaviors gives what each behavior wanted on the last tick, with no outcomes.
func (t *Twin) Behaviors() []why.Behavior {
	c := t.view().judge()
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
	w, s := c.machine.Wish(n), c.standing(n)
	b := why.Behavior{Name: n.Level.Name, Share: s.share, Wrapper: n.Level.Wrapper, ShutOut: w.Activation > 0 && c.machine.ShutOut(n.Level)}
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

func (c *contest) outcome(n *network.Node, b why.Behavior) string {
	s := c.standing(n)
	switch {
	case c.machine.Faulty(n.Level):
		return "faulty: it proposed NaN or infinity"
	case n == c.leaderOf(c.net.Result):
		return "leads"
	case c.heldUp(n.Step) != nil:
		return "waits for " + stepName(c.heldUp(n.Step)) + obstacle(b)
	case b.Activation == 0:
		return "inactive" + obstacle(b)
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

func (c *contest) loss(s *standing, b why.Behavior) string {
	d := s.defeat
	d.Rival, d.Steers, d.Acts, d.Actions = c.name(s.rival), s.share > 0, s.acts, b.Actions
	switch op := s.lostAt.Op; {
	case op == network.If:
		return "shut out by an if" + obstacle(b)
	case s.rival == nil:
		return "silenced by " + s.lostAt.Level.Name
	case op == network.Blend && !d.Steers && d.Theirs > d.Own && s.remark == "":
		return fmt.Sprintf("not within the margin of %.3g below %s", c.machine.Value(s.lostAt.Args[0]).X, d.Rival)
	}
	return d.String()
}

// obstacle names the plainest thing that would have had to differ.
func obstacle(b why.Behavior) string {
	return strings.TrimSuffix(": "+why.Grounds(b.Obstacles, 1), ": ")
}

// gates explains each if that chose the leader over another proposal.
func (c *contest) gates(t *tracer, leader *network.Node) (reasons []why.Reason) {
	for _, n := range c.proposals {
		if s := c.standing(n); n.Op == network.If && s.reached && s.lostAt == nil && c.leaderOf(n) == leader {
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
	s, w := c.standing(n), c.machine.Wish(n)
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
func (c *contest) rivalry(t *tracer, n *network.Node, s *standing) []why.Reason {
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
