package route

// A sweep casts shadows. In each of the four directions it goes through the grid one strip of cells at a time, and
// keeps the slopes that no wall has closed yet. It may list a node that is hidden, but misses none that is not.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// span is a range of slopes: sideways over forward.
type span struct{ low, high float64 }

// heading is one of the four directions.
type heading struct {
	vertical bool
	sign     float64
}

var headings = [...]heading{{false, 1}, {false, -1}, {true, 1}, {true, -1}}

// frame returns a vector as X forward and Y sideways.
func (h heading) frame(v geom.Vec) geom.Vec {
	if h.vertical {
		return geom.Vec{X: h.sign * v.Y, Y: v.X}
	}
	return geom.Vec{X: h.sign * v.X, Y: v.Y}
}

// sweepAround lists in seen the nodes, up to about a distance away, at which a way from a point may first bend.
func (s *Search) sweepAround(eye geom.Vec, distance float64) {
	s.seen = s.seen[:0]
	for _, h := range headings {
		s.sweep(eye, h, span{-1, 1}, distance, s.graph.radius)
	}
}

// sweepFrom lists in seen the nodes that one may link to, and returns how far it looked along either axis.
func (s *Search) sweepFrom(n *bend) (reach float64) {
	s.seen = s.seen[:0]
	slope := func(v geom.Vec) float64 { return v.Y / max(v.X, 1e-9) }
	for _, h := range headings {
		for _, side := range [...]float64{1, -1} {
			a, b := h.frame(n.sides[0].Left().Scale(side)), h.frame(n.sides[1].Left().Scale(side))
			open := span{max(min(slope(a), slope(b))-8*parallel, -1), min(max(slope(a), slope(b))+8*parallel, 1)}
			if (a.X > 0 || b.X > 0) && open.low <= open.high {
				reach = max(reach, s.sweep(n.at, h, open, math.Inf(1), 0))
			}
		}
	}
	return reach
}

// sweep adds to seen the nodes that a line from an eye grazes, or that lie close to it. It returns how far it went.
func (s *Search) sweep(eye geom.Vec, h heading, within span, distance, closeBy float64) (reached float64) {
	g := &s.graph.grid
	strip, strips, across, step, stride := g.column(eye.X), g.columns, g.rows, 1, g.columns
	origin := eye.Sub(g.low)
	if h.vertical {
		strip, strips, across, step, stride = g.row(eye.Y), g.rows, g.columns, g.columns, 1
		origin.X, origin.Y = origin.Y, origin.X
	}
	s.open = append(s.open[:0], within)
	for ; len(s.open) > 0 && uint(strip) < uint(strips) && reached < distance; strip += int(h.sign) {
		near := reached
		if reached = h.sign*(float64((float64(strip)+0.5)*g.side)-origin.X) + float64(0.5*g.side); reached <= 0 {
			return 0 // the grid is behind the eye
		}
		s.met = s.met[:0]
		next := 0
		for _, open := range s.open {
			low, high := open.low*near, open.high*reached
			if open.low < 0 {
				low = open.low * reached
			}
			if open.high < 0 {
				high = open.high * near
			}
			first, last := (origin.Y+float64(low))*g.perUnit-1e-6, (origin.Y+float64(high))*g.perUnit+1e-6
			if last < 0 || first > float64(across) {
				continue
			}
			for next = max(next, clamped(first, across)); next <= clamped(last, across); next++ {
				c := &g.cells[strip*step+next*stride]
				if len(c.walls) > 0 {
					s.met = append(s.met, c)
				}
				s.seeBends(c.bends, eye, h, closeBy)
			}
		}
		if next == 0 && origin.Y >= 0 && origin.Y*g.perUnit <= float64(across) {
			break // it has left by a side
		}
		// A way passes no wall nearer than the radius, so shadows are that much wider.
		pad := 0.9 * s.graph.radius / reached
		for _, c := range s.met {
			for i := 0; i < len(c.walls) && len(s.open) > 0; i++ {
				s.shade(h.frame(c.walls[i].A.Sub(eye)), h.frame(c.walls[i].B.Sub(eye)), reached, pad)
			}
		}
	}
	return reached
}

func (s *Search) seeBends(bends []bend, eye geom.Vec, h heading, closeBy float64) {
	for i := range bends {
		b := &bends[i]
		way := b.at.Sub(eye)
		at := h.frame(way)
		if aside := math.Abs(at.Y); aside > at.X || aside == at.X && (h.vertical || at.X == 0 && h.sign < 0) || !b.grazes(way) && way.Len2() > closeBy*closeBy {
			continue
		}
		for _, open := range s.open {
			if at.Y <= open.high*at.X {
				if at.Y >= open.low*at.X {
					s.seen = append(s.seen, b)
				}
				break
			}
		}
	}
}

// shade closes the slopes of that part of a wall which lies between the eye and a depth.
func (s *Search) shade(a, b geom.Vec, depth, pad float64) {
	if a.X > b.X {
		a, b = b, a
	}
	if b.X <= 0 || a.X > depth {
		return
	}
	var low, high float64
	if a.X > 0 {
		low = a.Y / a.X
	} else {
		low = math.Copysign(math.MaxFloat64, b.Cross(a))
	}
	if b.X > depth {
		b = geom.Vec{X: depth, Y: a.Y + float64((depth-a.X)/(b.X-a.X)*(b.Y-a.Y))}
	}
	if high = b.Y / b.X; low > high {
		low, high = high, low
	}
	low, high = low-pad, high+pad

	open := s.open
	first := 0
	for first < len(open) && open[first].high <= low {
		first++
	}
	if first == len(open) || open[first].low >= high {
		return
	}
	if open[first].low < low {
		if open[first].high > high { // it splits
			open = append(open, span{})
			copy(open[first+1:], open[first:])
		}
		open[first].high = low
		first++
	}
	end := first
	for end < len(open) && open[end].high <= high {
		end++
	}
	if end < len(open) && open[end].low < high {
		open[end].low = high
	}
	if end > first {
		open = append(open[:first], open[end:]...)
	}
	s.open = open
}
