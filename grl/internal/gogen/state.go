package gogen

import (
	"fmt"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// stateGroup is the state of one call of a behavior, with that of the functions that it calls.
type stateGroup struct {
	prefix string // "takeCover.", or nothing for the network's own behavior
	fields *scope
	slots  []*network.Slot
}

func (t *goType) layOutState() {
	t.soleSlot = map[*network.Call]string{}
	for _, slot := range t.net.Slots {
		if _, second := t.soleSlot[slot.Call]; second {
			t.soleSlot[slot.Call] = ""
		} else {
			t.soleSlot[slot.Call] = slot.Name
		}
	}
	top := newScope()
	groups := map[*network.Call]*stateGroup{}
	for _, slot := range t.net.Slots {
		owner := slot.Call.Owner()
		g := groups[owner]
		if g == nil {
			g = &stateGroup{fields: top}
			if owner.Parent != nil {
				g = &stateGroup{prefix: top.claim(unexported(owner.Name)) + ".", fields: newScope()}
			}
			groups[owner], t.groups = g, append(t.groups, g)
		}
		g.slots = append(g.slots, slot)
		t.slots[slot] = g.prefix + g.fields.claim(unexported(t.slotName(slot)))
	}
}

func (t *goType) slotName(slot *network.Slot) string {
	switch call := slot.Call; {
	case call.Behavior:
		return slot.Name
	case t.soleSlot[call] != "":
		return call.Label
	}
	return slot.Call.Name + "_" + slot.Name
}

func (t *goType) stateField() {
	if t.groups == nil {
		return
	}
	t.printf("state struct {")
	for _, g := range t.groups {
		if g.prefix != "" {
			t.printf("%s struct {", strings.TrimSuffix(g.prefix, "."))
		}
		for _, slot := range g.slots {
			t.field(strings.TrimPrefix(t.slots[slot], g.prefix), goTypes[slot.Type], slot.Doc)
		}
		if g.prefix != "" {
			t.printf("}")
		}
	}
	t.printf("}")
}

// initialState returns the assignments to those slots that do not start at zero.
func (t *goType) initialState() string {
	var text strings.Builder
	for _, slot := range t.net.Slots {
		if slot.Initial.Key() != [3]uint64{} {
			fmt.Fprintf(&text, "b.state.%s = %s\n", t.slots[slot], t.literal(slot.Type, slot.Initial))
		}
	}
	return text.String()
}

func (t *goType) saving() {
	t.printf("\n// Reset returns to the state before the first tick. It keeps parameters and inputs.")
	t.printf("func (b *%s) Reset() {\nvar zero %[1]s", t.name)
	if len(t.net.Slots) > 0 {
		t.printf("b.state, b.levels, b.leader = zero.state, zero.levels, 0")
	} else {
		t.printf("b.levels, b.leader = zero.levels, 0")
	}
	t.out.WriteString(t.initialState())
	var fields []string
	for _, slot := range t.net.Slots {
		fields = append(fields, fmt.Sprintf("{Key: %q, Value: &b.state.%s},\n", slot.Key(), t.slots[slot]))
	}
	for _, port := range t.net.Params {
		if port.Type == network.Proposal {
			t.printf("wiring.Reset(b.%s)", t.ports[port])
			fields = append(fields, fmt.Sprintf("{Key: %q, Value: b.%s},\n", port.Name, t.ports[port]))
		}
	}
	t.printf("}")

	list := "nil"
	if fields != nil {
		list = "b.fields()"
	}
	t.printf("\n// MarshalBinary saves the state.")
	t.printf("func (b *%s) MarshalBinary() ([]byte, error) {\nreturn wiring.Save(%q, %s)\n}", t.name, t.net.Name, list)
	t.printf("\n// UnmarshalBinary loads a saved state. If it fails, nothing has changed.")
	t.printf("func (b *%s) UnmarshalBinary(data []byte) error {\nreturn wiring.Load(%q, data, %s, b.Reset)\n}", t.name, t.net.Name, list)
	if fields != nil {
		t.printf("\nfunc (b *%s) fields() []wiring.Field {\nreturn []wiring.Field{\n%s}\n}", t.name, strings.Join(fields, ""))
	}
}
