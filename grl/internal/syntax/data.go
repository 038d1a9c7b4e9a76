package syntax

import "strings"

// members reads the values of an enum or the fields of a record. Commas, semicolons and line ends all part them.
func (p *parser) members(keyword string) (members []*Param) {
	start := p.pos()
	p.expect("{")
	for !p.accept("}") {
		if p.tok.kind == endOfFile || p.atDecl() && p.atMargin() {
			p.fail(start, "this { is never closed; end it with }, before the next declaration")
		}
		first := p.tok
		member := &Param{Name: p.ident(`a name or "}"`)}
		if keyword == "record" {
			member.Type = p.optionalType()
		}
		if p.tok.text == "=" {
			p.fail(p.pos(), "the members of %s have no numbers or defaults; remove the = and what follows", map[string]string{"enum": "an enum", "record": "a record"}[keyword])
		}
		if !p.accept(",") && !p.accept(";") && !p.tok.startsLine && p.tok.text != "}" {
			p.unexpected(`"," or "}"`)
		}
		member.Doc = p.doc(first)
		members = append(members, member)
	}
	return members
}

// limits reads the range of a parameter.
func (p *parser) limits(param *Param) {
	const twoEnds = "a range has two ends with two dots between them, as in 0..1"
	from := p.tok.offset
	if p.tok.text == "[" {
		p.fail(p.pos(), twoEnds)
	}
	param.Low = p.expr()
	thirdDot := strings.HasPrefix(p.source.Text[p.tok.offset:], "...") // 0...1 would end at .1
	if thirdDot || !p.accept("..") || p.tok.text == "," || p.tok.text == ")" {
		p.fail(Pos{p.source, from}, twoEnds)
	}
	param.High = p.expr()
	param.Range = p.since(from)
	if p.tok.text == "=" {
		p.fail(p.pos(), "the default comes before the range, as in %s = 0.5 in 0..1", param.Name.Name)
	}
}
