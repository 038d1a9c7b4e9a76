package scenario

import (
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	placeTries  = 20_000
	mostJostles = 20   // tries that other agents spoil, before it does without elbow room
	elbowRoom   = 1.25 // radii, around an agent that is placed at random
)

// placer finds places for a cast.
type placer struct {
	level *level.Level
	walls *perception.Index
	seed  uint64
	draws uint64

	sizes        []int              // of the cells that are in use
	own, smaller map[cell][]*member // the bodies that a cell suits, and those that would suit a smaller one

	low, size geom.Vec // of the box to draw from
	notes     []string
}

func newPlacer(w *sim2d.World) *placer {
	low, high := w.Level().Extent()
	return &placer{low: low, size: high.Sub(low), level: w.Level(), walls: w.Walls(), seed: w.Seed(),
		own: map[cell][]*member{}, smaller: map[cell][]*member{}}
}

// place checks the places that were given, and then draws the rest.
func (p *placer) place(cast []member, duel bool) error {
	if duel {
		return p.placeDuel(&cast[0], &cast[1])
	}
	for i := range cast {
		if size := sizeFor(&cast[i]); !slices.Contains(p.sizes, size) {
			p.sizes = append(p.sizes, size)
		}
	}
	for i := range cast {
		if i == 0 || cast[i].entry != cast[i-1].entry { // an entry's agents share its route
			if err := p.checkRoute(&cast[i]); err != nil {
				return err
			}
		}
		if err := p.check(&cast[i]); err != nil {
			return err
		}
	}
	for i := range cast {
		if m := &cast[i]; m.entry.At == nil && !m.fixed && !p.placeAtRandom(m) {
			return m.entry.Errorf("at", "found no room for %s; give it a place with \"at: [x, y]\", or use fewer or smaller agents", m.Name)
		}
	}
	return nil
}

func (p *placer) checkRoute(m *member) error {
	for i, point := range m.Route {
		if at, _ := p.snap(m, geom.From(point)); !p.level.Walkable(at.Vec2()) {
			return m.entry.Errorf(fmt.Sprint("route.", i), "the route of %s leads to %s, which is inside a wall or outside the level; %s", m.Name, show(at), p.remedy(m, at))
		}
	}
	return nil
}

func (p *placer) check(m *member) error {
	if m.fixed {
		p.take(m)
	}
	if m.entry.At == nil {
		return nil
	}
	at, _ := p.snap(m, geom.From(*m.entry.At))
	switch m.At = at.Vec2(); {
	case !p.level.Walkable(m.At):
		return m.entry.Errorf("at", "%s at %s is inside a wall or outside the level; %s", m.Name, show(at), p.remedy(m, at))
	case !p.fits(m, at, 1-1e-9):
		return m.entry.Errorf("at", "%s at %s is partly inside a wall, with its radius of %.10g; %s", m.Name, show(at), m.Radius, p.remedy(m, at))
	}
	p.take(m)
	return nil
}

func (p *placer) snap(m *member, at geom.Vec) (snapped geom.Vec, ordinary bool) {
	if m.kind.Snap == nil {
		return at, true
	}
	point, ordinary := m.kind.Snap(at.Vec2(), p.level)
	return geom.From(point), ordinary
}

// remedy names a free place near a point.
func (p *placer) remedy(m *member, at geom.Vec) string {
	digits := 9
	for math.Pow10(digits) > m.Radius {
		digits--
	}
	round := math.Pow10(digits)
	for ring := 1.0; ring < 1000; ring *= 1.2 {
		for i := range 16 {
			near := at.Add(geom.Polar(float64(i) * math.Pi / 8).Scale(ring * m.Radius))
			near = geom.Vec{X: math.Round(near.X/round) * round, Y: math.Round(near.Y/round) * round}
			if near, ordinary := p.snap(m, near); ordinary && p.fits(m, near, 1.01) {
				return "move it to a free place, such as " + show(near)
			}
		}
	}
	return fmt.Sprintf("move it to a free place between %s and %s", show(geom.From(p.level.Min)), show(geom.From(p.level.Max)))
}

func show(at geom.Vec) string { return fmt.Sprintf("[%.10g, %.10g]", at.X, at.Y) }

// fits reports whether a body, its radius multiplied by room, stands clear of the walls at a point.
func (p *placer) fits(m *member, at geom.Vec, room float64) bool {
	return p.level.Walkable(at.Vec2()) && p.walks(m, at, at, room)
}

func (p *placer) walks(m *member, from, to geom.Vec, room float64) bool {
	return p.walls.Clear(from.Vec2(), to.Vec2(), m.Radius*room, perception.Walking(m.Height, p.level.Step))
}

func (p *placer) draw() float64 {
	const placing = math.MaxUint64 // an actor that no body is
	p.draws++
	return dice.Roll(p.seed, placing, p.draws, 0)
}

func (p *placer) anywhere() geom.Vec {
	return p.low.Add(geom.Vec{X: float64(p.size.X * p.draw()), Y: float64(p.size.Y * p.draw())})
}

func (p *placer) placeAtRandom(m *member) bool {
	jostled := 0
	for try := range placeTries {
		room := elbowRoom
		if try > placeTries/2 || jostled > mostJostles {
			room = 1
		}
		if clan := m.kind.Clan; clan != nil && clan.Square {
			room *= math.Sqrt2
		}
		if at, ordinary := p.snap(m, p.anywhere()); !p.vacant(m, at, room) {
			jostled++
		} else if ordinary && p.fits(m, at, room) {
			m.At = at.Vec2()
			if m.entry.Facing == nil {
				m.Facing = 2 * math.Pi * p.draw()
			}
			p.take(m)
			return true
		}
	}
	return false
}

// cell is a square of a grid whose side is a power of two. A body goes in the grid that suits its width, so that a
// giant does not put a whole crowd in one cell.
type cell struct {
	size int // the exponent
	x, y int64
}

func cellOf(at geom.Vec, size int) cell {
	return cell{size, int64(math.Floor(math.Ldexp(at.X, -size))), int64(math.Floor(math.Ldexp(at.Y, -size)))}
}

// sizeFor returns the size of cell that is wider than a body with all the room that it may want.
func sizeFor(m *member) int {
	_, size := math.Frexp(2 * elbowRoom * math.Sqrt2 * m.Radius)
	return size
}

// take notes a body in its own grid, and in those of the larger bodies.
func (p *placer) take(m *member) {
	for _, size := range p.sizes {
		if c := cellOf(geom.From(m.At), size); size == sizeFor(m) {
			p.own[c] = append(p.own[c], m)
		} else if size > sizeFor(m) {
			p.smaller[c] = append(p.smaller[c], m)
		}
	}
}

func (p *placer) vacant(m *member, at geom.Vec, room float64) bool {
	jostles := func(other *member) bool { return at.Dist(geom.From(other.At)) < (m.Radius+other.Radius)*room }
	for _, size := range p.sizes {
		middle := cellOf(at, size)
		for i := int64(0); i < 9 && size >= sizeFor(m); i++ {
			c := cell{size, middle.x + i%3 - 1, middle.y + i/3 - 1}
			if slices.ContainsFunc(p.own[c], jostles) || size == sizeFor(m) && slices.ContainsFunc(p.smaller[c], jostles) {
				return false
			}
		}
	}
	return true
}
