package perception

// A body moves as a swept disc: on to its first contact, then along it with what is left of the move.
// Nothing is tested only at the end of a step, so no speed carries a body through a wall or another body.
// The distance to a segment is convex along a straight move, so a move that does not begin by closing on an
// obstacle can never touch it. That also lets a body that overlaps something leave.

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	// Skin is the multiple of its radius at which a Mover stops a body, so that rounding never leaves one in a wall.
	Skin = 1.0005
	// Shove is the share of its top speed at which a Mover parts a body from those that it overlaps, on top of its own move.
	Shove = 0.5

	maxSlides = 4
	liftOff   = 1e-6 // of a slide, away from the surface, so that rounding does not meet it again
	heap      = 24   // bodies on top of one, past which it scatters, since to push off from each would cost the square of the heap
)

// The purposes of a mover's random draws.
const (
	drawParting = iota + 3
	drawScatterWay
	drawScatterPace
)

// Mover moves bodies along walls and past each other. One will do for all the bodies of a game.
// It reuses its buffers, so it belongs to one goroutine at a time.
type Mover struct {
	Walls *Index  // nil for none
	Step  float64 // the height that a body climbs, such as Level.Step; 1 radius

	// Most games leave the rest at zero.
	Seed, Tick uint64  // with a body's ID, they choose its way off a point that it shares with others
	Drift      float64 // the farthest that any body has gone since Crowd.Update, beyond one move at top speed with a Shove

	obstacles []obstacle
	near      []WallID
	few       []Body
}

// Stride is a move that has been worked out but not made.
type Stride struct {
	To       mgl64.Vec2
	Length   float64 // of the way there, which bends at each contact
	Touched  bool    // a wall or a body turned or stopped it
	Overlaps bool    // it starts out overlapping a body
	Heaped   bool    // it starts among more bodies than could stand there, and passes through them
}

// obstacle is a segment that the moving centre must stay a distance from. Another body is a segment of no length.
type obstacle struct {
	geom.Segment
	distance float64
}

// Move moves a body for dt seconds and sets its Position, Velocity and Feet. Wish is a share of its top speed, as a
// Proposal's Vector is, and is limited to length 1. Move reports whether a wall or a body was in the way.
//
// Others may include the body itself. The dead and items are not in the way, and nobody else is pushed.
// A wish that is not finite counts as zero. Nothing changes unless dt is above 0, and it and the position are finite.
func (m *Mover) Move(body *Body, wish mgl64.Vec2, others []Body, dt float64) (touched bool) {
	at, radius, stride := geom.From(body.Position), body.radius(), float64((1+Shove)*body.speed()*dt)
	m.prepare()
	m.few = m.few[:0] // copies, as a Crowd of the others would move them to the heap
	for i := range others {
		other := &others[i]
		if reach := float64(2*(radius+other.radius())) + stride; geom.From(other.Position).Sub(at).Len2() < reach*reach {
			m.few = append(m.few, *other)
		}
	}
	return m.MoveIn(&Crowd{bodies: m.few}, body, wish, dt)
}

// MoveIn is Move for a body among many. Each body of the crowd may move once between calls of Crowd.Update.
func (m *Mover) MoveIn(crowd *Crowd, body *Body, wish mgl64.Vec2, dt float64) (touched bool) {
	from := geom.From(body.Position)
	if measureOr(dt, 0) == 0 || !from.Finite() {
		return false
	}
	var stride Stride
	m.Plan(&stride, crowd, body, geom.From(wish).Limit(1).Scale(float64(body.speed()*dt)).Vec2(), dt, nil)
	to := geom.Vec{X: stride.To[0], Y: stride.To[1]}
	put(&body.Position, to)
	put(&body.Velocity, to.Sub(from).Div(dt))
	if m.Walls != nil {
		body.Feet = m.Walls.floor(to)
	}
	return stride.Touched
}

// Plan works out a move by an offset in level units, and changes no body, so several movers may plan at once.
// It overwrites s; to pass the body's last stride saves time in a crush.
// Unless near is nil, it gets the ID of each body that could come in the way within dt seconds.
func (m *Mover) Plan(s *Stride, crowd *Crowd, body *Body, offset mgl64.Vec2, dt float64, near func(id int)) {
	m.prepare()
	at, move := geom.From(body.Position), geom.From(offset)
	if !move.Finite() {
		move = geom.Vec{}
	}
	if move = m.gatherBodies(s, crowd, body, move, measureOr(dt, 0), near); move == (geom.Vec{}) || !geom.Finite(move.Len2()) {
		return
	}
	m.gatherWalls(body, move)
	wish := move
	for range maxSlides {
		first, normal := 1.0, geom.Vec{}
		for i := range m.obstacles {
			if t, n := m.obstacles[i].contact(at, move); t < first {
				first, normal = t, n
			}
		}
		at, s.Length = at.Add(move.Scale(first)), s.Length+float64(first*move.Len())
		if first == 1 {
			break
		}
		s.Touched = true
		rest := move.Scale(1 - first)
		move = rest.Add(normal.Scale(float64(liftOff*rest.Len()) - rest.Dot(normal)))
		if move.Dot(wish) <= float64(2*liftOff*wish.Len2()) { // head on, or wedged
			break
		}
	}
	put(&s.To, at)
}

// prepare makes room for all but the worst crush.
func (m *Mover) prepare() {
	if m.obstacles == nil {
		m.obstacles, m.near, m.few = make([]obstacle, 0, 64), make([]WallID, 0, 256), make([]Body, 0, 32)
	}
}

// gatherBodies lists the bodies in reach, and returns the move with a push away from any that it overlaps.
func (m *Mover) gatherBodies(s *Stride, crowd *Crowd, body *Body, move geom.Vec, dt float64, near func(int)) geom.Vec {
	at, radius, most := geom.From(body.Position), body.radius(), float64(Shove*body.speed()*dt)
	var push geom.Vec
	stride := move.Len() + most
	m.obstacles = m.obstacles[:0]
	checked := s.Overlaps // for a heap, which is otherwise looked for only at the first overlap
	*s = Stride{To: body.Position}
	meet := func(other *Body) bool {
		if other.Dead || other.is(body) {
			return true
		}
		if near != nil {
			near(other.ID)
		}
		centre, apart := geom.From(other.Position), radius+other.radius()
		offset, reach := at.Sub(centre), float64(apart*Skin*Skin)+stride
		switch {
		case !(offset.Len2() < reach*reach) || other.Item != "":
		case offset.Len2() >= apart*apart*0.999:
			m.obstacles = append(m.obstacles, obstacle{geom.Segment{A: centre, B: centre}, apart * Skin})
		case !checked && !s.Overlaps && inHeap(crowd, at, radius):
			s.Heaped = true
		default:
			away := offset.Unit()
			if away == (geom.Vec{}) {
				away = geom.Polar(2 * math.Pi * dice.Roll(m.Seed, uint64(body.ID), m.Tick, drawParting))
			}
			s.Overlaps, push = true, push.Add(away.Scale(float64(apart*Skin)-offset.Len()))
		}
		return !s.Heaped
	}
	if s.Heaped = checked && inHeap(crowd, at, radius); !s.Heaped {
		crowd.near(at, float64(radius*Skin*Skin)+stride+positiveOr(m.Drift, 0), float64((1+Shove)*dt), meet)
	}
	if s.Heaped {
		m.obstacles, s.Overlaps = m.obstacles[:0], true
		return move.Add(m.scatter(body.ID).Scale(most))
	}
	return move.Add(push.Limit(most))
}

// inHeap reports whether more bodies overlap a disc than it can push off from. Smaller ones count by their area.
func inHeap(crowd *Crowd, at geom.Vec, radius float64) bool {
	count := 0.0
	crowd.near(at, radius, 0, func(other *Body) bool {
		if !other.Dead && geom.From(other.Position).Dist(at) < 0.99*(radius+other.radius()) && other.Item == "" {
			size := min(other.radius()/radius, 1)
			count += float64(size * size)
		}
		return count <= heap
	})
	return count > heap
}

// scatter returns a body's own way out of a heap. The ways fill the unit disc evenly, so the heap thins all through.
func (m *Mover) scatter(id int) geom.Vec {
	roll := func(purpose uint64) float64 { return dice.Roll(m.Seed, uint64(id), 0, purpose) }
	return geom.Polar(2 * math.Pi * roll(drawScatterWay)).Scale(math.Sqrt(roll(drawScatterPace)))
}

func (m *Mover) gatherWalls(body *Body, move geom.Vec) {
	at, length, distance := geom.From(body.Position), move.Len(), float64(body.radius()*Skin)
	reach := geom.Vec{X: distance + length, Y: distance + length}
	walking := Walking(body.height(), measureOr(m.Step, body.radius()))
	if m.Walls == nil || m.Walls.clear(geom.Segment{A: at, B: at}, reach.X*Skin, walking) {
		return
	}
	m.near = m.Walls.AppendNear(m.near[:0], at.Sub(reach).Vec2(), at.Add(reach).Vec2())
	for _, id := range m.near {
		wall := m.Walls.Wall(id)
		if segment := (geom.Segment{A: geom.From(wall.A), B: geom.From(wall.B)}); segment.Dist2(at) < reach.X*reach.X*Skin && walking.Stops(wall) {
			m.obstacles = append(m.obstacles, obstacle{segment, distance})
		}
	}
}

// contact returns the fraction of a move at which it meets the obstacle, or 1 or more, and the surface's normal.
func (o *obstacle) contact(at, move geom.Vec) (float64, geom.Vec) {
	offset := at.Sub(o.closest(at))
	if offset.Dot(move) >= 0 {
		return 1, geom.Vec{}
	}
	if offset.Len2() <= o.distance*o.distance {
		return 0, offset.Unit()
	}
	t := geom.Entry(at, move, o.A, o.distance)
	if o.A != o.B {
		t = min(t, geom.Entry(at, move, o.B, o.distance), o.flankEntry(at, move))
	}
	if t >= 1 {
		return 1, geom.Vec{}
	}
	touch := at.Add(move.Scale(t))
	return t, touch.Sub(o.closest(touch)).Unit()
}

func (o *obstacle) closest(to geom.Vec) geom.Vec {
	if o.A == o.B {
		return o.A
	}
	return o.Closest(to)
}

// flankEntry returns the fraction of a move at which it meets the obstacle between its ends, or infinity.
func (o *obstacle) flankEntry(at, move geom.Vec) float64 {
	along := o.B.Sub(o.A)
	normal := along.Left().Unit()
	height, closing := at.Sub(o.A).Dot(normal), -move.Dot(normal)
	if height*closing > 0 {
		side := max(0, (math.Abs(height)-o.distance)/math.Abs(closing))
		if on := at.Add(move.Scale(side)).Sub(o.A).Dot(along); on >= 0 && on <= along.Len2() {
			return side
		}
	}
	return math.Inf(1)
}
