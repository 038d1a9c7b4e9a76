package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

// The parser is recursive descent with one token of lookahead. On a mistake it notes the problem and unwinds,
// by panicking with bailout, to the enclosing statement or declaration, and goes on from the next one.
// Only if, then, else and for are reserved; every other keyword is known by where it stands.

type parser struct {
	scanner
	last, tok, ahead token
	brackets         int // open ( and [, inside which line ends mean nothing
	nesting          int
	remarks          []string // the comments inside the expression that is being read
	overLimit        bool
	inPlan           bool
	mending          bool   // see Mend
	subject          string // the call that starts the current line, inside brackets
}

type bailout struct{}

// DeclKeywords lists the words that start a declaration.
var DeclKeywords = []string{"use", "const", "input", "action", "enum", "record", "func", "behavior", "plan"}

// Parse reads a file. If it adds to problems, parts of the result are missing.
func Parse(source *Source, problems *Problems) *File { return parse(source, problems, false) }

func parse(source *Source, problems *Problems, mending bool) *File {
	file := &File{Source: source}
	if pos, found := garbledCode(source); found {
		problems.Add(pos, text.NotUTF8)
		return file
	}
	p := &parser{scanner: scanner{source: source, problems: problems}, mending: mending}
	p.advance()
	p.advance()
	for p.tok.kind != endOfFile && !p.stopped() {
		if !p.accept(";") {
			p.attempt(func() { file.Decls = append(file.Decls, p.decl()) }, p.atTopLevel)
		}
	}
	file.Comments = p.comments
	return file
}

// garbledCode finds the first bytes outside a comment that did not decode, or else a zero byte anywhere.
func garbledCode(source *Source) (_ Pos, found bool) {
	if zero := strings.IndexByte(source.Text, 0); zero >= 0 || !text.Garbled(source.Text) {
		return Pos{source, zero}, zero >= 0
	}
	s := scanner{source: source, problems: new(Problems)}
	for t := s.next(new(token)); t.kind != endOfFile; t = s.next(new(token)) {
		if text.Garbled(t.text) {
			return Pos{source, t.offset}, true
		}
	}
	return Pos{}, false
}

// attempt runs parse. If that fails, it skips tokens until resume, given the brackets still open, says to stop.
func (p *parser) attempt(parse func(), resume func(open int) bool) {
	start := p.tok.offset
	defer func() {
		switch r := recover().(type) {
		case nil:
		case bailout:
			open := p.brackets
			p.brackets, p.nesting = 0, 0
			for p.tok.kind != endOfFile && !p.stopped() && (p.tok.offset == start || !resume(open)) {
				switch p.advance().text {
				case "(", "[":
					open++
				case ")", "]":
					open--
				case "{":
					p.skipBlock()
				}
			}
		default:
			panic(r)
		}
	}()
	parse()
}

func (p *parser) skipBlock() {
	for open := 1; open > 0 && p.tok.kind != endOfFile && !p.atDecl(); {
		switch p.advance().text {
		case "{":
			open++
		case "}":
			open--
		}
	}
}

func (p *parser) atDecl() bool {
	return p.tok.startsLine && slices.Contains(DeclKeywords, p.tok.text) && !p.ahead.startsLine &&
		(p.ahead.kind == word || p.ahead.kind == quoted)
}

// atTopLevel is like atDecl, but also stops at what other languages declare with, so that each is reported.
func (p *parser) atTopLevel(int) bool {
	return p.atDecl() || p.atMargin() && p.tok.kind == word && declRemedies[p.tok.text] != "" && !p.ahead.startsLine && p.ahead.kind != symbol
}

func (p *parser) atMargin() bool { return p.tok.offset == 0 || p.source.Text[p.tok.offset-1] == '\n' }

func (p *parser) advance() token {
	p.remark()
	p.last, p.tok = p.tok, p.ahead
	p.ahead = p.next(&p.tok)
	return p.last
}

func (p *parser) pos() Pos { return Pos{p.source, p.tok.offset} }

// continues reports whether the current token belongs to the line that is being read.
func (p *parser) continues() bool { return p.brackets > 0 || !p.tok.startsLine }

func (p *parser) accept(text string) bool {
	if p.tok.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.missing(strconv.Quote(text))
	}
}

func (p *parser) fail(pos Pos, format string, args ...any) {
	if !p.overLimit {
		p.problems.Add(pos, format, args...)
	}
	panic(bailout{})
}

// giveUp is fail for a limit, past which the rest of the file is not worth the wait.
func (p *parser) giveUp(pos Pos, format string, args ...any) {
	p.problems.Add(pos, format, args...)
	p.overLimit = true
	panic(bailout{})
}

func (p *parser) stopped() bool { return p.overLimit || p.problems.Full() && !p.mending }

func (p *parser) unexpected(want string) {
	if p.tok.kind == endOfFile || p.tok.startsLine && p.tok.kind != invalid && p.last.text != "" {
		p.fail(Pos{p.source, p.last.offset + len(p.last.text)}, "expected %s after %q", want, p.last.text)
	}
	hint := p.remedy(want)
	if hint != "" {
		hint = "; " + hint
	}
	p.fail(p.pos(), "expected %s, found %q%s", want, p.tok.text, hint)
}

func (p *parser) ident(what string) *Ident {
	if p.tok.kind != word {
		p.unexpected(what)
	}
	t := p.advance()
	return &Ident{Pos{p.source, t.offset}, t.text}
}

// optionalType reads a type if one stands here.
func (p *parser) optionalType() *Ident {
	switch pos := p.pos(); {
	case !p.continues():
	case p.accept("["):
		p.expect("]")
		return &Ident{pos, "[]" + p.ident("a type").Name}
	case p.tok.kind == word:
		return p.ident("a type")
	case p.tok.text == ":" && p.ahead.startsLine:
		p.fail(pos, "a body goes in braces, { … }, with no colon")
	case p.tok.text == ":":
		p.fail(pos, "a type follows its name with no colon, as in: x float")
	}
	return nil
}

// endLine checks that nothing more follows.
func (p *parser) endLine() {
	if !p.accept(";") && !p.tok.startsLine && p.tok.kind != endOfFile && p.tok.text != "}" {
		p.missing(endOfLine)
	}
}

func (p *parser) decl() *Decl {
	first := p.tok
	d := &Decl{Pos: p.pos(), Keyword: first.text}
	if !slices.Contains(DeclKeywords, d.Keyword) {
		p.fail(d.Pos, "%q does not start a declaration; %s", d.Keyword, declRemedy(d.Keyword))
	}
	p.advance()
	if d.Keyword != "use" {
		d.Name = p.ident("a name")
	}
	switch d.Keyword {
	case "use":
		if p.tok.kind != quoted {
			p.unexpected(`a name in quotes, such as "steering" or "./mine.grl"`)
		}
		d.Name = &Ident{p.pos(), strings.Trim(p.tok.text, `"`)}
		p.advance()
	case "const":
		d.Type = p.optionalType()
		p.expect("=")
		d.Value, d.Written = p.written()
	case "input":
		if d.Type = p.optionalType(); d.Type == nil {
			p.unexpected("the input's type, such as float")
		}
		if p.tok.text == "=" {
			p.fail(p.pos(), "an input has no default, and is zero until the game sets it; for a default, make it a behavior's parameter")
		}
		if p.tok.text == "in" && p.continues() {
			p.fail(p.pos(), "an input has no range; clamp it where it is read, or make it a behavior's parameter")
		}
	case "enum", "record":
		d.Params = p.members(d.Keyword)
	case "plan":
		p.plan(d)
	case "func", "behavior":
		if p.tok.text == "(" {
			d.Params = p.params()
		}
		d.Type = p.optionalType()
		if p.accept("=") {
			d.Value, d.ValueDoc = p.value()
		} else {
			d.Body = p.block()
		}
	}
	d.End = Pos{p.source, p.last.offset}
	p.endLine()
	d.Doc = p.doc(first)
	return d
}

func (p *parser) params() (params []*Param) {
	p.open()
	for p.tok.text != ")" {
		first := p.tok
		param := &Param{Name: p.ident("a parameter's name")}
		if p.tok.text != "in" {
			param.Type = p.optionalType()
		}
		if p.accept("=") {
			param.Default, param.Written = p.written()
		}
		if p.accept("in") {
			p.limits(param)
		}
		more := p.accept(",")
		param.Doc = p.doc(first)
		params = append(params, param)
		if !more && p.tok.text != ")" {
			p.missing(`"," or ")"`)
			break
		}
	}
	p.close(")")
	return params
}

func (p *parser) open() {
	p.advance()
	p.brackets++
}

func (p *parser) close(bracket string) {
	p.expect(bracket)
	p.brackets--
}

func (p *parser) block() (body []*Stmt) {
	start := p.pos()
	if !p.accept("{") {
		p.missing(`"{" or "="`)
	}
	for !p.accept("}") {
		inside := p.atDecl() && !p.atMargin() && p.tok.text != "func" && p.tok.text != "behavior" && p.tok.text != "plan"
		if p.tok.kind == endOfFile || p.atDecl() && !inside || p.stopped() {
			if p.mending {
				break
			}
			p.fail(start, "this { is never closed; end it with }, before the next declaration")
		}
		if !p.accept(";") {
			p.attempt(func() { body = append(body, p.stmt()) }, p.atStmt)
		}
	}
	return body
}

func (p *parser) atKeyword() bool {
	return p.tok.text == "let" || p.tok.text == "state" || p.tok.text == "return" || p.atStep()
}

func (p *parser) atStmt(open int) bool {
	if p.tok.text == "}" || p.atDecl() {
		return true
	}
	counts := strings.HasSuffix(p.source.Text[:p.last.offset], p.last.text) // as in n++
	continued := open > 0 || Precedence[p.last.text] > 0 && !counts || p.tok.text == "then" || p.tok.text == "else" ||
		p.last.text == "then" || p.last.text == "else" || p.last.text == "="
	return p.tok.startsLine && (p.atKeyword() || !continued)
}

func (p *parser) stmt() *Stmt {
	first := p.tok
	s := &Stmt{Pos: p.pos()}
	var inside string
	switch next := p.ahead.text; {
	case p.tok.kind == symbol:
		p.fail(s.Pos, "%s", p.whyNoStatement())
	case next == ":":
		s.Kind, s.Name = Output, p.ident("a name")
		p.advance()
		s.Value, inside = p.value()
		if s.Name.Name == "action" && p.tok.text == "," && p.ahead.kind == word && !p.ahead.startsLine {
			p.fail(p.pos(), "join actions with |, and give each output a line of its own")
		}
	case slices.Contains(assignments, next):
		s.Kind, s.Name = Assign, p.ident("a name")
		s.Op = strings.TrimSuffix(p.advance().text, "=")
		s.Value, inside = p.value()
	case p.atStep():
		inside = p.step(s)
	case p.accept("return"):
		s.Kind = Return
		s.Value, inside = p.value()
	case p.accept("let"), p.accept("state"):
		s.Name, s.Type = p.ident("a name"), p.optionalType()
		if first.text == "state" {
			s.Kind = State
		}
		if s.Kind == Let || s.Type == nil || p.tok.text == "=" {
			p.expect("=")
			s.Value, inside = p.value()
		}
	case p.mending && p.tok.kind == word:
		s.Kind, s.Name, s.Value = Output, &Ident{Pos: s.Pos}, p.expr()
	default:
		p.fail(s.Pos, "%s", p.whyNoStatement())
	}
	p.endLine()
	s.Doc = JoinDocs(first.above, inside, p.last.beside)
	return s
}
