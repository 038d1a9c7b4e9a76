// Package sim2d is a small top-down game in which agents walk, look and shoot.
//
// A [World] holds the walls and the bodies. Each body belongs to a [Driver], which moves it in two phases on
// every tick: all think, in parallel and only reading, and then the drivers act, in a fixed order. A run
// therefore gives the same bits with any number of workers.
package sim2d

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Config sets up a World.
type Config struct {
	Seed    uint64
	Rate    float64 // ticks a second; 60 if left at zero
	Workers int     // goroutines that think; one for each CPU unless above 0
	Bodies  int     // how many to make room for at the start; there may be more
}

// seat is the world's own part of an agent.
type seat struct {
	driver   Driver
	hurt     bool    // on this tick; its body shows it on the next
	touching bool    // a wall or a body, on its last move
	worker   int32   // that is thinking for it
	place    int32   // in the lineup
	moved    float64 // at most, since the crowd was sorted
	exposure exposure
}

// World is a level and the bodies in it. A body's ID is its place in Bodies and Agents, and is never reused.
type World struct {
	level  *level.Level
	config Config
	walls  *perception.Index
	tick   int

	bodies    []perception.Body
	agents    []Agent
	seats     []seat
	crowd     perception.Crowd
	drivers   []Driver
	listeners []listener
	minds     minds
	shots     []Shot
	notes     []Note
	noting    bool

	drift    float64 // the most by which a body has outrun its top speed since the crowd was sorted
	watchers watchers
	acting   bool
	jolted   bool   // some body has come where it is other than by sliding, and so may overlap another
	edits    uint64 // of the walls, when the tick began
	news     news
	sounds   sounds
	workers  workers
	lineup   lineup
	frame    frame.Frame
}

// listener is found out once, because Go may allocate for any type assertion until it has cached that one.
type listener struct {
	Listener
	driver Driver
}

// New returns a world with no bodies. A nil level is an open field, and one with no Metre is in metres.
// It panics for a rate that is negative or not finite.
func New(l *level.Level, config Config) *World {
	if config.Rate = cmp.Or(config.Rate, 60); !(config.Rate > 0 && geom.Finite(config.Rate)) {
		must(fmt.Errorf("Config.Rate is %g; give ticks a second, finite and above 0", config.Rate))
	}
	if l == nil {
		l, _ = level.New("field", 1) // only a bad scale is an error
	}
	if l.Metre == 0 {
		field, _ := level.New(l.Name, 1)
		l = new(*l)
		l.Metre, l.Step = field.Metre, cmp.Or(l.Step, field.Step)
	}
	w := &World{level: l, config: config, walls: perception.NewIndex(l.Walls), shots: make([]Shot, 0, 64)}
	w.sounds.list, w.sounds.calls = make([]sound, 0, cap(w.shots)), make([]perception.Enemy, 0, 16)
	w.bodies, w.agents = slices.Grow(w.bodies, max(config.Bodies, 0)), slices.Grow(w.agents, max(config.Bodies, 0))
	w.seats = make([]seat, 0, cap(w.bodies))
	w.minds.byID = make([]*mind, 0, cap(w.bodies))
	w.minds.way = make([]mgl64.Vec2, 0, 64)
	w.enlist(&w.minds) // first, so that the moves that they plan still hold when they act
	w.workers.start(config.Workers, w.think)
	w.minds.rays = make([][]perception.Ray, w.workers.count)
	return w
}

// must refuses a setting that a program has got wrong, where it is given.
func must(err error) {
	if err != nil {
		panic(fmt.Errorf("sim2d: %w", err))
	}
}

// Level returns the level as it was loaded.
func (w *World) Level() *level.Level { return w.level }

// Walls returns the index of the walls. Edit it between ticks, or in Driver.Act, to open a door.
func (w *World) Walls() *perception.Index { return w.walls }

// Seed returns the seed of every random draw.
func (w *World) Seed() uint64 { return w.config.Seed }

// Tick returns how many ticks have passed.
func (w *World) Tick() int { return w.tick }

// Time returns how many seconds have passed.
func (w *World) Time() float64 { return float64(w.tick) / w.config.Rate }

// Rate returns the ticks in a second.
func (w *World) Rate() float64 { return w.config.Rate }

// Dt returns the length of a tick in seconds.
func (w *World) Dt() float64 { return 1 / w.config.Rate }

// Bodies returns every body, the dead ones too. Move one only with Place.
func (w *World) Bodies() []perception.Body { return w.bodies }

// Agents returns the agent of each body.
func (w *World) Agents() []Agent { return w.agents }

// Spawn adds a body that a driver moves, and returns its ID. It first thinks on the next tick.
// Unlike Add, it fills in no defaults. The slices from Bodies and Agents, and pointers into them, are then out of date.
func (w *World) Spawn(driver Driver, agent Agent, body perception.Body) int {
	must(Spec{At: body.Position, Radius: body.Radius, Height: body.Height, Speed: body.Speed, Health: agent.Health, Sight: agent.Sight}.Validate())
	w.enlist(driver)
	body.ID, body.Health, body.Feet = len(w.bodies), 1, w.walls.Floor(body.Position)
	agent.MaxHealth = agent.Health
	w.bodies, w.agents, w.seats = append(w.bodies, body), append(w.agents, agent), append(w.seats, seat{driver: driver})
	if w.jolted = true; w.acting {
		w.crowd.Update(w.bodies)
	}
	return body.ID
}

func (w *World) enlist(driver Driver) {
	if !slices.Contains(w.drivers, driver) {
		w.drivers = append(w.drivers, driver)
		if l, ok := driver.(Listener); ok {
			w.listeners = append(w.listeners, listener{l, driver})
		}
	}
}

// Place puts a body somewhere else, on the ground, whatever lies between. A place that is not finite moves nothing.
func (w *World) Place(id int, at mgl64.Vec2) {
	if at != w.bodies[id].Position {
		w.PlaceAt(id, at, w.walls.Floor(at))
	}
}

// PlaceAt is Place with the height of the feet given, for a body that flies or that the ground carries.
func (w *World) PlaceAt(id int, at mgl64.Vec2, feet float64) {
	if geom.From(at).Finite() && geom.Finite(feet) {
		w.shift(id, geom.From(at), feet)
		w.jolted = true
	}
}

func (w *World) shift(id int, to geom.Vec, feet float64) {
	body := &w.bodies[id]
	w.seats[id].moved += to.Dist(geom.From(body.Position))
	w.drift = max(w.drift, w.seats[id].moved-float64(body.Speed*w.lunge()))
	body.Position[0], body.Position[1], body.Feet = to.X, to.Y, feet
}

// Damage takes health from a body, which dies when it has none left. The attacker is an ID, or Nobody.
// An amount that is negative or NaN does nothing.
func (w *World) Damage(id, attacker int, amount float64) {
	agent, body := &w.agents[id], &w.bodies[id]
	if body.Dead || !(amount >= 0) {
		return
	}
	taken := min(amount, agent.Health)
	agent.Health -= taken
	agent.Stats.DamageTaken += taken
	w.seats[id].hurt = true
	if !math.IsInf(agent.MaxHealth, 1) {
		body.Health = agent.Health / agent.MaxHealth
	}
	if agent.Health <= 0 {
		w.Remove(id)
	}
	for _, l := range w.listeners {
		if l.driver == w.seats[id].driver {
			l.Hurt(w, id, attacker, amount)
		}
	}
}

// Remove takes a body out of the fight. Its corpse blocks nothing.
func (w *World) Remove(id int) {
	body := &w.bodies[id]
	body.Dead, body.Health, body.Velocity, body.Claim = true, 0, mgl64.Vec2{}, perception.Claim{}
	w.agents[id].Health = 0
}

// Revive brings a dead body back at full health.
func (w *World) Revive(id int) {
	w.bodies[id].Dead, w.bodies[id].Health, w.agents[id].Health = false, 1, w.agents[id].MaxHealth
}

// Near yields every body that comes within a distance of a point, and perhaps some that do not.
// It is for drivers: between ticks, it may miss a body that has been added since the last.
func (w *World) Near(at mgl64.Vec2, distance float64) iter.Seq[*perception.Body] {
	return w.crowd.Near(at, distance+w.drift, w.lunge())
}

// lunge is the seconds at top speed that a tick's move can amount to, with a shove.
func (w *World) lunge() float64 { return (1 + perception.Shove) / w.config.Rate }

// Step runs one tick: all bodies think, and then the drivers act.
func (w *World) Step() {
	w.refreshCaches()
	w.minds.dealTurns(w)
	w.workers.run(len(w.bodies))

	w.clearLastTick()
	w.acting = true
	for _, driver := range w.drivers {
		driver.Act(w)
	}
	w.acting = false
	w.tick++
}

// refreshCaches brings what thinking reads up to date with the last tick's acts, and with edits since.
func (w *World) refreshCaches() {
	if w.news, w.drift = w.survey(), 0; w.news.stirred {
		w.crowd.Update(w.bodies)
	}
	w.watchers.update(w.agents)
	w.sounds.sort()
	w.lineup.update(w.bodies, w.level.Metre, w.tick)
}

// clearLastTick drops what the last tick left, now that all have had their chance to sense it.
func (w *World) clearLastTick() {
	w.sounds.list, w.sounds.calls = w.sounds.list[:0], w.sounds.calls[:0]
	w.shots, w.notes, w.jolted = w.shots[:0], w.notes[:0], false
}

// Show stands in for Step in a world that plays back a recording. It sets the clock and the shots that landed,
// and runs no driver.
func (w *World) Show(tick int, shots []Shot) { w.tick, w.shots = tick, append(w.shots[:0], shots...) }

func (w *World) think(worker, place int) {
	id := w.lineup.at(place)
	agent, seat := &w.agents[id], &w.seats[id]
	if body := &w.bodies[id]; body.Dead || body.Neutral {
		agent.Rest()
		return
	}
	seat.worker, seat.place = int32(worker), int32(place)
	seat.driver.Think(w, id)
	seat.driver.Explain(id, &agent.Explanation)
	if agent.CountLead(); w.exposed(&w.bodies[id]) {
		agent.Stats.Exposed++
	}
}
