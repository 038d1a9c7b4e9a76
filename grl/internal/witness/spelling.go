package witness

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

var tokenPattern = regexp.MustCompile(`^(?:"[^"]*"|[0-9.][0-9._]*(?:[eE][-+]?[0-9]+)?[\pL\pN_]*|[\pL\pN_]+)`)

// token returns the name, the number or the text that starts at a place.
func token(pos syntax.Pos) string { return tokenPattern.FindString(pos.Source.Text[pos.Offset:]) }

// How tightly each kind of term binds. Between either and prefixed lies [syntax.Precedence].
const (
	choosing = 0
	either   = 1
	prefixed = 6
	whole    = 7
)

// longestSpelling is how many bytes a term may take before its inner parts are left out.
const longestSpelling = 56

// String spells the term as the source does.
func (x *term) String() (text string) {
	if known := x.spelling.Load(); known != nil {
		return *known
	}
	for depth := 8; depth > 0; depth-- {
		if text = x.spell(choosing, depth); len(text) <= longestSpelling {
			break
		}
	}
	x.spelling.Store(new(text))
	return text
}

// spell brackets the term unless it binds at least so tightly, and leaves out what lies deeper than depth.
func (x *term) spell(tightly, depth int) string {
	bracket := func(binds int, text string) string {
		if binds < tightly {
			return "(" + text + ")"
		}
		return text
	}
	arg := func(i, tightly int) string { return x.args[i].spell(tightly, depth-1) }
	switch symbol := x.Op.Row().Name(); {
	case x.def != nil:
		return x.Var.Name
	case x.is(network.Percept):
		return x.Field.Name
	case x.is(network.Const) || x.is(network.Input) || x.Func != nil && x.Func.Decl.Keyword == "const":
		return token(x.Pos)
	case depth == 0:
		return "…"
	case x.is(network.Member):
		return arg(0, whole) + "." + x.Field.Name
	case x.is(network.At):
		return arg(0, whole) + "[" + arg(1, choosing) + "]"
	case x.is(network.If):
		return bracket(choosing, fmt.Sprintf("if %s then %s else %s", arg(0, either), arg(1, either), arg(2, choosing)))
	case x.Op.IsLoop():
		return fmt.Sprintf("%s(%s for %s in %s)", token(x.Pos), arg(network.LoopValue, choosing), arg(network.LoopElement, whole), arg(network.LoopList, whole))
	case x.Op == network.Pick:
		return fmt.Sprintf("pick(%s for %s in …)", arg(network.PickPoint, choosing), arg(network.PickPoint-1, whole))
	case x.Op == network.Not || syntax.Precedence[symbol] != 0 && len(x.args) == 1:
		return bracket(prefixed, symbol+arg(0, prefixed))
	case syntax.Precedence[symbol] != 0:
		binds := syntax.Precedence[symbol]
		if symbol != "*" && symbol != "/" {
			symbol = " " + symbol + " "
		}
		left, right := arg(0, binds), arg(1, binds+1)
		if left == "…" && right == "…" {
			return "…"
		}
		return bracket(binds, left+symbol+right)
	}
	return x.spellCall(depth)
}

func (x *term) spellCall(depth int) string {
	name, args := token(x.Pos), x.args
	if x.Op.IsArbiter() {
		args = args[2:]
	}
	var written []string
	for i, arg := range args {
		switch text := arg.spell(choosing, depth-1); {
		case x.Func == nil || x.Binds[i] == x.Func.Params[i] && arg.Expr != x.Binds[i].Default:
			written = append(written, text)
		case arg.Expr != x.Binds[i].Default:
			written = append(written, x.Binds[i].Name+": "+text)
		}
	}
	return name + "(" + strings.Join(written, ", ") + ")"
}
