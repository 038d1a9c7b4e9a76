package render

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception/geom"
)

const maxQueries = 3 // in the legend

func (p *picture) drawCandidates() {
	for _, q := range p.Queries {
		colours, _ := palette.Candidates(q)
		for i, c := range q.Candidates {
			if x, y, ok := p.onMap(c.At); ok {
				p.candidateMark(colours[i], x, y)
			}
		}
	}
}

func (p *picture) drawAnswers() {
	for _, q := range p.Queries {
		if x, y, ok := p.onMap(q.Point); ok && q.Found {
			p.answerMark(x, y)
		}
	}
}

// onMap leaves out what is off the page. A pick may be given any point, and gg takes for ever over a distant one.
func (p *picture) onMap(at mgl64.Vec2) (x, y float64, ok bool) {
	x, y = p.camera.pixel(geom.From(at))
	return x, y, x > 0 && x < pageWidth && y > 0 && y < titleHeight+mapHeight
}

func (p *picture) queryEntries() (entries []entry) {
	dots := func(colours ...color.NRGBA) func(x, y float64) {
		return func(x, y float64) {
			for i, c := range colours {
				p.candidateMark(c, x+6*float64(i)-3*float64(len(colours)-1), y)
			}
		}
	}
	for _, q := range p.Queries[:min(len(p.Queries), maxQueries)] {
		_, scores := palette.Candidates(q)
		entries = append(entries, entry{shown: true, label: "Candidates for " + q.Name}, entry{q.Found, fmt.Sprintf("its answer, scoring %.4g", q.Score), p.answerMark})
		if len(scores) > 0 {
			entries = append(entries, entry{true, fmt.Sprintf("%d pass: %.3g to %.3g", len(scores), scores[0], slices.Max(scores)), dots(palette.Scores[:]...)})
		}
		entries = append(entries, entry{true, fmt.Sprintf("%d fail a test", len(q.Candidates)-len(scores)), dots(palette.Failed)})
	}
	return entries
}

func (p *picture) candidateMark(c color.NRGBA, x, y float64) {
	radius := 4.5
	if c == palette.Failed {
		radius = 2.5
	}
	p.DrawCircle(x, y, radius)
	p.fill(c)
}

func (p *picture) answerMark(x, y float64) {
	p.DrawCircle(x, y, 9)
	p.stroke(paper, 5)
	p.DrawCircle(x, y, 9)
	p.stroke(palette.Answer, 2.5)
}
