package inspect

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/internal/sight"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception/geom"
)

// Canvas is what a game implements for debug drawing. Points and radii are in level units.
type Canvas interface {
	Line(from, to mgl64.Vec2, colour color.NRGBA)
	// Circle draws an outline.
	Circle(centre mgl64.Vec2, radius float64, colour color.NRGBA)
	// Polygon fills a shape, all of which can be seen from its first point, so that a fan of triangles from there covers it.
	Polygon(points []mgl64.Vec2, colour color.NRGBA)
	Text(at mgl64.Vec2, text string, colour color.NRGBA)
}

// Layers is a set of things to draw.
type Layers uint

// The layers.
const (
	View    Layers = 1 << iota // what the agent sees, and where it takes an unseen enemy to be
	Rays                       // its fan, if its brain reads one
	Path                       // the way that it means to walk
	Cover                      // its hiding place, and where it would shoot from
	Queries                    // the candidates of its picks, from yellow to dark purple for the best
	Vectors                    // what each behavior wants, faint unless it has a share, and the blend in white
	Labels                     // its name, and the behavior that leads

	All = View | Rays | Path | Cover | Queries | Vectors | Labels
)

const (
	arrowRadii = 6    // the length of a vector of top speed
	queryPause = 0.25 // seconds between two looks at an agent's picks, each of which can take milliseconds
)

var white = color.NRGBA{255, 255, 255, 255}

type picked struct {
	tick    int
	queries []why.Query
}

// Draw draws what the named agents sensed and wanted on the last frame, or all that are watched if none is named.
// Vectors and queries show from the frame after the first call.
func (in *Inspector) Draw(canvas Canvas, layers Layers, agents ...string) {
	if in == nil {
		return
	}
	if layers&(Vectors|Queries) != 0 {
		in.follow()
	}
	colours := palette.For(&in.cast.Frame)
	for layer := View; layer <= Labels; layer <<= 1 {
		for index, body := range in.cast.Bodies {
			if layers&layer != 0 && !body.Dead && in.cast.Percept(index) != nil && (len(agents) == 0 || slices.Contains(agents, in.cast.Agents[index].Name)) {
				sketch{canvas, in, colours, index}.draw(layer)
			}
		}
	}
}

// sketch draws one agent.
type sketch struct {
	Canvas
	in      *Inspector
	colours palette.Behaviors
	index   int
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * 255)
	return c
}

func (s sketch) draw(layer Layers) {
	f := &s.in.cast.Frame
	body, agent, p := &f.Bodies[s.index], &f.Agents[s.index], f.Percept(s.index)
	switch layer {
	case View:
		s.drawView()
		if p.Enemy.Awareness > 0 && !p.Enemy.Visible {
			s.Circle(p.Enemy.Position, body.Radius, palette.EnemyFire)
		}
	case Rays:
		for _, ray := range p.Rays {
			s.Line(p.Self.Position, p.Self.Position.Add(ray.Dir.Mul(ray.Distance)), faded(palette.Shade, 0.2))
		}
	case Path:
		from := body.Position
		for _, to := range f.AppendWay(nil, s.index) {
			s.Line(from, to, palette.Water)
			from = to
		}
	case Cover:
		if p.Cover.Found {
			s.Circle(p.Cover.Point, 1.2*body.Radius, palette.Cover)
			s.Line(p.Cover.Point, p.Cover.Peek, palette.Cover)
		}
	case Queries:
		s.drawQueries(body.Radius)
	case Vectors:
		s.drawVectors()
	case Labels:
		s.Text(body.Position, agent.Name+": "+agent.Explanation.Leader, white)
	}
}

func (s sketch) drawView() {
	f := &s.in.cast.Frame
	body, p := &f.Bodies[s.index], f.Percept(s.index)
	if field := p.FieldOfView(); field > 0 {
		outline := sight.Outline(f.Walls, body, body.Height, p.Self.Sight, field)
		s.Polygon(append([]mgl64.Vec2{body.Position}, outline...), faded(palette.Occlusion, 0.1))
	}
}

func (s sketch) drawQueries(radius float64) {
	f, last := &s.in.cast.Frame, s.in.queries[s.index]
	if float64(f.Tick-last.tick) >= queryPause*f.Rate {
		last = picked{f.Tick, s.in.follower.Queries(s.index)}
		s.in.queries[s.index] = last
	}
	for _, q := range last.queries {
		colours, _ := palette.Candidates(q)
		for i, c := range q.Candidates {
			if c.Failed == 0 {
				s.Circle(c.At, radius/3, colours[i])
			} else {
				s.Circle(c.At, radius/10, faded(colours[i], 0.5))
			}
		}
		if q.Found {
			s.Circle(q.Point, radius, white)
		}
	}
}

func (s sketch) drawVectors() {
	for _, b := range s.in.follower.Behaviors(s.index) {
		if colour := s.colours.Of(b.Name); b.Share > 0 {
			s.arrow(b.Vector, colour)
		} else {
			s.arrow(b.Vector, faded(colour, 0.4))
		}
	}
	s.arrow(s.in.cast.roles[s.index].agent.proposal.Vector.Mul(0.8), white) // shorter, so that the leader's shows beside it
}

func (s sketch) arrow(vector mgl64.Vec2, colour color.NRGBA) {
	body, way := &s.in.cast.Bodies[s.index], geom.From(vector).Limit(1.5)
	if !(way.Len() > 0.02) {
		return
	}
	tip := geom.From(body.Position).Add(way.Scale(arrowRadii * body.Radius))
	s.Line(body.Position, tip.Vec2(), colour)
	for _, turn := range [...]float64{-5 * math.Pi / 6, 5 * math.Pi / 6} {
		s.Line(tip.Vec2(), tip.Add(way.Unit().Rotate(turn).Scale(body.Radius)).Vec2(), colour)
	}
}
