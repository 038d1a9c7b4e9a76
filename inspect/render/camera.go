package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// camera maps the level to the pixels of the map.
type camera struct {
	toPixels, toLevel mgl64.Mat3
	zoom              float64 // pixels to a unit
}

func (c *camera) pixel(at geom.Vec) (x, y float64) {
	p := c.toPixels.Mul3x1(mgl64.Vec3{at.X, at.Y, 1})
	return p[0], p[1]
}

func (c *camera) point(x, y float64) mgl64.Vec2 { return c.toLevel.Mul3x1(mgl64.Vec3{x, y, 1}).Vec2() }

type box struct{ low, high geom.Vec }

func (b *box) include(at geom.Vec) {
	b.low, b.high = geom.Vec{X: min(b.low.X, at.X), Y: min(b.low.Y, at.Y)}, geom.Vec{X: max(b.high.X, at.X), Y: max(b.high.Y, at.Y)}
}

func (b *box) holds(at geom.Vec) bool {
	return b.low.X <= at.X && at.X <= b.high.X && b.low.Y <= at.Y && at.Y <= b.high.Y
}

// zoom returns the pixels to a unit at which the box, with a border in units, fills the map.
func (b *box) zoom(border float64) float64 {
	size := b.high.Sub(b.low)
	return min(mapWidth/(size.X+2*border), mapHeight/(size.Y+2*border))
}

// isBystander is true for those who had no part in a fight that woke some of a horde.
func (p *picture) isBystander(id int) bool {
	stats := &p.world.Agents[id].Stats
	fought := stats.Exposed > 0 || stats.Shots > 0 || stats.DamageTaken > 0
	return p.crowded() && len(p.roll.causes) > 0 && p.roll.causeCounts[causeStart] == 0 && !fought && id != p.lead
}

// frame shows the action and some of its surroundings, or the whole level if that is not much larger.
func (p *picture) frame() camera {
	l := p.world.Level
	low, high := l.Extent()
	whole := box{low, high}
	action, radius := box{geom.Vec{X: math.Inf(1), Y: math.Inf(1)}, geom.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}, 0.0
	for _, id := range p.cast {
		t, size := &p.tracks[id], p.world.Bodies[id].Radius
		if p.isBystander(id) {
			continue
		}
		if t.described { // a giant needs no more of a border than the rest
			size = min(size, 0.6*l.Metre)
		}
		radius = max(radius, size)
		for _, point := range t.path {
			action.include(point.at)
			whole.include(point.at)
		}
	}
	for _, q := range p.Queries {
		for _, c := range q.Candidates {
			if at := geom.From(c.At); whole.holds(at) {
				action.include(at)
			}
		}
	}
	view, zoom := whole, whole.zoom(max(radius, 0.2*l.Metre))
	if closer := min(action.zoom(14*radius), mapWidth/(100*radius)); len(p.cast) > 0 && (closer > 1.6*zoom || !l.Solid(whole.high.Add(geom.Vec{X: radius, Y: radius}).Vec2())) {
		view, zoom = action, closer
	}
	if l.Dungeon != nil {
		view, zoom = framePanels(l.Dungeon)
	}
	centre, flip := view.low.Lerp(view.high, 0.5), -1.0
	if l.YDown {
		flip = 1
	}
	toPixels := mgl64.Translate2D(margin+mapWidth/2, titleHeight+mapHeight/2).
		Mul3(mgl64.Scale2D(zoom, flip*zoom)).Mul3(mgl64.Translate2D(-centre.X, -centre.Y))
	toLevel := mgl64.Translate2D(centre.X, centre.Y).
		Mul3(mgl64.Scale2D(1/zoom, flip/zoom)).Mul3(mgl64.Translate2D(-margin-mapWidth/2, -titleHeight-mapHeight/2))
	return camera{toPixels, toLevel, zoom}
}
