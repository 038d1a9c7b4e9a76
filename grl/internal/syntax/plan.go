package syntax

import "strings"

// plan reads what follows the name of a plan.
func (p *parser) plan(d *Decl) {
	if p.tok.text == "(" {
		d.Params = p.params()
	}
	d.Resumes = p.accept("resumes")
	if p.tok.text != "{" {
		p.fail(p.pos(), "a plan's steps go in braces, as in plan %s() { do … for 1s }; to have it pause when it has no say, put resumes before the {", d.Name.Name)
	}
	p.inPlan = true
	defer func() { p.inPlan = false }()
	d.Body = p.block()
}

func (p *parser) atStep() bool { return p.inPlan && (p.tok.text == "do" || p.tok.text == "wait") }

// step reads one, and returns the comments inside it.
func (p *parser) step(s *Stmt) (doc string) {
	s.Kind, s.Name, p.remarks = Step, p.ident("do or wait"), nil
	s.Doing = s.Name.Name
	if s.Name.Name == "do" {
		s.Value, s.Doing = p.written()
	}
	from := p.tok.offset
	for range 2 { // in either order
		if s.Until == nil && p.ahead.text != "=" && p.accept("until") {
			s.Until = p.expr()
		}
		if s.For == nil && p.accept("for") {
			s.For = p.expr()
		}
	}
	switch {
	case p.tok.text == "while" && p.continues():
		p.fail(p.pos(), "a step says when it ends; write until !(…)")
	case (p.tok.text == "," || p.tok.text == "or") && (p.ahead.text == "until" || p.ahead.text == "for"):
		p.fail(p.pos(), "a step ends at whichever comes first; write as in for 1s until self.hurt, with nothing between")
	case p.tok.text == "..":
		p.fail(p.pos(), "a step takes one time; to draw it, write as in for 1s + 2s*random()")
	case s.Value == nil && s.Until == nil && s.For == nil:
		p.fail(s.Pos, "say when the wait ends, as in wait for 1s or wait until enemy.visible")
	case s.Until != nil || s.For != nil:
		s.Ending = p.since(from)
	}
	return JoinDocs(p.remarks...)
}

// written reads an expression, and also returns its text.
func (p *parser) written() (Expr, string) {
	from := p.tok.offset
	x := p.expr()
	return x, p.since(from)
}

// since returns, on one line and without comments, what has been read from an offset on.
func (p *parser) since(from int) string {
	var text strings.Builder
	written, end := p.source.Text[from:max(from, p.last.offset+len(p.last.text))], 0
	for _, t := range Tokens(&Source{Text: written}) {
		if t.IsComment() {
			continue
		}
		if t.Offset > end {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
		end = t.Offset + len(t.Text)
	}
	return text.String()
}
