package explain

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
)

// Report tells why one agent did what it did on one tick. It marshals to JSON.
type Report struct {
	Agent string  `json:"agent"`
	Kind  string  `json:"kind"`
	Tick  int     `json:"tick"`
	Time  float64 `json:"time"`
	Alive bool    `json:"alive"`
	Gone  bool    `json:"gone,omitempty"` // it has left the game

	// Rests is whether a schedule gave it no turn on this tick. The report is then of its latest turn, if that was seen.
	Rests bool    `json:"rests,omitempty"`
	Turn  float64 `json:"turn,omitempty"` // the time of that turn

	Sensed string `json:"sensed,omitempty"` // the gist of a brain's percept
	*why.Account

	// Facts and Decision are for an agent that follows rules, and has no behaviors.
	Facts    []frame.Fact `json:"facts,omitempty"`
	Decision *Decision    `json:"decision,omitempty"` // the latest since it has been followed
}

// Decision is what a driver noted of one agent on one tick.
type Decision struct {
	Tick  int      `json:"tick"`
	Time  float64  `json:"time"`
	Notes []string `json:"notes"`
}

// String gives the report as `skulk why` prints it.
func (r *Report) String() string { return r.text(r.Account.String) }

// Full is like String, but folds no branch of the tree.
func (r *Report) Full() string { return r.text(r.Account.Full) }

func (r *Report) text(account func() string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (%s) at %s, tick %d", r.Agent, r.Kind, seconds(r.Time), r.Tick)
	switch {
	case r.Gone:
		return text.String() + ": gone\nIt has left the game; ask about an earlier time.\n"
	case !r.Alive:
		text.WriteString(": dead")
	case r.Leader != "":
		text.WriteString(": " + r.Leader)
	}
	text.WriteString("\n")
	switch {
	case r.Turn > 0:
		fmt.Fprintf(&text, "The schedule gave it no turn on this tick, so this is its latest, at %s.\n", seconds(r.Turn))
	case r.Rests:
		return text.String() + "The schedule has given it no turn since it has been followed.\n"
	}
	if r.Sensed != "" {
		fmt.Fprintf(&text, "sensed: %s\n", r.Sensed)
	}
	var facts []string
	for _, fact := range r.Facts {
		if fact.Value == "" {
			fact.Value = "none"
		}
		facts = append(facts, fmt.Sprintf("%s = %v", fact.Name, fact.Value))
	}
	if facts != nil {
		fmt.Fprintf(&text, "facts: %s\n", strings.Join(facts, ", "))
	}
	switch {
	case r.Decision != nil:
		fmt.Fprintf(&text, "\nIts latest decision, at %s (tick %d):\n  %s\n", seconds(r.Decision.Time), r.Decision.Tick, strings.Join(r.Decision.Notes, "\n  "))
	case r.Facts != nil:
		text.WriteString("\nNo decision has been noted.\n")
	case r.Alive && len(r.Behaviors) == 0:
		text.WriteString("It has decided nothing.\n")
		return text.String()
	case r.Alive || !r.Opaque:
		return text.String() + "\n" + account()
	}
	if r.Not != "" && r.Alive {
		fmt.Fprintf(&text, "\nIt follows rules, so there is no activation of %s to trace. The log has each rule that it tried.\n", r.Not)
	}
	return text.String()
}

func seconds(t float64) string {
	return strconv.FormatFloat(math.Round(t*1000)/1000, 'f', -1, 64) + "s"
}

// sensed gives the gist of an agent's percept, leaving out what its brain does not read.
func sensed(w *frame.Frame, id int) string {
	p, needs := w.Percept(id), wiring.NeedsOf(w.Brain(id))
	var parts []string
	say := func(part perception.Needs, format string, args ...any) {
		if needs&part != 0 {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	name := "an enemy"
	if enemy := w.Enemy(id); enemy != frame.Nobody {
		name = w.Agents[enemy].Name
	}
	switch enemy := &p.Enemy; {
	case enemy.Visible:
		say(perception.NeedEnemy, "sees %s %s away", name, distance(enemy.Distance))
	case enemy.Known:
		say(perception.NeedEnemy, "cannot see %s, last sensed %.1fs ago and %s away", name, enemy.Age, distance(enemy.Distance))
	default:
		say(perception.NeedEnemy, "knows of no enemy")
	}
	if p.Self.Hurt {
		say(perception.NeedSelf, "is hurt")
	}
	if p.Noise.Heard && !p.Enemy.Known {
		say(perception.NeedNoise, "heard a noise %.1fs ago", p.Noise.Age)
	}
	if p.Self.Hidden {
		say(perception.NeedHidden, "is hidden")
	}
	if p.Cover.Found {
		say(perception.NeedCover, "cover is %s away", distance(p.Cover.Distance))
	} else if p.Enemy.Known {
		say(perception.NeedCover, "no cover in range")
	}
	if len(p.Allies) > 0 {
		say(perception.NeedAllies, "allies in view: %d", len(p.Allies))
	}
	return strings.Join(parts, "; ")
}

func distance(d float64) string { return strconv.FormatFloat(d, 'f', 1, 64) }
