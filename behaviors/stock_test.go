package behaviors_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// scenery is what an agent of radius 1 and speed 10 knows, at the origin and facing +x, with walls as given.
func scenery(walls ...perception.Wall) perception.Percept {
	self := perception.Body{Radius: 1, Speed: 10, Facing: vec{1, 0}}
	return *perception.NewSensor(perception.NewIndex(walls), perception.Config{}).Sense(self, nil, 0.01)
}

func TestStockBehaviors(t *testing.T) {
	type percept = perception.Percept
	type proposal = behaviors.Proposal
	seen := perception.Enemy{Known: true, Visible: true, Position: vec{20, 0}, Distance: 20}
	unseen := perception.Enemy{Known: true, Position: vec{20, 0}, Distance: 20, Age: 1}
	spot := perception.Cover{Found: true, Point: vec{0, 9}, Next: vec{0, 9}, Distance: 9, Peek: vec{0, -3}}
	lowSpot := perception.Cover{Found: true, Low: true}
	ally := func(x, y float64) perception.Ally {
		return perception.Ally{Position: vec{x, y}, Distance: math.Hypot(x, y), Velocity: vec{0, 3}}
	}
	const diagonal = math.Sqrt2 / 2

	for name, c := range map[string]struct {
		behavior behaviors.Behavior
		knows    func(*percept)
		walls    []perception.Wall
		seconds  float64
		want     proposal
	}{
		"seek":              {behavior: behaviors.NewSeek(vec{0, 0.5}), want: proposal{Vector: vec{0, 1}, Activation: 0.5}},
		"flee":              {behavior: behaviors.NewFlee(vec{0, 5}), want: proposal{Vector: vec{0, -1}, Activation: 0.5}},
		"arrive slows":      {behavior: behaviors.NewArrive(vec{0, 0.5}), want: proposal{Vector: vec{0, 0.2}, Activation: 0.5}},
		"go_to":             {behavior: behaviors.NewGoTo(vec{0, 9}), want: proposal{Vector: vec{0, 1}, Activation: 0.5}},
		"go_to, there":      {behavior: behaviors.NewGoTo(vec{0, 0.01})},
		"follow_route":      {behavior: behaviors.NewFollowRoute([]vec{{0, 0}, {-9, 0}}), want: proposal{Vector: vec{-1, 0}, Activation: 0.4}},
		"an empty route":    {behavior: behaviors.NewFollowRoute(nil)},
		"wander":            {behavior: behaviors.NewWander(), want: proposal{Vector: vec{0.5, 0}, Activation: 0.1}},
		"follow_wall":       {behavior: behaviors.NewFollowWall(), walls: []perception.Wall{{A: vec{2.5, -9}, B: vec{2.5, 9}}}, want: proposal{Vector: vec{0, 0.6}, Activation: 0.3}},
		"no wall to follow": {behavior: behaviors.NewFollowWall(), want: proposal{Vector: vec{0.6, 0}, Activation: 0.3}},
		"avoid_walls, free": {behavior: behaviors.NewAvoidWalls(behaviors.NewSeek(vec{9, 0})), want: proposal{Vector: vec{1, 0}, Activation: 0.5}},
		"pursue leads its quarry": {
			behavior: behaviors.NewPursue(), want: proposal{Vector: vec{diagonal, diagonal}, Activation: 0.5},
			knows: func(p *percept) {
				p.Enemy = perception.Enemy{Known: true, Position: vec{10, 0}, Distance: 10, Velocity: vec{0, 10}}
			},
		},
		"evade a charge": {
			behavior: behaviors.NewEvade(), want: proposal{Vector: vec{-1, 0}, Activation: 0.7},
			knows: func(p *percept) {
				p.Enemy = perception.Enemy{Known: true, Position: vec{5, 0}, Distance: 5, Velocity: vec{-50, 0}}
			},
		},
		"evade nobody": {behavior: behaviors.NewEvade()},
		"separate":     {behavior: behaviors.NewSeparate(), knows: func(p *percept) { p.Allies = []perception.Ally{ally(2, 0), ally(0, 9)} }, want: proposal{Vector: vec{-1, 0}, Activation: 0.8}},
		"align":        {behavior: behaviors.NewAlign(), knows: func(p *percept) { p.Allies = []perception.Ally{ally(2, 0)} }, want: proposal{Vector: vec{0, 0.7}, Activation: 0.4}},
		"gather":       {behavior: behaviors.NewGather(), knows: func(p *percept) { p.Allies = []perception.Ally{ally(20, 5), ally(20, -5)} }, want: proposal{Vector: vec{1, 0}, Activation: 0.5}},
		"gather alone": {behavior: behaviors.NewGather()},

		"shoot aims first":      {behavior: behaviors.NewShooter(), knows: func(p *percept) { p.Enemy = seen }, want: proposal{Face: vec{1, 0}, Activation: 0.3}},
		"shoot":                 {behavior: behaviors.NewShooter(), knows: func(p *percept) { p.Enemy = seen }, seconds: 0.3, want: proposal{Action: behaviors.Shoot, Face: vec{1, 0}, Activation: 0.3}},
		"shoot spares allies":   {behavior: behaviors.NewShooter(), knows: func(p *percept) { p.Enemy, p.Allies = seen, []perception.Ally{ally(9, 1)} }, seconds: 0.3, want: proposal{Face: vec{1, 0}, Activation: 0.3}},
		"run_for_cover":         {behavior: behaviors.NewRunForCover(), knows: func(p *percept) { p.Enemy, p.Cover = seen, spot }, want: proposal{Vector: vec{0, 1}, Face: vec{1, 0}, Activation: 0.9 * (0.9 + 0.1*(50-20)/(50.0-8)/3)}},
		"find_cover, with some": {behavior: behaviors.NewFindCover(), knows: func(p *percept) { p.Enemy, p.Cover = seen, spot }},
		"hide crouches": {
			behavior: behaviors.NewHide(), knows: func(p *percept) { p.Enemy, p.Cover, p.Self.Hidden = unseen, lowSpot, true },
			seconds: 0.69, want: proposal{Action: behaviors.Crouch, Face: vec{1, 0}, Activation: 0.5},
		},
		"jump_out waits":  {behavior: behaviors.NewJumpOut(), knows: func(p *percept) { p.Enemy, p.Cover, p.Self.Hidden = unseen, lowSpot, true }, seconds: 1},
		"go_to_last_seen": {behavior: behaviors.NewGoToLastSeen(), knows: func(p *percept) { p.Enemy = unseen; p.Enemy.Age = 13 }, want: proposal{Vector: vec{0.7, 0}, Activation: 0.6}},
		"investigate":     {behavior: behaviors.NewInvestigate(), knows: func(p *percept) { p.Noise = perception.Noise{Heard: true, Position: vec{0, 9}} }, want: proposal{Vector: vec{0, 0.5}, Activation: 0.4}},
	} {
		p := scenery(c.walls...)
		if c.knows != nil {
			c.knows(&p)
		}
		var got proposal
		for range 1 + int(math.Round(c.seconds/p.Dt)) {
			got = c.behavior.Propose(&p)
		}
		assert.InDelta(t, c.want.Activation, got.Activation, 1e-9, name)
		if c.want.Activation > 0 {
			assert.Equal(t, c.want.Action, got.Action, name)
			assert.InDeltaSlice(t, append(c.want.Vector[:], c.want.Face[:]...), append(got.Vector[:], got.Face[:]...), 0.01, name)
		}
	}
}
