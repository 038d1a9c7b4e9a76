package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

type checker struct {
	program  *Program
	problems syntax.Problems
	symbols  []*symbol
	inputs   map[string]*network.Port
	read     map[*network.Port]bool
	calls    map[string]*Expr                // the first of each spelling that can share its state
	lists    map[*network.Type]*network.Type // of each declared type
	open     []string                        // the chain of declarations that are being checked
	depth    int                             // of the checker's own recursion
	tooBig   bool                            // a limit has been reported, and every caller would only repeat it
}

// body is the state of checking one declaration.
type body struct {
	*checker
	*symbol
	locals  map[string]*Var
	nesting int // of expressions
	loops   int
	picks   int
}

func newChecker() *checker {
	c := &checker{program: &Program{Actions: []string{"shoot", "crouch"}}, inputs: map[string]*network.Port{}, calls: map[string]*Expr{}}
	c.lists = map[*network.Type]*network.Type{}
	c.program.Arbiters, c.read = map[syntax.Pos][]syntax.Expr{}, map[*network.Port]bool{}
	return c
}

// File checks a program. It calls read for each of the author's files that the program uses.
func File(source *syntax.Source, read func(path string) ([]byte, error)) (*Program, syntax.Problems) {
	return Shipped().File(source, read)
}

// File is like the function [File], with these stock files.
func (s Stock) File(source *syntax.Source, read func(path string) ([]byte, error)) (*Program, syntax.Problems) {
	if _, ok := s[prelude]; !ok {
		s = Shipped()
	}
	c := newChecker()
	l := &loader{stock: s, read: read, parse: syntax.Parse, problems: &c.problems, byName: map[string]*file{}}
	root := l.loadOwn(filepath.Clean(source.Name), source, syntax.Pos{Source: source})
	if c.problems == nil {
		for _, f := range l.files {
			c.declare(f)
		}
		c.checkAll(root)
	}
	if c.problems != nil {
		c.problems.Sort()
		return nil, c.problems
	}
	c.program.File = root.File
	for _, d := range root.Decls {
		if d.IsType() {
			c.program.Types = append(c.program.Types, root.types[d.Name.Name].typ)
		}
	}
	c.findUnused(root)
	return c.program, nil
}

func (c *checker) checkAll(root *file) {
	size := 0
	for _, s := range c.symbols {
		if s.value != nil || s.file.stock { // stock is checked when it is used
			continue
		}
		if fn := c.function(s, s.decl.Pos); s.file == root && s.decl.Proposes() {
			c.program.Behaviors = append(c.program.Behaviors, fn)
			if !IsHelper(s.decl.Name.Name) {
				size += fn.size
			}
			if size > MaxSize {
				c.overLimit(s.decl.Name.Pos, "the file's behaviors grow past the limit of %d operations when their calls are inlined; "+
					"start the names of helpers with _", MaxSize)
			}
		}
	}
}

// IsHelper reports whether a behavior is only a part of others, and so gets no Go type.
func IsHelper(name string) bool { return strings.HasPrefix(name, "_") }

func (c *checker) overLimit(pos syntax.Pos, format string, args ...any) {
	if !c.tooBig {
		c.problems.Add(pos, format, args...)
	}
	c.tooBig = true
}

// function checks a declaration, once. It returns nil if the use at pos is recursive.
func (c *checker) function(s *symbol, pos syntax.Pos) *Func {
	name := s.decl.Name.Name
	if s.checking {
		cycle := c.open[max(0, slices.Index(c.open, name)):]
		if len(cycle) > 8 {
			cycle = append(cycle[:7:7], "…")
		}
		remedy := "use state to carry a value to the next tick"
		if s.hidesAnother() {
			remedy = "yours hides the other " + name + ", so to build on that one, rename yours"
		}
		c.problems.Add(pos, "recursion is not allowed: %s → %s; %s", strings.Join(cycle, " → "), name, remedy)
		return nil
	}
	if s.fn != nil {
		return s.fn
	}
	s.fn, s.checking = &Func{Decl: s.decl, Stock: s.file.stock}, true
	c.open = append(c.open, name)
	b := &body{checker: c, symbol: s, locals: map[string]*Var{}}
	b.params()
	b.result()
	if b.picks > 0 && c.problems == nil {
		b.findDemands()
	}
	if s.fn.size > MaxSize {
		c.overLimit(s.decl.Name.Pos, "%s grows past the limit of %d operations when its calls are inlined; "+
			"name a repeated call with let, and use it twice", name, MaxSize)
	}
	c.open = c.open[:len(c.open)-1]
	s.checking = false
	return s.fn
}

func (b *body) fail(pos syntax.Pos, format string, args ...any) *Expr {
	b.problems.Add(pos, format, args...)
	return &Expr{}
}

func (b *body) newVar(name string, t *network.Type, doc string) *Var {
	b.fn.Vars++
	return &Var{Name: name, Doc: doc, Type: t, Index: b.fn.Vars - 1}
}

func (b *body) define(name *syntax.Ident, v *Var) {
	if b.locals[name.Name] != nil {
		b.fail(name.Pos, "%s already has a value in %s; choose another name", name.Name, b.decl.Name.Name)
	}
	b.locals[name.Name] = v
}

func (b *body) params() {
	params := b.decl.Params
	b.fn.Params = make([]*Var, len(params))
	var shared *syntax.Ident // in "x, y float", x takes the type of y
	for i, p := range slices.Backward(params) {
		v := b.newVar(p.Name.Name, nil, p.Doc)
		if p.Type != nil || p.Default != nil {
			shared = p.Type
		}
		switch {
		case p.Type != nil && b.findType(b.file, p.Name) != nil && b.findType(b.file, p.Type) == nil:
			b.fail(p.Name.Pos, "the type follows the name; write %s %s", p.Type.Name, v.Name)
		case p.Default != nil:
			v.Default = b.constant(p.Default, p.Type, "the default of "+v.Name)
			v.Type = v.Default.Type
		case shared != nil:
			v.Type = b.typeNamed(shared)
			if p.Type == nil && p.Low == nil && params[i+1].Low != nil {
				b.fail(p.Name.Pos, "%s would share the type of %s but not its range; write %[1]s %[3]s, with a range if it has one", v.Name, params[i+1].Name.Name, shared.Name)
			}
		default:
			b.fail(p.Name.Pos, "parameter %s needs a type or a default, as in %[1]s float or %[1]s = 1", v.Name)
		}
		b.limit(v, p)
		b.fn.Params[i] = v
	}
	for i, p := range params {
		b.define(p.Name, b.fn.Params[i])
	}
}

// constant checks an expression that must be the same on every tick.
func (b *body) constant(x syntax.Expr, t *syntax.Ident, what string) *Expr {
	e := b.declared(x, t, what)
	if b.fn.varying || b.fn.stateful {
		b.fn.varying, b.fn.stateful = false, false
		return b.fail(x.Start(), "%s must be constant, but this can change from tick to tick; work it out in a func or with let", what)
	}
	return e
}

// declared checks an expression against the type that the author wrote, if any. With no expression, it is zero.
func (b *body) declared(x syntax.Expr, t *syntax.Ident, what string) *Expr {
	switch {
	case t == nil:
		return b.expr(x)
	case x == nil:
		return &Expr{Pos: t.Pos, Type: b.typeNamed(t)}
	}
	return b.want(x, b.typeNamed(t), what)
}

func (b *body) result() {
	d, name := b.decl, b.decl.Name.Name
	if d.Keyword == "const" {
		b.fn.Result = b.constant(d.Value, d.Type, name)
		return
	}
	resultType := d.Type
	if d.Proposes() {
		if d.Type != nil && d.Type.Name != network.Proposal.Name {
			b.fail(d.Type.Pos, "a behavior always gives a proposal; leave out the type, or make %s a func", name)
		}
		resultType = &syntax.Ident{Name: network.Proposal.Name}
		b.fn.stateful, b.fn.personal = true, true
	}
	if d.Keyword == "plan" {
		b.fn.Result = b.plan()
		return
	}
	if d.Value != nil {
		b.fn.Result, b.fn.ResultDoc = b.declared(d.Value, resultType, "the result of "+name), d.ValueDoc
		return
	}
	outputs := make([]*Expr, len(network.Outputs))
	for i, s := range d.Body {
		switch s.Kind {
		case syntax.Output:
			b.output(s, outputs)
		case syntax.Return:
			b.fn.Result, b.fn.ResultDoc = b.declared(s.Value, resultType, "the result of "+name), s.Doc
			if i+1 < len(d.Body) {
				b.fail(d.Body[i+1].Pos, "nothing can follow return; move this line above it")
			} else if slices.ContainsFunc(outputs, func(e *Expr) bool { return e != nil }) {
				b.fail(s.Pos, "a behavior gives outputs or returns a proposal, not both; remove one")
			}
		default:
			b.statement(s)
		}
	}
	if b.fn.Result != nil {
		return
	}
	if d.Keyword == "func" {
		b.fn.Result = b.fail(d.End, "%s must end with return and its result", name)
		return
	}
	for i, field := range network.Outputs {
		if outputs[i] == nil {
			outputs[i] = &Expr{Pos: d.Pos, Type: field.Type}
		}
	}
	b.fn.Result = &Expr{Pos: d.Name.Pos, Op: network.Propose, Type: network.Proposal, Args: outputs}
}

// output binds the value to a hidden local, so that it is worked out where it stands among the assignments.
func (b *body) output(s *syntax.Stmt, outputs []*Expr) {
	name := s.Name.Name
	i := slices.IndexFunc(network.Outputs[:], func(f *network.Field) bool { return f.Name == name })
	switch {
	case b.decl.Keyword != "behavior":
		b.fail(s.Pos, "only a behavior has outputs; make %s a behavior, or use return", b.decl.Name.Name)
	case i < 0:
		b.fail(s.Pos, "unknown output %q; %s", name, spell.Remedy(name, fieldNames(network.Proposal.Fields)))
	case outputs[i] != nil:
		b.fail(s.Pos, "%s is given twice; join the two with if … then … else …", name)
	default:
		v := b.newVar("", network.Outputs[i].Type, "")
		v.value = b.want(s.Value, v.Type, name)
		b.fn.Body = append(b.fn.Body, &Stmt{Kind: syntax.Let, Pos: s.Pos, Var: v, Value: v.value})
		outputs[i] = &Expr{Pos: s.Pos, Type: v.Type, Var: v, Doc: s.Doc}
	}
}

func (b *body) statement(s *syntax.Stmt) {
	name := s.Name.Name
	stmt := &Stmt{Kind: s.Kind, Pos: s.Pos, Doc: s.Doc}
	if s.Kind == syntax.Assign {
		if stmt.Var = b.locals[name]; stmt.Var == nil || !stmt.Var.state {
			b.fail(s.Pos, "%s", b.whyNotAssignable(s.Name))
			return
		}
		value := s.Value
		if s.Op != "" {
			value = &syntax.Binary{Pos: s.Pos, OpPos: s.Pos, Op: s.Op, X: s.Name, Y: value}
		}
		read := stmt.Var.read
		stmt.Value = b.want(value, stmt.Var.Type, name)
		stmt.Var.read = read
		stmt.Var.writes++
	} else {
		stmt.Value = b.declared(s.Value, s.Type, name)
		stmt.Var = b.newVar(name, stmt.Value.Type, s.Doc)
		b.define(s.Name, stmt.Var)
	}
	if s.Kind == syntax.Let {
		stmt.Var.value = stmt.Value
	}
	if s.Kind == syntax.State {
		stmt.Var.state, b.fn.stateful = true, true
		if t := stmt.Var.Type; t.Is(network.List) || t.Is(network.Record) || t == network.Text {
			b.fail(s.Name.Pos, "state cannot hold %s; keep a bool, float, vec, enum, action or proposal", article(t))
		}
	}
	b.fn.size++
	b.fn.Body = append(b.fn.Body, stmt)
}

func (b *body) whyNotAssignable(id *syntax.Ident) string {
	const rule = "only state can be assigned"
	switch name, v, s := id.Name, b.locals[id.Name], b.lookup(id, false); {
	case v == nil && network.FieldNamed(network.Proposal.Fields, name) != nil:
		return "an output takes a colon; write " + name + ": …"
	case v != nil && slices.Contains(b.fn.Params, v):
		return rule + ", and " + name + " is a parameter; name a new signal with let"
	case v != nil:
		return rule + ", and " + name + " is a let; give it one value with if … then … else …, or make it state to keep it between ticks"
	case s != nil:
		return rule + ", and " + name + " is declared with " + s.decl.Keyword + "; keep a state of your own under another name"
	}
	return rule + "; declare state " + id.Name + " = … above, or name a new signal with let"
}

func article(t *network.Type) string {
	switch {
	case t.Kind == network.List:
		return "a list (" + t.Name + ")"
	case strings.ContainsAny(t.Name[:1], "aeio"):
		return "an " + t.Name
	}
	return "a " + t.Name
}
