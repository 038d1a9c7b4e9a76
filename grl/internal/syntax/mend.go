package syntax

// Mend is Parse for a file that is still being typed, and keeps as much of it as it can. It supplies closing brackets
// and other missing tokens, and a missing value or field becomes an Ident with no name. A line that starts with a word
// and is no statement becomes an Output with no name.
func Mend(source *Source, problems *Problems) *File { return parse(source, problems, true) }

// missing is unexpected for a token that a mending parser can do without.
func (p *parser) missing(want string) {
	if !p.mending {
		p.unexpected(want)
	}
}

// identOrGap is ident, but a mending parser leaves a gap, also where the word belongs to the next line.
func (p *parser) identOrGap(what string) *Ident {
	nextLine := p.tok.startsLine && (p.atKeyword() || p.ahead.text == ":") || p.atDecl() && p.atMargin()
	if p.mending && (p.tok.kind != word || nextLine) {
		return &Ident{Pos: p.pos()}
	}
	return p.ident(what)
}
