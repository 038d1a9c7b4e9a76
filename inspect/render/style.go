package render

import (
	"fmt"
	"image/color"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/internal/palette"
)

func rgb(hex uint32) color.NRGBA { return palette.RGB(hex) }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

var (
	paper         = palette.Paper
	ink           = palette.Ink
	faintInk      = palette.FaintInk
	rule          = palette.Rule
	litFloor      = palette.LitFloor
	halfShade     = palette.HalfShade
	shade         = palette.Shade
	wallFill      = palette.Wall
	lowFill       = palette.Low
	lowEdge       = palette.LowEdge
	waterFill     = palette.Water
	stepEdge      = palette.StepEdge
	enemyFire     = palette.EnemyFire
	ownFire       = palette.OwnFire
	flame         = rgb(0xee7733)
	occlusionFill = palette.Occlusion
)

type faces struct{ title, heading, body, small font.Face }

func newFaces() faces {
	face := func(ttf []byte, size float64) font.Face {
		parsed, _ := opentype.Parse(ttf) // the fonts are built in, and sound
		f, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		return f
	}
	return faces{face(gobold.TTF, 24), face(gobold.TTF, 15), face(goregular.TTF, 15), face(gobold.TTF, 12)}
}

// text writes a line centred on y. Anchor is 0 to start it at x, and 1 to end it there.
func (p *picture) text(face font.Face, c color.Color, s string, x, y, anchor float64) {
	p.SetFontFace(face)
	p.SetColor(c)
	p.DrawStringAnchored(lettering.Legible(face, s), x, y+float64(face.Metrics().CapHeight)/128, anchor, 0)
}

// nameOf returns an agent's name or, if the font cannot draw that, its place in the summary and its kind.
func (p *picture) nameOf(id int) string {
	agent := &p.world.Agents[id]
	if lettering.CanDraw(p.faces.body, agent.Name) {
		return agent.Name
	}
	return fmt.Sprintf("#%d %s", id+1, agent.Kind)
}

func (p *picture) stroke(c color.Color, width float64) {
	p.SetColor(c)
	p.SetLineWidth(width)
	p.Stroke()
}

func (p *picture) fill(c color.Color) {
	p.SetColor(c)
	p.Fill()
}

func (p *picture) fillAndStroke(inside, edge color.Color, width float64) {
	p.SetColor(inside)
	p.FillPreserve()
	p.stroke(edge, width)
}

// The marks below appear on the map and in the legend alike. They take pixels.

// badge numbers a behavior by its place in the story.
func (p *picture) badge(step int, x, y float64) {
	p.DrawCircle(x, y, 10)
	p.fillAndStroke(p.palette.Of(p.story[step]), paper, 1.5)
	p.text(p.faces.small, paper, strconv.Itoa(step+1), x, y, 0.5)
}

func (p *picture) occlusionMark(x, y float64) {
	p.MoveTo(x, y-5.5)
	p.LineTo(x+5.5, y)
	p.LineTo(x, y+5.5)
	p.LineTo(x-5.5, y)
	p.ClosePath()
	p.fillAndStroke(occlusionFill, ink, 1.2)
}

func (p *picture) coverMark(x, y, radius float64) {
	p.DrawRoundedRectangle(x-radius, y-radius, 2*radius, 2*radius, 3)
	p.fillAndStroke(faded(palette.Cover, 0.25), palette.Cover, 2)
}

// startMark is a ring with a nose toward (dx, dy), a unit vector.
func (p *picture) startMark(side color.Color, x, y, radius, dx, dy float64) {
	p.DrawCircle(x, y, radius)
	p.fillAndStroke(paper, side, min(2, radius/2))
	p.DrawLine(x, y, x+1.6*radius*dx, y+1.6*radius*dy)
	p.stroke(side, min(2, radius/2))
}

func (p *picture) endMark(side color.Color, x, y, radius float64) {
	p.DrawCircle(x, y, radius)
	p.fillAndStroke(side, paper, 1)
}

func (p *picture) deathMark(side color.Color, x, y, radius float64) {
	p.DrawLine(x-radius, y-radius, x+radius, y+radius)
	p.DrawLine(x-radius, y+radius, x+radius, y-radius)
	p.stroke(side, min(3.5, radius/2))
}

func (p *picture) shotMark(x1, y1, x2, y2 float64, c color.NRGBA, hit bool) {
	p.DrawLine(x1, y1, x2, y2)
	if !hit {
		p.stroke(faded(c, 0.22), 1)
		return
	}
	p.stroke(faded(c, 0.5), 1)
	p.DrawCircle(x2, y2, 2.6)
	p.fill(c)
}

// viewpointMark is an eye.
func (p *picture) viewpointMark(x, y float64) {
	p.MoveTo(x-11, y)
	p.QuadraticTo(x, y-13, x+11, y)
	p.QuadraticTo(x, y+13, x-11, y)
	p.fillAndStroke(paper, enemyFire, 1.5)
	p.DrawCircle(x, y, 3.5)
	p.fill(enemyFire)
}
