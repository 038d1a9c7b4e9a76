package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// drawGround colours each pixel by asking the level and the walls about it, so that it shows what the agents
// are told, in any format and with any heights. Pixels on an edge are asked four times.
func (p *picture) drawGround() {
	coarse := image.NewNRGBA(image.Rect(margin, titleHeight, margin+mapWidth, titleHeight+mapHeight))
	frame, page := coarse.Rect, p.Context.Image().(*image.RGBA)
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		for x := frame.Min.X; x < frame.Max.X; x++ {
			coarse.SetNRGBA(x, y, p.groundAt(p.camera.point(float64(x)+0.5, float64(y)+0.5)))
		}
	}
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		for x := frame.Min.X; x < frame.Max.X; x++ {
			c := coarse.NRGBAAt(x, y)
			if c != coarse.NRGBAAt(x+1, y) || c != coarse.NRGBAAt(x-1, y) || c != coarse.NRGBAAt(x, y+1) || c != coarse.NRGBAAt(x, y-1) {
				c = p.smoothGround(float64(x), float64(y))
			}
			page.SetRGBA(x, y, color.RGBA(c))
		}
	}
}

func (p *picture) smoothGround(x, y float64) color.NRGBA {
	var r, g, b int
	for _, offset := range [...][2]float64{{0.125, 0.375}, {0.625, 0.125}, {0.875, 0.625}, {0.375, 0.875}} {
		c := p.groundAt(p.camera.point(x+offset[0], y+offset[1]))
		r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
	}
	return color.NRGBA{uint8(r / 4), uint8(g / 4), uint8(b / 4), 255}
}

func (p *picture) groundAt(at mgl64.Vec2) color.NRGBA {
	l, walls := p.world.Level, p.world.Walls
	switch {
	case p.betweenPanels(geom.From(at)):
		return paper
	case l.Walkable(at): // first, since open floor is the slowest to ask about
	case l.Low(at):
		return lowFill
	case l.Solid(at):
		return wallFill
	case l.Dungeon == nil: // a dungeon marks its pits
		return waterFill
	}
	if p.refuge == nil {
		return litFloor
	}
	body := perception.Body{Position: at, Feet: walls.Floor(at), Height: p.refuge.self.Height}
	if !walls.Sees(p.refuge.threat.Sightline(&body)) {
		return shade
	}
	if body.Crouching = true; !walls.Sees(p.refuge.threat.Sightline(&body)) {
		p.drawn[keyHalfShade] = true
		return halfShade
	}
	return litFloor
}

var stepDashes = []float64{1, 4}

// wallStyles are in the order of drawing.
var wallStyles = []struct {
	key    string
	colour color.NRGBA
	width  float64
	dashes []float64
}{
	{keyStep, stepEdge, 1.5, stepDashes},
	{keyLowWall, lowEdge, 2.5, nil},
	{keyWall, ink, 2, nil},
}

func (p *picture) drawWalls() {
	a, b := p.camera.point(margin, titleHeight), p.camera.point(margin+mapWidth, titleHeight+mapHeight)
	walls := p.world.Walls
	inView := walls.AppendNear(nil, mgl64.Vec2{a[0], min(a[1], b[1])}, mgl64.Vec2{b[0], max(a[1], b[1])})
	weight := min(1, 0.3+p.camera.zoom*p.world.Level.Metre/16) // thinner from afar
	for _, style := range wallStyles {
		for _, id := range inView {
			if w := walls.Wall(id); p.wallKind(w) == style.key {
				p.drawn[style.key] = true
				p.DrawLine(p.segment(geom.From(w.A), geom.From(w.B)))
			}
		}
		p.SetDash(style.dashes...)
		p.stroke(style.colour, style.width*weight)
	}
	p.drawPanels()
}

// wallKind tells what a wall is to a body of the default size.
func (p *picture) wallKind(w *perception.Wall) string {
	l := p.world.Level
	switch {
	case l.Dungeon != nil && (w.Material == perception.Glass || w.Material == perception.Curtain): // its cells have marks
		return ""
	case w.Material != perception.Glass && w.Opening.Top <= w.Opening.Bottom:
		return keyWall
	case perception.Walking(1.75*l.Metre, l.Step).Stops(w):
		return keyLowWall
	case w.LeftFloor != w.RightFloor:
		return keyStep
	}
	return ""
}

// segment returns a line in pixels, cut down to the part around the map: the rasterizer overflows on huge ones.
func (p *picture) segment(a, b geom.Vec) (x1, y1, x2, y2 float64) {
	centre := geom.From(p.camera.point(margin+mapWidth/2, titleHeight+mapHeight/2))
	nearest, reach := geom.Segment{A: a, B: b}.Closest(centre), pageWidth/p.camera.zoom
	x1, y1 = p.camera.pixel(nearest.Add(a.Sub(nearest).Limit(reach)))
	x2, y2 = p.camera.pixel(nearest.Add(b.Sub(nearest).Limit(reach)))
	return x1, y1, x2, y2
}
