// Package traffic steers a body among others, from their places and velocities alone. Nobody signals or negotiates.
//
//  1. A walker turns to the heading on which it gets farthest before it would meet somebody, and keeps right.
//  2. Everybody minds a little space around itself. One that must pass steps into another's, and so moves it aside.
//  3. Nobody closes more than half of a gap in one tick, so bodies cannot overlap even if nothing else stops them.
//  4. Where there is room for only one, the walkers of one direction back off for those of the other (turns.go).
package traffic

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Walls are the level as the body meets it.
type Walls interface {
	Clear(from, to geom.Vec, radius float64) bool
	// Nearby fills room with the nearest point of each wall within a distance of a place, and returns their count.
	Nearby(room *[MaxNeighbors]geom.Vec, at geom.Vec, distance float64) int
}

// MaxNeighbors is how many bodies, or walls, one minds at once.
const MaxNeighbors = 8

// Street is a body and what is around it.
type Street struct {
	Walls             Walls
	At                geom.Vec
	Radius, Speed, Dt float64

	count     int
	neighbors [MaxNeighbors]neighbor // nearest first
	points    [MaxNeighbors]geom.Vec // of walls
}

type neighbor struct {
	offset, velocity geom.Vec
	distance, gap    float64 // between the centres; the edges
}

var (
	Space   = 0.5  // radii of gap that a body minds
	Berth   = 0.25 // radii of gap by which it means to pass
	Ahead   = 3.0  // radii
	AheadS  = 0.25 // s
	Bias    = 0.1
	Lateral = 0.35
	Push    = 1.5
	Behind  = 1.0
	Brake   = 1.0
)

// Horizon returns the gap within which other bodies matter.
func (s *Street) Horizon() float64 {
	return max(Ahead*s.Radius, AheadS*s.Speed) + float64(s.Speed*s.Dt)
}

// Empty forgets the neighbors.
func (s *Street) Empty() { s.count = 0 }

// Add adds a neighbor, if it is among the nearest.
func (s *Street) Add(at, velocity geom.Vec, radius float64) {
	offset := at.Sub(s.At)
	distance := offset.Len()
	gap := distance - radius - s.Radius
	if !(gap < s.Horizon()) || s.count == MaxNeighbors && gap >= s.neighbors[MaxNeighbors-1].gap {
		return
	}
	s.count = min(s.count+1, MaxNeighbors)
	i := s.count - 1
	for ; i > 0 && s.neighbors[i-1].gap > gap; i-- {
		s.neighbors[i] = s.neighbors[i-1]
	}
	s.neighbors[i] = neighbor{offset, velocity, distance, gap}
}

func (n *neighbor) way() geom.Vec { return n.offset.Div(n.distance) }

// Steer returns a vector near to a wish that keeps clear of the neighbors. The wish holds for some distance.
func (s *Street) Steer(wish geom.Vec, distance float64) geom.Vec {
	if s.count == 0 {
		return wish
	}
	return s.confine(s.heading(wish, distance).Add(s.pressure(wish.Unit(), Space)).Limit(1))
}

// MakeRoom returns the vector that moves a standing body off from those that press on it. It is zero if none does.
func (s *Street) MakeRoom() geom.Vec {
	if !s.Pressed() {
		return geom.Vec{}
	}
	return s.confine(s.pressure(geom.Vec{}, 1.5*Space).Limit(1))
}

// Pressed reports whether somebody is well inside the body's space.
func (s *Street) Pressed() bool { return s.count > 0 && s.neighbors[0].gap < 0.7*Space*s.Radius }

// pressure pushes off from those within some radii.
func (s *Street) pressure(ahead geom.Vec, space float64) (push geom.Vec) {
	space *= s.Radius
	for i := range s.count {
		n := &s.neighbors[i]
		if n.gap >= space {
			break
		}
		strength := Push * min(1-n.gap/space, 1)
		if n.offset.Dot(ahead) < 0 {
			strength *= Behind
		}
		push = push.Sub(n.way().Scale(strength))
	}
	return push.Limit(space / 2 / (s.Speed * s.Dt))
}

// turns are the headings that it tries, to the left and to the right of its wish.
var turns = func() (turns [7]geom.Vec) {
	for i, degrees := range [...]float64{10, 20, 32, 46, 62, 80, 98} {
		turns[i] = geom.Polar(degrees * math.Pi / 180)
	}
	return turns
}()

func (s *Street) heading(wish geom.Vec, distance float64) geom.Vec {
	pace, ahead := min(wish.Len(), 1), wish.Unit()
	reach := min(s.Horizon(), distance)
	best, room := ahead, s.room(ahead, pace, reach)
	if room == reach {
		return wish
	}
	most := room * (1 + Lateral)
	for _, turn := range turns {
		for _, side := range [...]float64{-1, 1} {
			worth := (turn.X + Lateral) * (1 - Bias*side) / (1 + Bias)
			if worth*reach <= most {
				continue
			}
			way := ahead.Turn(geom.Vec{X: turn.X, Y: side * turn.Y})
			free := s.room(way, pace, reach)
			for ; worth*free > most && free > s.Radius/4; free /= 2 {
				if s.Walls.Clear(s.At, s.At.Add(way.Scale(free)), 0.9*s.Radius) {
					best, room, most = way, free, worth*free
				}
			}
		}
	}
	return best.Scale(pace * min(Brake+room/s.Radius, 1))
}

// room returns how far it gets along a way before it would come too near a neighbor that goes straight on.
func (s *Street) room(way geom.Vec, pace, reach float64) float64 {
	perSecond := 1 / (pace * s.Speed)
	for i := range s.count {
		n := &s.neighbors[i]
		closing := way.Sub(n.velocity.Scale(perSecond))
		along := closing.Dot(n.offset)
		if along <= 0 {
			continue
		}
		apart := n.distance - n.gap + min(Berth*s.Radius, n.gap)
		if inside := float64(along*along) - float64(closing.Len2()*(float64(n.distance*n.distance)-float64(apart*apart))); inside > 0 {
			reach = min(reach, max(along-math.Sqrt(inside), 0)/closing.Len2())
		}
	}
	return reach
}

// confine returns about the nearest vector to a wish that closes no more than half the gap to any neighbor, and
// enters no wall.
func (s *Street) confine(wish geom.Vec) geom.Vec {
	type limit struct {
		way  geom.Vec
		most float64
	}
	var room [2 * MaxNeighbors]limit
	limits, stride := room[:0], float64(s.Speed*s.Dt)
	if stride == 0 {
		return wish
	}
	for i := range s.count {
		if n := &s.neighbors[i]; n.gap < 2*stride {
			limits = append(limits, limit{n.way(), max(0.49*n.gap, 0) / stride})
		}
	}
	for _, point := range s.points[:s.Walls.Nearby(&s.points, s.At, s.Radius+stride)] {
		offset := point.Sub(s.At)
		limits = append(limits, limit{offset.Unit(), max(offset.Len()-1.001*s.Radius, 0) / stride})
	}
	for range 4 {
		for _, l := range limits {
			if excess := wish.Dot(l.way) - l.most; excess > 0 {
				wish = wish.Sub(l.way.Scale(excess))
			}
		}
	}
	for _, l := range limits {
		if speed := wish.Dot(l.way); speed > l.most+1e-3 {
			wish = wish.Scale(l.most / speed)
		}
	}
	return wish
}

// Touches reports whether a standing neighbor that lies toward a place is all but in the body's space.
func (s *Street) Touches(toward geom.Vec) bool {
	for _, n := range s.neighbors[:s.count] {
		if n.gap < 2*Space*s.Radius+s.Speed*s.Dt && n.offset.Dot(toward) > 0 && n.velocity.Len() < 0.2*s.Speed {
			return true
		}
	}
	return false
}
