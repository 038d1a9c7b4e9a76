// Package arbiter combines behaviors into groups, each of which is itself a behavior.
//
// Every member of a group runs on every tick, whether or not it wins. A proposal is active if its activation is
// above 0, and the leader is the most active; the first listed wins a tie. With none active, a group is idle.
// Activations are clamped to 0..1, and a proposal that holds NaN or infinity counts as idle and is marked as
// faulty in explanations. The rules are those of the behavior language, to the bit.
//
// A group explains, saves and names its needs by asking its members. It allocates nothing on a tick.
package arbiter

import (
	"fmt"
	"strconv"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Group is a behavior made of others. Give each member to one group only, or it will run twice in a tick.
// A nil member is always idle.
type Group struct {
	arbiter wiring.Arbiter
	members []member
	wishes  []*wiring.Wish // those of the members
	leader  int            // from 1
	ruled   wiring.Arbiter // the arbiter as it was for the last proposal
}

type member struct {
	behaviors.Behavior
	overruler behaviors.Overruler // the same, if it is one
	wish      wiring.Wish
	level     float64
}

func newGroup(rule wiring.Rule, members []behaviors.Behavior) Group {
	g := Group{arbiter: wiring.Arbiter{Rule: rule, Margin: wiring.DefaultMargin}, members: make([]member, len(members))}
	for i, b := range members {
		g.members[i].Behavior = b
		g.members[i].overruler, _ = b.(behaviors.Overruler)
		g.wishes = append(g.wishes, &g.members[i].wish)
	}
	return g
}

// HighestGroup is the [Group] that [Highest] makes.
type HighestGroup struct{ Group }

// Highest does what the leader proposes.
func Highest(members ...behaviors.Behavior) *HighestGroup {
	return &HighestGroup{newGroup(wiring.Highest, members)}
}

// Stick adds a bonus to the last tick's leader while it is active, so that near ties do not flicker.
// The bonus does not show in the result's activation. The default is 0. Stick returns g.
// It panics for a bonus that is negative or NaN.
func (g *HighestGroup) Stick(bonus float64) *HighestGroup {
	g.arbiter.Stick = activation("Stick", bonus)
	return g
}

// BlendGroup is the [Group] that [Blend] makes.
type BlendGroup struct{ Group }

// Blend takes the action, face and activation of the leader, and a weighted mean of the vectors. A member fades
// in as it comes within the margin of the leader, and one farther below has no say. If the mean is shorter than
// a quarter of the leader's vector, the wishes cancel, and the leader's vector is used.
func Blend(members ...behaviors.Behavior) *BlendGroup {
	return &BlendGroup{newGroup(wiring.Blend, members)}
}

// Margin sets how far below the leader a member still has a say, from 0 to 1. The default is 0.2. Margin returns g.
// It panics for a margin that is negative or NaN.
func (g *BlendGroup) Margin(margin float64) *BlendGroup {
	g.arbiter.Margin = activation("Margin", margin)
	return g
}

// Stick is like [HighestGroup.Stick]. The bonus counts in the weights too.
func (g *BlendGroup) Stick(bonus float64) *BlendGroup {
	g.arbiter.Stick = activation("Stick", bonus)
	return g
}

func activation(setting string, value float64) float64 {
	if !(value >= 0) {
		panic(fmt.Errorf("arbiter: %s is given %g; give a difference of activations, from 0 to 1", setting, value))
	}
	return value
}

// Priority does what the first active member proposes.
func Priority(members ...behaviors.Behavior) *Group { return new(newGroup(wiring.Priority, members)) }

// Together sums the members' vectors, each times its activation, and takes the actions of all that are active.
// The activation is the leader's, and the face is that of the most active member that has one.
func Together(members ...behaviors.Behavior) *Group { return new(newGroup(wiring.Together, members)) }

// Also is like [Together], but only main moves the body. It is how an agent runs and shoots at once.
func Also(main behaviors.Behavior, others ...behaviors.Behavior) *Group {
	return new(newGroup(wiring.Also, append([]behaviors.Behavior{main}, others...)))
}

// Propose runs every member and combines their proposals.
func (g *Group) Propose(p *perception.Percept) behaviors.Proposal {
	for i := range g.members {
		m := &g.members[i]
		proposal := wiring.Ask(m.Behavior, p)
		m.wish.Vector, m.wish.Face = geom.From(proposal.Vector), geom.From(proposal.Face)
		m.wish.Activation, m.wish.Action = proposal.Activation, uint64(proposal.Action)
		m.level = m.wish.Settle(i + 1)
	}
	var w wiring.Wish
	g.ruled = g.arbiter
	top := g.arbiter.Decide(&w, g.wishes)
	for i := range g.members {
		if m := &g.members[i]; m.overruler != nil && (w.Activation == 0 || !g.arbiter.Hears(top, wiring.Choice(i+1), g.wishes)) {
			m.overruler.Overrule()
		}
	}
	if g.arbiter.Rule == wiring.Blend || g.arbiter.Rule == wiring.Highest { // the others never stick
		g.arbiter.Last = top.Lead
	}
	g.leader = w.Leader
	return proposalOf(&w)
}

func proposalOf(w *wiring.Wish) behaviors.Proposal {
	return behaviors.Proposal{Vector: w.Vector.Vec2(), Action: behaviors.Action(w.Action), Activation: w.Activation, Face: w.Face.Vec2()}
}

// Overrule tells the members that the group's last proposal had no say.
func (g *Group) Overrule() {
	for i := range g.members {
		if overruler := g.members[i].overruler; overruler != nil {
			overruler.Overrule()
		}
	}
}

// Name returns the name of the group's rule, such as "blend".
func (g *Group) Name() string { return g.arbiter.Rule.String() }

// Explain lists the members' levels, and names the innermost leader.
func (g *Group) Explain(e *behaviors.Explanation) {
	e.Clear()
	for i := range g.members {
		e.Include(g.members[i].Behavior, g.members[i].level, g.leader == i+1)
	}
}

// Part is a member of a group, and what came of its last proposal.
type Part struct {
	Behavior behaviors.Behavior
	Proposal behaviors.Proposal
	Share    float64 // the weight of its vector in the group's
	Acts     bool    // its actions are among the group's
	Leads    bool
}

// Parts tells of each member, for tools that explain a group. Unlike a tick, it allocates.
func (g *Group) Parts() []Part {
	var result wiring.Wish
	top := g.ruled.Decide(&result, g.wishes)
	shares, _ := g.ruled.Shares(top, g.wishes)
	parts := make([]Part, len(g.members))
	for i, m := range g.members {
		parts[i] = Part{Behavior: m.Behavior, Proposal: proposalOf(&m.wish)}
		if p := &parts[i]; result.Activation > 0 && m.wish.Activation > 0 {
			p.Share, p.Leads = shares[i], g.leader == i+1
			p.Acts = p.Leads || g.ruled.Rule == wiring.Together || g.ruled.Rule == wiring.Also
		}
	}
	return parts
}

// Needs returns all that the members read. One that is not a [behaviors.Needer] is taken to read everything.
func (g *Group) Needs() perception.Needs {
	needs := perception.NeedSelf
	for _, m := range g.members {
		needs |= wiring.NeedsOf(m.Behavior)
	}
	return needs
}

// Reset returns the group, and each member that has a Reset method, to the state before the first tick.
func (g *Group) Reset() {
	g.arbiter.Last, g.leader = 0, 0
	for i := range g.members {
		g.members[i].level = 0
		wiring.Reset(g.members[i].Behavior)
	}
}

// MarshalBinary saves the state of the group and of each member that is a [behaviors.Saver]. Members are known
// by name, so a save still loads after others have been added or removed.
func (g *Group) MarshalBinary() ([]byte, error) { return wiring.Save("group", g.fields()) }

// UnmarshalBinary loads a saved state. If it fails, nothing has changed.
func (g *Group) UnmarshalBinary(data []byte) error {
	return wiring.Load("group", data, g.fields(), g.Reset)
}

func (g *Group) fields() []wiring.Field {
	fields := []wiring.Field{{Key: "leader", Value: &g.arbiter.Last}}
	seen := map[string]int{}
	for _, m := range g.members {
		name := wiring.NameOf(m.Behavior)
		seen[name]++
		fields = append(fields, wiring.Field{Key: name + "#" + strconv.Itoa(seen[name]), Value: m.Behavior})
	}
	return fields
}
