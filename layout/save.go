package layout

import (
	"errors"
	"math"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// MarshalBinary saves what it takes to draw the level: not Notes, Entities, Points, CellSize or Doom, and of Dungeon only
// the floors and the kinds of their tiles.
// Every later release reads these bytes, since the layout, in docs/formats.md, only ever grows at its end.
func (l *Level) MarshalBinary() ([]byte, error) {
	l = l.planned()
	return pack.Append(nil, func(c *pack.Coder) { l.fields(c, l.plan) })
}

// UnmarshalBinary loads what MarshalBinary saved, and skips what a later release has added at the end.
// On an error the level is unchanged.
func (l *Level) UnmarshalBinary(data []byte) error {
	var loaded Level
	var p plan.Plan
	if _, err := pack.Cut(data, func(c *pack.Coder) { loaded.fields(c, &p) }); err != nil {
		return errors.New("the saved level is damaged")
	}
	loaded.SetPlan(&p)
	*l = loaded
	return nil
}

func (l *Level) fields(c *pack.Coder, p *plan.Plan) {
	ground := func(g *plan.Ground) { c.Fields((*uint8)(&g.Kind), &g.Floor, &g.Ceiling) }
	point := func(v *geom.Vec) {
		c.Fields(&v.X, &v.Y)
		c.Require(math.Abs(v.X) <= 1e18 && math.Abs(v.Y) <= 1e18)
	}
	c.Fields(&l.Name, &l.Metre, &l.Step, &l.YDown)
	c.Require(l.Metre > 0 && geom.Finite(l.Metre))
	point(&p.Bounds.Min)
	point(&p.Bounds.Max)
	ground(&p.Outside)
	pack.List(c, &p.Edges, func(e *plan.Edge) {
		point(&e.A)
		point(&e.B)
		ground(&e.Left)
		ground(&e.Right)
		c.Fields(&e.Barrier, &e.Fence, &e.Curtain)
	})
	if c.Loading() && !c.Ended() || l.Dungeon == nil && len(p.Loose) > 0 { // an empty list of floors holds the place
		l.Dungeon = &cells.Dungeon{CellSize: 1}
	}
	if l.Dungeon != nil {
		pack.List(c, &l.Dungeon.Floors, func(f *cells.Floor) {
			c.Fields(&f.Number, &f.Origin, &f.Width, &f.Height, &f.Darkness)
			pack.List(c, &f.Tiles, func(t *cells.Tile) { c.Fields((*uint8)(&t.Kind), &t.Illusory) })
			c.Require(f.Width > 0 && len(f.Tiles)%f.Width == 0 && len(f.Tiles)/f.Width == f.Height && math.Abs(f.Origin[0])+math.Abs(f.Origin[1]) <= MaxCoordinate)
		})
		if c.Loading() && len(l.Dungeon.Floors) == 0 {
			l.Dungeon = nil
		}
	}
	if c.Loading() && !c.Ended() || len(p.Loose) > 0 {
		pack.List(c, &p.Loose, func(w *perception.Wall) {
			a, b := geom.From(w.A), geom.From(w.B)
			point(&a)
			point(&b)
			c.Fields(&w.Opening.Bottom, &w.Opening.Top, &w.LeftFloor, &w.RightFloor, (*uint8)(&w.Material), &w.Door)
			if c.Require(w.Material <= perception.Fence); c.Loading() {
				w.A, w.B = a.Vec2(), b.Vec2()
			}
		})
	}
}
