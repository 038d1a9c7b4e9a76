package traffic

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// Passage is the tightest place on the next stretch of a way. Those who come from its two ends find the same one,
// and so agree on who goes first and on which half is whose. The zero Passage is none.
type Passage struct {
	Mouth, End geom.Vec // the middle of it, where it begins and ends
	Way        geom.Vec // a unit vector through it
	Width      float64
}

// In radii.
const (
	LookAhead   = 24
	longestLook = 64 // into a narrow passage
	lookStep    = 1.5
	widest      = 13 // of a passage
	tooNarrow   = 7  // for two lanes
)

// FindPassage looks along a way.
func (s *Street) FindPassage(way *route.Way) (p Passage) {
	step, from, left := float64(lookStep*s.Radius), s.At, int(way.Left)
	for walked, along := 0.0, 0.0; left >= 0 && walked < longestLook; {
		leg := way.Stop(left).Sub(from)
		if length := leg.Len(); along > length {
			from, left, along = way.Stop(left), left-1, along-length
			continue
		}
		ahead := leg.Unit()
		gap, found := s.Walls.Gap(from.Add(ahead.Scale(along)), ahead, widest*s.Radius)
		width, middle := math.Inf(1), gap.A.Lerp(gap.B, 0.5)
		if found {
			width = gap.A.Dist(gap.B)
		}
		switch narrow := s.narrow(&p); {
		case narrow && width >= tooNarrow*s.Radius, !narrow && walked > LookAhead:
			return p
		case narrow && width > 0.97*p.Width:
			p.End = middle
		case width < widest*s.Radius && (p.Width == 0 || width < 0.97*p.Width):
			p = Passage{middle, middle, gap.B.Sub(gap.A).Left().Unit(), width}
		}
		walked, along = walked+lookStep, along+step
	}
	return p
}

// narrow reports whether opposed walkers must take turns in a passage.
func (s *Street) narrow(p *Passage) bool { return p.Width > 0 && p.Width < tooNarrow*s.Radius }

func (s *Street) inside(p *Passage) bool {
	return s.At.Sub(p.Mouth).Dot(p.Way) > -s.Radius/2 && geom.Segment{A: p.Mouth, B: p.End.Add(p.Way.Scale(p.Width))}.Dist2(s.At) < p.Width*p.Width
}

// Watch returns the stretch, and how near to it, in which a body that comes the other way matters.
func (s *Street) Watch(p *Passage) (stretch geom.Segment, within float64) {
	if s.narrow(p) {
		return geom.Segment{A: p.Mouth.Add(p.Way.Scale(p.Width / 2)), B: p.End.Add(p.Way.Scale(float64(p.Width/2) + float64(2*s.Radius)))}, p.Width / 2
	}
	return geom.Segment{A: p.Mouth, B: p.Mouth.Add(p.Way.Scale(LookAhead / 2 * s.Radius))}, p.Width / 2
}
