package route

// A sweep casts shadows from a node, along the lines that graze it. In each of the four directions it goes through the
// grid one strip of cells at a time, and keeps the slopes that no wall has closed yet. It finds the nodes that may be in
// view, and leaves word in each cell that it lights, so that a search knows at once which nodes a point may see.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// span is a range of slopes: sideways over forward.
type span struct{ low, high float64 }

// heading is one of the four directions: +x, -x, +y and -y.
type heading uint8

func (h heading) sign() float64 { return float64(1 - 2*int(h&1)) }

// frame returns a vector as X forward and Y sideways.
func (h heading) frame(v geom.Vec) geom.Vec {
	if h >= 2 {
		v.X, v.Y = v.Y, v.X
	}
	v.X *= h.sign()
	return v
}

// beam is the slopes by which a node lights a cell.
type beam struct {
	source    int32 // 4 times the node, plus the heading
	low, high int16 // in steps of 1/slopeSteps
}

const slopeSteps = 32000

func (b beam) node() int32 { return b.source >> 2 }

// lights is 1 if a point, given from the node, is in the beam, and else 0.
func (b beam) lights(offset geom.Vec) int {
	axes := [4]float64{offset.X, -offset.X, offset.Y, -offset.Y}
	forward, sideways := axes[b.source&3], float64(axes[b.source&2^2]*slopeSteps)
	return int(^(math.Float64bits(sideways-float64(float64(b.low)*forward)) | math.Float64bits(float64(float64(b.high)*forward)-sideways)) >> 63)
}

// passes reports whether the beam may come within a margin of a wall, whose ends are given from the node.
func (b beam) passes(from, to geom.Vec, margin float64) bool {
	from, to, margin = heading(b.source&3).frame(from), heading(b.source&3).frame(to), margin*1.42*slopeSteps
	above := func(at geom.Vec, slope int16) float64 { return float64(at.Y*slopeSteps) - float64(float64(slope)*at.X) }
	return min(above(from, b.high), above(to, b.high)) <= margin && max(above(from, b.low), above(to, b.low)) >= -margin
}

// sweeper is the memory of a sweep.
type sweeper struct {
	graph *Graph
	from  *node
	seen  []*bend
	open  []span
	met   []*cell
}

// sweep lists in seen the nodes that one may link to, and sets the cells that it lights.
func (s *sweeper) sweep(n *node) {
	s.from, s.seen, n.lit = n, s.seen[:0], n.lit[:0]
	slope := func(v geom.Vec) float64 { return v.Y / max(v.X, 1e-9) }
	for h := range heading(4) {
		for _, side := range [...]float64{1, -1} {
			a, b := h.frame(n.sides[0].Left().Scale(side)), h.frame(n.sides[1].Left().Scale(side))
			open := span{max(min(slope(a), slope(b))-8*parallel, -1), min(max(slope(a), slope(b))+8*parallel, 1)}
			if (a.X > 0 || b.X > 0) && open.low <= open.high {
				s.open = append(s.open[:0], open)
				s.toward(h)
			}
		}
	}
}

func (s *sweeper) toward(h heading) {
	g, eye := &s.graph.grid, s.from.at
	strip, strips, across, step, stride := g.column(eye.X), g.columns, g.rows, 1, g.columns
	origin := eye.Sub(g.low)
	if h >= 2 {
		strip, strips, across, step, stride = g.row(eye.Y), g.rows, g.columns, g.columns, 1
		origin.X, origin.Y = origin.Y, origin.X
	}
	whole, escapes, reached := s.open[0], false, 0.0
	for next := 1; len(s.open) > 0 && uint(strip) < uint(strips) && next > 0; strip += int(h.sign()) {
		near := reached
		reached = max(float64(h.sign()*(float64((float64(strip)+0.5)*g.side)-origin.X))+float64(0.5*g.side), 0x1p-20*g.side)
		s.met, next = s.met[:0], 0
		for _, open := range s.open {
			low, high := min(open.low*near, open.low*reached), max(open.high*near, open.high*reached)
			first, last := float64((origin.Y+low)*g.perUnit)-1e-6, float64((origin.Y+high)*g.perUnit)+1e-6
			if escapes = escapes || first < 0 || last > float64(across); last < 0 || first > float64(across) {
				continue
			}
			for i, end := clamped(first, across), clamped(last, across); i <= end; i++ {
				index := strip*step + i*stride
				if s.light(index, h, open); i >= next {
					s.met, next = append(s.met, &g.cells[index]), i+1
				}
			}
		}
		for _, c := range s.met {
			s.see(c.bends, h)
		}
		// A way passes no wall nearer than the radius, so shadows are that much wider.
		pad := 0.9 * s.graph.radius / reached
		for _, c := range s.met {
			for i := 0; i < len(c.walls) && len(s.open) > 0; i++ {
				s.shade(h.frame(c.walls[i].A.Sub(eye)), h.frame(c.walls[i].B.Sub(eye)), reached, pad)
			}
		}
	}
	if escapes || len(s.open) > 0 {
		s.light(g.outside(), h, whole)
	}
}

func (s *sweeper) light(index int, h heading, open span) {
	c := &s.graph.grid.cells[index]
	b := beam{s.from.id<<2 | int32(h), int16(float64(open.low*slopeSteps) - 2), int16(float64(open.high*slopeSteps) + 2)}
	if last := len(c.beams) - 1; last >= 0 && c.beams[last].source == b.source {
		c.beams[last].low, c.beams[last].high = min(c.beams[last].low, b.low), max(c.beams[last].high, b.high)
		return
	}
	c.beams, s.from.lit = append(c.beams, b), append(s.from.lit, int32(index))
}

func (s *sweeper) see(bends []bend, h heading) {
	for i := range bends {
		b := &bends[i]
		way := b.at.Sub(s.from.at)
		at := h.frame(way)
		for _, open := range s.open {
			if at.Y <= open.high*at.X {
				// A node on a diagonal belongs to the heading along x.
				if at.Y >= open.low*at.X && (h < 2 || math.Abs(at.Y) < at.X) && b.grazes(way) && b.id != s.from.id {
					s.seen = append(s.seen, b)
				}
				break
			}
		}
	}
}

// shade closes the slopes of that part of a wall which lies between the eye and a depth.
func (s *sweeper) shade(a, b geom.Vec, depth, pad float64) {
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
