package witness

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/grl/why"
)

// want is the way in which a signal would have had to differ. For a bool, more is true.
type want int8

const (
	less want = iota - 1
	asIs      // it is only to be explained
	more
)

// flip is the want that would change a bool, if anything is wanted.
func (w want) flip(holds bool) want {
	switch {
	case w == asIs:
		return asIs
	case holds:
		return less
	}
	return more
}

// deepest is how many reasons may lie inside each other.
const deepest = 24

// tracer follows signals back to what decided them.
type tracer struct {
	view
	twin  *Twin
	shown map[sight]bool // what has been opened already
	depth int
	brief bool   // it opens nothing that a sentence would leave out
	own   *state // the one whose assignment is being explained
}

// sight is a signal on a tick.
type sight struct {
	node *network.Node
	tick int
}

func (t *Twin) tracer() *tracer { return &tracer{view: t.view(), twin: t, shown: map[sight]bool{}} }

func placed(r why.Reason, pos syntax.Pos) why.Reason {
	r.File, r.Line = pos.Source.Name, pos.Line()
	return r
}

// reasons lists the named signals, calls, comparisons and percepts that gave a term its value.
func (t *tracer) reasons(x *term, w want) []why.Reason {
	if _, known := t.read(x.node); !known || x.is(network.Const) {
		return nil
	}
	switch {
	case x.def != nil && x.def.value == nil && x.def.state != nil && x.def.state == t.own:
		return nil
	case x.def != nil || x.result != nil || x.Op.IsLoop():
	case x.Op == network.Not:
		return t.reasons(x.args[0], -w)
	case x.Op == network.And || x.Op == network.Or:
		return t.junction(x, w)
	case x.Op.IsComparison():
		return []why.Reason{t.comparison(x, w)}
	case x.Op == network.If:
		return t.choice(x, w)
	case x.Op.IsArithmetic() && x.Type != network.Bool:
		return t.arithmetic(x, w)
	case x.Op == network.Percept && slices.Contains([]string{"dt", "self.radius", "self.speed"}, x.Field.Name):
		return nil // these only give the scale
	}
	if x.Type.Kind != network.Plain {
		return nil
	}
	return []why.Reason{t.reason(x, w)}
}

const asAbove = "as above"

// reason gives a term a line of its own.
func (t *tracer) reason(x *term, w want) why.Reason {
	r := placed(why.Reason{Signal: x.String(), Value: x.shownUnit().show(x.Type, t.value(x))}, x.Pos)
	if x.Type == network.Bool && w != asIs {
		r.Needs = unit{}.show(x.Type, network.Truth(w == more))
	}
	if x.def != nil {
		r = placed(r, x.def.pos)
	}
	switch seen := (sight{x.node, t.number}); {
	case t.depth >= deepest, t.brief && x.remembers():
	case t.shown[seen]:
		r.Note = asAbove
	default:
		t.depth++
		t.explain(&r, x, w)
		t.depth--
		t.shown[seen] = t.shown[seen] || r.Because != nil
	}
	r.Says = t.says(x, &r)
	return r
}

// explain fills in what decided a term.
func (t *tracer) explain(r *why.Reason, x *term, w want) {
	switch {
	case x.def != nil && x.def.state != nil:
		t.remembered(r, x, w)
	case x.def != nil && x.def.value == nil:
		r.Note = "a parameter"
	case x.def != nil:
		t.explainAs(r, x.def.value, w)
	case x.stock() != "":
		t.stockSignal(r, x, w)
	case x.result != nil && x.Func.Decl.Keyword == "const":
		*r = placed(*r, x.Func.Decl.Pos)
	case x.result != nil && x.Func.Stock && x.Type == network.Vec: // the workings of steering would bury the rest
		r.Because = t.each(x.args)
	case x.result != nil:
		t.explainAs(r, x.result, w)
	case x.Op == network.Input:
		r.Note = "an input"
	case x.Op == network.Member && x.args[0].Type == network.Proposal:
		r.Because = t.output(x)
	case x.Op == network.Member && x.args[0].Type == network.Picked:
		r.Because = t.picked(x.args[0].node)
	case x.Op == network.Member || x.Op == network.At || x.Op.Asks() || isTest(x):
		r.Because = t.each(x.args)
	case x.Op.IsArithmetic() || x.Op == network.If:
		r.Because = t.reasons(x, w)
	}
}

// isTest reports whether a term is a builtin that gives a bool, such as has.
func isTest(x *term) bool {
	return x.Op.IsArithmetic() && x.Type == network.Bool && token(x.Pos) == x.Op.Row().Name()
}

// explainAs explains a name by the term that it stands for.
func (t *tracer) explainAs(r *why.Reason, x *term, w want) {
	switch {
	case x.stock() == "latch":
		t.stockSignal(r, x, w)
	case x.def != nil && x.Var.Name == r.Signal: // it was passed on under the same name
		*r = placed(*r, x.def.pos)
		t.explain(r, x, w)
	case x.Type == network.Vec && (x.result != nil || x.is(network.Percept)):
		t.explain(r, x, w)
		r.Note = "from " + x.String()
	default:
		r.Because = t.reasons(x, w)
	}
}

// closed returns a tracer that names signals and does not open them.
func (t *tracer) closed() *tracer {
	closed := *t
	closed.depth = deepest
	return &closed
}

// each explains terms, and lists no signal twice.
func (t *tracer) each(terms []*term) (reasons []why.Reason) {
	for _, x := range terms {
		reasons = join(reasons, t.reasons(x, asIs))
	}
	return reasons
}

func join(reasons, others []why.Reason) []why.Reason {
	for _, r := range others {
		if r.Value == "" || !slices.ContainsFunc(reasons, func(had why.Reason) bool {
			return had.Signal == r.Signal && had.Needs == r.Needs && had.Value == r.Value
		}) {
			reasons = append(reasons, r)
		}
	}
	return reasons
}

// The headings of reasons that would each be enough, and of those that are all needed.
const oneOf, allOf = "one of these:", "all of these:"

// junction explains && and ||.
func (t *tracer) junction(x *term, w want) (reasons []why.Reason) {
	holds := t.holds(x)
	unanimous := holds == (x.Op == network.And) // so a change to any one would do
	var choices []why.Reason
	for _, part := range x.operands(x.Op) {
		if value, known := t.read(part.node); !known || value != network.Truth(holds) {
			continue
		}
		switch own := t.reasons(part, w); {
		case w == asIs && !unanimous:
			return own
		case w == asIs || !unanimous:
			reasons = join(reasons, own)
		case len(own) > 1:
			choices = append(choices, why.Reason{Signal: allOf, Because: own})
		default:
			choices = append(choices, own...)
		}
	}
	return append(reasons, anyOf(choices)...)
}

func anyOf(choices []why.Reason) []why.Reason {
	if len(choices) < 2 {
		return choices
	}
	return []why.Reason{{Signal: oneOf, Because: choices}}
}

// operands lists the parts of a chain of one operator.
func (x *term) operands(op network.Op) []*term {
	if !x.is(op) {
		return []*term{x}
	}
	return append(x.args[0].operands(op), x.args[1].operands(op)...)
}

// choice explains an if by its condition and the arm that was taken.
func (t *tracer) choice(x *term, w want) []why.Reason {
	taken, other := t.arms(x)
	gain := float64(w) * (t.amount(other) - t.amount(taken))
	switch {
	case w == asIs:
		return join(t.reasons(x.args[0], asIs), t.reasons(taken, asIs))
	case gain > 0 && taken.fixed():
		return t.reasons(x.args[0], w.flip(t.holds(x.args[0])))
	case taken.fixed() && !other.fixed(): // the other arm is the only hope, though it is no better yet
		return join(t.reasons(x.args[0], w.flip(t.holds(x.args[0]))), t.reasons(other, w))
	case gain > 0:
		return join(t.reasons(x.args[0], w.flip(t.holds(x.args[0]))), t.reasons(taken, asIs))
	}
	return t.reasons(taken, w)
}

// amount puts the values of any type in order. Some action is more than none.
func (t *tracer) amount(x *term) float64 {
	v := t.value(x)
	return v.X + float64(min(v.Bits, 1))
}

func (t *tracer) arithmetic(x *term, w want) []why.Reason {
	a, b := x.args[0], x.args[len(x.args)-1]
	switch value := t.value(x); x.Op {
	case network.Min, network.Max, network.Clamp:
		if t.value(a) != value && t.value(x.args[1]) == value { // the lower limit of a clamp
			b = x.args[1]
		}
		if t.value(a) != value {
			a, b = b, a
		}
		if a.fixed() { // a limit says less than what ran into it
			return join(t.reasons(b, w), t.reasons(a, asIs))
		}
		return t.reasons(a, w)
	case network.Mul:
		if t.value(b).X == 0 {
			a, b = b, a
		}
		if t.value(a).X == 0 && t.value(b).X != 0 {
			return t.reasons(a, w*sign(t.value(b).X))
		}
		return join(t.reasons(a, w*sign(t.value(b).X)), t.reasons(b, w*sign(t.value(a).X)))
	case network.Add:
		return join(t.reasons(a, w), t.reasons(b, w))
	case network.Sub:
		return join(t.reasons(a, w), t.reasons(b, -w))
	default:
		return t.each(x.args)
	}
}

func sign(x float64) want {
	if x < 0 {
		return less
	}
	return more
}

// relation is a comparison, with the one that denies it and the one that says the same from the other side.
var relations = map[network.Op]struct {
	denied, mirrored network.Op
	want             want
}{
	network.Less: {network.AtLeast, network.Greater, less}, network.AtMost: {network.Greater, network.AtLeast, less},
	network.Greater: {network.AtMost, network.Less, more}, network.AtLeast: {network.Less, network.AtMost, more},
	network.Equal: {network.Unequal, network.Equal, asIs}, network.Unequal: {network.Equal, network.Unequal, asIs},
}

func (t *tracer) comparison(x *term, w want) why.Reason {
	op, subject, limit := x.Op, x.args[0], x.args[1]
	if subject.fixed() && !limit.fixed() {
		op, subject, limit = relations[op].mirrored, limit, subject
	}
	if t.holds(x) == (w != asIs) {
		op = relations[op].denied
	}
	return t.against(subject, op, limit, w != asIs)
}

// against sets a signal beside a limit, to which it stands in a relation or else needs to.
func (t *tracer) against(subject *term, op network.Op, limit *term, needed bool) why.Reason {
	w := asIs
	if needed {
		w = relations[op].want
	}
	if t.brief && subject.stock() != "true_time" {
		t = t.closed()
	}
	r := t.reason(subject, w)
	u, a, b := subject.shownUnit().or(limit.shownUnit()), t.value(subject), t.value(limit)
	bound := u.show(limit.Type, b)
	r.Value = u.show(subject.Type, a)
	if side := map[bool]string{true: "just under ", false: "just over "}[a.X < 0]; b.X == 0 && r.Value[0] == '~' {
		r.Value = side + bound
	}
	for n := digits; subject.Type == network.Float && r.Value == bound && a.X != b.X && n <= 17; n++ {
		r.Value, bound = u.number(a.X, n), u.number(b.X, n)
	}
	stands := op
	if needed {
		stands = relations[op].denied
	}
	r.Says = compares(&r, subject, stands, limit, bound)
	test := op.Row().Name() + " " + bound
	if !limit.is(network.Const) && (!limit.is(network.Neg) || !limit.args[0].is(network.Const)) {
		test += " (" + limit.String() + ")"
		r.Because = join(r.Because, slices.DeleteFunc(t.reasons(limit, asIs), func(part why.Reason) bool {
			return part.Signal == limit.String() && part.Because == nil && limit.def == nil // it would say nothing new
		}))
	}
	if needed {
		r.Needs = test
	} else {
		r.Is = test
	}
	return r
}

// output explains a member of a proposal by the behavior that gave it.
func (t *tracer) output(x *term) []why.Reason {
	n := x.args[0].node
	if !t.live(n) || x.Field != network.Activation {
		return nil
	}
	if n.Level == nil {
		n = t.levels[t.machine.Wish(n).Leader]
	}
	if n == nil {
		return nil
	}
	return t.activation(n, asIs).Because
}

// activation explains how active a behavior is.
func (t *tracer) activation(n *network.Node, w want) why.Reason {
	return t.outputOf(n, 0, unit{}.number(t.machine.Wish(n).Activation, digits), w)
}

// outputOf explains the ith of a behavior's outputs.
func (t *tracer) outputOf(n *network.Node, i int, value string, w want) why.Reason {
	x := t.makers[n].args[i]
	r := placed(why.Reason{Signal: n.Level.Name + "." + network.Outputs[i].Name, Value: value}, x.Pos)
	if x.def != nil {
		r.Because = t.reasons(x.def.value, w)
	}
	return r
}
