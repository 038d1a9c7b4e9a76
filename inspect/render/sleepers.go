package render

import (
	"fmt"
	"image/color"
	"path"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

const fewSleepers = 120 // up to which they are drawn larger than life

// kindColours go to the commonest kinds of a level in which nothing woke.
var kindColours = [...]color.NRGBA{
	rgb(0xd55e00), rgb(0x0072b2), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x7b3294), rgb(0x1b1b1b),
}

// isSleeper is true for a state machine in a crowd that never woke.
func (p *picture) isSleeper(id int) bool {
	return p.tracks[id].asleepAs != "" && p.crowded() && p.roll.causes[id] == "" && !p.world.Bodies[id].Dead
}

// sleepers counts those that never woke. Where nothing else happened, the picture tells their kinds apart.
type sleepers struct {
	count    int
	byKind   map[string]int
	coloured []string // kinds, in the order of kindColours
}

func (p *picture) countSleepers() {
	s := sleepers{byKind: map[string]int{}}
	for _, id := range p.cast {
		if p.isSleeper(id) {
			s.count++
			s.byKind[p.world.Agents[id].Kind]++
		}
	}
	if len(p.roll.causes) == 0 {
		s.coloured = mostFirst(s.byKind)[:min(len(s.byKind), len(kindColours))]
	}
	p.sleepers = s
}

func (p *picture) drawSleeper(id int) {
	body, colour, size := &p.world.Bodies[id], faintInk, max(1.3*p.bodySize(id), 3.5)
	if i := slices.Index(p.sleepers.coloured, p.world.Agents[id].Kind); i >= 0 {
		colour = kindColours[i]
	}
	if len(p.sleepers.coloured) > 0 && p.sleepers.count <= fewSleepers {
		size = max(size, 8)
	}
	at := geom.From(body.Position)
	x, y, noseX, noseY := p.segment(at, at.Add(geom.From(body.Facing)))
	p.sleeperMark(colour, geom.Vec{X: x, Y: y}, geom.Vec{X: noseX - x, Y: noseY - y}.Unit().Scale(size))
}

// sleeperMark is an arrowhead whose tip is at an offset from its middle.
func (p *picture) sleeperMark(colour color.NRGBA, at, tip geom.Vec) {
	for _, corner := range [...]geom.Vec{tip, tip.Rotate(2.4), tip.Scale(-0.35), tip.Rotate(-2.4)} {
		p.LineTo(at.X+corner.X, at.Y+corner.Y)
	}
	p.ClosePath()
	p.fillAndStroke(colour, paper, min(1, tip.Len()/8))
}

func (p *picture) sleeperEntries() []entry {
	line := func(label string, count int, colour color.NRGBA) entry {
		return entry{count > 0, fmt.Sprintf("%s: %d", label, count), func(x, y float64) { p.sleeperMark(colour, geom.Vec{X: x, Y: y}, geom.Vec{X: 8}) }}
	}
	s := &p.sleepers
	if len(s.coloured) == 0 {
		return []entry{line("never woke", s.count, faintInk)}
	}
	entries, others := []entry{{shown: true, label: "Nothing woke: who waits, and facing"}}, s.count
	for i, kind := range s.coloured {
		entries, others = append(entries, line(path.Base(kind), s.byKind[kind], kindColours[i])), others-s.byKind[kind]
	}
	return append(entries, line("others", others, faintInk))
}
