// Package traffic steers a body among others, from their places and velocities alone. Nobody signals or negotiates.
//
//  1. A walker turns to the heading on which it gets farthest before it would meet somebody, and keeps right.
//  2. Everybody minds a little space around itself. One that must pass steps into another's, and so moves it aside.
//  3. Nobody closes more than half of a gap in one tick, so bodies cannot overlap even if nothing else stops them.
//  4. In a passage (passage.go) each stream keeps to its right half. If it is too narrow for that, one stream queues for it
//     while the other stands by. Whoever is held up without right of way backs off (turns.go).
package traffic

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Walls are the level as the body meets it.
type Walls interface {
	Clear(from, to geom.Vec, radius float64) bool
	// Nearby returns the nearest point of each wall within a distance of a place.
	Nearby(at geom.Vec, distance float64) (points [MaxNeighbors]geom.Vec, count int)
	// Gap returns the line from the nearest wall on the left of a walker to that on its right, if it is between them.
	Gap(at, ahead geom.Vec, reach float64) (gap geom.Segment, found bool)
}

// MaxNeighbors is how many bodies, or walls, one minds at once.
const MaxNeighbors = 8

// Street is a body and what is around it.
type Street struct {
	Walls             Walls
	At                geom.Vec
	Radius, Speed, Dt float64 // Speed is that of a vector of length 1
	Share             float64 // Speed over the body's top speed
	Braking           float64 // level units a second squared; 0 for a body with no mass

	count     int
	neighbors [MaxNeighbors]neighbor // nearest first

	last answers
}

// answers are those of this tick, since several behaviors tend to ask the same.
type answers struct {
	wish, steered, aside geom.Vec
	distance             float64
	hasSteered, hasAside bool
}

type neighbor struct {
	offset, velocity geom.Vec
	distance, gap    float64 // between the centres; the edges
	tangent2         float64 // the square of the tangent to the circle on which it means to pass
}

// In radii.
const (
	space     = 0.5  // the gap that a walker minds
	wideSpace = 0.75 // and that one leaves who gives way
	restSpace = 0.37 // between those who have settled round one goal
	pressing  = 0.35 // a gap that makes a standing body move
	berth     = 0.25 // the gap by which a walker means to pass
)

// Horizon returns the gap within which other bodies matter.
func (s *Street) Horizon() float64 {
	const radii, seconds = 3, 0.25
	horizon := max(radii*s.Radius, seconds*s.Speed) + float64(s.Speed*s.Dt)
	if s.Braking > 0 { // two that meet must both stop
		horizon += float64(s.Speed*s.Speed)/s.Braking + float64(2*s.Speed*s.Dt)
	}
	return horizon
}

// longestStride is the most, in radii, that it goes on one tick among bodies that are close. The rules hold only for
// those who can react in time, so one that seldom thinks slows down there.
const longestStride = 0.7

// throttle lowers Speed to what is safe among the neighbors, and sets Share.
func (s *Street) throttle() {
	top := s.Speed
	if s.count > 0 && s.Dt > 0 {
		s.Speed = min(top, (float64(longestStride*s.Radius)+float64(max(s.neighbors[0].gap, 0)/2))/s.Dt)
	}
	s.Share = s.Speed / top
}

// Crawl returns its speed in a press, by which it tells who else is on the move.
func (s *Street) Crawl() float64 { return min(s.Speed, longestStride*s.Radius/s.Dt) }

// Valid reports whether a street that was loaded can be used.
func (s *Street) Valid() bool { return s.count >= 0 && s.count <= MaxNeighbors }

// InCompany reports whether it has a neighbor.
func (s *Street) InCompany() bool { return s.count > 0 }

// Each visits the neighbors, by their offsets.
func (s *Street) Each(visit func(offset, velocity geom.Vec, radius float64)) {
	for _, n := range s.neighbors[:s.count] {
		visit(n.offset, n.velocity, n.distance-n.gap-s.Radius)
	}
}

func (n *neighbor) way() geom.Vec { return n.offset.Div(n.distance) }

// Steer returns a vector near to a wish that keeps clear of the neighbors. The wish holds for some distance.
func (s *Street) Steer(wish geom.Vec, distance float64) geom.Vec {
	if s.count == 0 {
		return wish
	}
	a := &s.last
	if !a.hasSteered || a.wish != wish || a.distance != distance {
		a.hasSteered, a.wish, a.distance, a.steered = true, wish, distance, s.confine(s.spaced(s.heading(wish, distance), space, nil), 0)
	}
	return a.steered
}

// MakeRoom returns the vector that moves a standing body off from those that press on it. It is zero if none does.
func (s *Street) MakeRoom() geom.Vec {
	if !s.pressed() {
		return geom.Vec{}
	}
	if a := &s.last; !a.hasAside {
		a.hasAside, a.aside = true, s.stepAside()
	}
	return s.last.aside
}

func (s *Street) stepAside() geom.Vec {
	// Straight off, it would be driven before the other.
	n := &s.neighbors[0]
	aside := n.way().Left().Scale(min(5*n.velocity.Len()/s.Speed, 1))
	if aside.Dot(n.velocity) > 0 {
		aside = aside.Neg()
	}
	// It leaves nobody less room than it has itself, and does not creep, so that a huddle comes to rest.
	if v := s.confine(s.spaced(aside, wideSpace, nil), n.gap); v.Len() > s.creeping()/8 {
		return v
	}
	return geom.Vec{}
}

func (s *Street) pressed() bool { return s.count > 0 && s.neighbors[0].gap < pressing*s.Radius }

// Pushed reports whether somebody is well inside the body's space, and still comes on.
func (s *Street) Pushed() bool {
	return s.pressed() && s.neighbors[0].velocity.Dot(s.neighbors[0].offset) < 0
}

// Settle follows a wish as far as it can without pressing on anybody. It is zero once that is not far.
func (s *Street) Settle(wish geom.Vec) geom.Vec {
	if v := s.confine(wish, restSpace*s.Radius); v.Dot(wish.Unit()) > s.creeping() {
		return v
	}
	return geom.Vec{}
}

// creeping is a share of top speed that gets a body nowhere.
func (s *Street) creeping() float64 { return 0.15 * min(1, geom.Div(s.Radius, s.Speed*s.Dt)) }

// spaced adds to a wish a push off from the neighbors within some radii: from all, or those that it minds. Where that
// push would overshoot on one tick, both are lessened alike, so that they balance at the same gap at any tick rate.
func (s *Street) spaced(wish geom.Vec, radii float64, minds func(*neighbor) bool) geom.Vec {
	const strongest = 1.5 // times top speed
	var push geom.Vec
	within := float64(radii * s.Radius)
	for i := 0; i < s.count && s.neighbors[i].gap < within; i++ {
		if n := &s.neighbors[i]; minds == nil || minds(n) {
			push = push.Sub(n.way().Scale(strongest * min(1-n.gap/within, 1)))
		}
	}
	if most := within / 2 / (s.Speed * s.Dt); push.Len() > most {
		return wish.Add(push).Scale(most / push.Len())
	}
	return wish.Add(push)
}

// turns are the headings that it tries, to the left and to the right of its wish.
var turns = func() (turns [7]geom.Vec) {
	for i, degrees := range [...]float64{10, 20, 32, 46, 62, 80, 98} {
		turns[i] = geom.Polar(degrees * math.Pi / 180)
	}
	return turns
}()

func (s *Street) heading(wish geom.Vec, distance float64) geom.Vec {
	const sideways, rightward = 0.35, 0.1 // what room at a right angle is worth; how much more on the right
	pace, ahead := min(wish.Len(), 1), wish.Unit()
	reach := min(s.Horizon(), distance)
	best, room := ahead, s.room(ahead, pace, 0, reach)
	if room == reach {
		return wish
	}
	if way, found := s.pastWedge(ahead, reach); found {
		return way.Scale(pace)
	}
	most := room * (1 + sideways)
	for _, turn := range turns {
		for _, side := range [...]float64{-1, 1} {
			worth := (turn.X + sideways) * (1 - float64(rightward*side)) / (1 + rightward)
			if worth*reach <= most {
				continue
			}
			way := ahead.Turn(geom.Vec{X: turn.X, Y: side * turn.Y})
			free := s.room(way, pace, max(most/worth, s.Radius/4), reach)
			for ; worth*free > most && free > s.Radius/4; free /= 2 {
				if s.Walls.Clear(s.At, s.At.Add(way.Scale(free)), 0.9*s.Radius) {
					best, most = way, worth*free
				}
			}
		}
	}
	return best.Scale(pace)
}

// pastWedge returns the way round the far side of one who stands ahead, if a wall leaves no room on the near side.
func (s *Street) pastWedge(ahead geom.Vec, reach float64) (way geom.Vec, found bool) {
	n := &s.neighbors[0]
	apart, off := n.distance-n.gap+float64(berth*s.Radius), ahead.Cross(n.offset)
	if n.velocity != (geom.Vec{}) || n.offset.Dot(ahead) <= 0 || math.Abs(off) >= apart {
		return way, false
	}
	side := math.Copysign(1, off)
	fits := func(side float64) bool {
		beside := s.At.Add(n.offset).Add(ahead.Left().Scale(side * apart))
		return s.Walls.Clear(s.At.Add(n.offset), beside, 0) && s.Walls.Clear(beside, beside, 0.75*s.Radius)
	}
	sin := min(1.05*apart/n.distance, 1)
	way = n.way().Turn(geom.Vec{X: math.Sqrt(1 - float64(sin*sin)), Y: side * sin})
	return way, !fits(-side) && fits(side) && s.room(way, 1, 0, reach) == reach
}

// room returns how far it gets along a way before it would come too near a neighbor that goes straight on.
// Once that is known to be no more than some least distance, it looks no further.
func (s *Street) room(way geom.Vec, pace, least, reach float64) float64 {
	perSecond := 1 / (pace * s.Speed)
	for i := 0; i < s.count && reach > least; i++ {
		n := &s.neighbors[i]
		closing := way.Sub(n.velocity.Scale(perSecond))
		along, speed2 := closing.Dot(n.offset), closing.Len2()
		if inside := float64(along*math.Abs(along)) - float64(speed2*n.tangent2); inside > 0 {
			reach = min(reach, (along-math.Sqrt(inside))/speed2)
		}
	}
	return max(reach, 0)
}

// confine returns about the nearest vector to a wish that closes no more than half the gap to any neighbor, less a
// margin, and enters no wall.
func (s *Street) confine(wish geom.Vec, margin float64) geom.Vec {
	var room [2 * MaxNeighbors]limit
	limits, stride := room[:0], float64(s.Speed*s.Dt)
	if wish = wish.Limit(1); stride == 0 {
		return wish
	}
	for i := 0; i < s.count && (s.neighbors[i].gap-margin < 2*stride || s.Braking > 0); i++ {
		n := &s.neighbors[i]
		half := max(0.49*(n.gap-margin), 0)
		most := half / stride
		if s.Braking > 0 {
			most = min(most, max(math.Sqrt(2*s.Braking*max(half-float64(berth*s.Radius/2), 0))-float64(s.Braking*s.Dt/2), 0)/s.Speed)
		}
		limits = append(limits, limit{n.way(), most})
	}
	if v := meet(limits, wish); s.Walls.Clear(s.At, s.At.Add(v.Scale(stride)), 0.97*s.Radius) {
		return v
	}
	points, count := s.Walls.Nearby(s.At, s.Radius+stride)
	for _, point := range points[:count] {
		offset := point.Sub(s.At)
		limits = append(limits, limit{offset.Unit(), max(offset.Len()-float64(1.001*s.Radius), 0) / stride})
	}
	return meet(limits, wish)
}

// limit is the most that a vector may have along some way.
type limit struct {
	way  geom.Vec
	most float64
}

func meet(limits []limit, wish geom.Vec) geom.Vec {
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
