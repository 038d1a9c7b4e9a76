package render

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/internal/lettering"
)

const (
	maxFacts     = 4 // lanes: those that the lead's driver lists first
	maxCensuses  = 1 << 9
	censusHeight = 84
	censusDead   = "dead"
)

func (p *picture) factNames() (names []string) {
	facts := p.world.AppendFacts(nil, p.lead)
	for _, fact := range facts[:min(len(facts), maxFacts)] {
		names = append(names, fact.Name)
	}
	return names
}

// drawFact draws a number as bars, leaving out what is below 0, and anything else as words.
func (p *picture) drawFact(name string, top float64) {
	moments, most := p.tracks[p.lead].moments, 0
	number := func(m *moment) int {
		n, _ := factOf(m.facts, name).(int)
		return n
	}
	for i := range moments {
		most = max(most, number(&moments[i]))
	}
	label := name
	if most > 0 {
		label = fmt.Sprintf("%s, to %d", name, most)
	}
	p.text(p.faces.body, faintInk, label, margin+26, top+laneHeight/2+2, 0)
	p.drawBars(top+laneHeight, laneHeight-6, faded(faintInk, 0.6), func(m *moment) float64 { return float64(number(m)) / float64(max(most, 1)) })

	start := p.start
	for i, m := range moments {
		value := factOf(m.facts, name)
		if i+1 < len(moments) && factOf(moments[i+1].facts, name) == value {
			continue
		}
		if _, isNumber := value.(int); !isNumber && value != nil && value != "" {
			left, width := p.timeX(start), p.timeX(m.time)-p.timeX(start)
			p.DrawRectangle(left, top+7, width, laneHeight-8)
			p.fillAndStroke(faded(rule, 0.6), faintInk, 0.6)
			if width > 24 {
				p.text(p.faces.body, ink, lettering.Fit(p.faces.body, fmt.Sprint(value), int(width)-8), left+4, top+laneHeight/2+3, 0)
			}
		}
		start = m.time
	}
}

// tally counts the state machines in each state, over time.
type tally struct {
	states []string
	counts []headcount
	skips  int // it keeps one tick in 1<<skips
}

type headcount struct {
	time    float64
	byState []int // as far as the states were known then
}

func (f *Film) takeCensus() {
	c := &f.census
	if len(c.counts) > 0 && (f.world.Tick-1)%(1<<c.skips) != 0 {
		return
	}
	count := headcount{f.world.Time(), make([]int, len(c.states))}
	for _, id := range f.cast {
		if !f.tracks[id].described {
			continue
		}
		state := f.world.Agents[id].Explanation.Leader
		if f.world.Bodies[id].Dead {
			state = censusDead
		}
		i := slices.Index(c.states, state)
		if i < 0 {
			i, c.states, count.byState = len(c.states), append(c.states, state), append(count.byState, 0)
		}
		count.byState[i]++
	}
	if c.counts = append(c.counts, count); len(c.counts) > maxCensuses {
		c.counts, c.skips = halved(c.counts, func(*headcount, headcount) {}), c.skips+1
	}
}

// censusSize returns the most state machines that were ever counted.
func (p *picture) censusSize() (most int) {
	for _, count := range p.census.counts {
		total := 0
		for _, n := range count.byState {
			total += n
		}
		most = max(most, total)
	}
	return most
}

func (p *picture) censusHeight() int {
	if p.censusSize() < 2 {
		return 0
	}
	return censusHeight
}

// drawCensus stacks the states, the first seen on top.
func (p *picture) drawCensus(top float64) {
	if p.censusHeight() == 0 {
		return
	}
	c, size := &p.census, p.censusSize()
	p.text(p.faces.heading, ink, fmt.Sprintf("States of all %d", size), margin, top+18, 0)
	for s, state := range c.states {
		colour := p.palette.Of(state)
		if state == censusDead {
			colour = ink
		}
		x, y := margin+88*float64(s%2), top+38+18*float64(s/2)
		if y < top+censusHeight {
			p.DrawRectangle(x, y-5, 10, 10)
			p.fill(colour)
			p.text(p.faces.body, faintInk, lettering.Fit(p.faces.body, state, 70), x+15, y, 0)
		}
		// Each band is drawn from the base, and the later ones cover its lower part.
		p.MoveTo(p.timeX(p.start), top+censusHeight)
		for i, count := range c.counts {
			stacked, end := 0, p.world.Time()
			for _, n := range count.byState[min(s, len(count.byState)):] {
				stacked += n
			}
			if i+1 < len(c.counts) {
				end = c.counts[i+1].time
			}
			level := top + censusHeight - (censusHeight-10)*float64(stacked)/float64(size)
			p.LineTo(p.timeX(count.time), level)
			p.LineTo(p.timeX(end), level)
		}
		p.LineTo(p.timeX(p.world.Time()), top+censusHeight)
		p.fill(colour)
	}
}
