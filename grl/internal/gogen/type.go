package gogen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// goType writes one of the file's own behaviors.
type goType struct {
	*goFile
	net   *network.Network
	name  string
	ports map[*network.Port]string // the field of each parameter
	inner []string                 // the fields that hold behaviors
	state *layout
	slots map[string]string // where each slot is, by its key
	sites []string          // the assignments that give each random draw in a function its site

	methods  *scope // its own, which begin steps
	restarts string // their text
}

func newGoType(f *goFile, net *network.Network, name string) *goType {
	t := &goType{goFile: f, net: net, name: name, ports: map[*network.Port]string{}, state: f.layOut(net), slots: map[string]string{}}
	t.methods = newScope()
	t.locate(t.state, "", "b.state.")
	fields := newScope("In", "Propose", "Explain", "Needs", "MarshalBinary", "UnmarshalBinary", "Reset")
	if len(net.Plans) > 0 || slices.ContainsFunc(net.Params, func(port *network.Port) bool { return port.Type == network.Proposal }) {
		fields.claim("Overrule")
	}
	for _, port := range net.Params {
		t.ports[port] = fields.claim(exported(port.Name))
		if port.Type == network.Proposal {
			t.inner = append(t.inner, t.ports[port])
		}
	}
	return t
}

// apiType is the Go type of a parameter or an input.
func (f *goFile) apiType(of *network.Type) string {
	switch of {
	case network.Vec:
		return "mgl64.Vec2"
	case network.Action:
		return f.api + "Action"
	case network.Proposal:
		return f.api + "Behavior"
	}
	return f.typeName(of)
}

func (t *goType) write() {
	t.declaration()
	t.constructor()
	t.printf("\n// Propose runs one tick.")
	t.printf("func (b *%s) Propose(p *perception.Percept) (proposal %sProposal) {\n%s%s\n}", t.name, t.api, t.setUpOnce(), strings.Join(t.proposeBody(), "\n"))
	t.out.WriteString(t.restarts)
	t.overrule()
	t.explain()
	t.needs()
	t.reset()
}

func (t *goType) declaration() {
	t.heading(t.name, "behavior", t.net.Name, t.net.Doc)
	t.printf("type %s struct {", t.name)
	for _, port := range t.net.Params {
		doc := port.Doc
		if port.Default != nil {
			doc = strings.TrimPrefix(strings.TrimSuffix(doc, ".")+"; default "+t.describe(port.Type, *port.Default), "; ")
		}
		t.field(t.ports[port], tagged(t.apiType(port.Type), port.Tag()), doc)
	}
	if len(t.net.Inputs) > 0 {
		if len(t.net.Params) > 0 {
			t.printf("")
		}
		t.inField()
	}
	if len(t.net.Params)+len(t.net.Inputs) > 0 {
		t.printf("")
	}
	if len(t.state.groups) > 0 {
		t.printf("state struct {")
		t.stateFields(t.state)
		t.printf("}")
	}
	t.printf("levels [%d]float64 // the last activation of each behavior, by its number", len(t.net.Levels)+1)
	t.printf("leader int // the number of the one that led, or 0")
	if ifs := len(t.net.Gates().Ifs); ifs > 0 {
		t.printf("arms [%d]bool // whether each if among proposals took its first arm", ifs)
	}
	if t.needsSetUp() {
		t.printf("ready bool // false in a literal, until it has its defaults")
	}
	t.printf("}")
}

// describe spells a default for a comment.
func (t *goType) describe(of *network.Type, v network.Value) string {
	switch of {
	case network.Float:
		return fmt.Sprintf("%.6g", v.X)
	case network.Vec:
		return fmt.Sprintf("(%.6g, %.6g)", v.X, v.Y)
	case network.Proposal:
		return "nil, which is idle"
	case network.Action:
		names := ""
		for bit, name := range t.net.Actions {
			if v.Bits&(1<<bit) != 0 {
				names += " | " + name
			}
		}
		if names == "" {
			return "none"
		}
		return names[len(" | "):]
	}
	return t.literal(of, v).text
}

func (t *goType) constructor() {
	var params, fields []string
	locals := newScope("b")
	for _, port := range t.net.Params {
		if port.Default == nil {
			name := locals.claim(unexported(port.Name))
			params, fields = append(params, name+" "+t.apiType(port.Type)), append(fields, t.ports[port]+": "+name)
		}
	}
	t.printf("\n// New%s returns the behavior with its defaults, ready for its first tick.", t.name)
	t.printf("func New%s(%s) *%[1]s {", t.name, strings.Join(params, ", "))
	value := fmt.Sprintf("&%s{%s}", t.name, strings.Join(fields, ", "))
	if !t.needsSetUp() {
		t.printf("return %s\n}", value)
		return
	}
	t.printf("b := %s\nb.setUp()\nreturn b\n}", value)
	t.printf("\n// setUp runs once. It gives a default to what was left at zero, so that a literal works too.")
	t.printf("func (b *%s) setUp() {\n%s%sb.ready = true\n}", t.name, t.defaults(), t.startCall())
}

// needsSetUp reports whether the type's zero value differs from a new one.
func (t *goType) needsSetUp() bool { return t.defaults() != "" || t.initialState() != "" }

// setUpOnce is the statement with which a method begins, if a literal needs one.
func (t *goType) setUpOnce() string {
	if !t.needsSetUp() {
		return ""
	}
	return "if !b.ready {\nb.setUp()\n}\n"
}

// defaults returns the assignments to those parameters whose default is not zero.
func (t *goType) defaults() string {
	var text strings.Builder
	for _, port := range t.net.Params {
		var value string
		switch v := port.Default; {
		case v == nil || v.IsZero():
			continue
		case port.Type == network.Vec:
			value = fmt.Sprintf("mgl64.Vec2{%s, %s}", floatText(v.X), floatText(v.Y))
		case port.Type == network.Action:
			value = fmt.Sprintf("%sAction(%s)", t.api, t.literal(port.Type, *v))
		default:
			value = t.literal(port.Type, *v).text
		}
		fmt.Fprintf(&text, "wiring.Default(&b.%s, %s)\n", t.ports[port], value)
	}
	return text.String()
}

func (t *goType) proposeBody() []string {
	w := t.newTick(t.net, t.state, "b.state.", "b", "p", "proposal")
	w.port = func(port *network.Port) code {
		if name, ok := t.inputs.fields[port]; ok {
			return fromAPI(port.Type, "b.In."+name)
		}
		return fromAPI(port.Type, "b."+t.ports[port])
	}
	w.restart = t.restartStep
	w.startRaces()
	if last := t.net.Result; w.races[last] != nil && t.tell("") == nil && last == t.net.Nodes[len(t.net.Nodes)-1] {
		w.statements(last)
		w.line("")
		w.comment(last.Doc)
		w.finish(last, w.propose)
		w.line("b.leader = 0\nreturn proposal")
		return w.lines
	}
	w.statements(nil)
	result := w.expr(t.net.Result).text
	w.line("")
	w.lines = append(w.lines, t.tell(result)...)
	w.propose(result+".Leader", result+".Vector", result+".Face", result+".Action", result+".Activation")
	return w.lines
}

// propose ends a tick. Setting the result in place saves a copy through memory that would stall the CPU.
func (w *tick) propose(leader, vector, face, action, activation string) {
	w.line("b.leader = %s", leader)
	w.line("proposal.Vector[0], proposal.Vector[1] = %s.X, %[1]s.Y", vector)
	w.line("proposal.Face[0], proposal.Face[1] = %s.X, %[1]s.Y", face)
	w.line("proposal.Action, proposal.Activation = %sAction(%s), %s", w.api, action, activation)
	w.line("return proposal")
}

func (t *goType) needs() {
	parts := []string{strings.ReplaceAll(t.net.Needs.String(), "Need", "perception.Need")}
	for _, field := range t.inner {
		parts = append(parts, "wiring.NeedsOf(b."+field+")")
	}
	t.printf("\n// Needs names the parts of a percept that the behavior reads.")
	t.printf("func (b *%s) Needs() perception.Needs {\nreturn %s\n}", t.name, strings.Join(parts, " | "))
}
