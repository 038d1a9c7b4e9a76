package gogen

// A plan is a switch. All that a step runs or remembers is written in its case.

import (
	"fmt"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// longestRestart is how many assignments may stand in a case; more get a method of their own.
const longestRestart = 3

func (w *tick) steps(name string, n *network.Node) {
	w.line("var %s wiring.Wish", name)
	w.line("switch %s {", w.expr(n.Args[network.PlanStep]))
	for i, step := range n.Plan.Steps {
		w.comment(step.Doc)
		w.line("case %d: %s", step.Number, commentLines(strings.TrimSpace(step.Doing + " " + step.Ending))[0])
		inside := w.nested(func() {
			if restart := w.restart(step); restart != "" {
				w.when(w.expr(n.Args[network.PlanBegins]), func() { w.line("%s", restart) })
			}
			w.block(w.at[n.ID].inner[network.PlanFirst+i])
			w.assign(target{name: name, zero: true}, n.Args[network.PlanFirst+i])
		})
		w.lines = append(w.lines, inside...)
	}
	w.line("}")
	w.line("%s.Speak(%#b)", name, n.Plan.Voice)
}

// restartStep returns the statements that give a step's state its first values.
func (t *goType) restartStep(step *network.Step) string {
	var lines []string
	for _, slot := range step.Slots {
		lines = append(lines, fmt.Sprintf("%s = %s", t.slots[slot.Key()], t.literal(slot.Type, slot.Initial)))
	}
	if len(lines) <= longestRestart {
		return strings.Join(lines, "\n")
	}
	plan := step.Schedule.Node.Call.Name
	name := t.methods.claim(unexported(fmt.Sprint("begin_", plan, "_step", step.Number)))
	t.restarts += fmt.Sprintf("\n// %s starts step %d of %s afresh.\nfunc (b *%s) %[1]s() {\n%[5]s\n}\n", name, step.Number, plan, t.name, strings.Join(lines, "\n"))
	return "b." + name + "()"
}

// tell returns the statements by which each plan, and each behavior that is a parameter, learns whether it had a say.
func (t *goType) tell(result string) (lines []string) {
	for _, plan := range t.net.Plans {
		lines = append(lines, fmt.Sprintf("%s = %s.Voices&%#b != 0", t.slots[plan.Heard.Key()], result, plan.Voice))
	}
	for _, level := range t.net.Levels {
		if level.Voice != 0 {
			lines = append(lines, fmt.Sprintf("if %s.Voices&%#b == 0 {\nwiring.Overrule(b.%s)\n}", result, level.Voice, t.ports[level.Port]))
		}
	}
	return lines
}

func (t *goType) overrule() {
	if len(t.net.Plans)+len(t.inner) == 0 {
		return
	}
	t.printf("\n// Overrule tells the plans in it that its last proposal had no say.")
	t.printf("func (b *%s) Overrule() {", t.name)
	for _, plan := range t.net.Plans {
		t.printf("%s = false", t.slots[plan.Heard.Key()])
	}
	for _, field := range t.inner {
		t.printf("wiring.Overrule(b.%s)", field)
	}
	t.printf("}")
}
