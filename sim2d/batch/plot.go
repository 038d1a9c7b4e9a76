package batch

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/internal/palette"
)

// The layout, in pixels. It, the colours and the type are those of package render.
const (
	pageWidth, margin, titleHeight = 1400, 28, 78
	rowHeight, headHeight, axisGap = 26, 44, 40
	panelsAcross, panelGap         = 3, 36
	maxPlotRows                    = 60
)

var chosen, other = palette.RGB(0xd55e00), palette.RGB(0x0072b2)

// plot has a panel for each metric, and in each a row for each group.
type plot struct {
	*gg.Context
	groups        []Group
	heading, body font.Face
}

func face(ttf []byte, points float64) font.Face {
	parsed, _ := opentype.Parse(ttf) // built in, so sound
	f, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: points, DPI: 72})
	return f
}

// EncodePNG plots the means and intervals of the report's agent.
func (r *Report) EncodePNG(out io.Writer) error {
	p := plot{groups: r.groupsOf(r.Agent), heading: face(gobold.TTF, 15), body: face(goregular.TTF, 15)}
	facts := r.Agent + ": " + r.facts()
	if len(p.groups) > maxPlotRows {
		facts += fmt.Sprintf("; the first %d of %d groups", maxPlotRows, len(p.groups))
		p.groups = p.groups[:maxPlotRows]
	}
	metrics, band := r.shown(), headHeight+rowHeight*len(p.groups)+axisGap
	p.Context = gg.NewContext(pageWidth, titleHeight+band*len(metrics)/panelsAcross)
	p.SetColor(color.White)
	p.Clear()
	p.text(face(gobold.TTF, 24), palette.Ink, r.title, margin, 30, 0, pageWidth-2*margin)
	p.text(p.body, palette.FaintInk, facts, margin, 57, 0, pageWidth-2*margin)

	left, top := 0.0, 0.0
	for i, metric := range metrics {
		if i%panelsAcross == 0 {
			top = float64(titleHeight + headHeight + band*i/panelsAcross)
			left = p.drawSettings(r.grid, top)
		}
		pitch, colour := (pageWidth-margin+panelGap-left)/panelsAcross, other
		if i == 0 {
			colour = chosen
		}
		p.drawPanel(metric, colour, left+pitch*float64(i%panelsAcross), top, pitch-panelGap)
	}
	return p.EncodePNG(out)
}

// text writes a line centred on y, cut to a width, and returns how wide it is. Anchor is 0 to start it at x, and 1 to end it there.
func (p *plot) text(f font.Face, c color.Color, s string, x, y, anchor, most float64) float64 {
	p.SetFontFace(f)
	s = lettering.Fit(f, s, int(most))
	width, _ := p.MeasureString(s)
	p.SetColor(c)
	p.DrawStringAnchored(s, x, y+float64(f.Metrics().CapHeight)/128, anchor, 0)
	return width
}

func rowMiddle(top float64, row int) float64 { return top + rowHeight*(float64(row)+0.5) }

// drawSettings labels the rows, with a column for each setting that varies, and returns where the panels can start.
func (p *plot) drawSettings(g grid, top float64) (x float64) {
	x = margin
	for i, a := range g {
		if len(a.Values) == 1 && g.size() > 1 {
			continue
		}
		most := 560 / float64(len(g))
		width := p.text(p.heading, palette.Ink, a.Key, x, top-16, 0, most)
		for row, group := range p.groups {
			width = max(width, p.text(p.body, palette.Ink, group.values[i], x, rowMiddle(top, row), 0, most))
		}
		x += width + 20
	}
	return x
}

func (p *plot) drawPanel(metric string, colour color.Color, left, top, width float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for row, g := range p.groups {
		from, to := g.Metrics[metric].interval()
		low, high = min(low, from), max(high, to)
		if row%2 == 0 {
			p.DrawRectangle(left, top+float64(rowHeight*row), width, rowHeight)
		}
	}
	p.SetColor(palette.LitFloor)
	p.Fill()
	p.text(p.heading, palette.Ink, metric, left, top-16, 0, width)

	const inset = 18
	low, step, steps := ticks(low, high)
	x := func(value float64) float64 { return left + inset + (width-2*inset)*(value-low)/(step*float64(steps)) }
	bottom := top + float64(rowHeight*len(p.groups))
	for i := range steps + 1 {
		value := low + float64(step*float64(i))
		p.line(palette.Rule, 1, math.Floor(x(value))+0.5, top, math.Floor(x(value))+0.5, bottom)
		label := fmt.Sprintf("%.*f", max(0, -int(math.Floor(math.Log10(step)+0.01))), value)
		if strings.Trim(label, "-0.") == "" {
			label = "0"
		}
		p.text(p.body, palette.FaintInk, label, x(value), bottom+14, 0.5, width/float64(steps))
	}
	for row, g := range p.groups {
		from, to := g.Metrics[metric].interval()
		y := rowMiddle(top, row)
		p.line(colour, 2.5, x(from), y, x(to), y)
		p.DrawCircle(x(g.Metrics[metric].Mean), y, 5)
		p.Fill()
	}
}

func (p *plot) line(c color.Color, width, x1, y1, x2, y2 float64) {
	p.SetColor(c)
	p.SetLineWidth(width)
	p.DrawLine(x1, y1, x2, y2)
	p.Stroke()
}

func (e Estimate) interval() (from, to float64) {
	if e.Margin == nil {
		return e.Mean, e.Mean
	}
	return *e.Low, *e.High
}

// ticks covers a range with a few round steps.
func ticks(low, high float64) (first, step float64, steps int) {
	if high-low <= 1e-6*max(high, 1) {
		low, high = 0, max(high, 1)
	}
	unit := math.Pow(10, math.Floor(math.Log10((high-low)/4)))
	for _, times := range []float64{1, 2, 5, 10} {
		if step = unit * times; step >= (high-low)/4 {
			break
		}
	}
	first = math.Floor(low/step) * step
	return first, step, max(1, int(math.Ceil((high-first)/step)))
}
