package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/inspect/internal/sight"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// senses are the parts of a pose that follow from the walls. They are dear and large, so a camera renews only some on each frame.
type senses struct {
	View    []float64 `json:"view"`    // the outline of what it would see all round
	Rays    []float64 `json:"rays"`    // where they start, the angle of the first and from each to the next, and their lengths
	Lit     []float64 `json:"lit"`     // the outline of where its enemy would see it
	LitLow  []float64 `json:"litLow"`  // and would even if it crouched, unless that makes no difference
	Corners []float64 `json:"corners"` // the occlusion points near it
	InView  []int     `json:"inView"`  // of a player: the bodies that it sees some of
}

// outlook is what some senses were worked out from.
type outlook struct {
	senses
	tick         int
	edits        uint64
	self, threat perception.Body
	searched     [2]mgl64.Vec2 // where those two were for the corners
}

const cornerRadii = 4

// renew works out again whatever has moved.
func (o *outlook) renew(f *frame.Frame, id int) {
	body, knew, edited := &f.Bodies[id], f.Percept(id), o.edits != f.Walls.Edits() || o.tick == 0
	self, g := perception.Body{Position: body.Position, Feet: body.Feet, Radius: body.Radius, Height: body.Height, Crouching: body.Crouching}, grainFor(10*body.Radius)
	moved := edited || self != o.self
	if o.tick, o.edits, o.self = f.Tick, f.Walls.Edits(), self; moved && knew.FieldOfView() > 0 {
		o.View = g.points(sight.Outline(f.Walls, &self, self.Height, f.Agents[id].Sight, 2*math.Pi)...)
	}

	o.Rays = nil
	if rays := knew.CastRays(); len(rays) > 0 {
		first, second := geom.From(rays[0].Dir).Angle(), geom.From(rays[1%len(rays)].Dir).Angle()
		o.Rays = append(g.points(knew.Self.Position), grain(1e3).round(first), grain(1e5).round(second-first))
		for _, ray := range rays {
			o.Rays = append(o.Rays, g.round(ray.Distance))
		}
	}

	var threat perception.Body
	if knew.Enemy.Known && (knew.Cover.Found || f.Brain(id) != nil) { // a recording's gist has the place only with cover
		threat = sight.Threat(f.Walls, &self, knew.Enemy.Position)
	}
	if threat.Radius == 0 {
		o.Lit, o.LitLow, o.Corners = nil, nil, nil
	} else if edited || threat != o.threat {
		o.Lit = g.points(sight.Outline(f.Walls, &threat, self.Height, math.Inf(1), 2*math.Pi)...)
		if o.LitLow = nil; !plain(f.Walls) {
			o.LitLow = g.points(sight.Outline(f.Walls, &threat, self.Height/2, math.Inf(1), 2*math.Pi)...)
		}
	}
	// The search is dear, and a step or two leaves its corners the same.
	if far := cornerRadii * self.Radius; threat.Radius > 0 && (edited || o.Corners == nil ||
		self.Position.Sub(o.searched[0]).Len() > far || threat.Position.Sub(o.searched[1]).Len() > far) {
		o.searched = [2]mgl64.Vec2{self.Position, threat.Position}
		o.Corners = g.points(perception.SearchCover(f.Walls, perception.Config{Step: f.Level.Step}, self, threat).Occlusions...)
	}
	o.threat = threat
}

// plain reports whether no wall has an opening or a step.
func plain(walls *perception.Index) bool {
	for id := range walls.Len() {
		if w := walls.Wall(perception.WallID(id)); w.Opening.Top > w.Opening.Bottom || w.LeftFloor != w.RightFloor {
			return false
		}
	}
	return true
}

// inView lists the bodies of which a body sees some part.
func inView(f *frame.Frame, id int) (seen []int) {
	watcher, field := &f.Bodies[id], f.Percept(id).FieldOfView()
	for i := range f.Bodies {
		offset := f.Bodies[i].Position.Sub(watcher.Position)
		if far := offset.Len(); far <= f.Agents[id].Sight && offset.Dot(watcher.Facing) >= far*math.Cos(field/2) && !f.Walls.Hidden(watcher, &f.Bodies[i]) {
			seen = append(seen, i)
		}
	}
	return seen
}
