package cover

import "github.com/skulk-go/skulk/perception/geom"

// MaxBends limits the turns on the way to a spot.
const MaxBends = 5

// Spot is a hiding place and the way there.
type Spot struct {
	Point geom.Vec
	Way   [MaxBends]geom.Vec // the bends, the last one first
	Door  geom.Vec           // a straight walk back along the way
	Peek  geom.Vec           // where to shoot from
	View  View
	Bends uint8
	Low   bool // it hides only a crouching body
}

// Next returns the next point to walk to.
func (s *Spot) Next() geom.Vec { return s.Stop(int(s.Bends)) }

// Stop returns the point of the way that is n legs from its end.
func (s *Spot) Stop(n int) geom.Vec {
	if n == 0 {
		return s.Point
	}
	return s.Way[n-1]
}

// Distance returns the length of the walk from a point, through the bends that are left.
func (s *Spot) Distance(from geom.Vec) (length float64) {
	for n := int(s.Bends); n >= 0; n-- {
		length += from.Dist(s.Stop(n))
		from = s.Stop(n)
	}
	return length
}
