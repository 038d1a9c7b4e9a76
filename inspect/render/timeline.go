package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/lettering"
)

const (
	laneHeight  = 30
	eventHeight = 22
	laneLabels  = 184 // their width
	maxLanes    = 14
	timelineTop = 52
	axisHeight  = 22
)

// lanes lists the lead's behaviors that were ever active: the story's first, then the rest.
func (p *picture) lanes() []string {
	lanes := slices.Clone(p.story)
	for _, m := range p.tracks[p.lead].moments {
		for _, level := range m.levels {
			if level.Activation > 0 && !slices.Contains(lanes, level.Name) {
				lanes = append(lanes, level.Name)
			}
		}
	}
	return lanes[:min(len(lanes), maxLanes)]
}

// event is something that happens to the lead, shown below its behaviors.
type event struct {
	label  string
	colour color.NRGBA
	is     func(*moment) bool
}

// events lists those that ever happened.
func (p *picture) events() []event {
	return slices.DeleteFunc(slices.Clone(allEvents), func(e event) bool {
		return !slices.ContainsFunc(p.tracks[p.lead].moments, func(m moment) bool { return e.is(&m) })
	})
}

var allEvents = []event{
	{"in an enemy's sight", faded(enemyFire, 0.3), func(m *moment) bool { return m.exposed }},
	{"fires", ownFire, func(m *moment) bool { return m.fired }},
	{"is hit", enemyFire, func(m *moment) bool { return m.wasHurt }},
}

func (p *picture) timelineHeight() float64 {
	if len(p.cast) == 0 {
		return 0
	}
	return float64(timelineTop + (len(p.lanes())+len(p.factNames()))*laneHeight + len(p.events())*eventHeight + p.censusHeight() + axisHeight)
}

func (p *picture) timeX(seconds float64) float64 {
	return margin + laneLabels + (seconds-p.start)/(p.world.Time()-p.start)*(pageWidth-2*margin-laneLabels-8)
}

func (p *picture) drawTimeline(top float64) {
	heading, caption := "Activations of ", "Every behavior runs all the time. Height is activation, 0 to 1; solid colour marks the one that leads."
	if p.tracks[p.lead].described {
		heading, caption = "States of ", "A state machine does one thing at a time."
	}
	p.text(p.faces.heading, ink, heading+p.leadName(), margin, top+30, 0)
	p.text(p.faces.body, faintInk, caption, pageWidth-margin, top+30, 1)
	y := top + timelineTop
	p.drawAxis(y, top+p.timelineHeight()-axisHeight)
	for step, name := range p.lanes() {
		p.drawLane(name, y)
		if step < min(len(p.story), maxSteps) {
			p.badge(step, margin+10, y+laneHeight/2)
		}
		y += laneHeight
	}
	for _, name := range p.factNames() {
		p.drawFact(name, y)
		y += laneHeight
	}
	for _, event := range p.events() {
		p.text(p.faces.body, faintInk, event.label, margin+26, y+eventHeight/2+2, 0)
		p.drawBars(y+eventHeight, eventHeight-7, event.colour, func(m *moment) float64 {
			if event.is(m) {
				return 1
			}
			return 0
		})
		y += eventHeight
	}
	p.drawCensus(y)
}

func (p *picture) drawLane(name string, top float64) {
	p.text(p.faces.body, ink, lettering.Fit(p.faces.body, name, laneLabels-30), margin+26, top+laneHeight/2, 0)
	activation := func(m *moment) float64 {
		for _, level := range m.levels {
			if level.Name == name && level.Activation > 0 {
				return max(level.Activation, 0.1) // or a faint one would not show
			}
		}
		return 0
	}
	colour := p.palette.Of(name)
	p.drawBars(top+laneHeight, laneHeight-4, faded(colour, 0.3), activation)
	p.drawBars(top+laneHeight, laneHeight-4, colour, func(m *moment) float64 {
		if m.leader != name {
			return 0
		}
		return activation(m)
	})
}

// drawBars draws a value from 0 to 1 over time, one bar for each stretch in which it stays the same.
func (p *picture) drawBars(base, height float64, colour color.NRGBA, value func(*moment) float64) {
	p.DrawLine(p.timeX(p.start), base+0.5, p.timeX(p.world.Time()), base+0.5)
	p.stroke(rule, 1)
	moments, start := p.tracks[p.lead].moments, p.start
	for i := range moments {
		v := value(&moments[i])
		if i+1 < len(moments) && value(&moments[i+1]) == v {
			continue
		}
		if v > 0 {
			p.DrawRectangle(p.timeX(start), base-v*height, max(2, p.timeX(moments[i].time)-p.timeX(start)), v*height)
		}
		start = moments[i].time
	}
	p.fill(colour)
}

func (p *picture) drawAxis(top, bottom float64) {
	step := roundBelow((p.world.Time() - p.start) / 6)
	for i := math.Ceil(p.start / step); i*step <= p.world.Time()+step/1000; i++ {
		x := p.timeX(i * step)
		p.DrawLine(x, top, x, bottom+5)
		p.stroke(rule, 1)
		p.text(p.faces.body, faintInk, fmt.Sprintf("%.6g s", i*step), x, bottom+18, 0.5)
	}
}
