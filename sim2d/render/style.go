package render

import (
	"image/color"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

var (
	paper         = rgb(0xffffff)
	ink           = rgb(0x1d232b)
	faintInk      = rgb(0x5b6570)
	rule          = rgb(0xd5d9de)
	litFloor      = rgb(0xfffaea)
	halfShade     = rgb(0xe3ead9)
	shade         = rgb(0xd3dae3)
	wallFill      = rgb(0x4a535e)
	lowFill       = rgb(0xc9a874)
	lowEdge       = rgb(0x8a6428)
	waterFill     = rgb(0xb5dcf0)
	stepEdge      = rgb(0xa8905f)
	enemyFire     = rgb(0xb3261e)
	ownFire       = rgb(0x44526b)
	flame         = rgb(0xee7733)
	occlusionFill = rgb(0xf0e442)
)

// The behaviors' colours are Okabe and Ito's and Paul Tol's, which colour-blind readers can tell apart.
var (
	stockColours = map[string]color.NRGBA{
		"run_for_cover":   rgb(0xd55e00),
		"hide":            rgb(0x0072b2),
		"jump_out":        rgb(0xe69f00),
		"go_to_last_seen": rgb(0x009e73),
		"find_cover":      rgb(0xcc79a7),
		"investigate":     rgb(0x56b4e9),
		"shoot":           ownFire,
		"lurk":            rgb(0x8b939c),
		"watch":           rgb(0x8b939c),
		"idle":            rgb(0x8b939c),
		"attack":          rgb(0xee3377),
		"flinch":          rgb(0xe69f00),
		"revive":          rgb(0x009e73),
		"":                rgb(0xb4bac1),
	}
	spareColours = []color.NRGBA{rgb(0x7a52b3), rgb(0x882255), rgb(0x999933), rgb(0x44aa99), rgb(0xee6677), rgb(0x332288), rgb(0x117733), rgb(0x997700)}
)

// palette gives each other behavior the next spare colour.
type palette map[string]color.NRGBA

func (p palette) of(behavior string) color.NRGBA {
	if c, stock := stockColours[behavior]; stock {
		return c
	}
	if _, chosen := p[behavior]; !chosen {
		p[behavior] = spareColours[len(p)%len(spareColours)]
	}
	return p[behavior]
}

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
	p.DrawStringAnchored(s, x, y+float64(face.Metrics().CapHeight)/128, anchor, 0)
}

// shorten cuts a text to a width.
func (p *picture) shorten(face font.Face, s string, width int) string {
	runes := []rune(s)
	runes = runes[:min(len(runes), width/2)]
	for n := len(runes); n > 0 && font.MeasureString(face, s).Ceil() > width; n-- {
		s = string(runes[:n-1]) + "…"
	}
	return s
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
	p.fillAndStroke(p.palette.of(p.story[step]), paper, 1.5)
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
	p.fillAndStroke(faded(stockColours["hide"], 0.25), stockColours["hide"], 2)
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
