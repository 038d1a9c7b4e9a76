package geom

import "math"

// Segment is the straight line from A to B, ends included. A and B may be equal.
type Segment struct{ A, B Vec }

// Closest returns the point of s that is nearest to p.
func (s Segment) Closest(p Vec) Vec {
	along := s.B.Sub(s.A)
	projection, length2 := p.Sub(s.A).Dot(along), along.Len2()
	switch {
	case projection <= 0:
		return s.A
	case projection >= length2:
		return s.B
	}
	return s.A.Add(along.Scale(projection / length2))
}

// Dist2 returns the squared distance from p to s.
func (s Segment) Dist2(p Vec) float64 { return s.Closest(p).Sub(p).Len2() }

// Within reports whether some point of s is nearer than distance to some point of t.
func (s Segment) Within(t Segment, distance float64) bool {
	limit := distance * distance
	return s.straddles(t) && t.straddles(s) ||
		s.Dist2(t.A) < limit || s.Dist2(t.B) < limit || t.Dist2(s.A) < limit || t.Dist2(s.B) < limit
}

// straddles reports whether the ends of s lie on opposite sides of the line through t.
func (s Segment) straddles(t Segment) bool {
	along := t.B.Sub(t.A)
	a, b := along.Cross(s.A.Sub(t.A)), along.Cross(s.B.Sub(t.A))
	return a < 0 && b > 0 || a > 0 && b < 0
}

// Entry returns the fraction of a move at which it enters a circle, which may be over 1. That is 0 from inside,
// and infinity for a move that misses the circle or does not close on its centre.
func Entry(at, move, centre Vec, radius float64) float64 {
	offset, length2 := centre.Sub(at), move.Len2()
	closing, miss := offset.Dot(move), offset.Cross(move)
	inside := float64(radius*radius*length2) - float64(miss*miss)
	if closing <= 0 || inside < 0 {
		return math.Inf(1)
	}
	return max(0, (closing-math.Sqrt(inside))/length2)
}
