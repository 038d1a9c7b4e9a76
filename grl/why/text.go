package why

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
)

// screenful is about how many reasons an account shows as text.
const screenful = 20

// String gives the gist, the table of behaviors, and then the tree of reasons.
func (a *Account) String() string { return a.text(screenful) }

// Full is like String, but folds no branch of the tree.
func (a *Account) Full() string { return a.text(math.MaxInt) }

func (a *Account) text(about int) string {
	var text strings.Builder
	if b := a.Subject(); b != nil && !a.Opaque {
		text.WriteString(strings.TrimSuffix(a.Gist()+"\n"+b.About, "\n") + "\n\n")
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name, activation, share, vector, outcome string) {
		if a.Opaque {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", name, activation, outcome)
		} else {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", name, activation, share, vector, outcome)
		}
	}
	row("behavior", "activation", "share", "vector", "outcome")
	for _, b := range a.Behaviors {
		if b.Wrapper && b.Vector == (mgl64.Vec2{}) && strings.HasPrefix(b.Outcome, "passes") {
			continue
		}
		share, vector := "", ""
		if b.Activation > 0 || b.Share > 0 {
			share, vector = fmt.Sprintf("%.0f%%", 100*b.Share), direction(b.Vector)
		}
		row(b.Name, fmt.Sprintf("%.2f %s", b.Activation, strings.Repeat("#", int(math.Ceil(10*b.Activation)))), share, vector, b.Outcome)
	}
	if !a.Opaque {
		row("result", "", "", direction(a.Vector), "actions: "+cmp.Or(strings.Join(a.Actions, "+"), "none"))
	}
	_ = table.Flush() // a Builder takes every write

	if len(a.Plans)+len(a.Queries) > 0 {
		text.WriteByte('\n')
	}
	for _, plan := range a.Plans {
		fmt.Fprintln(&text, plan)
	}
	for _, query := range a.Queries {
		fmt.Fprintln(&text, query)
	}

	switch {
	case a.Opaque:
		text.WriteString("\nOnly the activations are known.\n")
	case a.Not != "":
		fmt.Fprintf(&text, "\nWhy not %s:\n", a.Not)
	case a.Leader != "":
		fmt.Fprintf(&text, "\nWhy %s:\n", a.Leader)
	default:
		text.WriteString("\nNo behavior is active.\n")
	}
	return text.String() + tree(a.Reasons, about)
}

func direction(v mgl64.Vec2) string {
	return strings.ReplaceAll(fmt.Sprintf("(%.2f, %.2f)", v[0], v[1]), "-0.00", "0.00")
}

// String gives one line, such as "slam is at step 2, charge(), for 0.4 s, until enemy.distance < 2".
func (p Plan) String() string {
	if p.Step == 0 {
		return p.Name + " is idle, because all its steps end at once"
	}
	step, stands := fmt.Sprintf("step %d, %s", p.Step, strings.TrimSuffix(p.Doing, "()")), "is"
	if p.Overruled && !p.Resumes {
		return fmt.Sprintf("%s has no say at %s, and so starts over", p.Name, step)
	}
	if p.Overruled {
		stands = "has no say, and so is paused"
	}
	line := fmt.Sprintf("%s %s at %s, for %.4g s", p.Name, stands, step, p.Seconds)
	if rest, timed := strings.CutPrefix(p.Ending, "for "); timed {
		return line + " of " + rest
	}
	return strings.TrimSuffix(line+", "+p.Ending, ", ")
}

// String gives the answer, and then a line for each test.
func (q Query) String() string {
	text := q.Name + " has found nothing"
	if q.Found {
		text = fmt.Sprintf("%s is %s, with a score of %.4g", q.Name, direction(q.Point), q.Score)
	}
	text += fmt.Sprintf("; %d of %d candidates pass", q.Passed(), len(q.Candidates))
	for _, test := range q.Tests {
		text += fmt.Sprintf("\n  %s removed %d", test.Condition, test.Removed)
	}
	return text
}

// String gives the reason's own line, without its place.
func (r Reason) String() string {
	line := r.Signal
	if r.Value != "" {
		line += " = " + r.Value
	}
	if r.Is != "" {
		line += ", which is " + r.Is
	}
	if r.Needs != "" {
		line += ", needs " + r.Needs
	}
	if r.Note != "" {
		line += ", " + r.Note
	}
	return line
}

// placeColumn is how far a long line may push the places of the others to the right.
const placeColumn = 84

// tree gives a line for each reason, with what decided it indented below, and its file and line to the right.
// To keep to about so many lines it folds side branches, and says how much each holds. It never folds a first reason.
func tree(reasons []Reason, about int) string {
	var lines, places []string
	var width int
	var add func([]Reason, int)
	add = func(reasons []Reason, depth int) {
		for i, r := range reasons {
			line, place := strings.Repeat("  ", 1+depth)+r.String(), ""
			if inside := count(r.Because); inside > 1 && len(lines)+inside >= about && i > 0 && depth > 0 && (r.Value != "" || len(lines) >= about) {
				line, r.Because = fmt.Sprintf("%s [%d more]", line, inside), nil
			}
			if r.File != "" {
				place = fmt.Sprintf("%s:%d", r.File, r.Line)
			}
			if n := utf8.RuneCountInString(line); n <= placeColumn {
				width = max(width, n)
			}
			lines, places = append(lines, line), append(places, place)
			add(r.Because, depth+1)
		}
	}
	add(reasons, 0)
	var text strings.Builder
	for i, line := range lines {
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-*s  %s", width, line, places[i]), " ") + "\n")
	}
	return text.String()
}

func count(reasons []Reason) (n int) {
	for _, r := range reasons {
		n += 1 + count(r.Because)
	}
	return n
}
