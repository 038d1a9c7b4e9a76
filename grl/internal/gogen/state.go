package gogen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// layout is the struct that holds the state of one body.
type layout struct {
	groups []*stateGroup
	slots  map[*network.Slot]string // selectors from the struct
	calls  map[*network.Call]string
}

// stateGroup is the state of the body itself, or of a behavior that is written in place there.
type stateGroup struct {
	prefix  string // "takeCover.", or nothing
	fields  *scope
	members []*network.Node // a node for each slot, and each call that has state
}

func isStatefulCall(n *network.Node) bool { return n.Func != nil && n.Func.Stateful }

func (f *goFile) layOut(net *network.Network) *layout {
	l := &layout{slots: map[*network.Slot]string{}, calls: map[*network.Call]string{}}
	top := newScope("tick")
	groups := map[*network.Call]*stateGroup{}
	groupOf := func(n *network.Node, in *network.Call) *stateGroup {
		owner := in.Owner()
		g := groups[owner]
		if g == nil {
			g = &stateGroup{fields: top}
			if owner.Parent != nil {
				g = &stateGroup{prefix: top.claim(unexported(owner.Name)) + ".", fields: newScope()}
			}
			groups[owner], l.groups = g, append(l.groups, g)
		}
		g.members = append(g.members, n)
		return g
	}
	for _, n := range net.Nodes {
		switch {
		case isStatefulCall(n):
			in, name := n.Call, n.Call.Label
			if n.Call.Behavior {
				in, name = n.Call.Parent, n.Call.Name
			}
			g := groupOf(n, in)
			l.calls[n.Call] = g.prefix + g.fields.claim(unexported(name))
		case n.Slot != nil && l.slots[n.Slot] == "":
			g, name := groupOf(n, n.Slot.Call), n.Slot.Name
			if call := n.Slot.Call; call != call.Owner() {
				name = call.Name + "_" + name
			}
			l.slots[n.Slot] = g.prefix + g.fields.claim(unexported(name))
		}
	}
	return l
}

func (f *goFile) stateFields(l *layout) {
	for _, g := range l.groups {
		if g.prefix != "" {
			f.printf("%s struct {", strings.TrimSuffix(g.prefix, "."))
		}
		// Bools go last, where they need no padding.
		isBool := func(n *network.Node) bool { return n.Func == nil && n.Slot.Type == network.Bool }
		bools := slices.DeleteFunc(slices.Clone(g.members), func(n *network.Node) bool { return !isBool(n) })
		for _, n := range append(slices.DeleteFunc(slices.Clone(g.members), isBool), bools...) {
			if n.Func != nil {
				f.field(strings.TrimPrefix(l.calls[n.Call], g.prefix), f.function(n.Func).name, "")
			} else {
				f.field(strings.TrimPrefix(l.slots[n.Slot], g.prefix), f.typeName(n.Slot.Type), n.Slot.Doc)
			}
		}
		if g.prefix != "" {
			f.printf("}")
		}
	}
}

// locate notes where each slot under a layout is, given the call path and the selector that lead to it.
func (t *goType) locate(l *layout, path, selector string) {
	for _, g := range l.groups {
		for _, n := range g.members {
			switch n.Op {
			case network.Invoke:
				t.locate(t.function(n.Func).state, path+n.Call.Path(), selector+l.calls[n.Call]+".")
			case network.Random:
				t.sites = append(t.sites, fmt.Sprintf("%s%s = %#x\n", selector, l.slots[n.Slot], t.net.Site(path+n.Slot.Key())))
			default:
				t.slots[path+n.Slot.Key()] = selector + l.slots[n.Slot]
			}
		}
	}
}

// initialState returns the assignments to those slots that do not start at zero.
func (t *goType) initialState() string {
	saved := map[string]bool{}
	for _, slot := range t.net.Slots {
		saved[slot.Key()] = true
	}
	var text strings.Builder
	for _, slot := range t.net.Slots {
		if !slot.Initial.IsZero() {
			fmt.Fprintf(&text, "%s = %s\n", t.slots[slot.Key()], t.literal(slot.Type, slot.Initial))
		}
		// A function may work out a first value that is a constant in this call.
		if started := slot.Key() + ".started"; t.slots[started] != "" && !saved[started] {
			fmt.Fprintf(&text, "%s = true\n", t.slots[started])
		}
	}
	return text.String() + strings.Join(t.sites, "")
}

// startCall is the statement that sets the first state, unless that is all zero.
func (t *goType) startCall() string {
	if t.initialState() == "" {
		return ""
	}
	return "b.start()\n"
}

func (t *goType) reset() {
	if first := t.initialState(); first != "" {
		t.printf("\n// start sets the state that does not begin at zero.")
		t.printf("func (b *%s) start() {\n%s}", t.name, first)
	}
	t.printf("\n// Reset returns to the state before the first tick. It keeps parameters and inputs.")
	t.printf("func (b *%s) Reset() {\nvar zero %[1]s", t.name)
	if len(t.state.groups) > 0 {
		t.printf("b.state, b.levels, b.leader = zero.state, zero.levels, 0")
	} else {
		t.printf("b.levels, b.leader = zero.levels, 0")
	}
	t.out.WriteString(t.startCall())
	for _, field := range t.inner {
		t.printf("wiring.Reset(b.%s)", field)
	}
	t.printf("}")
}

func (t *goType) saving() {
	var fields []string
	for _, saved := range t.net.Saved {
		value := "&" + t.slots[saved.Slot.Key()]
		if of := saved.Slot.Type; of.Values != nil {
			value = fmt.Sprintf("wiring.Enum{Value: (*int)(%s), Names: %s}", value, t.namesOf(of).table)
		}
		fields = append(fields, fmt.Sprintf("{Key: %q, Value: %s},\n", saved.Key, value))
	}
	for _, port := range t.net.Params {
		if port.Type == network.Proposal {
			fields = append(fields, fmt.Sprintf("{Key: %q, Value: b.%s},\n", port.Name, t.ports[port]))
		}
	}
	list := "nil"
	if fields != nil {
		list = "b.fields()"
	}
	t.printf("\n// MarshalBinary saves the state.")
	t.printf("func (b *%s) MarshalBinary() ([]byte, error) {\nreturn wiring.Save(%q, %s)\n}", t.name, t.net.Name, list)
	t.printf("\n// UnmarshalBinary loads a saved state. If it fails, nothing has changed.")
	t.printf("func (b *%s) UnmarshalBinary(data []byte) error {\nreturn wiring.Load(%q, data, %s, b.Reset)\n}", t.name, t.net.Name, list)
	if fields != nil {
		t.printf("\nfunc (b *%s) fields() []wiring.Field {\n%sreturn []wiring.Field{\n%s}\n}", t.name, t.setUpOnce(), strings.Join(fields, ""))
	}
}
