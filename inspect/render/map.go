package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	maxLabelled = 12 // agents; a larger crowd goes without names, and with thinner paths
	markSpacing = 12 // pixels between occlusion points, at least
)

func (p *picture) drawMap() {
	p.drawGround()
	p.drawWalls()
	p.drawProps()
	p.drawCandidates()
	p.drawShots()
	if len(p.cast) > 0 {
		p.drawCover()
		p.drawAgents()
	}
	p.drawAnswers()
	p.drawScaleBar()

	// Painting over what spilled is far quicker than gg's clipping.
	p.DrawRectangle(0, titleHeight, margin, mapHeight)
	p.DrawRectangle(margin+mapWidth, titleHeight, pageWidth, mapHeight)
	p.DrawRectangle(0, titleHeight+mapHeight, pageWidth, float64(p.Height()))
	p.DrawRectangle(0, 0, pageWidth, titleHeight)
	p.fill(paper)
}

func (p *picture) drawShots() {
	bodies := p.world.Bodies
	for _, shot := range p.shots {
		if shot.Projectile {
			p.drawProjectile(shot, false)
			continue
		}
		colour, key := ownFire, keyOwnFire
		if shot.Shooter != p.lead && bodies[shot.Shooter].Hostile(&bodies[p.lead]) {
			colour, key = enemyFire, keyEnemyFire
		}
		p.drawn[key] = true
		x1, y1, x2, y2 := p.segment(geom.From(shot.From), geom.From(shot.To))
		p.shotMark(x1, y1, x2, y2, colour, shot.Victim >= 0)
	}
}

func (p *picture) drawCover() {
	const inPassing = 0.25 // seconds
	if p.refuge == nil {
		return
	}
	config := perception.Config{Step: p.world.Level.Step}
	var marked []geom.Vec
	for _, corner := range perception.SearchCover(p.world.Walls, config, p.refuge.self, p.refuge.threat).Occlusions {
		at := geom.From(corner)
		if p.shelters(at) && !slices.ContainsFunc(marked, func(other geom.Vec) bool { return at.Dist(other)*p.camera.zoom < markSpacing }) {
			p.drawn[keyOcclusion], marked = true, append(marked, at)
			p.occlusionMark(p.camera.pixel(at))
		}
	}
	for id, t := range p.tracks {
		for _, r := range t.refuges {
			if float64(r.used)*p.world.Dt() > inPassing || r == *p.refuge {
				x, y := p.camera.pixel(r.spot)
				p.coverMark(x, y, p.bodySize(id)+1)
			}
		}
	}
}

// shelters reports whether the shadow that starts at a corner has some depth and width. On a scanned map
// every pixel of a wall casts one that has not.
func (p *picture) shelters(corner geom.Vec) bool {
	l, walls, body := p.world.Level, p.world.Walls, p.refuge.self
	ahead := corner.Sub(geom.From(p.refuge.threat.Position)).Unit().Scale(body.Radius)
	body.Crouching = true
	for _, depth := range [...]float64{1, 3, 6} {
		for _, side := range [...]float64{-0.6, 0.6} {
			edge := corner.Add(ahead.Scale(depth))
			at := edge.Add(ahead.Left().Scale(side)).Vec2()
			body.Position, body.Feet = at, walls.Floor(at)
			if l.Walkable(at) && walls.Clear(edge.Vec2(), at, body.Radius/4, perception.Walking(body.Height, l.Step)) && !walls.Sees(p.refuge.threat.Sightline(&body)) {
				return true
			}
		}
	}
	return false
}

// bodySize returns a body's radius in pixels, within what can be read.
func (p *picture) bodySize(id int) float64 {
	least := 5.0
	if p.crowded() && id != p.lead && id != p.roll.hunted {
		least = 1.5
	}
	return min(max(p.world.Bodies[id].Radius*p.camera.zoom*0.8, least), 11)
}

func (p *picture) drawAgents() {
	for _, id := range p.cast {
		if id != p.lead {
			p.drawPath(id)
		}
	}
	p.drawChart()
	p.drawPath(p.lead)
	p.drawPlans()
	p.drawTargets()
	for _, id := range p.cast {
		p.drawEnds(id)
	}
	for _, shot := range p.world.AppendProjectiles(nil) {
		p.drawProjectile(shot, true)
	}
	var labels labeller
	named := slices.DeleteFunc(slices.Clone(p.cast), func(id int) bool { return p.crowded() && id != p.lead && id != p.roll.hunted })
	for _, id := range named {
		labels.avoid(p, p.tracks[id].path, p.bodySize(id))
	}
	p.drawStory(&labels)
	for _, id := range named {
		p.drawLabel(&labels, p.nameOf(id), p.tracks[id].path[0].at)
	}
	if r := p.refuge; r != nil && !slices.ContainsFunc(p.tracks, func(t track) bool { return t.path[0].at == geom.From(r.threat.Position) }) {
		p.drawn[keyViewpoint] = true
		p.viewpointMark(p.camera.pixel(geom.From(r.threat.Position)))
	}
}

// drawPath draws each stretch in the colour of the behavior that led. Where the agent goes to and fro, the
// stretches would hide each other, so each keeps a little to its own right.
func (p *picture) drawPath(id int) {
	path, width, opacity := p.tracks[id].path, 3.5, 1.0
	if p.crowded() && id != p.lead {
		width = 1
	}
	if p.tracks[id].described && id != p.lead { // a horde's zigzags would fill each room
		width, opacity = min(width, 1.5), max(0.25, min(0.8, 30/float64(len(p.roll.causes)+1)))
	}
	for start := 1; start < len(path); {
		leader, end := path[start].leader, start
		for ; end < len(path) && path[end].leader == leader; end++ {
			x1, y1 := p.camera.pixel(path[end-1].at)
			x2, y2 := p.camera.pixel(path[end].at)
			aside := geom.Vec{X: x2 - x1, Y: y2 - y1}.Unit().Left().Scale(0.6 * width)
			if path[end].jumped {
				x1, y1 = x2, y2
			}
			if end == start || path[end].jumped {
				p.MoveTo(x1+aside.X, y1+aside.Y)
			}
			p.LineTo(x2+aside.X, y2+aside.Y)
		}
		p.stroke(faded(p.palette.Of(leader), opacity), width)
		if !slices.Contains(p.story, leader) && !slices.Contains(p.others, leader) {
			p.others = append(p.others, leader)
		}
		start = end
	}
}

func (p *picture) drawEnds(id int) {
	t, body, size := &p.tracks[id], &p.world.Bodies[id], p.bodySize(id)
	if p.isSleeper(id) {
		p.drawSleeper(id)
		return
	}
	side := ink
	if id != p.lead && body.Hostile(&p.world.Bodies[p.lead]) {
		side, p.drawn[keyEnemy] = enemyFire, true
	}
	x, y := p.camera.pixel(t.path[0].at)
	noseX, noseY := p.camera.pixel(t.path[0].at.Add(t.facing.Scale(1 / p.camera.zoom)))
	p.startMark(side, x, y, size, noseX-x, noseY-y)
	if cause := p.roll.causes[id]; cause != "" {
		p.wakeMark(cause, x, y, size)
	}
	x, y = p.camera.pixel(geom.From(body.Position))
	switch {
	case body.Dead:
		p.drawn[keyDeath] = true
		p.deathMark(side, x, y, size)
	case t.described:
		p.stateMark(p.world.Agents[id].Explanation.Leader, x, y, max(0.8*size, 2.2))
	default:
		p.endMark(side, x, y, 0.65*size)
	}
}

// drawStory numbers the place where each of the lead's behaviors first led.
func (p *picture) drawStory(labels *labeller) {
	moments := p.tracks[p.lead].moments
	for step, leader := range p.story[:min(len(p.story), maxSteps)] {
		x, y := p.camera.pixel(middleOfFirstLead(moments, leader))
		place := labels.place(x, y, 22, 22)
		p.DrawLine(x, y, place.X, place.Y)
		p.stroke(p.palette.Of(leader), 1.2)
		p.badge(step, place.X, place.Y)
	}
}

// middleOfFirstLead passes over the leads that are mere blips beside a later one.
func middleOfFirstLead(moments []moment, leader string) (middle geom.Vec) {
	chosen, length := 0, 0
	for i, m := range moments {
		if m.leader != leader {
			length = 0
			continue
		}
		length++
		if ends := i+1 == len(moments) || moments[i+1].leader != leader; ends && length > 5*chosen {
			chosen, middle = length, moments[i-length/2].at
		}
	}
	return middle
}

func (p *picture) drawLabel(labels *labeller, name string, at geom.Vec) {
	name = lettering.Fit(p.faces.heading, name, 160)
	p.SetFontFace(p.faces.heading)
	width, _ := p.MeasureString(name)
	x, y := p.camera.pixel(at)
	place := labels.place(x, y, width+12, 22)
	p.DrawRoundedRectangle(place.X-width/2-6, place.Y-11, width+12, 22, 5)
	p.fillAndStroke(faded(paper, 0.9), rule, 1)
	p.text(p.faces.heading, ink, name, place.X, place.Y, 0.5)
}

func (p *picture) drawScaleBar() {
	metre := p.world.Level.Metre
	metres := roundBelow(180 / (p.camera.zoom * metre))
	label := fmt.Sprintf("%g m", metres)
	if metre != 1 {
		label += fmt.Sprintf(" = %.6g units", metres*metre)
	}
	p.SetFontFace(p.faces.body)
	width, _ := p.MeasureString(label)
	x, y, length := margin+24.0, titleHeight+mapHeight-28.0, metres*metre*p.camera.zoom
	p.DrawRoundedRectangle(x-10, y-14, length+width+30, 28, 5)
	p.fill(faded(paper, 0.9))
	p.DrawLine(x, y, x+length, y)
	p.DrawLine(x, y-5, x, y+5)
	p.DrawLine(x+length, y-5, x+length, y+5)
	p.stroke(ink, 2)
	p.text(p.faces.body, ink, label, x+length+10, y, 0)
}

// roundBelow returns the greatest 1, 2 or 5 times a power of ten that is not above x.
func roundBelow(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range [...]float64{5, 2} {
		if digit*power <= x {
			return digit * power
		}
	}
	return power
}
