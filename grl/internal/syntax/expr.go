package syntax

import "strings"

// MaxNesting is how deep brackets, ifs and signs may nest in one expression.
const MaxNesting = 500

// MaxDepth is how deep operations may nest once calls are inlined. A chain such as a + b + c nests to the left.
const MaxDepth = 5000

// Precedence says how tightly each binary operator binds. The numbers are Go's.
var Precedence = map[string]int{
	"||": 1,
	"&&": 2,
	"==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4, "|": 4,
	"*": 5, "/": 5, "%": 5, "&": 5, "&^": 5,
}

func (p *parser) expr() Expr { return p.binary(1) }

func (p *parser) binary(lowest int) Expr {
	x := p.unary()
	for links := 0; p.tok.kind == symbol && p.continues() && Precedence[p.tok.text] >= lowest; links++ {
		p.limitChain(x, links)
		pos := p.pos()
		op := p.advance().text
		x = &Binary{x.Start(), pos, op, x, p.binary(Precedence[op] + 1)}
	}
	return x
}

func (p *parser) limitChain(x Expr, links int) {
	if links > MaxDepth {
		p.giveUp(x.Start(), "operations and calls nest deeper than the limit of %d; name the parts with let", MaxDepth)
	}
}

func (p *parser) unary() (x Expr) {
	pos := p.pos()
	if p.atDecl() && p.atMargin() && p.brackets == 0 { // the line before was cut short
		p.missing(aValue)
	}
	if p.nesting++; p.nesting > MaxNesting {
		p.giveUp(pos, "this expression nests deeper than the limit of %d; name its parts with let", MaxNesting)
	}
	switch op := p.tok.text; op {
	case "-", "+", "!":
		p.advance()
		x = &Unary{pos, op, p.unary()}
	case "if":
		x = p.conditional()
	default:
		x = p.suffixes(p.operand())
	}
	p.nesting--
	return x
}

func (p *parser) conditional() Expr {
	x := &If{Pos: p.pos()}
	p.advance()
	x.Cond = p.expr()
	p.expect("then")
	x.Then = p.expr()
	if !p.accept("else") {
		p.missing(`"else" (a signal has a value on every tick)`)
	}
	x.Else = p.expr()
	return x
}

func (p *parser) operand() Expr {
	switch pos := p.pos(); {
	case p.tok.kind == number:
		t := p.advance()
		return &Number{pos, t.text, t.value}
	case p.tok.kind == quoted:
		return &Text{pos, strings.Trim(p.advance().text, `"`)}
	case p.tok.text == "(":
		p.open()
		x := p.expr()
		if p.tok.text == "," {
			p.fail(pos, "to make a vector, write vec(x, y)")
		}
		p.close(")")
		return &Paren{pos, x}
	}
	name := p.identOrGap(aValue)
	if p.tok.text == "(" && p.continues() {
		return p.call(name)
	}
	return name
}

func (p *parser) suffixes(x Expr) Expr {
	for links := 0; p.continues(); links++ {
		p.limitChain(x, links)
		switch {
		case p.accept("."):
			field := p.identOrGap("a field's name")
			if p.tok.text == "(" && p.continues() {
				if of, ok := x.(*Ident); ok && strings.EqualFold(of.Name, "math") {
					p.fail(of.Pos, "functions need no prefix; write %s(…)", strings.ToLower(field.Name))
				}
				p.fail(field.Pos, "there are no methods; write %s(…) with the value as an argument", field.Name)
			}
			x = &Select{x.Start(), x, field}
		case p.tok.text == "[":
			p.open()
			x = &Index{x.Start(), x, p.expr()}
			p.close("]")
		default:
			return x
		}
	}
	return x
}

func (p *parser) call(name *Ident) Expr {
	c := &Call{Pos: name.Pos, Func: name}
	p.open()
	for p.tok.text != ")" {
		var arg Arg
		if p.tok.kind == word && p.ahead.text == "=" {
			p.fail(p.pos(), "to name an argument, write %s: …", p.tok.text)
		}
		if p.tok.kind == word && p.ahead.text == ":" {
			arg.Name = p.ident("a name")
			p.advance()
		}
		arg.Value = p.expr()
		if c.Args == nil && arg.Name == nil && p.accept("for") {
			return p.loop(name, arg.Value)
		}
		c.Args = append(c.Args, arg)
		if !p.accept(",") && p.tok.text != ")" {
			p.missing(`"," or ")"`)
			break
		}
	}
	c.End = p.pos()
	p.close(")")
	return c
}

func (p *parser) loop(name *Ident, value Expr) Expr {
	l := &Loop{Pos: name.Pos, Func: name, Value: value, Var: p.identOrGap("a name for each element")}
	p.expect("in")
	l.List = p.expr()
	for range 2 { // in either order
		if l.Filter == nil && p.accept("if") {
			l.Filter = p.expr()
		}
		if l.Score == nil && p.accept("by") {
			l.Score = p.expr()
		}
	}
	if p.accept("else") {
		l.Else = p.expr()
	}
	for p.accept(",") && p.tok.kind == word && (p.ahead.text == ":" || p.mending) {
		option := p.ident("a name")
		p.expect(":")
		l.Options = append(l.Options, Arg{option, p.expr()})
	}
	p.close(")")
	return l
}
