package gogen

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// goFunc writes one of the author's functions or behaviors: as a function, or if it has state, as a type with the
// method tick. Its parameters are the percept, the wish that a behavior fills in, the author's, the inputs and
// common calls that it reads, and whether a costly result is wanted.
type goFunc struct {
	*goFile
	fn    *network.Func
	name  string
	state *layout
}

// function returns the writer of fn, and sees to it that it is run.
func (f *goFile) function(fn *network.Func) *goFunc {
	if f.funcs[fn] == nil {
		f.funcs[fn] = &goFunc{f, fn, f.globals.claim(f.prefix + unexported(fn.Name)), f.layOut(&fn.Network)}
		f.unwritten = append(f.unwritten, f.funcs[fn])
	}
	return f.funcs[fn]
}

func (g *goFunc) write() {
	net := &g.fn.Network
	w := g.newTick(net, g.state, "s.", "s", "p")
	var params []string
	names, ports := map[*network.Port]string{}, slices.Concat(net.Params, net.Inputs)
	for i, port := range ports {
		names[port] = w.locals.claim(unexported(port.Name))
		switch {
		case i+1 < len(ports) && ports[i+1].Type == port.Type:
			params = append(params, names[port])
		case port.Type == network.Proposal:
			params = append(params, names[port]+" *wiring.Wish")
		default:
			params = append(params, names[port]+" "+g.typeName(port.Type))
		}
	}
	if g.fn.Wanted != nil {
		names[g.fn.Wanted] = w.locals.claim("wanted", "resultWanted")
		params = append(params, names[g.fn.Wanted]+" bool")
	}
	w.port = func(port *network.Port) code { return atom("%s", names[port]) }

	kind, result, wish := "function", g.typeName(net.Result.Type), ""
	if net.Result.Op == network.Propose {
		kind, result, wish = "behavior", "", w.locals.claim("wish", "result")
		params = append([]string{wish + " *wiring.Wish"}, params...)
	}
	if g.fn.Senses {
		params = append([]string{"p *perception.Percept"}, params...)
	}
	if wish == "" {
		w.statements(nil)
		w.comment(g.fn.ResultDoc)
		w.assign(returned, net.Result)
	} else {
		w.statements(net.Result)
		w.line("")
		w.outputs(wish, net.Result)
	}

	g.heading(g.name, kind, net.Name, net.Doc)
	g.describeParams()
	name := g.name
	if g.fn.Stateful {
		g.printf("type %s struct {", g.name)
		g.stateFields(g.state)
		g.printf("}\n")
		name = "(s *" + g.name + ") tick"
	}
	g.printf("func %s(%s) %s {\n%s\n}", name, strings.Join(params, ", "), result, strings.TrimSpace(strings.Join(w.lines, "\n")))
}

// describeParams goes on from the heading with the author's comments on parameters.
func (g *goFunc) describeParams() {
	for _, port := range g.fn.Params {
		if port.Doc != "" {
			g.comment("\n" + port.Name + ": " + port.Doc)
		}
	}
}

// call returns a call of a function. That of a behavior is also given the wish to fill in.
func (w *tick) call(n *network.Node, wish ...string) code {
	var args []string
	if n.Func.Senses {
		args = append(args, "p")
	}
	args = append(args, wish...)
	for _, arg := range n.Args[:len(n.Func.Params)+len(n.Func.Inputs)] {
		if value := w.expr(arg).String(); arg.Type == network.Proposal {
			args = append(args, "&"+value)
		} else {
			args = append(args, value)
		}
	}
	if n.Func.Wanted != nil {
		args = append(args, w.test(w.at[n.ID].need).text)
	}
	name := w.function(n.Func).name
	if n.Func.Stateful {
		name = w.receiver + w.state.calls[n.Call] + ".tick"
	}
	return atom("%s(%s)", name, argumentList(args))
}
