package grl

// The account of a group that was made in Go is put together from those of its members.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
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

// groupAccount asks each member for its account, with the name that it has there of the behavior that is asked about.
func (w *Witness) groupAccount(not string, ask func(member *Witness, not string) *why.Account) *why.Account {
	whole, levels := &why.Account{Leader: w.real.Leader, Not: not}, w.real.Levels
	var acted behaviors.Action
	for i, part := range w.parts {
		var own behaviors.Explanation
		own.Include(part.Behavior, part.Proposal.Activation, part.Proposal.Activation > 0)
		names, asked := map[string]string{}, "" // a name that another member has taken gets a number
		for _, level := range own.Levels[:min(len(own.Levels), len(levels))] {
			if names[level.Name], levels = levels[0].Name, levels[1:]; names[level.Name] == not {
				asked = level.Name
			}
		}
		account := ask(w.members[i], asked)
		if account.Opaque || account.Behaviors == nil {
			account = outlinePart(&own, part.Proposal)
		}
		for _, b := range account.Behaviors {
			if b.Share *= part.Share; b.Name == own.Leader && !part.Leads {
				b.Outcome = w.loss(part)
			}
			b.Name = cmp.Or(names[b.Name], b.Name)
			whole.Behaviors = append(whole.Behaviors, b)
		}
		whole.Plans, whole.Queries = append(whole.Plans, account.Plans...), append(whole.Queries, account.Queries...)
		whole.Vector = whole.Vector.Add(part.Proposal.Vector.Mul(part.Share))
		if part.Acts {
			acted |= part.Proposal.Action
		}
		switch {
		case asked != "" && asked == own.Leader && !part.Leads && !part.Acts:
			whole.Reasons = w.rivalry(not, part, account.Reasons)
		case asked != "":
			whole.Reasons = account.Reasons
		case not == "" && part.Leads:
			whole.Reasons = append(account.Reasons, whole.Reasons...)
		case not == "" && part.Acts && len(account.Reasons) > 0:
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
		}
	}
	return account
}

func (w *Witness) loss(part arbiter.Part) string {
	switch rival, rule := w.real.Leader, w.brain.(group).Name(); {
	case rule == "priority":
		return rival + " has priority"
	case part.Share > 0:
		return "mixed in with " + rival + ", which is more active"
	case part.Acts:
		return "runs beside " + rival + ", and adds " + cmp.Or(strings.Join(part.Proposal.Action.AppendNames(nil), "+"), "no action")
	default:
		return "outranked by " + rival + " in a " + rule
	}
}

// rivalry tells how a behavior that leads its own member could have led the group. Own is the member's reason for it.
func (w *Witness) rivalry(name string, part arbiter.Part, own []why.Reason) []why.Reason {
	reason := why.Reason{Signal: name + ".activation", Value: fmt.Sprintf("%.3g", part.Proposal.Activation)}
	if len(own) > 0 {
		reason = own[0]
	}
	if leader := slices.IndexFunc(w.parts, func(p arbiter.Part) bool { return p.Leads }); leader >= 0 {
		if reason.Note = "but " + w.loss(part); w.brain.(group).Name() != "priority" {
			reason.Needs, reason.Note = fmt.Sprintf("> %.3g", w.parts[leader].Proposal.Activation), "that of "+w.real.Leader
		}
	}
	return []why.Reason{reason}
}
