// Package explain tells why the agents of a run did what they did: as a log, or for one agent at one time.
//
// A [Follower] explains a game as it runs. A brain is explained by a [grl.Witness].
// Any other agent is explained by its driver's notes and facts.
package explain

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/spell"
)

// Hindsight is how many seconds to follow an agent before asking about it, so as to see what set its latches and timers.
const Hindsight = 10

// Follower keeps what it takes to explain some of a world's agents. It changes no result.
type Follower struct {
	// Heeds, unless nil, tells Observe whether the agent with an ID may be asked about on this tick. The rest cost next to nothing.
	Heeds func(id int) bool

	world  *frame.Frame
	names  []string
	agents []*followed // by ID; nil for those that are not followed
}

type followed struct {
	brain    behaviors.Behavior
	witness  *grl.Witness // nil without a brain
	thinks   bool         // on the coming tick
	decided  int          // the last tick on which the witness saw it think
	stood    int          // the last tick on which it still went by that thought, which a schedule can put later
	decision *Decision    // the latest that its driver noted
}

// witnessed reports whether the witness saw the thought that the agent went by on a tick.
func (a *followed) witnessed(tick int) bool { return a != nil && a.decided > 0 && a.stood == tick }

// Follow begins, between two ticks, to follow the named agents, or all if none is named.
func Follow(w *frame.Frame, names ...string) (*Follower, error) {
	f := &Follower{world: w, names: names}
	return f, f.enlist()
}

// enlist readies the follower for the next tick: agents may have been born, have died or been given new brains.
func (f *Follower) enlist() (err error) {
	f.agents = append(f.agents, make([]*followed, max(len(f.world.Agents)-len(f.agents), 0))...)
	for id, a := range f.agents {
		if a == nil && len(f.names) > 0 && !slices.Contains(f.names, f.world.Agents[id].Name) { // a game may name it later
			continue
		} else if a == nil {
			a = new(followed)
			f.agents[id] = a
		}
		if brain := f.world.Brain(id); !same(brain, a.brain) {
			if a.witness, err = grl.NewWitness(brain); err != nil {
				return fmt.Errorf("explaining %s: %w", f.world.Agents[id].Name, err)
			}
			a.decided = 0
			if a.thinks && !f.world.Rested(id) && a.witness.Succeed(a.brain, f.world.Percept(id)) == nil {
				a.decided, a.stood = f.world.Tick, f.world.Tick
			}
			a.brain = brain
		}
		body := &f.world.Bodies[id]
		a.thinks = !body.Dead && !body.Neutral
	}
	return nil
}

// same compares brains. One that cannot be compared is a plain Go value, and any two of those are as opaque.
func same(a, b behaviors.Behavior) bool {
	return a != nil && b != nil && reflect.TypeOf(a).Kind() != reflect.Pointer && !reflect.ValueOf(a).Comparable() || a == b
}

// Observe follows one tick. Call it after every one.
func (f *Follower) Observe(w *frame.Frame) error {
	for id, a := range f.agents {
		switch {
		case a == nil || a.witness == nil || !a.thinks || !same(w.Brain(id), a.brain):
		case w.Rested(id):
			if a.witnessed(w.Tick - 1) {
				a.stood = w.Tick
			}
		case f.Heeds != nil && !f.Heeds(id):
			a.witness.Skip()
		case a.witness.Observe(w.Percept(id)) == nil: // a twin that strays starts afresh, and until then the activations must do
			a.decided, a.stood = w.Tick, w.Tick
		}
	}
	if err := f.enlist(); err != nil {
		return err
	}
	for _, note := range w.Notes {
		if note.Agent == frame.Nobody || f.agents[note.Agent] == nil {
			continue
		}
		a := f.agents[note.Agent]
		if a.decision == nil || a.decision.Tick != w.Tick {
			a.decision = &Decision{Tick: w.Tick, Time: w.Time()}
		}
		a.decision.Notes = append(a.decision.Notes, note.Text)
	}
	return nil
}

// Follows reports whether the agent with an ID is followed.
func (f *Follower) Follows(id int) bool { return id < len(f.agents) && f.agents[id] != nil }

// Behaviors gives [grl.Witness.Behaviors] of the latest thought of the agent with an ID, or nil if that was not seen.
func (f *Follower) Behaviors(id int) []why.Behavior {
	if w := f.witness(id); w != nil {
		return w.Behaviors()
	}
	return nil
}

// Queries is like Behaviors, for [grl.Witness.Queries]. It may take some milliseconds.
func (f *Follower) Queries(id int) []why.Query {
	if w := f.witness(id); w != nil {
		return w.Queries()
	}
	return nil
}

func (f *Follower) witness(id int) *grl.Witness {
	if id >= 0 && id < len(f.agents) && f.agents[id].witnessed(f.world.Tick) {
		return f.agents[id].witness
	}
	return nil
}

// Why reports on a followed agent as of the last tick. Unless it is empty, not names the behavior to ask about.
func (f *Follower) Why(name, not string) (*Report, error) {
	id, err := f.world.Find(name)
	if err != nil {
		return nil, err
	}
	if !f.Follows(id) {
		return nil, fmt.Errorf("%s is not being followed", name)
	}
	r := f.report(id, (*grl.Witness).Why)
	if not == "" {
		return r, nil
	}
	var names []string
	for _, b := range r.Behaviors {
		names = append(names, b.Name)
	}
	if names != nil && !slices.Contains(names, not) { // it has none before its first thought
		return nil, fmt.Errorf("%s: there is no behavior %q; %s", name, not, spell.Offer(not, names))
	}
	r.Account = r.WhyNot(not)
	return r, nil
}

// Brief is Why for the followed agent with an ID, by way of [grl.Witness.Brief].
func (f *Follower) Brief(id int) *Report { return f.report(id, (*grl.Witness).Brief) }

func (f *Follower) report(id int, ask func(*grl.Witness) *why.Account) *Report {
	w := f.world
	agent := &w.Agents[id]
	r := &Report{Agent: agent.Name, Kind: agent.Kind, Tick: w.Tick, Time: w.Time(), Alive: !w.Bodies[id].Dead, Gone: w.Gone(id)}
	r.Facts, r.Decision = w.AppendFacts(nil, id), f.agents[id].decision
	r.Rests = r.Alive && !r.Gone && w.Rested(id)
	if a := f.agents[id]; a.witnessed(w.Tick) {
		if r.Sensed = sensed(w, id); r.Rests {
			r.Turn = float64(a.decided) / w.Rate
		}
	}
	r.Account = f.account(id, ask)
	return r
}

func (f *Follower) account(id int, ask func(*grl.Witness) *why.Account) *why.Account {
	if w := f.witness(id); w != nil {
		if account := ask(w); !account.Opaque {
			return account
		}
	}
	return why.Outline(&f.world.Agents[id].Explanation)
}
