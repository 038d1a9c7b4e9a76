package gogen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// tick writes the body of Propose or of a function, following a plan.
type tick struct {
	*goFile
	*plan
	net       *network.Network
	gates     *network.Gates
	state     *layout
	receiver  string // the selector of the state
	port      func(*network.Port) code
	restart   func(*network.Step) string
	races     map[*network.Node]*race // by their arbiter, and by each member
	lines     []string
	locals    *scope
	vars      []string // by node ID, once it has been declared
	loops     map[*network.Node]*loopVars
	held      map[*network.Slot]*network.Node // the State or Store whose value is in each slot at this point
	section   *network.Call
	outlined  map[*network.Call]bool
	described map[string]bool
}

// target is a place to put a value.
type target struct {
	name  string
	zero  bool          // it holds zero already
	holds *network.Node // or else this, if not nil
}

func (t target) has(n *network.Node) bool { return t.zero && n.IsZero() && !n.Named || t.holds == n }

// returned is the target that returns the value.
var returned = target{name: "return"}

func (f *goFile) newTick(net *network.Network, state *layout, receiver string, reserved ...string) *tick {
	return &tick{
		goFile: f, plan: newPlan(net), net: net, gates: net.Gates(), state: state, receiver: receiver,
		locals: newScope(reserved...), vars: make([]string, len(net.Nodes)),
		loops: map[*network.Node]*loopVars{}, held: map[*network.Slot]*network.Node{},
		outlined: map[*network.Call]bool{}, described: map[string]bool{},
	}
}

func (w *tick) slot(slot *network.Slot) string { return w.receiver + w.state.slots[slot] }

// statements writes the body, but for a last node that the caller writes in a way of its own.
func (w *tick) statements(except *network.Node) {
	for _, n := range w.net.Nodes {
		if n.Op == network.Invoke {
			w.outlined[n.Call] = true
		}
		if n.Op == network.State {
			w.held[n.Slot] = n
		}
		if n.Op == network.Const && n.Named && n.Type == network.Float && !strings.HasPrefix(floatText(n.Value.X), "math") {
			w.vars[n.ID] = w.locals.claim(unexported(n.Name))
			w.comment(n.Doc)
			w.line("const %s = %s", w.vars[n.ID], floatText(n.Value.X))
		}
	}
	for _, n := range w.top.nodes {
		if n != except {
			w.startSection(w.at[n.ID].step.Call.Owner())
			w.statement(n)
		}
	}
}

func (w *tick) line(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *tick) comment(text string) { w.lines = append(w.lines, commentLines(text)...) }

// capture returns the lines that write would have added.
func (w *tick) capture(write func()) []string {
	outer := w.lines
	w.lines = nil
	write()
	inner := w.lines
	w.lines = outer
	return inner
}

// nested is like capture for the inside of a pair of braces, whose names can be used again afterward.
func (w *tick) nested(write func()) []string {
	defer w.locals.release(len(w.locals.stack))
	return w.capture(write)
}

// startSection heads the code of a behavior with its name, and the first time with its comment.
func (w *tick) startSection(call *network.Call) {
	if call == w.section {
		return
	}
	w.section = call
	if len(w.lines) > 0 {
		w.line("")
	}
	switch doc, _, _ := strings.Cut(call.Doc, "\n\n"); {
	case call.Parent == nil || w.outlined[call]: // its declaration has the comment
	case doc == "" || w.described[call.Name]:
		w.comment(call.Name)
	case strings.HasPrefix(doc, call.Name+" "):
		w.comment(doc)
	default:
		w.comment(call.Name + ": " + doc)
	}
	w.described[call.Name] = true
}

func (w *tick) nameFor(n *network.Node) string {
	name := cmp.Or(n.Name, n.Op.Row().Noun, map[*network.Type]string{network.Bool: "holds", network.Vec: "vector"}[n.Type], "value")
	if owner := n.Call.Owner(); n.Type != network.Proposal && owner.Parent != nil && n.Loops == 0 {
		return w.locals.claim(unexported(name), unexported(owner.Name+"_"+name))
	}
	return w.locals.claim(unexported(name))
}

func (w *tick) block(b *block) {
	for _, n := range b.nodes {
		w.statement(n)
	}
}

// enter writes the block that belongs to an argument of n, and returns the argument.
func (w *tick) enter(n *network.Node, arg int) code {
	w.block(w.at[n.ID].inner[arg])
	return w.expr(n.Args[arg])
}

// statement writes a node that has a line of its own.
func (w *tick) statement(n *network.Node) {
	if n.Doc != "" && len(w.lines) > 0 && w.lines[len(w.lines)-1] != "" {
		w.line("")
	}
	w.comment(n.Doc)
	switch guard := w.at[n.ID].guard; {
	case n.Op == network.Store:
		w.store(n)
	case guard != nil:
		test := w.test(w.at[n.ID].need)
		name := w.nameFor(n)
		w.line("var %s %s", name, w.typeName(n.Type))
		w.when(test, func() {
			w.block(guard)
			w.computeInto(target{name: name, zero: true}, n)
		})
		w.vars[n.ID] = name
	default:
		w.declare(n)
	}
}

// declare gives a node a variable, and returns its name.
func (w *tick) declare(n *network.Node) string {
	var name string
	switch {
	case n.Type == network.Proposal && n.Op != network.If:
		name = w.wish(n)
	case n.Op == network.Pick:
		name = w.pick(n)
	case n.Op == network.If || n.Op.IsLoop():
		name = w.nameFor(n)
		w.line("var %s %s", name, w.typeName(n.Type))
		w.computeInto(target{name: name, zero: true}, n)
	default:
		value := w.compute(n)
		if name = w.vars[n.ID]; name == "" {
			name = w.nameFor(n)
			w.line("%s := %s", name, value)
		}
	}
	w.vars[n.ID] = name
	return name
}

// assign puts the value of a node in a target.
func (w *tick) assign(to target, n *network.Node) {
	switch {
	case to.has(n):
	case w.vars[n.ID] == "":
		w.computeInto(to, n)
	default:
		w.set(to, w.vars[n.ID])
	}
}

func (w *tick) set(to target, value string) {
	switch {
	case to == returned:
		w.line("return %s", value)
	case value != to.name:
		w.line("%s = %s", to.name, value)
	}
}

func (w *tick) computeInto(to target, n *network.Node) {
	switch {
	case n.Op == network.If:
		w.branch(to, n)
	case n.Op.IsLoop() && to.zero:
		w.loop(to.name, n)
	case n.Op == network.Any && to == returned && n.Args[network.LoopElse].IsZero():
		w.loop(returned.name, n)
		w.line("return false")
	case n.Op == network.Add && n.Args[0] == to.holds:
		w.line("%s += %s", to.name, w.expr(n.Args[1]))
	case n.Op == network.Sub && n.Args[0] == to.holds:
		w.line("%s -= %s", to.name, w.expr(n.Args[1]))
	default:
		w.set(to, w.compute(n).String())
	}
}

var quotedText = regexp.MustCompile(`"[^"]*"`) // no text holds a quote

// header returns an expression in a form that can follow "if".
func header(test code) string {
	depth := 0
	for _, c := range quotedText.ReplaceAllString(test.text, "") {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '{' && depth == 0:
			return "(" + test.text + ")"
		}
	}
	return test.text
}

func (w *tick) when(test code, write func()) {
	w.line("if %s {", header(test))
	inside := w.nested(write)
	w.lines = append(append(w.lines, inside...), "}")
}

func (w *tick) branch(to target, n *network.Node) {
	// If the right side of an && needs statements and there is no else, one if goes inside another.
	both := n.Args[0]
	if both.Op == network.And && w.vars[both.ID] == "" && len(w.at[both.ID].inner[1].nodes) > 0 && to.has(n.Args[2]) {
		w.when(w.expr(both.Args[0]), func() { w.arms(to, n, w.enter(both, 1)) })
	} else {
		w.arms(to, n, w.expr(n.Args[0]))
	}
}

func (w *tick) arms(to target, n *network.Node, test code) {
	arm := func(i int) []string {
		return w.nested(func() {
			if gate := slices.Index(w.gates.Ifs, n); gate >= 0 && i == 1 {
				w.line("b.arms[%d] = true", gate)
			}
			w.block(w.at[n.ID].inner[i])
			w.assign(to, n.Args[i])
		})
	}
	then, otherwise := arm(1), arm(2)
	if len(then) == 0 {
		then, otherwise, test = otherwise, nil, negation(test)
	}
	w.line("if %s {", header(test))
	w.lines = append(w.lines, then...)
	switch {
	case len(otherwise) == 0:
		w.line("}")
	case to == returned:
		w.lines = append(append(w.lines, "}"), otherwise...)
	case isOneIf(otherwise):
		w.line("} else %s", otherwise[0])
		w.lines = append(w.lines, otherwise[1:]...)
	default:
		w.lines = append(append(append(w.lines, "} else {"), otherwise...), "}")
	}
}

// isOneIf reports whether the lines are a single if statement.
func isOneIf(lines []string) bool {
	if !strings.HasPrefix(lines[0], "if ") {
		return false
	}
	depth := 0
	for i, line := range lines {
		if strings.HasPrefix(line, "}") {
			depth--
		}
		if strings.HasSuffix(line, "{") && !strings.HasPrefix(line, "//") {
			depth++
		}
		if depth == 0 {
			return i == len(lines)-1
		}
	}
	return false
}

// store sets a slot, which then stands for the node. It first copies the old value if that is read later.
func (w *tick) store(n *network.Node) {
	field, old := w.slot(n.Slot), w.held[n.Slot]
	if old != nil && w.at[old.ID].lastRead > w.at[n.ID].order {
		w.vars[old.ID] = w.locals.claim(unexported("old_" + n.Slot.Name))
		w.line("%s := %s", w.vars[old.ID], field)
	}
	w.assign(target{name: field, holds: old}, n.Args[0])
	w.vars[n.ID], w.held[n.Slot] = field, n
}
