package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/frame"
)

// Log returns an observer that writes the decisions of the followed agents, a few lines each. Call it after
// [Follower.Observe], on each tick that is to be told of. A brain gets an entry when its leader or its actions change,
// and any other agent when its driver notes something.
func (f *Follower) Log(out io.Writer) func(*frame.Frame) error {
	l := &log{Follower: f}
	return func(w *frame.Frame) error {
		l.text.Reset()
		l.told = append(l.told, make([]told, len(f.agents)-len(l.told))...)
		for id, a := range f.agents {
			if a == nil {
				continue
			}
			if a.decision != nil && a.decision.Tick == w.Tick {
				l.notes(id, a.decision.Notes)
			}
			if len(w.AppendFacts(l.facts[:0], id)) == 0 {
				l.change(id)
			}
			if t, dead := &l.told[id], w.Bodies[id].Dead; dead != t.dead {
				if t.dead = dead; dead {
					l.heading(id, "is dead")
					l.line("earlier", t.pulses.flush())
				}
			}
		}
		if l.text.Len() == 0 {
			return nil
		}
		_, err := out.Write(l.text.Bytes())
		return err
	}
}

type log struct {
	*Follower
	told  []told // by ID
	facts [16]frame.Fact
	text  bytes.Buffer
}

// told is what the log last said of an agent.
type told struct {
	leader  string
	action  behaviors.Action
	account *why.Account
	pulses  pulses
	dead    bool

	notes   []string
	repeats int
}

func (l *log) heading(id int, text string) {
	fmt.Fprintf(&l.text, "%.3fs %s: %s\n", l.world.Time(), l.world.Agents[id].Name, text)
}

func (l *log) line(label, text string) {
	if text != "" {
		fmt.Fprintf(&l.text, "  %-8s %s\n", label+":", text)
	}
}

// notes writes a driver's notes. A lone note that only repeats the last, as a sleeper's does, is counted instead.
func (l *log) notes(id int, notes []string) {
	t := &l.told[id]
	if len(notes) == 1 && slices.Equal(notes, t.notes) {
		t.repeats++
		return
	}
	heading := cmp.Or(l.world.Agents[id].Explanation.Leader, "decides")
	if t.repeats > 0 {
		heading += fmt.Sprintf(" (after its last decision came %d times in all)", t.repeats+1)
	}
	l.heading(id, heading)
	for _, note := range notes {
		fmt.Fprintf(&l.text, "  %s\n", note)
	}
	t.notes, t.repeats = notes, 0
}

// change writes an entry if a brain's leader or actions have changed.
func (l *log) change(id int) {
	agent, t := &l.world.Agents[id], &l.told[id]
	if l.world.Bodies[id].Dead || l.world.Rested(id) {
		return
	}
	leader, action := agent.Explanation.Leader, t.pulses.sift(agent.Action, l.world.Time())
	started, stopped := action&^t.action, t.action&^action
	if leader == t.leader && action == t.action {
		return
	}
	var news []string
	switch {
	case leader == t.leader:
	case leader == "":
		news = append(news, "does nothing")
	case t.leader == "":
		news = append(news, leader+" leads")
	default:
		news = append(news, leader+" takes over from "+t.leader)
	}
	if started != 0 {
		news = append(news, "starts to "+started.String())
	}
	if stopped != 0 {
		news = append(news, "ceases to "+stopped.String())
	}
	l.heading(id, strings.Join(news, ", and "))

	account := l.account(id, (*grl.Witness).Brief)
	l.line("earlier", t.pulses.flush())
	if l.agents[id].witnessed(l.world.Tick) {
		l.line("sensed", sensed(l.world, id))
	}
	if leader != t.leader {
		l.succession(account, t.leader)
	}
	for _, r := range account.Reasons {
		if name, isAction := strings.CutSuffix(r.Signal, ".action"); isAction && overlap(strings.Split(r.Value, "+"), started) {
			l.line("starts", because(strings.TrimSuffix(r.Value+" from "+name, " from "+r.Value), r))
		}
	}
	l.cessation(id, account, stopped)
	t.leader, t.action, t.account = leader, action, account
}

// mostGrounds is how many fit in a line.
const mostGrounds = 3

func because(claim string, r why.Reason) string {
	if grounds := why.Grounds([]why.Reason{r}, mostGrounds); grounds != "" {
		return claim + ", because " + grounds
	}
	return claim
}

func overlap(names []string, set behaviors.Action) bool {
	return slices.ContainsFunc(set.AppendNames(nil), func(name string) bool { return slices.Contains(names, name) })
}

func (l *log) succession(account *why.Account, former string) {
	var active []string
	var dropped string
	for _, b := range account.Behaviors {
		if b.Activation > 0 && !b.Wrapper {
			active = append(active, fmt.Sprintf("%s %.2f", b.Name, b.Activation))
			if b.ShutOut {
				active[len(active)-1] += " (shut out)"
			}
		}
		if b.Name == former && (b.Activation == 0 || b.ShutOut) {
			dropped = b.String()
		}
	}
	l.line("tried", strings.Join(active, ", "))
	if account.Leader != "" && !account.Opaque {
		l.line("chose", strings.TrimSuffix(strings.Replace(account.Gist(), " leads", "", 1), "."))
	}
	l.line("dropped", dropped)
}

// cessation tells what became of each behavior that gave an action that has stopped.
func (l *log) cessation(id int, now *why.Account, stopped behaviors.Action) {
	before := l.told[id].account
	if before == nil {
		return
	}
	for _, r := range before.Reasons {
		name, isAction := strings.CutSuffix(r.Signal, ".action")
		i := slices.IndexFunc(now.Behaviors, func(b why.Behavior) bool { return b.Name == name })
		if !isAction || i < 0 || !overlap(strings.Split(r.Value, "+"), stopped) || name == before.Leader && name != now.Leader {
			continue
		}
		text := now.Behaviors[i].String()
		if obstacles := now.Behaviors[i].Obstacles; len(obstacles) > 0 && obstacles[len(obstacles)-1].Signal == r.Signal {
			text = because(name+" holds back", obstacles[len(obstacles)-1])
		}
		l.line("ceases", text)
	}
}
