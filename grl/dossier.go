package grl

// A brain is explained in another process from a dossier, which is made once, and a testimony for each tick.

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
)

// Dossier tells what a brain is made of, with its source. It marshals to JSON.
type Dossier struct {
	Name    string            `json:"name"`              // of its behavior, or of a group's rule
	Path    string            `json:"path,omitempty"`    // of its file; empty if it has no source
	Files   map[string][]byte `json:"files,omitempty"`   // that file and those that it uses, but for stock ones
	Keys    []string          `json:"keys,omitempty"`    // of its save, whose values a testimony has
	Members []Dossier         `json:"members,omitempty"` // of a group

	// Only the outermost has these.
	Shape   *pack.Shape       `json:"shape,omitempty"`   // of a testimony
	Actions []string          `json:"actions,omitempty"` // by their bits, which differ from process to process
	Stock   map[string]string `json:"stock,omitempty"`   // the stock files by name, which another release may have changed
}

// testimony is what a brain, or one member of it, was like at the end of a tick. Its ports follow it, and then its members.
type testimony struct {
	Explanation behaviors.Explanation
	Parts       []arbiter.Part
	State       []uint64
}

// Dossier describes the witness's brain.
func (w *Witness) Dossier() Dossier {
	d := w.dossier()
	d.Shape, d.Stock = new(pack.ShapeOf(reflect.TypeFor[testimony]())), maps.Clone(check.Shipped())
	for bit := behaviors.Action(1); len(bit.AppendNames(nil)) > 0; bit <<= 1 {
		d.Actions = bit.AppendNames(d.Actions)
	}
	return d
}

func (w *Witness) dossier() Dossier {
	d := Dossier{Name: wiring.NameOf(w.brain)}
	if n := w.network; n != nil {
		d.Name, d.Path, d.Files = n.Name(), n.program.path, n.program.files
		for field := range slices.Chunk(w.savedFields(), 2) {
			d.Keys = append(d.Keys, string(field[0]))
		}
	}
	for _, member := range w.members {
		d.Members = append(d.Members, member.dossier())
	}
	return d
}

// AppendTestimony appends what an [Understudy] needs to stand in for the brain's last tick. Call it when you would call
// Observe, which it does not need. It takes the brain's proposal, for one that cannot explain itself.
func (w *Witness) AppendTestimony(words []uint64, proposal behaviors.Proposal) []uint64 {
	w.copied.Clear()
	w.copied.Include(w.brain, min(proposal.Activation, 1), proposal.Activation > 0)
	t := testimony{Explanation: w.copied}
	if w.members != nil {
		t.Parts = w.brain.(group).Parts()
	} else if w.network != nil {
		for field := range slices.Chunk(w.savedFields(), 2) {
			t.State = appendValue(t.State, field[1])
		}
	}
	words = pack.AppendWords(words, reflect.ValueOf(t))
	for _, port := range w.ports {
		words = pack.AppendWords(words, port)
	}
	for i, member := range w.members {
		words = member.AppendTestimony(words, t.Parts[i].Proposal)
	}
	return words
}

// savedFields returns the keys and the values of the brain's save, in turn.
func (w *Witness) savedFields() [][]byte {
	save, _ := w.brain.(behaviors.Saver).MarshalBinary() // the witness has loaded one, so it can be made
	chunks, _ := wiring.Split(save)
	return chunks[min(len(chunks), 1):]
}

// appendValue lays a value out so that a recording can predict it: its last number fills a word, and a long one, whose length
// varies, has room to spare.
func appendValue(words []uint64, value []byte) []uint64 {
	words = append(append(words, uint64(len(value))), make([]uint64, roomFor(uint64(len(value))))...)
	for i, b := range value {
		back := len(value) - 1 - i
		words[len(words)-1-back/8] |= uint64(b) << (56 - back%8*8)
	}
	return words
}

func roomFor(bytes uint64) (words uint64) {
	const long = 32 // words
	if bytes <= 18 {
		return (bytes + 7) / 8
	}
	return (bytes/8/long + 1) * long
}

// Understudy stands in for a brain that ran elsewhere, so that [NewWitness] can watch it. It thinks nothing itself.
type Understudy struct {
	dossier Dossier
	testimony
	network *Network // or nil
	ports   []reflect.Value
	shapes  []pack.Shape // of the ports
	members []*Understudy
	actions []behaviors.Action // by their bits in a testimony
}

// NewUnderstudy returns one that has yet to recall a tick. It fails if this release cannot compile the source.
func NewUnderstudy(d Dossier) (*Understudy, error) {
	if d.Shape == nil || len(d.Actions) > 64 {
		return nil, pack.ErrDamaged
	}
	var actions []behaviors.Action
	for _, name := range d.Actions {
		action, err := behaviors.NewAction(name)
		if err != nil {
			return nil, err
		}
		actions = append(actions, action)
	}
	return newUnderstudy(d, actions)
}

func newUnderstudy(d Dossier, actions []behaviors.Action) (u *Understudy, err error) {
	if u = (&Understudy{dossier: d, actions: actions}); d.Path != "" {
		if u.network, err = d.network(); err != nil {
			return nil, err
		}
		u.ports = (&Instance{network: u.network, machine: u.network.compiled.New()}).ports()
	}
	for _, port := range u.ports {
		u.shapes = append(u.shapes, pack.ShapeOf(port.Type()))
	}
	for _, member := range d.Members {
		member.Shape, member.Stock = d.Shape, d.Stock
		understudy, err := newUnderstudy(member, actions)
		if err != nil {
			return nil, err
		}
		u.members = append(u.members, understudy)
	}
	return u, nil
}

func (d Dossier) network() (*Network, error) {
	program, err := carried(d.Stock, d.Path, d.Files)
	if err != nil {
		return nil, err
	}
	return program.sharedNetwork(d.Name)
}

// Recall takes on the tick that [Witness.AppendTestimony] gave.
func (u *Understudy) Recall(words []uint64) error {
	rest, err := u.recall(words)
	if err != nil || len(rest) > 0 {
		return fmt.Errorf("what was kept of %s does not fit its source", u.dossier.Name)
	}
	return nil
}

func (u *Understudy) recall(words []uint64) (rest []uint64, err error) {
	words, err = pack.LoadWords(words, *u.dossier.Shape, reflect.ValueOf(&u.testimony).Elem())
	if err != nil || len(u.testimony.Parts) != len(u.members) {
		u.testimony = testimony{}
		return nil, pack.ErrDamaged
	}
	for i := 0; i < len(u.ports) && err == nil; i++ {
		words, err = pack.LoadWords(words, u.shapes[i], u.ports[i])
		u.translate(u.ports[i])
	}
	for i := 0; i < len(u.members) && err == nil; i++ {
		u.translate(reflect.ValueOf(&u.testimony.Parts[i].Proposal).Elem())
		words, err = u.members[i].recall(words)
	}
	return words, err
}

// translate gives each action within a value the bits that it has in this process.
func (u *Understudy) translate(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[behaviors.Action]():
		var set behaviors.Action
		for bit, action := range u.actions {
			set |= action * behaviors.Action(v.Uint()>>bit&1)
		}
		v.SetUint(uint64(set))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			u.translate(field)
		}
	case v.Kind() == reflect.Slice:
		for _, element := range v.Seq2() {
			u.translate(element)
		}
	}
}

func (u *Understudy) witness() (*Witness, error) {
	if u.network != nil {
		return u.network.witness(u, slices.Clone(u.ports))
	}
	w := &Witness{brain: u}
	for _, member := range u.members {
		inner, err := member.witness()
		if err != nil {
			return nil, err
		}
		w.members = append(w.members, inner)
	}
	return w, nil
}

// Propose proposes nothing.
func (*Understudy) Propose(*perception.Percept) behaviors.Proposal { return behaviors.Proposal{} }

// Name returns that of the brain.
func (u *Understudy) Name() string { return u.dossier.Name }

// Explain gives the brain's explanation.
func (u *Understudy) Explain(e *behaviors.Explanation) {
	e.Leader, e.Levels = u.Explanation.Leader, append(e.Levels[:0], u.Explanation.Levels...)
}

// Needs returns what the brain reads, as far as its source tells.
func (u *Understudy) Needs() perception.Needs {
	if u.network != nil {
		return u.network.compiled.New().Needs()
	}
	var needs perception.Needs
	for _, member := range u.members {
		needs |= member.Needs()
	}
	return cmp.Or(needs, perception.NeedAll)
}

// Parts returns those of a group.
func (u *Understudy) Parts() []arbiter.Part {
	parts := make([]arbiter.Part, len(u.members))
	copy(parts, u.testimony.Parts)
	for i := range parts {
		parts[i].Behavior = u.members[i]
	}
	return parts
}

// MarshalBinary gives the brain's saved state.
func (u *Understudy) MarshalBinary() ([]byte, error) {
	chunks, words := [][]byte{[]byte(u.dossier.Name)}, u.State
	for _, key := range u.dossier.Keys {
		if len(words) == 0 || roomFor(words[0]) >= uint64(len(words)) {
			return nil, pack.ErrDamaged
		}
		value, end := make([]byte, words[0]), int(roomFor(words[0]))
		for i := range value {
			back := len(value) - 1 - i
			value[i] = byte(words[end-back/8] >> (56 - back%8*8))
		}
		chunks, words = append(chunks, []byte(key), value), words[end+1:]
	}
	return wiring.Join(chunks), nil
}
