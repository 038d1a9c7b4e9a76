// Package duel measures how well a skaarj fights, over seeded duels in which neither side can be killed.
package duel

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Opponent is who the skaarj fights.
type Opponent struct {
	Name  string
	Speed float64 // metres a second along a looped route; 0 for a sentry
}

// Opponents are the ones that are measured.
var Opponents = []Opponent{{"sentry", 0}, {"walking patrol", 1.5}, {"running patrol", 5}}

// Duel is some agents on a level. The first is the one that is judged, and the second its opponent.
type Duel struct {
	Level  *level.Level
	Seed   uint64
	Agents []sim2d.Spec
	Roster sim2d.Roster
}

const (
	rate     = 60 // ticks a second
	duration = 30 // seconds
)

// Stage returns a duel: the two placed as "skulk run LEVEL" places them, with the given kind in the skaarj's place.
func Stage(l *level.Level, seed uint64, kind string, opponent Opponent) (*Duel, error) {
	s := scenario.Duel(l)
	s.Seed = seed
	placed, err := s.Start(agents.Roster(), 1)
	if err != nil {
		return nil, err
	}
	d := &Duel{Level: l, Seed: seed, Roster: agents.Roster()}
	for id, body := range placed.World.Bodies() {
		a := &placed.World.Agents()[id]
		d.Agents = append(d.Agents, sim2d.Spec{
			Name: a.Name, Kind: a.Kind, Team: body.Team, At: body.Position, Facing: geom.From(body.Facing).Angle(), Health: math.Inf(1),
		})
	}
	d.Agents[0].Kind = kind
	if player := &d.Agents[1]; opponent.Speed > 0 {
		player.Kind, player.Speed, player.Loop = "patrol", opponent.Speed*l.Metre, true
		player.Route = route(placed.World, &placed.World.Bodies()[1])
	}
	return d, nil
}

// Start returns the duel's world.
func (d *Duel) Start() (*sim2d.World, error) {
	w := sim2d.New(d.Level, sim2d.Config{Seed: d.Seed, Rate: rate, Workers: 1, Bodies: len(d.Agents)})
	for _, spec := range d.Agents {
		if err := d.Roster[spec.Kind].Add(w, spec.WithDefaults(d.Level)); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// route returns a triangle for a body to walk, with corners 3 to 8 m from where it stands, or less if it is cramped.
func route(w *sim2d.World, body *perception.Body) []mgl64.Vec2 {
	const tries = 2000
	l, corners := w.Level(), []mgl64.Vec2{body.Position}
	walks := func(a, b mgl64.Vec2) bool {
		return w.Walls().Clear(a, b, body.Radius, perception.Walking(body.Height, l.Step))
	}
	for try := uint64(0); try < tries && len(corners) < 3; try++ {
		metres := (3 + 5*dice.Roll(w.Seed(), 0, try, 1)) * min(1, 2-2*float64(try)/tries)
		corner := geom.From(body.Position).Add(geom.Polar(2 * math.Pi * dice.Roll(w.Seed(), 0, try, 2)).Scale(metres * l.Metre)).Vec2()
		if walks(body.Position, corner) && walks(corners[len(corners)-1], corner) {
			corners = append(corners, corner)
		}
	}
	return append(corners[1:], corners[0])
}

// Outcome is how the first agent of one duel did. Times are in seconds.
type Outcome struct {
	Walk        float64 // that the way to its first cover takes at top speed
	HiddenAt    float64 // when it was first wholly out of the opponent's sight; infinite if never
	HiddenShare float64 // of the time after that
	Outings     int     // separate spells in sight, after that, in which it fired
	Stuck       float64 // the longest that it tried to move and stayed within a radius of one place
	Changes     float64 // of leader, a second
	Damage      float64
	Lasting     bool // some place in range was hidden from the whole of the opponent's route
}

// Criteria are what a believable duel meets.
var Criteria = []struct {
	Name string
	Met  func(Outcome) bool
}{
	{"hides in time", func(o Outcome) bool { return o.HiddenAt <= 1+o.Walk }},
	{"stays hidden", func(o Outcome) bool { return o.HiddenShare >= 0.7 }},
	{"3 outings", func(o Outcome) bool { return o.Outings >= 3 }},
	{"not stuck", func(o Outcome) bool { return o.Stuck <= 1 }},
	{"steady", func(o Outcome) bool { return o.Changes <= 3 }},
}

// Believable reports whether a duel meets all the criteria.
func (o Outcome) Believable() bool {
	for _, criterion := range Criteria {
		if !criterion.Met(o) {
			return false
		}
	}
	return true
}

// Table sums up many duels against one opponent.
type Table struct {
	Duels, Believable            int
	Lasting, BelievableIfLasting int
	Met                          [5]int  // for each of Criteria
	HiddenShare                  float64 // the sum
	Damage, RusherDamage         float64
	Failures                     []string
}

// Add fights the duels of some seeds on a level, each once with a skaarj and once with a rusher.
func (t *Table) Add(l *level.Level, opponent Opponent, firstSeed, seeds uint64) error {
	for seed := firstSeed; seed < firstSeed+seeds; seed++ {
		var outcomes [2]Outcome
		for i, kind := range []string{"skaarj", "rusher"} {
			d, err := Stage(l, seed, kind, opponent)
			if err != nil {
				return err
			}
			if outcomes[i], err = Fight(d); err != nil {
				return err
			}
		}
		o := outcomes[0]
		t.Duels, t.HiddenShare = t.Duels+1, t.HiddenShare+o.HiddenShare
		t.Damage, t.RusherDamage = t.Damage+o.Damage, t.RusherDamage+outcomes[1].Damage
		for i, criterion := range Criteria {
			if criterion.Met(o) {
				t.Met[i]++
			}
		}
		if o.Lasting {
			t.Lasting++
		}
		if o.Lasting && o.Believable() {
			t.BelievableIfLasting++
		}
		if o.Believable() {
			t.Believable++
		} else {
			t.Failures = append(t.Failures, fmt.Sprintf("%s, seed %d, %s: %+.3v", l.Name, seed, opponent.Name, o))
		}
	}
	return nil
}
