package render

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/lettering"
)

// The legend explains only what the map shows. These name the parts that a map may lack.
const (
	keyWall       = "wall"
	keyLowWall    = "low wall or ledge"
	keyStep       = "step"
	keyHalfShade  = "hidden only if crouching"
	keyOcclusion  = "occlusion point"
	keyViewpoint  = "viewpoint"
	keyOwnFire    = "own fire"
	keyEnemyFire  = "enemy fire"
	keyEnemy      = "an enemy"
	keyDeath      = "died here"
	keyProjectile = "projectile"
	keyInFlight   = "projectile still in flight"
	keyWay        = "planned way"
	keyChart      = "walls that it came to know"
	keyProp       = "item or scenery"
)

const (
	maxSteps  = 8 // of the story
	maxOthers = 4 // leaders of other agents
)

// entry is a line of the legend: a heading if it has no mark.
type entry struct {
	shown bool
	label string
	mark  func(x, y float64)
}

func (p *picture) drawLegend(left, top float64) {
	var entries []entry
	for _, e := range slices.Concat(p.pathEntries(), p.queryEntries(), p.rollEntries(), p.sleeperEntries(), p.mapEntries()) {
		if e.shown {
			entries = append(entries, e)
		}
	}
	y, pitch := top-10, min(26, mapHeight/float64(len(entries)+3))
	for _, e := range entries {
		y += pitch
		if e.mark == nil {
			if y > top+pitch {
				y += pitch / 2
			}
			p.text(p.faces.heading, ink, lettering.Fit(p.faces.heading, e.label, legendWidth), left, y, 0)
			continue
		}
		e.mark(left+20, y)
		p.text(p.faces.body, ink, lettering.Fit(p.faces.body, e.label, legendWidth-44), left+52, y, 0)
	}
}

func (p *picture) pathEntries() []entry {
	entries := []entry{{shown: true, label: "What led " + p.leadName() + ", in order"}}
	for step, leader := range p.story[:min(len(p.story), maxSteps)] {
		entries = append(entries, entry{true, leader, func(x, y float64) {
			p.lineMark(p.palette.Of(leader), 3.5)(x, y)
			p.badge(step, x, y)
		}})
	}
	entries = append(entries, entry{shown: len(p.others) > 0, label: "Other paths"})
	for _, leader := range p.others[:min(len(p.others), maxOthers)] {
		entries = append(entries, entry{true, cmp.Or(leader, "no behavior"), p.lineMark(p.palette.Of(leader), 3.5)})
	}
	return entries
}

func (p *picture) mapEntries() []entry {
	enemy, hid := "the enemy", p.refuge != nil
	if hid && p.refuge.foe != frame.Nobody {
		enemy = lettering.Fit(p.faces.body, p.nameOf(p.refuge.foe), 100)
	}
	shot := func(c color.NRGBA) func(x, y float64) {
		return func(x, y float64) { p.shotMark(x-20, y, x+18, y, c, true) }
	}
	area := func(inside, edge color.NRGBA) func(x, y float64) {
		return func(x, y float64) {
			p.DrawRectangle(x-19, y-8, 38, 16)
			p.fillAndStroke(inside, edge, 1.5)
		}
	}
	side := p.leadName()
	if len(p.cast) > 2 {
		side = "its side"
	}
	return append([]entry{
		{shown: true, label: "Marks"},
		{true, "start, and facing", func(x, y float64) { p.startMark(ink, x, y, 8, 1, 0) }},
		{true, "end", func(x, y float64) { p.endMark(ink, x, y, 6) }},
		{p.drawn[keyChart], keyChart, func(x, y float64) {
			p.DrawLine(x-19, y, x+19, y)
			p.strokeChart()
		}},
		{p.drawn[keyWay], keyWay, func(x, y float64) {
			p.DrawLine(x-19, y, x+19, y)
			p.strokeWay(1)
		}},
		{p.drawn[keyEnemy], "in red: " + keyEnemy, func(x, y float64) { p.startMark(enemyFire, x, y, 8, 1, 0) }},
		{p.drawn[keyDeath], keyDeath, func(x, y float64) { p.deathMark(ink, x, y, 7) }},
		{p.drawn[keyOwnFire], "shot by " + side + " (dot: a hit)", shot(ownFire)},
		{p.drawn[keyEnemyFire], "shot at " + side, shot(enemyFire)},
		{p.drawn[keyProjectile], keyProjectile, func(x, y float64) { p.projectileMark(x-20, y, x+18, y, true, false) }},
		{p.drawn[keyInFlight], keyInFlight, func(x, y float64) { p.projectileMark(x-20, y, x+16, y, false, true) }},
		{hid, "chosen cover", func(x, y float64) { p.coverMark(x, y, 9) }},
		{p.drawn[keyOcclusion], keyOcclusion + ": a shadow starts", p.occlusionMark},
		{shown: true, label: "Ground"},
		{hid, "seen by " + enemy, area(litFloor, rule)},
		{hid, "hidden from " + enemy, area(shade, rule)},
		{p.drawn[keyHalfShade], keyHalfShade, area(halfShade, rule)},
		{p.drawn[keyViewpoint], "where " + enemy + " was for this view", p.viewpointMark},
		{p.drawn[keyProp], keyProp, func(x, y float64) { p.propMark(x, y, 4) }},
		{p.drawn[keyWall], keyWall, area(wallFill, ink)},
		{p.drawn[keyLowWall], keyLowWall, area(lowFill, lowEdge)},
		{p.drawn[keyStep], keyStep, func(x, y float64) {
			p.SetDash(stepDashes...)
			p.lineMark(stepEdge, 1.5)(x, y)
			p.SetDash()
		}},
	}, p.fixtureEntries()...)
}

func (p *picture) lineMark(c color.NRGBA, width float64) func(x, y float64) {
	return func(x, y float64) {
		p.DrawLine(x-19, y, x+19, y)
		p.stroke(c, width)
	}
}
