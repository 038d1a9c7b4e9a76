package network

import "slices"

// Gates tell which behaviors an if has shut out: those whose every way to the result leads through an arm that was not taken.
// An if that is not worked out on a tick is shut out itself, so its arms then make no difference.
type Gates struct {
	Ifs    []*Node // those on proposals, the outer ones first
	Under  [][]Arm // for each, the nearest arms on its ways to the result; none if a way passes no if
	Levels map[*Level][]Arm
}

// Arm is one of an if, which is given by its place in [Gates.Ifs].
type Arm struct {
	If   int
	Then bool
}

// simplest puts in place of both arms of an if those that it is under. It returns nil if that leaves a way past no if.
func (g *Gates) simplest(arms []Arm) []Arm {
	for _, arm := range arms {
		if slices.Contains(arms, Arm{arm.If, !arm.Then}) {
			if g.Under[arm.If] == nil {
				return nil
			}
			rest := slices.DeleteFunc(slices.Clone(arms), func(other Arm) bool { return other.If == arm.If || slices.Contains(g.Under[arm.If], other) })
			return g.simplest(append(rest, g.Under[arm.If]...))
		}
	}
	return arms
}

// Gates finds the network's.
func (net *Network) Gates() *Gates {
	g := &Gates{Levels: map[*Level][]Arm{}}
	free, under := map[*Node]bool{net.Result: true}, map[*Node][]Arm{}
	for _, n := range slices.Backward(net.Nodes) {
		arms := g.simplest(under[n])
		if free[n] = free[n] || arms == nil && under[n] != nil; free[n] {
			arms = nil
		} else if arms == nil {
			continue
		}
		if n.Level != nil && !n.Level.Wrapper && arms != nil {
			g.Levels[n.Level] = arms
		}
		entrants := n.Args
		switch n.Op {
		case If:
			under[n.Args[1]] = append(under[n.Args[1]], Arm{len(g.Ifs), true})
			under[n.Args[2]] = append(under[n.Args[2]], Arm{len(g.Ifs), false})
			g.Ifs, g.Under, entrants = append(g.Ifs, n), append(g.Under, arms), nil
		case Invoke:
			entrants = n.Args[len(n.Func.Params)+len(n.Func.Inputs):]
		}
		for _, entrant := range entrants {
			if entrant.Type != Proposal {
				continue
			}
			free[entrant] = free[entrant] || free[n]
			for _, arm := range arms {
				if !slices.Contains(under[entrant], arm) {
					under[entrant] = append(under[entrant], arm)
				}
			}
		}
	}
	if len(g.Levels) == 0 {
		return &Gates{}
	}
	return g
}
