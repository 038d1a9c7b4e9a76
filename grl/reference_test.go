package grl

import (
	"math"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// reference runs a network in the plainest way, to check the code generator against. It has no inputs, and
// takes parameters at their defaults.
type reference struct {
	net    *network.Network
	state  map[*network.Slot]signal
	levels map[int]float64

	p      *perception.Percept
	values map[*network.Node]signal
}

type signal struct {
	network.Value
	wish   wiring.Wish
	record reflect.Value // a list, a ray or an ally
	index  int           // of an element
	choice wiring.Choice
}

func newReference(net *network.Network) *reference {
	r := &reference{net: net, state: map[*network.Slot]signal{}, levels: map[int]float64{}}
	for _, slot := range net.Slots {
		r.state[slot] = signal{Value: slot.Initial}
	}
	return r
}

func (r *reference) tick(p *perception.Percept) wiring.Wish {
	r.p, r.values = p, map[*network.Node]signal{}
	for _, n := range r.net.Nodes {
		if n.Loops == 0 {
			r.values[n] = r.value(n)
		}
	}
	return r.values[r.net.Result].wish
}

func fromGo(v reflect.Value) signal {
	switch x := v.Interface().(type) {
	case bool:
		return signal{Value: network.Truth(x)}
	case int:
		return signal{Value: network.Number(float64(x))}
	case float64:
		return signal{Value: network.Number(x)}
	case uint64:
		return signal{Value: network.Value{Bits: x}}
	case mgl64.Vec2:
		return signal{Value: network.Value{Vec: geom.From(x)}}
	case geom.Vec:
		return signal{Value: network.Value{Vec: x}}
	}
	return signal{record: v}
}

func selectField(v reflect.Value, field *network.Field) signal {
	for name := range strings.SplitSeq(field.Go, ".") {
		v = v.FieldByName(name)
	}
	return fromGo(v)
}

func (r *reference) value(n *network.Node) signal {
	if v, ok := r.values[n]; ok {
		return v
	}
	if n.Op.IsLoop() {
		return signal{Value: r.loop(n).Value}
	}
	var args []signal
	var wishes []*wiring.Wish
	for i, arg := range n.Args {
		if args = append(args, r.value(arg)); arg.Type == network.Proposal {
			wishes = append(wishes, new(args[i].wish))
		}
	}
	switch n.Op {
	case network.Const:
		return signal{Value: n.Value}
	case network.Param:
		return signal{Value: *n.Port.Default}
	case network.Percept:
		return selectField(reflect.ValueOf(*r.p), n.Field)
	case network.State:
		return r.state[n.Slot]
	case network.Store:
		r.state[n.Slot] = args[0]
		return signal{}
	case network.Random:
		site := n.Site
		for depth, element := range args {
			site += uint64(element.index) << (16 * depth)
		}
		return signal{Value: network.Number(r.p.Random(site))}
	case network.Member:
		switch n.Args[0].Type {
		case network.Vec:
			return selectField(reflect.ValueOf(args[0].Vec), n.Field)
		case network.Proposal:
			return selectField(reflect.ValueOf(args[0].wish), n.Field)
		}
		return selectField(args[0].record, n.Field)
	case network.Len:
		return signal{Value: network.Number(float64(args[0].record.Len()))}
	case network.At:
		if list, i := args[0].record, args[1].X; i >= 0 && i < float64(list.Len()) {
			return fromGo(list.Index(int(i)))
		}
		return fromGo(reflect.Zero(args[0].record.Type().Elem()))
	case network.If:
		return args[2-args[0].Bits]
	case network.Propose:
		w := wiring.Wish{Activation: args[0].X}
		if w.Activation > 0 || !n.Muted {
			w.Vector, w.Action, w.Face = args[1].Vec, args[2].Bits, args[3].Vec
		}
		number := 0
		if n.Level != nil {
			number = n.Level.Number
		}
		r.levels[number] = w.Settle(number)
		if n.Deferred {
			r.levels[number] = (&wiring.Wish{Activation: args[0].X}).Settle(number)
		}
		w.Follow(wishes...)
		return signal{wish: w}
	}
	if n.Op.IsArbiter() {
		return signal{wish: r.arbiter(n, args[0].X, args[1].X, wishes)}
	}
	return signal{Value: network.Apply(n.Op, args[0].Value, args[len(args)-1].Value)}
}

func (r *reference) arbiter(n *network.Node, margin, stick float64, wishes []*wiring.Wish) (w wiring.Wish) {
	// With none of the deferred ones dropped yet, see which would win and turn out faulty.
	for n.Op == network.Highest || n.Op == network.Priority {
		var bids []*wiring.Wish
		for i, member := range n.Args[2:] {
			if bids = append(bids, &wiring.Wish{Activation: wishes[i].Activation, Leader: i + 1}); member.Deferred {
				bids[i].Activation = r.levels[member.Level.Number]
			}
		}
		if w.Priority(bids...); n.Op == network.Highest {
			w.Highest(stick, new(r.state[n.Slot].choice), bids...)
		}
		if w.Leader == 0 || wishes[w.Leader-1].Activation > 0 {
			break
		}
		r.levels[n.Args[1+w.Leader].Level.Number] = math.NaN()
	}
	last := r.state[n.Slot].choice
	switch n.Op {
	case network.Blend:
		w.Blend(margin, stick, &last, wishes...)
	case network.Highest:
		w.Highest(stick, &last, wishes...)
	case network.Priority:
		w.Priority(wishes...)
	case network.Together:
		w.Together(wishes...)
	default:
		w.Also(wishes...)
	}
	r.state[n.Slot] = signal{choice: last}
	return w
}

func (r *reference) loop(n *network.Node) (result signal) {
	list, found, top := r.value(n.Args[network.LoopList]).record, false, 0.0
	for i := range list.Len() {
		element := fromGo(list.Index(i))
		element.index = i
		r.values[n.Args[network.LoopElement]] = element
		if r.value(n.Args[network.LoopFilter]).Bits == 0 {
			continue
		}
		value := r.value(n.Args[network.LoopValue])
		score := map[network.Op]float64{
			network.Best: r.value(n.Args[network.LoopScore]).X, network.Greatest: value.X, network.Least: -value.X,
		}[n.Op]
		switch {
		case n.Op == network.Sum || n.Op == network.Any:
			result.Vec, result.Bits, found = result.Add(value.Vec), result.Bits|value.Bits, true
		case !math.IsNaN(score) && (!found || score > top || score == top && n.Op != network.Best):
			result, top, found = value, score, true
		}
	}
	if !found {
		return r.value(n.Args[network.LoopElse])
	}
	return result
}
