package dungeon

import (
	"slices"

	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// stride is a party's step, with where it ends after any stairs or teleporter.
type stride struct {
	way direction
	to  cell
}

// stay is the way of a stride that marks a point of the route.
const stay direction = 4

// admitsParty reports whether a party can get onto a square, if need be by opening a door.
func (s *square) admitsParty() bool {
	return s.Illusory || s.Kind != cells.Wall && s.Kind != cells.FalseWall && s.Kind != cells.Pit
}

// landing returns where a party ends that steps onto a cell.
func (m *maze) landing(at cell) cell {
	if s := m.square(at); s.isStairs() || s.Kind == cells.Teleporter && !s.CreaturesOnly {
		return m.Links[at]
	}
	return at
}

// findPath returns the fewest strides that take a party to a goal, or onto it and through if it leads elsewhere.
func (m *maze) findPath(from, goal cell) (path []stride, found bool) {
	type arrival struct {
		from cell
		way  direction
	}
	arrivals, frontier := map[cell]arrival{from: {}}, []cell{from}
	retrace := func(at cell) []stride {
		for ; at != from; at = arrivals[at].from {
			path = append(path, stride{arrivals[at].way, at})
		}
		slices.Reverse(path)
		return path
	}
	for ; len(frontier) > 0; frontier = frontier[1:] {
		at := frontier[0]
		if at == goal {
			return retrace(at), true
		}
		for way := range direction(4) {
			ahead := way.from(at)
			if m.square(at).fenced.has(way) || !m.square(ahead).admitsParty() {
				continue
			}
			to := m.landing(ahead)
			if ahead == goal {
				return append(retrace(at), stride{way, to}), true
			}
			if _, reached := arrivals[to]; !reached {
				arrivals[to], frontier = arrival{at, way}, append(frontier, to)
			}
		}
	}
	return nil, false
}

// plan fills in a walker's path. If a point cannot be reached, it returns its index and where the party then is.
func (w *walker) plan(m *maze, at cell, route []cell, loop bool) (stuckAt cell, point int, ok bool) {
	leg := func(goal cell) bool {
		strides, found := m.findPath(at, goal)
		if len(strides) > 0 {
			at = strides[len(strides)-1].to
		}
		w.path = append(append(w.path, strides...), stride{stay, at})
		return found
	}
	// A route that ends on stairs can end a lap in two places, so it goes round until a lap starts as an earlier one did.
	for laps := map[cell]int{}; len(w.path) == 0 || loop; {
		if start, again := laps[at]; again {
			w.loopFrom = start
			return at, 0, true
		}
		laps[at] = len(w.path)
		for i, goal := range route {
			if !leg(goal) {
				return at, i, false
			}
		}
		if len(route) == 0 {
			break
		}
	}
	w.loopFrom = len(w.path)
	return at, 0, true
}
