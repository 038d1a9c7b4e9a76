package grl

// The account of a group that was made in Go is put together from those of its members.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/witness"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception"
)

type group interface {
	behaviors.Behavior
	Name() string // of its rule
	Parts() []arbiter.Part
}

func (w *Witness) observeMembers(p *perception.Percept) (err error) {
	w.parts = w.brain.(group).Parts()
	for _, member := range w.members {
		err = errors.Join(err, member.Observe(p))
	}
	return err
}

// groupAccount asks each member for its account.
func (w *Witness) groupAccount(ask func(member *Witness) *why.Account) *why.Account {
	whole, levels := &why.Account{Leader: w.real.Leader}, w.real.Levels
	var acted behaviors.Action
	for i, part := range w.parts {
		var own behaviors.Explanation
		own.Include(part.Behavior, part.Proposal.Activation, part.Proposal.Activation > 0)
		names := map[string]string{} // a name that another member has taken gets a number
		for _, level := range own.Levels[:min(len(own.Levels), len(levels))] {
			names[level.Name], levels = levels[0].Name, levels[1:]
		}
		account := ask(w.members[i])
		if account.Opaque || account.Behaviors == nil {
			account = outlinePart(&own, part.Proposal)
		}
		for _, b := range account.Behaviors {
			lost := b.Name == own.Leader && !part.Leads
			if b.Name, b.Share = cmp.Or(names[b.Name], b.Name), b.Share*part.Share; lost {
				w.lose(&b, i)
			}
			whole.Behaviors = append(whole.Behaviors, b)
		}
		whole.Plans = append(whole.Plans, account.Plans...)
		whole.Vector = whole.Vector.Add(part.Proposal.Vector.Mul(part.Share))
		if part.Acts {
			acted |= part.Proposal.Action
		}
		switch {
		case part.Leads:
			whole.Reasons = append(account.Reasons, whole.Reasons...)
		case part.Acts && len(account.Reasons) > 0:
			whole.Reasons = append(whole.Reasons, account.Reasons[1:]...) // those of its actions
		}
	}
	whole.Face, whole.Actions = w.face().Proposal.Face, acted.AppendNames(nil)
	return whole
}

// face returns the most active of the parts that act and have a face.
func (w *Witness) face() (best arbiter.Part) {
	for _, part := range w.parts {
		if part.Acts && part.Proposal.Face.Len() > 0 && part.Proposal.Activation > best.Proposal.Activation {
			best = part
		}
	}
	return best
}

// outlinePart accounts for a member that has no source. Its proposal counts as its leader's.
func outlinePart(e *behaviors.Explanation, proposal behaviors.Proposal) *why.Account {
	account := why.Outline(e)
	for i := range account.Behaviors {
		if b := &account.Behaviors[i]; b.Name == e.Leader {
			b.Share, b.Vector, b.Actions = 1, proposal.Vector, proposal.Action.AppendNames(nil)
			account.Reasons = []why.Reason{{Signal: b.Name + ".activation", Value: fmt.Sprintf("%.3g", b.Activation), Note: "from Go"}}
			b.Obstacles = slices.Clone(account.Reasons)
		}
	}
	return account
}

// lose tells what became of a behavior that leads the ith member and not the group, and how it could have led.
func (w *Witness) lose(b *why.Behavior, i int) {
	part, leader := w.parts[i], slices.IndexFunc(w.parts, func(p arbiter.Part) bool { return p.Leads })
	if leader < 0 {
		b.Outcome = "active, though nothing leads its group"
		return
	}
	defeat := witness.Defeat{Rival: w.real.Leader, Own: part.Proposal.Activation, Theirs: w.parts[leader].Proposal.Activation, Later: i > leader,
		Priority: w.brain.(group).Name() == "priority", Steers: part.Share > 0, Acts: part.Acts, Actions: part.Proposal.Action.AppendNames(nil)}
	if b.Outcome = defeat.String(); part.Acts || len(b.Obstacles) == 0 {
		return
	}
	reason := b.Obstacles[0]
	if reason.Note = "but " + defeat.Rival + " has priority"; !defeat.Priority {
		reason.Needs, reason.Note = fmt.Sprintf("> %.3g", defeat.Theirs), "that of "+defeat.Rival
	}
	b.Obstacles = []why.Reason{reason}
}
