package syntax

import (
	"slices"
	"strings"
)

// doc returns the comments above and beside what began with first and has just ended.
func (p *parser) doc(first token) string { return JoinDocs(first.above, p.last.beside) }

// JoinDocs puts comments one below the other.
func JoinDocs(docs ...string) string {
	return strings.Join(slices.DeleteFunc(docs, func(doc string) bool { return doc == "" }), "\n")
}

// value reads the whole expression of a statement or a declaration, and the comments inside it.
func (p *parser) value() (x Expr, doc string) {
	p.remarks = nil
	x = p.expr()
	return x, JoinDocs(p.remarks...)
}

// remark notes the comments between the last token and the current one. Since they will be moved out of the
// expression, those on a line that starts with a call say which call that is.
func (p *parser) remark() {
	about := func(doc string) {
		if doc != "" && p.subject != "" && !strings.HasPrefix(doc, p.subject+" ") {
			doc = p.subject + ": " + doc
		}
		if doc != "" {
			p.remarks = append(p.remarks, doc)
		}
	}
	about(p.last.beside)
	if p.tok.startsLine {
		if p.subject = ""; p.brackets > 0 && p.tok.kind == word && p.ahead.text == "(" {
			p.subject = p.tok.text
		}
	}
	about(p.tok.above)
}
