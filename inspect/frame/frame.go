// Package frame is what the tools see of a game: its walls, its bodies, and what their brains knew and did on one tick.
//
// Package inspect makes frames of any game, and the simulator makes its own. The recorder, the picture, the page and the
// explanations read nothing else.
package frame

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Nobody stands in place of the index of a body.
const Nobody = -1

// Frame is a game at the end of its latest tick. A game has one, which it brings up to date.
type Frame struct {
	Level *layout.Level     // as it was at the start
	Walls *perception.Index // as they are now
	Seed  uint64
	Rate  float64 // ticks a second
	Tick  int     // how many have passed

	// A body keeps its index, by which all else names it. One that has left the game is Neutral and has no Radius.
	Bodies []perception.Body
	Agents []Agent // one for each body
	Shots  []Shot  // that landed on this tick
	Notes  []Note

	Minds
}

// Minds tells what costs too much to put into every frame. Its methods take the index of a body.
type Minds interface {
	// Percept returns what a body last knew, or nil.
	Percept(index int) *perception.Percept
	// Brain returns what a grl.Witness can watch, or nil.
	Brain(index int) behaviors.Behavior
	// Rested reports whether a brain had no turn on this tick.
	Rested(index int) bool
	AppendFacts(facts []Fact, index int) []Fact
	// AppendWay appends the points that a body means to walk through.
	AppendWay(points []mgl64.Vec2, index int) []mgl64.Vec2
	// AppendProjectiles appends the shots that are in flight. Each has come as far as its To.
	AppendProjectiles(flying []Shot) []Shot
}

// Time returns how many seconds have passed.
func (f *Frame) Time() float64 { return float64(f.Tick) / f.Rate }

// Dt returns the length of a tick in seconds.
func (f *Frame) Dt() float64 { return 1 / f.Rate }

// Gone reports whether a body has left the game.
func (f *Frame) Gone(index int) bool { return f.Bodies[index].Neutral && f.Bodies[index].Radius == 0 }

// TookPart tells agents from items and scenery. One that has left counts if it thought, shot or was hurt.
func (f *Frame) TookPart(index int) bool {
	stats := &f.Agents[index].Stats
	return !f.Bodies[index].Neutral || f.Gone(index) && (len(stats.Led) > 0 || stats.Shots > 0 || stats.DamageTaken > 0)
}

// Find returns the index of the body with a name. Its error offers the near spelling, or else the names of the agents.
func (f *Frame) Find(name string) (int, error) {
	var names []string
	for index, agent := range f.Agents {
		if agent.Name == name {
			return index, nil
		} else if f.TookPart(index) {
			names = append(names, agent.Name)
		}
	}
	return Nobody, fmt.Errorf("there is no agent %s; %s", text.Quote(name), spell.Offer(name, names))
}

// Enemy returns the index of the enemy that a body knows of, or Nobody. A percept has only the game's own ID for it.
func (f *Frame) Enemy(index int) int {
	p := f.Percept(index)
	if p == nil || !p.Enemy.Known {
		return Nobody
	}
	if id := p.Enemy.ID; id >= 0 && id < len(f.Bodies) && id != index && f.Bodies[id].ID == id && (id > 0 || f.Bodies[id].Hostile(&f.Bodies[index])) {
		return id
	}
	enemy, gap := Nobody, func(i int) float64 { return geom.From(f.Bodies[i].Position).Dist(geom.From(p.Enemy.Position)) }
	for i := range f.Bodies {
		if b := &f.Bodies[i]; i != index && b.ID == p.Enemy.ID && b.Hostile(&f.Bodies[index]) && (enemy == Nobody || gap(i) < gap(enemy)) {
			enemy = i
		}
	}
	return enemy
}

// Agent is what is known of a body beyond what others can sense.
type Agent struct {
	Name, Kind        string
	Health, MaxHealth float64
	Sight             float64 // how far it sees, in level units
	Action            behaviors.Action
	Explanation       behaviors.Explanation // of its last decision
	Stats             Stats
}

// Set copies another agent, and shares no memory with it.
func (a *Agent) Set(from *Agent) {
	levels, led := a.Explanation.Levels[:0], a.Stats.Led[:0]
	levels, led = append(levels, from.Explanation.Levels...), append(led, from.Stats.Led...)
	*a = *from
	a.Explanation.Levels, a.Stats.Led = levels, led
}

// Rest shows a dead or neutral agent as doing nothing.
func (a *Agent) Rest() {
	a.Action, a.Explanation.Leader = 0, ""
	for i := range a.Explanation.Levels {
		a.Explanation.Levels[i].Activation, a.Explanation.Levels[i].ShutOut = 0, false
	}
}

// CountLead adds a tick to the time that its leader has led.
func (a *Agent) CountLead() {
	e, s := &a.Explanation, &a.Stats
	if len(s.Led) == 0 && len(e.Levels) > 0 {
		s.Led = make([]Lead, 0, len(e.Levels))
		for _, level := range e.Levels {
			s.Led = append(s.Led, Lead{Behavior: level.Name})
		}
	}
	if e.Leader == "" {
		return
	}
	i := slices.IndexFunc(s.Led, func(lead Lead) bool { return lead.Behavior == e.Leader })
	if i < 0 {
		i, s.Led = len(s.Led), append(s.Led, Lead{Behavior: e.Leader})
	}
	s.Led[i].Ticks++
}

// Stats is what an agent has done so far. Times are counted in ticks.
type Stats struct {
	DamageTaken float64
	Shots, Hits int     // hits on enemies only
	Distance    float64 // walked, in level units
	Exposed     int     // a living enemy, whichever way it faced, had some part of it in range and in line of sight
	Stuck       int     // it wanted a fifth of its speed or more, and got under a tenth of what it wanted; or it went in circles
	Collisions  int     // times that it ran into a wall or a body; sliding on along it is the same collision
	Led         []Lead
}

// LeastEffort is the share of its speed from which an agent wants to get somewhere.
const LeastEffort = 0.2

// Stuck reports whether a move counts as stuck. Effort is the share of a full stride that the agent asked for.
func Stuck(moved, effort, stride float64) bool {
	return effort >= LeastEffort && moved < 0.1*effort*stride
}

// Lead counts the ticks on which one behavior led.
type Lead struct {
	Behavior string
	Ticks    int
}

// Shot is the flight of one bullet or projectile.
type Shot struct {
	Shooter, Victim int // indexes; Victim is Nobody for a miss
	From, To        mgl64.Vec2
	Projectile      bool // it took time to fly
}

// Fact is one part of an agent's state, such as its "target". Value is a string, an int or a bool.
type Fact struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// Note is one line of an account of a decision: what was sensed, tried or chosen, and by what rule.
type Note struct {
	Agent int
	Text  string
}
