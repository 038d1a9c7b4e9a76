package render

import (
	"image/color"

	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception/geom"
)

var charted = color.NRGBA{R: 0xf2, G: 0x5c, B: 0x05, A: 0xff}

// drawChart draws the walls that the lead agent knew at the end, if it had no map.
func (p *picture) drawChart() {
	knew := p.world.Percept(p.lead)
	if knew == nil || knew.Chart() == nil {
		return
	}
	walls, far := knew.Chart(), geom.Vec{X: layout.MaxCoordinate, Y: layout.MaxCoordinate}
	for _, id := range walls.AppendNear(nil, far.Neg().Vec2(), far.Vec2()) {
		x1, y1, x2, y2 := p.segment(geom.From(walls.Wall(id).A), geom.From(walls.Wall(id).B))
		p.DrawLine(x1, y1, x2+0.1, y2) // so that a post shows
		p.drawn[keyChart] = true
	}
	p.strokeChart()
}

func (p *picture) strokeChart() { p.stroke(charted, 2.5) }
