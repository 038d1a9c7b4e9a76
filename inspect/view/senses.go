package view

import (
	"math"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/inspect/internal/sight"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// senses are the parts of a pose that follow from the walls. They are dear and large, so a camera renews only some on each frame.
type senses struct {
	View    []float64 `json:"view"`    // the outline of what it would see all round
	Rays    []float64 `json:"rays"`    // the end of each, and 1 if that is on a wall
	Lit     []float64 `json:"lit"`     // the outline of where its enemy would see it
	LitLow  []float64 `json:"litLow"`  // and would even if it crouched
	Corners []float64 `json:"corners"` // the occlusion points near it
	InView  []int     `json:"inView"`  // of a player: the bodies that it sees some of
}

// outlook is what some senses were worked out from.
type outlook struct {
	senses
	tick         int
	edits        uint64
	self, threat perception.Body
}

// renew works out again whatever has moved.
func (o *outlook) renew(f *frame.Frame, id int) {
	body, knew, edited := &f.Bodies[id], f.Percept(id), o.edits != f.Walls.Edits() || o.tick == 0
	self, g := perception.Body{Position: body.Position, Feet: body.Feet, Radius: body.Radius, Height: body.Height, Crouching: body.Crouching}, grainFor(3*body.Radius)
	moved := edited || self != o.self
	if o.tick, o.edits, o.self = f.Tick, f.Walls.Edits(), self; moved && knew.FieldOfView() > 0 {
		o.View = g.points(sight.Outline(f.Walls, &self, self.Height, f.Agents[id].Sight, 2*math.Pi)...)
	}

	o.Rays = nil
	rays := knew.CastRays()
	longest := 0.0
	for _, ray := range rays {
		longest = max(longest, ray.Distance)
	}
	for _, ray := range rays {
		end, hit := geom.From(knew.Self.Position).Add(geom.From(ray.Dir).Scale(ray.Distance)), 0.0
		if ray.Distance < longest {
			hit = 1
		}
		o.Rays = append(append(o.Rays, g.points(end.Vec2())...), hit)
	}

	var threat perception.Body
	if knew.Enemy.Known && (knew.Cover.Found || f.Brain(id) != nil) { // a recording's gist has the place only with cover
		threat = sight.Threat(f.Walls, &self, knew.Enemy.Position)
	}
	if threat.Radius == 0 {
		o.Lit, o.LitLow, o.Corners = nil, nil, nil
	} else if edited || threat != o.threat {
		o.Lit = g.points(sight.Outline(f.Walls, &threat, self.Height, math.Inf(1), 2*math.Pi)...)
		o.LitLow = g.points(sight.Outline(f.Walls, &threat, self.Height/2, math.Inf(1), 2*math.Pi)...)
	}
	if threat.Radius > 0 && (moved || threat != o.threat) {
		o.Corners = g.points(perception.SearchCover(f.Walls, perception.Config{Step: f.Level.Step}, self, threat).Occlusions...)
	}
	o.threat = threat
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
