package plan

// This file cuts segments into pieces that meet only at their ends, by snap rounding.
//
// Points move to a lattice of 2^28 steps across the scene, where every test is exact in integers. A lattice point
// is hot if a segment ends or two cross in its square, and each segment is bent through every hot point whose square
// it touches. Bending so can make no new crossing. The lattice decides only what meets what: each hot point remembers
// the coordinates that it came from, so the numbers that an author wrote come out unchanged.

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

const (
	latticeBits  = 28
	slack        = 2 // lattice steps within which two things were meant to touch
	maxCrossings = 500_000
	maxDepth     = 4000        // shapes on a point, on average
	maxEffort    = 200_000_000 // in making pieces and regions, as bytes of memory or their worth
	pieceEffort  = 100

	// Box tests are rationed by the search, so that a tangle is refused early and a large plain scene never.
	spareTests     = 40_000_000
	testsPerSearch = 200
)

var errTangled = errors.New("the shapes cross or overlap too often to merge; use fewer or simpler ones")

type point struct{ x, y int64 }

func (p point) sub(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) cross(q point) int64 { return p.x*q.y - p.y*q.x }
func (p point) dot(q point) int64   { return p.x*q.x + p.y*q.y }
func (p point) vec() geom.Vec       { return geom.Vec{X: float64(p.x), Y: float64(p.y)} }
func (p point) compare(q point) int { return cmp.Or(cmp.Compare(p.x, q.x), cmp.Compare(p.y, q.y)) }

// piece is a part of one of the segments.
type piece struct {
	a, b    point
	segment int
}

// side is positive if p lies to the left of the piece.
func (s piece) side(p point) int64 { return s.b.sub(s.a).cross(p.sub(s.a)) }

// width is how much side changes from one corner of a lattice square to the opposite one.
func (s piece) width() int64 {
	d := s.b.sub(s.a)
	return max(d.x, -d.x) + max(d.y, -d.y)
}

func (s piece) box() Box { return Around(s.a.vec(), s.b.vec()) }

// grazes reports whether p lies between the ends and within slack of the piece.
func (s piece) grazes(p point) bool {
	d, side := s.b.sub(s.a), s.side(p)
	return max(side, -side) <= slack*s.width() && d.dot(p.sub(s.a)) > 0 && d.dot(p.sub(s.b)) < 0
}

// touches reports whether the piece meets the square around p, which holds only the lowest of its corners.
func (s piece) touches(p point) bool {
	d, side := s.b.sub(s.a), 2*s.side(p)
	return s.box().meets(Around(p.vec())) && (max(side, -side) < s.width() || side == d.x-d.y)
}

func (s piece) straddles(t piece) bool {
	a, b := t.side(s.a), t.side(s.b)
	return a < 0 && b > 0 || a > 0 && b < 0
}

// crossing returns the lattice point in whose square two pieces cross.
func (s piece) crossing(t piece) point {
	part, whole := t.side(s.a), t.side(s.a)-t.side(s.b)
	if whole < 0 {
		part, whole = -part, -whole
	}
	rounded := func(length int64) int64 {
		high, low := bits.Mul64(uint64(max(length, -length)), uint64(part))
		n, rest := bits.Div64(high, low, uint64(whole))
		if 2*rest > uint64(whole) || 2*rest == uint64(whole) && length > 0 { // a half goes up
			n++
		}
		return int64(n) * int64(cmp.Compare(length, 0))
	}
	return point{s.a.x + rounded(s.b.x-s.a.x), s.a.y + rounded(s.b.y-s.a.y)}
}

type lattice struct {
	origin geom.Vec
	pitch  float64 // the length of a lattice step
	hot    []point
	index  tree // of the hot points, as of the last bend
	exact  map[point]geom.Vec
	effort int
	tests  int // of boxes, beyond their ration
}

func (l *lattice) exhausted() bool { return l.effort > maxEffort || l.tests > spareTests }

// cut returns the pieces of the segments, each running the way its segment does.
func cut(segments []geom.Segment) (*lattice, []piece, error) {
	bounds := Around()
	for _, s := range segments {
		bounds = bounds.Union(Around(s.A, s.B))
	}
	size := bounds.Max.Sub(bounds.Min)
	_, exponent := math.Frexp(max(size.X, size.Y))
	l := &lattice{origin: bounds.Min, pitch: math.Ldexp(1, max(exponent, -900)-latticeBits), exact: map[point]geom.Vec{}}

	var pieces []piece
	for i, s := range segments {
		if a, b := l.snap(s.A), l.snap(s.B); a != b {
			pieces = append(pieces, piece{a, b, i})
		}
	}
	// A corner written to lie on a slanted edge misses it by a rounding error, which would leave a crack.
	pieces = l.bend(pieces, piece.grazes)
	if !l.exhausted() {
		l.markCrossings(pieces, segments)
	}
	if !l.exhausted() {
		pieces = l.bend(pieces, piece.touches)
	}
	if l.exhausted() {
		return nil, nil, errTangled
	}
	return l, pieces, nil
}

// snap returns the hot point for a corner, which is shared with any earlier corner next to it.
func (l *lattice) snap(v geom.Vec) point {
	p := point{int64(math.Round((v.X - l.origin.X) / l.pitch)), int64(math.Round((v.Y - l.origin.Y) / l.pitch))}
	for _, dx := range [...]int64{0, -1, 1} {
		for _, dy := range [...]int64{0, -1, 1} {
			near := point{p.x + dx, p.y + dy}
			if _, ok := l.exact[near]; ok {
				return near
			}
		}
	}
	l.mark(p, v)
	return p
}

func (l *lattice) mark(p point, exact geom.Vec) {
	if _, ok := l.exact[p]; !ok {
		l.exact[p], l.hot = exact, append(l.hot, p)
	}
}

func (l *lattice) markCrossings(pieces []piece, segments []geom.Segment) {
	corners := len(l.hot)
	all := newTree(len(pieces), func(i int) Box { return pieces[i].box() })
	for i, s := range pieces {
		all.search(l.along(s), func(j int) {
			if t := pieces[j]; i < j && s.straddles(t) && t.straddles(s) {
				p := s.crossing(t)
				l.mark(p, l.refine(p, segments[s.segment], segments[t.segment]))
				l.effort += pieceEffort
			}
		})
		if len(l.hot)-corners > maxCrossings {
			l.effort = maxEffort + 1
		}
	}
}

// refine returns where two segments that cross at p do so off the lattice. Level and upright ones stay exactly so.
func (l *lattice) refine(p point, s, t geom.Segment) geom.Vec {
	along := t.B.Sub(t.A)
	at := s.A.Lerp(s.B, t.A.Sub(s.A).Cross(along)/s.B.Sub(s.A).Cross(along))
	if rough := l.origin.Add(p.vec().Scale(l.pitch)); !(at.Dist(rough) <= 4*slack*l.pitch) {
		at = rough // nearly parallel
	}
	for _, u := range [...]geom.Segment{s, t} {
		if u.A.X == u.B.X {
			at.X = u.A.X
		}
		if u.A.Y == u.B.Y {
			at.Y = u.A.Y
		}
	}
	return at
}

// along returns a test that passes every box near the piece, and none once the effort is spent.
func (l *lattice) along(s piece) func(Box) bool {
	const margin = 2 * slack
	bounds, a, d := s.box().Grow(margin), s.a.vec(), s.b.sub(s.a).vec()
	if !l.exhausted() {
		l.tests = max(l.tests-testsPerSearch, 0)
	}
	return func(b Box) bool {
		l.tests++
		if !b.meets(bounds) || l.exhausted() {
			return false
		}
		half := b.Max.Sub(b.Min).Scale(0.5)
		reach := geom.Vec{X: math.Abs(d.Y), Y: math.Abs(d.X)}.Dot(half.Add(geom.Vec{X: margin, Y: margin}))
		return math.Abs(d.Cross(b.Min.Add(half).Sub(a))) <= reach
	}
}

// bend splits each piece at the hot points that it meets.
func (l *lattice) bend(pieces []piece, meets func(piece, point) bool) []piece {
	if len(l.index) < len(l.hot) {
		l.index = newTree(len(l.hot), func(i int) Box { return Around(l.hot[i].vec()) })
	}
	bent := make([]piece, 0, len(pieces))
	var stops []point
	for _, s := range pieces {
		stops = stops[:0]
		l.index.search(l.along(s), func(i int) {
			if p := l.hot[i]; p != s.a && p != s.b && meets(s, p) {
				stops = append(stops, p)
			}
		})
		d := s.b.sub(s.a)
		slices.SortFunc(stops, func(p, q point) int { return cmp.Or(cmp.Compare(d.dot(p), d.dot(q)), p.compare(q)) })
		for _, p := range stops {
			bent, s.a = append(bent, piece{s.a, p, s.segment}), p
		}
		bent = append(bent, s)
		l.effort += pieceEffort * len(stops)
	}
	return bent
}
