package format

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// role is a set of facts about a token that its text does not tell.
type role uint8

const (
	item     role = 1 << iota // it begins a declaration, a statement or a loop's clause
	output                    // the name of an output
	field                     // the name of a record's field
	callee                    // a name that its parenthesis follows closely
	sign                      // a unary operator
	tight                     // a product's operator inside a sum, a comparison or a list of arguments
	literal                   // a number
	typeName                  // a bracket of a list's type
)

type roleFinder struct {
	roles map[int]role   // by offset
	code  []syntax.Token // without the comments
}

func findRoles(file *syntax.File, tokens []syntax.Token) map[int]role {
	f := roleFinder{map[int]role{}, slices.DeleteFunc(slices.Clone(tokens), syntax.Token.IsComment)}
	for _, d := range file.Decls {
		f.roles[d.Pos.Offset] |= item
		f.roles[d.Name.Offset] |= callee
		for _, p := range d.Params {
			f.each(p.Default, p.Low, p.High)
			if d.IsType() {
				f.roles[p.Name.Offset] |= item
			}
			if d.Keyword == "record" && p.Type != nil {
				f.roles[p.Name.Offset] |= field
			}
		}
		f.expr(d.Value, false)
		for _, s := range d.Body {
			if f.roles[s.Pos.Offset] |= item; s.Kind == syntax.Output {
				f.roles[s.Pos.Offset] |= output
			}
			f.each(s.Value, s.Until, s.For)
		}
	}
	for i, t := range f.code {
		if t.Text == "[" && f.code[i+1].Text == "]" {
			f.roles[t.Offset], f.roles[f.code[i+1].Offset] = typeName, typeName
		}
	}

	// A comment is indented like the item that it introduces, or like the items of the bracket that it ends.
	following := item
	for _, t := range slices.Backward(tokens) {
		switch {
		case t.IsComment():
			f.roles[t.Offset] = following
		case t.Text == ")" || t.Text == "]" || t.Text == "}":
			following = item
		case t.Text != ";":
			following = f.roles[t.Offset] & item
		}
	}
	return f.roles
}

// expr marks an expression, which may be nil. Its products are tight if it is crowded by a looser operator or other arguments.
func (f roleFinder) expr(x syntax.Expr, crowded bool) {
	for x != nil { // a chain such as a + b + c has no limit, so it must not deepen the stack
		x, crowded = f.step(x, crowded)
	}
}

// step marks all of an expression but its left operand, which it returns.
func (f roleFinder) step(x syntax.Expr, crowded bool) (syntax.Expr, bool) {
	switch x := x.(type) {
	case *syntax.Number:
		f.roles[x.Offset] |= literal
	case *syntax.Paren:
		f.expr(x.X, false)
	case *syntax.Unary:
		f.roles[x.Offset] |= sign
		f.expr(x.X, false)
	case *syntax.Binary:
		product := x.Op == "*" || x.Op == "/" || x.Op == "%"
		if product && crowded {
			f.roles[x.OpPos.Offset] |= tight
		}
		f.expr(x.Y, crowded || !product)
		return x.X, crowded || !product
	case *syntax.If:
		f.each(x.Cond, x.Then, x.Else)
	case *syntax.Select:
		return x.X, false
	case *syntax.Index:
		f.expr(x.At, false)
		return x.X, false
	case *syntax.Call:
		f.roles[x.Offset] |= callee
		for _, arg := range x.Args {
			f.expr(arg.Value, len(x.Args) > 1)
		}
	case *syntax.Loop:
		f.roles[x.Offset] |= callee
		f.each(x.Value, x.List, x.Filter, x.Score, x.Else)
		for _, option := range x.Options {
			f.expr(option.Value, false)
		}
		for _, clause := range []syntax.Expr{x.Var, x.Filter, x.Score, x.Else} {
			if clause != nil {
				f.roles[f.before(clause)] |= item
			}
		}
	}
	return nil, false
}

func (f roleFinder) each(xs ...syntax.Expr) {
	for _, x := range xs {
		f.expr(x, false)
	}
}

// before returns the offset of the token before an expression.
func (f roleFinder) before(x syntax.Expr) int {
	i, _ := slices.BinarySearchFunc(f.code, x.Start().Offset, func(t syntax.Token, offset int) int { return t.Offset - offset })
	return f.code[i-1].Offset
}
