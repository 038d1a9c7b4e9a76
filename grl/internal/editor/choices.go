package editor

// These list what can stand in each sort of place.

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// joiningWords are offered with every value, or else an editor would complete one of them to a longer name.
var joiningWords = append([]string{"in", "by", "until"}, syntax.Reserved...)

func each[T any](xs []T, symbol func(T) Symbol) []Symbol {
	symbols := make([]Symbol, len(xs))
	for i, x := range xs {
		symbols[i] = symbol(x)
	}
	return symbols
}

func keywords(words ...string) []Symbol {
	return each(words, func(word string) Symbol { return Symbol{Name: word, Kind: Keyword} })
}

func asLabels(symbols []Symbol) []Symbol {
	return each(symbols, func(s Symbol) Symbol { s.Kind = Label; return s })
}

func (c *cursor) values() []Symbol    { return each(c.scope.Names(false), c.value) }
func (c *cursor) functions() []Symbol { return each(c.scope.Names(true), c.function) }
func (c *cursor) types() []Symbol     { return each(c.scope.Types(), c.typeName) }
func (c *cursor) outputs() []Symbol   { return asLabels(c.fields(network.Proposal)) }

func (c *cursor) fields(of *network.Type) []Symbol {
	if of == nil {
		return nil
	}
	return each(of.Fields, func(f *network.Field) Symbol { return c.field(of, f) })
}

// members lists those of an enum or a record.
func (c *cursor) members(d *syntax.Decl) []Symbol {
	for _, t := range c.scope.Types() {
		if t.Decl == d {
			return append(c.fields(t), each(t.Values, c.value)...)
		}
	}
	return nil
}

// openings lists what a word in a block can become when nothing follows it yet.
func (c *cursor) openings(d *syntax.Decl, word *syntax.Ident) []Symbol {
	before := strings.TrimRight(word.Source.Text[:word.Offset], " \t")
	if !strings.ContainsAny(before[len(before)-1:], "\n;{") {
		return keywords(joiningWords...)
	}
	states := slices.DeleteFunc(c.values(), func(s Symbol) bool { return !strings.HasPrefix(s.Signature, "state ") })
	switch d.Keyword {
	case "plan":
		return append(states, keywords("let", "state", "do", "wait")...)
	case "behavior":
		states = append(states, c.outputs()...)
	}
	return append(states, keywords("let", "state", "return")...)
}

func loops() (symbols []Symbol) {
	for i, row := range network.Rows {
		if network.Op(i).HasFor() {
			symbols = append(symbols, builtin(row.Name()))
		}
	}
	return symbols
}

// labels lists the parameters of what a name calls, in order.
func (c *cursor) labels(callee string) (labels []Symbol) {
	if d := c.scope.Declared(callee, true); d != nil {
		for i, p := range d.Params {
			labels = append(labels, c.variable(d.Func.Params[i], local{name: p.Name, param: p}))
		}
		return asLabels(labels)
	}
	for _, op := range network.Named(callee) {
		if callee == "" || op.HasFor() || op.IsArbiter() {
			continue
		}
		names, types := op.Row().Params()
		for i, name := range names {
			labels = append(labels, Symbol{Name: name, Kind: Label, Signature: typed(name, types[i])})
		}
	}
	return append(labels, options(callee)...)
}

// optionPrefix starts the signature of a label that never goes by position.
const optionPrefix = "option "

// options lists those of an arbiter or of pick.
func options(callee string) []Symbol {
	var names []string
	var types []*network.Type
	if callee == "pick" {
		names, types = []string{"claim", "stick"}, []*network.Type{network.Bool, network.Float}
	} else if ops := network.Named(callee); len(ops) > 0 && ops[0].IsArbiter() {
		names, types = ops[0].Row().Params()
	}
	return each(names, func(name string) Symbol {
		return Symbol{Name: name, Kind: Label, Signature: optionPrefix + typed(name, types[slices.Index(names, name)]), Doc: meanings[callee+":"+name]}
	})
}

// files lists the stock files, or the author's own file if a use has a path.
func (c *cursor) files(written string) (symbols []Symbol) {
	names := check.StockNames()
	if strings.HasPrefix(written, ".") {
		names = []string{written}
	}
	for _, name := range names {
		if used := c.scope.Used(name); used != nil {
			symbols = append(symbols, c.file(name, used[0]))
		}
	}
	return symbols
}
