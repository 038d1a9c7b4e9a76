package render

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception/geom"
)

// The facts of a state machine that the map shows.
const (
	factTarget = "target"
	factCause  = "woke_by"
	causeStart = "start"
)

// roll is how the state machines stand at the end.
type roll struct {
	causes  map[int]string // why each woke, by ID
	targets [][2]int       // a living one, and its target
	hunted  int            // the target of the most, or nobody

	causeCounts, stateCounts map[string]int
}

func (p *picture) callRoll() {
	r := &p.roll
	*r = roll{causes: map[int]string{}, hunted: frame.Nobody, causeCounts: map[string]int{}, stateCounts: map[string]int{}}
	ids, hunters := map[string]int{}, map[int]int{}
	for id, agent := range p.world.Agents {
		ids[agent.Name] = id
	}
	for _, id := range p.cast {
		facts := p.world.AppendFacts(nil, id)
		if cause, _ := factOf(facts, factCause).(string); cause != "" {
			r.causes[id] = cause
			r.causeCounts[cause]++
		}
		if len(facts) == 0 || p.world.Bodies[id].Dead || p.isSleeper(id) {
			continue
		}
		r.stateCounts[p.world.Agents[id].Explanation.Leader]++
		name, _ := factOf(facts, factTarget).(string)
		if target, ok := ids[name]; ok && name != "" {
			r.targets = append(r.targets, [2]int{id, target})
			if hunters[target]++; hunters[target] > hunters[r.hunted] {
				r.hunted = target
			}
		}
	}
}

func factOf(facts []frame.Fact, name string) any {
	if i := slices.IndexFunc(facts, func(f frame.Fact) bool { return f.Name == name }); i >= 0 {
		return facts[i].Value
	}
	return nil
}

// pointedOut returns the targets that get an arrow. A crowd's arrows to its one quarry would hide the map.
func (p *picture) pointedOut() [][2]int {
	return slices.DeleteFunc(slices.Clone(p.roll.targets), func(pair [2]int) bool { return p.crowded() && pair[1] == p.roll.hunted })
}

func (p *picture) drawTargets() {
	bodies := p.world.Bodies
	for _, pair := range p.pointedOut() {
		x1, y1, x2, y2 := p.segment(geom.From(bodies[pair[0]].Position), geom.From(bodies[pair[1]].Position))
		p.targetMark(geom.Vec{X: x1, Y: y1}, geom.Vec{X: x2, Y: y2}, p.bodySize(pair[1])+1)
	}
}

func (p *picture) drawProjectile(shot frame.Shot, inFlight bool) {
	p.drawn[keyProjectile], p.drawn[keyInFlight] = p.drawn[keyProjectile] || !inFlight, p.drawn[keyInFlight] || inFlight
	x1, y1, x2, y2 := p.segment(geom.From(shot.From), geom.From(shot.To))
	p.projectileMark(x1, y1, x2, y2, shot.Victim != frame.Nobody, inFlight)
}

func (p *picture) drawProps() {
	for _, body := range p.world.Bodies {
		if body.Neutral && !body.Dead && body.Radius > 0 {
			p.drawn[keyProp] = true
			x, y := p.camera.pixel(geom.From(body.Position))
			p.propMark(x, y, min(max(body.Radius*p.camera.zoom, 0.8), mapWidth))
		}
	}
}

func (p *picture) rollEntries() []entry {
	r := &p.roll
	entries := []entry{{shown: len(r.causes) > 0, label: "Why they woke (at the start mark)"}}
	for _, cause := range mostFirst(r.causeCounts) {
		entries = append(entries, entry{true, fmt.Sprintf("%s: %d", cause, r.causeCounts[cause]), func(x, y float64) {
			p.startMark(ink, x, y, 8, 1, 0)
			p.wakeMark(cause, x, y, 8)
		}})
	}
	entries = append(entries, entry{shown: len(r.stateCounts) > 0, label: "States and targets at the end"})
	for _, state := range mostFirst(r.stateCounts) {
		entries = append(entries, entry{true, fmt.Sprintf("%s: %d", state, r.stateCounts[state]), func(x, y float64) { p.stateMark(state, x, y, 5) }})
	}
	arrows, label := len(p.pointedOut()), "its target"
	if unmarked := len(r.targets) - arrows; unmarked > 0 {
		label = fmt.Sprintf("after another: %d", arrows)
		entries = append(entries, entry{true, fmt.Sprintf("after %s: %d", p.nameOf(r.hunted), unmarked), func(float64, float64) {}})
	}
	return append(entries, entry{arrows > 0, label, func(x, y float64) { p.targetMark(geom.Vec{X: x - 19, Y: y}, geom.Vec{X: x + 19, Y: y}, 0) }})
}

func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

var causeColours = map[string]color.NRGBA{
	"sight": occlusionFill, "noise": rgb(0x56b4e9), "nearness": rgb(0x009e73), "damage": rgb(0xd55e00),
}

func (p *picture) wakeMark(cause string, x, y, radius float64) {
	if cause == causeStart { // nothing woke it, so the start mark stays bare
		return
	}
	colour, stock := causeColours[cause]
	if !stock {
		colour = p.palette.Of(cause)
	}
	p.DrawCircle(x, y, max(0.8*radius, 2.5))
	p.fillAndStroke(colour, ink, 0.8)
}

func (p *picture) stateMark(state string, x, y, half float64) {
	p.DrawRectangle(x-half, y-half, 2*half, 2*half)
	p.fillAndStroke(p.palette.Of(state), paper, min(1, half/4))
}

func (p *picture) propMark(x, y, half float64) {
	p.DrawRectangle(x-half, y-half, 2*half, 2*half)
	p.fill(faded(lowEdge, 0.45))
}

// targetMark is an arrow that stops some pixels short.
func (p *picture) targetMark(from, to geom.Vec, short float64) {
	back := from.Sub(to).Unit()
	tip := to.Add(back.Scale(short))
	for _, end := range [...]geom.Vec{from, tip.Add(back.Rotate(0.45).Scale(8)), tip.Add(back.Rotate(-0.45).Scale(8))} {
		p.DrawLine(tip.X, tip.Y, end.X, end.Y)
	}
	p.stroke(ink, 1.3)
}

func (p *picture) projectileMark(x1, y1, x2, y2 float64, hit, inFlight bool) {
	p.DrawLine(x1, y1, x2, y2)
	p.SetDash(4, 4)
	p.stroke(faded(flame, 0.45), 1)
	p.SetDash()
	switch {
	case inFlight:
		p.DrawCircle(x2, y2, 3.5)
		p.fillAndStroke(flame, ink, 1)
	case hit:
		p.DrawCircle(x2, y2, 2.6)
		p.fill(flame)
	}
}
