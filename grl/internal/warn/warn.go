// Package warn finds what compiles but cannot be what the author meant.
//
// It bounds every signal of each flat network (ranges.go), and from the bounds on activations works out how active
// each member of a group must be to make a difference (contest.go). A place in the source may be inlined many times,
// in many networks. It gets a warning only if it is in the file itself and is hopeless every time.
package warn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// verdicts gathers what each use of a place says of it: a warning, or "" if that use is fine.
type verdicts map[syntax.Pos]*verdict

type verdict struct {
	message      string
	fine, varies bool
}

func (vs verdicts) add(pos syntax.Pos, message string) {
	if vs[pos] == nil {
		vs[pos] = &verdict{message: message}
	}
	v := vs[pos]
	v.fine, v.varies = v.fine || message == "", v.varies || message != v.message
}

type finder struct {
	*check.Program
	idle, losing verdicts
	declarations map[syntax.Pos]syntax.Pos // of the behavior that each call is of
}

// Program returns the warnings for a file, in reading order, given the networks of its behaviors.
func Program(program *check.Program, nets []*network.Network) syntax.Problems {
	f := finder{program, verdicts{}, verdicts{}, map[syntax.Pos]syntax.Pos{}}
	for _, net := range nets {
		r := findRanges(net)
		f.findIdle(net, r)
		findBars(net, r, func(s seat, b bar) {
			if high := r[s.node().ID].High; high >= b.least && high > 0 {
				f.losing.add(f.written(s).Start(), "")
			} else if high > 0 {
				f.losing.add(f.written(s).Start(), f.whyLosing(s, b, r))
			}
		})
	}
	f.blameOnce()

	warnings := slices.Clone(program.Unused)
	for _, vs := range []verdicts{f.idle, f.losing} {
		for pos, v := range vs {
			if v.varies {
				v.message += " (in one use; it fares no better in the others)"
			}
			if !v.fine && pos.Source == program.File.Source {
				warnings = append(warnings, syntax.Problem{Pos: pos, Message: v.message})
			}
		}
	}
	warnings.Sort()
	return warnings[:min(len(warnings), syntax.MaxProblems)]
}

// findIdle judges each behavior that gives its own activation, both where it is declared and where it is called.
func (f finder) findIdle(net *network.Network, r ranges) {
	for _, n := range net.Nodes {
		if n.Op != network.Propose {
			continue
		}
		message := ""
		wrapsIdle := slices.ContainsFunc(n.Args[len(network.Outputs):], func(wish *network.Node) bool { return r[wish.ID].High == 0 })
		if activation := r[n.Args[0].ID]; n.Level != nil && activation.High <= 0 && !wrapsIdle {
			message = fmt.Sprintf("%s is never active: its activation is %s, and must be above 0", n.Call.Name, atMost(activation))
		}
		f.idle.add(n.Pos, message)
		if n.Call.Parent != nil {
			f.idle.add(n.Call.Pos, message)
			f.declarations[n.Call.Pos] = n.Pos
		}
	}
}

// blameOnce keeps the warning on a behavior that is never active either at its declaration or at its calls.
// The calls are to blame if their arguments may be.
func (f finder) blameOnce() {
	guilty := map[syntax.Pos]bool{}
	for _, d := range f.File.Decls {
		if v := f.idle[d.Name.Pos]; v != nil {
			v.fine = v.fine || check.IsHelper(d.Name.Name) && d.Params != nil
			guilty[d.Name.Pos] = !v.fine
			if !slices.ContainsFunc(d.Body, func(s *syntax.Stmt) bool { return s.Kind == syntax.Output && s.Name.Name == "activation" }) {
				v.message = d.Name.Name + " is never active: it gives no activation; add a line such as activation: 0.5"
			}
		}
	}
	for call, declaration := range f.declarations {
		if guilty[declaration] {
			delete(f.idle, call)
		}
	}
}

func (f finder) written(s seat) syntax.Expr { return f.Arbiters[s.arbiter.Pos][s.index] }

func (f finder) whyLosing(s seat, b bar, r ranges) string {
	loser, rival := f.describe(f.written(s)), f.describe(f.written(b.rival))
	if rival == loser {
		rival = "the other " + rival
	}
	if b.rival.arbiter != s.arbiter {
		rival += " in the group around it"
	}
	if b.rival.arbiter.Op == network.Priority {
		return fmt.Sprintf("%s can never lead: %s comes before it and is always active", loser, rival)
	}
	own, theirs := r[s.node().ID], r[b.rival.node().ID]
	numbers := fmt.Sprintf("%s is at most %s, and %s is always at least %s", loser, number(own.High), rival, number(theirs.Low))
	switch {
	case b.margin > 0:
		return fmt.Sprintf("%s can never have a say: %s, so it is never within the margin of %s", loser, numbers, number(b.margin))
	case own.High == theirs.Low:
		numbers += " and wins ties by coming first"
	}
	return fmt.Sprintf("%s can never lead: %s", loser, numbers)
}

// describe names a member of a group in the author's words.
func (f finder) describe(x syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Ident:
		return x.Name
	case *syntax.Paren:
		return f.describe(x.X)
	case *syntax.Call:
		if f.Arbiters[x.Pos] != nil {
			return x.Func.Name + "(…)"
		}
		if len(x.Args) > 0 { // perhaps a wrapper
			if inner, ok := x.Args[0].Value.(*syntax.Call); ok && (f.declarations[inner.Pos].Source != nil || f.Arbiters[inner.Pos] != nil) {
				return x.Func.Name + "(" + f.describe(inner) + ")"
			}
		}
		return x.Func.Name
	}
	return "the proposal on line " + strconv.Itoa(x.Start().Line())
}

func atMost(s span) string {
	if s.Low == s.High {
		return "always " + number(s.High)
	}
	return "at most " + number(s.High)
}

// number leaves off the noise of rounding.
func number(x float64) string { return strconv.FormatFloat(x+0, 'g', 12, 64) }
