package render

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/fogleman/gg"

	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/internal/palette"
)

// The layout, in pixels.
const (
	pageWidth   = 1400
	margin      = 28
	titleHeight = 78
	legendWidth = 300
	mapWidth    = pageWidth - 3*margin - legendWidth
	mapHeight   = 660
)

// picture is a film being drawn.
type picture struct {
	*gg.Context
	*Film
	faces    faces
	palette  palette.Behaviors
	camera   camera
	lead     int      // the agent that the picture is about
	story    []string // its leaders, in the order in which they first led
	others   []string // the other leaders that colour a path
	refuge   *refuge  // the one that it used most, or nil
	drawn    map[string]bool
	roll     roll
	sleepers sleepers
}

// Image draws all that the film has seen, under a title.
func (f *Film) Image(title string) image.Image {
	p := &picture{Film: f, faces: newFaces(), palette: palette.For(f.world), drawn: map[string]bool{}}
	if len(f.cast) > 0 {
		p.chooseLead()
		p.callRoll()
		p.countSleepers()
	}
	p.Context = gg.NewContext(pageWidth, titleHeight+mapHeight+int(p.timelineHeight())+margin)
	p.SetColor(paper)
	p.Clear()
	if f.world != nil {
		p.camera = p.frame()
		p.drawMap()
	}
	if len(f.cast) > 0 {
		p.drawLegend(2*margin+mapWidth, titleHeight)
		p.drawTimeline(titleHeight + mapHeight)
	}
	p.drawTitle(title)
	return p.Context.Image()
}

// EncodePNG writes Image as a PNG.
func (f *Film) EncodePNG(out io.Writer, title string) error { return png.Encode(out, f.Image(title)) }

// chooseLead makes the picture about the agent that did the most different things.
func (p *picture) chooseLead() {
	p.lead = p.cast[0]
	for _, id := range p.featured {
		var story []string
		for _, m := range p.tracks[id].moments {
			if m.leader != "" && !slices.Contains(story, m.leader) {
				story = append(story, m.leader)
			}
		}
		named := p.Lead != "" && p.world.Agents[id].Name == p.Lead
		if named || len(story) > len(p.story) {
			p.lead, p.story = id, story
		}
		if named {
			break
		}
	}
	for i, r := range p.tracks[p.lead].refuges {
		if p.refuge == nil || r.used > p.refuge.used {
			p.refuge = &p.tracks[p.lead].refuges[i]
		}
	}
}

func (p *picture) drawTitle(title string) {
	p.text(p.faces.title, ink, lettering.Fit(p.faces.title, title, pageWidth-2*margin), margin, 30, 0)
	if p.world == nil {
		return
	}
	facts := []string{fmt.Sprintf("%.4g s", p.world.Time())}
	if p.start > 0 {
		facts[0] = fmt.Sprintf("%.6g s to %.6g s", p.start+p.world.Dt(), p.world.Time())
	}
	if p.world.Seed != 0 { // a game has none
		facts[0] += fmt.Sprint(", seed ", p.world.Seed)
	}
	told := p.cast
	if len(told) > 2 {
		facts, told = append(facts, fmt.Sprintf("%d agents", len(told))), []int{p.lead}
	}
	for _, id := range told {
		facts = append(facts, p.outcome(id))
	}
	p.text(p.faces.body, faintInk, lettering.Fit(p.faces.body, strings.Join(facts, "     "), pageWidth-2*margin), margin, 57, 0)
}

func (p *picture) outcome(id int) string {
	a, who := &p.world.Agents[id], p.nameOf(id)
	if who == a.Name && a.Kind != a.Name {
		who += " (" + a.Kind + ")"
	}
	outcome := fmt.Sprintf("%s: hit with %d of %d shots, took %.4g damage", who, a.Stats.Hits, a.Stats.Shots, a.Stats.DamageTaken)
	if len(p.shots) == 0 {
		outcome = fmt.Sprintf("%s: walked %.1f m", who, a.Stats.Distance/p.world.Level.Metre)
	}
	if a.Health <= 0 {
		outcome += ", died"
	}
	return outcome + "."
}

// crowded is true where there are too many agents to name.
func (p *picture) crowded() bool { return len(p.cast) > maxLabelled }

func (p *picture) leadName() string {
	return lettering.Fit(p.faces.body, p.nameOf(p.lead), 130)
}
