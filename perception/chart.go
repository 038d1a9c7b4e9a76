package perception

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// chart is what an agent with no map has learned of the walls. It keeps one point that its rays have hit in each square
// of a grid, and joins the points of neighboring squares. That gives walls like any others, in an index of its own.
type chart struct {
	survey
	walls    indexTerrain
	noise    float64 // of a reading
	bySquare map[geom.Vec]int32
	changed  []int32 // marks whose walls are to be drawn again
}

// survey is the part of a chart that is saved.
type survey struct {
	Marks  []wallMark // the nth has the walls 2n and 2n+1
	Side   float64    // of a square
	Forgot int        // how many marks the rays have shown to be gone
	Check  int        // the mark that is next held against the rays
	Reuse  int        // and the one from which room for another is looked for
}

type wallMark struct {
	At    geom.Vec
	Trust int8 // rays that must pass through before it is forgotten; 0 if it is not in use
}

const (
	squareRadii   = 0.7 // so that the points of two neighbors are never a body apart
	strayRadii    = 16  // past which a hit with none beside it is left out, for it would cost a search much and tell it little
	maxMarks      = 1 << 13
	maxTrust      = 4
	checksPerTick = 512
)

// unusedWall keeps its id in an index, which otherwise ignores it.
var unusedWall = Wall{A: mgl64.Vec2{math.MaxFloat64, 0}}

func newChart(noise float64) *chart {
	return &chart{walls: indexTerrain{index: new(Index)}, noise: noise, bySquare: map[geom.Vec]int32{}}
}

// Chart returns the walls that an agent with no map has come to know, to read only and until the next Sense. It is nil if Self.Mapped.
// Some of its ids are not in use, and their walls lie beyond ±1e18.
func (p *Percept) Chart() *Index {
	if p.ways == nil || p.ways.chart == nil {
		return nil
	}
	return p.ways.walls.index
}

// learn takes in this tick's rays. A game's own ray cast is spared while the agent is going nowhere.
func (s *Sensor) learn(crowd *Crowd, self *Body) {
	p, w := &s.percept, &s.whiskers
	switch {
	case w.fromScan || w.robotic && s.indexed.index != s.chart.walls.index:
		s.chart.learn(p.Rays, s.reach.rays, self, crowd)
	case !s.mapless && len(p.ways.journeys) > 0:
		s.chart.learn(p.CastRays(), s.reach.rays, self, nil)
	}
}

// learn takes in rays that reach so far. Those that end on somebody show no wall.
func (c *chart) learn(rays []Ray, reach float64, self *Body, bodies *Crowd) {
	at, radius := geom.From(self.Position), self.radius()
	if c.Side == 0 {
		c.Side = squareRadii * radius
	}
	c.doubt(sweepOf(rays), at, reach)
	var last geom.Vec
	for echo := range echoes(rays, reach, radius/4, radius/3+float64(4*c.noise)) {
		stray := echo.Len() > strayRadii*radius && echo.Dist(last) > 1.5*c.Side
		last = echo
		if hit := at.Add(echo); !stray && plannable(at, hit) && (bodies == nil || !onSomebody(hit, bodies, self)) {
			c.note(hit, at)
		}
	}
	c.draw()
}

func onSomebody(at geom.Vec, crowd *Crowd, self *Body) bool {
	for other := range crowd.Near(at.Vec2(), self.radius(), 0) {
		if other.hinders(self) && !other.Neutral && geom.From(other.Position).Dist(at) < other.radius()+float64(self.radius()/2) {
			return true
		}
	}
	return false
}

func (c *chart) square(at geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(at.X / c.Side), Y: math.Floor(at.Y / c.Side)}
}

// note keeps, of the hits in a square, the nearest to the eye: that is where the body would touch. A newer reading of
// the same place replaces it too, or noise would only ever bring walls nearer.
func (c *chart) note(hit, eye geom.Vec) {
	n, known := c.bySquare[c.square(hit)]
	if !known {
		c.put(c.room(eye), wallMark{hit, maxTrust / 2})
		return
	}
	m := &c.Marks[n]
	m.Trust = min(m.Trust+1, maxTrust)
	now, before := hit.Sub(eye), m.At.Sub(eye)
	if gain, least := before.Len()-now.Len(), now.Len2()/(32*c.Side)+float64(c.noise/2); gain > least+c.noise || gain < -least && math.Abs(now.Unit().Cross(before)) < c.Side/8 {
		c.put(n, wallMark{hit, m.Trust})
	}
}

// room returns a mark that is not in use. With none left, it forgets one that is far from the eye.
func (c *chart) room(eye geom.Vec) int32 {
	const tries = 64
	if len(c.bySquare) == len(c.Marks) && len(c.Marks) < maxMarks {
		c.Marks = append(c.Marks, wallMark{})
		return int32(len(c.Marks) - 1)
	}
	farthest := c.Reuse
	for tried := 0; tried < tries || len(c.bySquare) < len(c.Marks); tried++ {
		c.Reuse = (c.Reuse + 1) % len(c.Marks)
		if m := &c.Marks[c.Reuse]; m.Trust == 0 {
			return int32(c.Reuse)
		} else if m.At.Dist(eye) > c.Marks[farthest].At.Dist(eye) {
			farthest = c.Reuse
		}
	}
	c.put(int32(farthest), wallMark{})
	return int32(farthest)
}

// doubt holds some marks against the rays. One loses trust if those to both sides go past it, and one of them closely.
func (c *chart) doubt(rays sweep, eye geom.Vec, reach float64) {
	for range min(len(c.Marks), checksPerTick) {
		c.Check = (c.Check + 1) % len(c.Marks)
		m := &c.Marks[c.Check]
		offset := m.At.Sub(eye)
		past := offset.Len() + min(c.Side/2, float64(c.Side/16)+math.Abs(offset.Len()*rays.step)) + float64(c.noise/2) // a corner may stick out between two rays
		if m.Trust == 0 || past > reach {
			continue
		}
		a, b, inside := rays.beside(offset)
		if !inside || min(a.Distance, b.Distance) < past || min(math.Abs(geom.From(a.Dir).Cross(offset)), math.Abs(geom.From(b.Dir).Cross(offset))) > c.Side/3 {
			continue
		}
		if m.Trust > 1 {
			m.Trust--
		} else {
			c.put(int32(c.Check), wallMark{})
			c.Forgot++
		}
	}
}

// put sets, moves within its square, or clears a mark.
func (c *chart) put(n int32, m wallMark) {
	square := c.square(m.At)
	if m.Trust == 0 {
		square = c.square(c.Marks[n].At)
		delete(c.bySquare, square)
	} else {
		c.bySquare[square] = n
	}
	c.Marks[n], c.changed = m, append(c.changed, n)
	for _, step := range [...]geom.Vec{{X: -1}, {X: 1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}} { // those whose joints depend on it
		if other, known := c.bySquare[square.Add(step)]; known {
			c.changed = append(c.changed, other)
		}
	}
}

// draw brings the walls up to date with the marks.
func (c *chart) draw() {
	index := c.walls.index
	for index.Len() < 2*len(c.Marks) {
		index.Add(unusedWall)
	}
	slices.Sort(c.changed)
	for _, n := range slices.Compact(c.changed) {
		for i, wall := range c.joints(&c.Marks[n]) {
			index.Set(WallID(2*int(n)+i), wall)
		}
	}
	c.changed = c.changed[:0]
}

// joints returns the walls from a mark to those beside and above it. One with none is a post.
func (c *chart) joints(m *wallMark) [2]Wall {
	walls, count, square := [2]Wall{unusedWall, unusedWall}, 0, c.square(m.At)
	if m.Trust == 0 {
		return walls
	}
	walls[0] = Wall{A: m.At.Vec2(), B: m.At.Vec2()}
	join := func(x, y float64) bool {
		other, known := c.bySquare[square.Add(geom.Vec{X: x, Y: y})]
		if known {
			walls[count], count = Wall{A: m.At.Vec2(), B: c.Marks[other].At.Vec2()}, count+1
		}
		return known
	}
	_, left := c.bySquare[square.Add(geom.Vec{X: -1})]
	right, above := join(1, 0), join(0, 1)
	if !above && !right {
		join(1, 1)
	}
	if !above && !left {
		join(-1, 1)
	}
	return walls
}

// restore makes the chart anew from a survey, which it keeps.
func (c *chart) restore(s survey) {
	marks := s.Marks
	s.Marks = make([]wallMark, len(marks))
	c.survey = s
	clear(c.bySquare)
	c.walls.index.reset()
	for n, m := range marks {
		if _, taken := c.bySquare[c.square(m.At)]; m.Trust > 0 && !taken {
			c.put(int32(n), m)
		}
	}
	c.draw()
}

func (s *survey) valid() bool {
	within := func(n int) bool { return n >= 0 && n < max(len(s.Marks), 1) }
	return len(s.Marks) <= maxMarks && within(s.Check) && within(s.Reuse) && geom.Finite(s.Side) && (s.Side > 0 || s.Side == 0 && len(s.Marks) == 0) &&
		!slices.ContainsFunc(s.Marks, func(m wallMark) bool { return !plannable(m.At, geom.Vec{}) || m.Trust < 0 })
}
