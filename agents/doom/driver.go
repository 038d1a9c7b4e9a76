package doom

import (
	"math"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	ticRate       = 35 // a second
	reactionDelay = 8  // turns (D29), or tics by the article
	headroom      = 256
)

// driver runs all the monsters of a world, and its doors. Each acts on what the last one left, so all the work is in Act.
type driver struct {
	world *sim2d.World
	land  *doommap.Map
	sky   float64 // the ceiling of a level that has none
	tic   int     // the next to run

	actors    []*actor // by ID
	monsters  []*actor // and barrels
	outsiders []*actor
	grid      grid

	heard       []int // by sector: the last noisemaker
	projectiles []projectile
	stillborn   []stillborn
	machines    machines

	impact   geom.Vec // where the damage that is being dealt comes from
	striking bool
}

func newDriver(w *sim2d.World) *driver {
	d := &driver{world: w, land: doommap.New(w.Level(), w.Walls()), sky: math.Inf(1), projectiles: make([]projectile, 0, 256)}
	d.tic = d.ticsBefore(w.Tick())
	for range d.land.Sectors {
		d.heard = append(d.heard, sim2d.Nobody)
	}
	if w.Level().Doom == nil {
		d.sky = headroom
		for _, wall := range w.Level().Walls {
			d.sky = max(d.sky, max(wall.LeftFloor, wall.RightFloor)/d.land.Unit+headroom)
		}
	}
	d.machines.build(d.land, w.Level().Doom)
	d.markDoors()
	return d
}

// ticsBefore counts the tics that begin before a tick of the world does.
func (d *driver) ticsBefore(tick int) int {
	const rounding = 1e-6
	return int(math.Ceil(float64(float64(tick*ticRate)*d.world.Dt()) - rounding))
}

// spawn adds an idle monster (D1). It leaves out of date any pointer to a body or an agent.
func (d *driver) spawn(kind *species, mode mode, agent sim2d.Agent, team int, at geom.Vec, facing heading) *actor {
	d.adoptOutsiders()
	unit := d.land.Unit
	body := perception.Body{Team: team, Position: d.land.Point(at), Radius: kind.radius * unit, Height: kind.height * unit, Neutral: kind.is(inert)}
	if !(agent.Health > 0) {
		agent.Health = kind.health
	}
	if !body.Neutral {
		agent.Sight, body.Speed = bulletRange*unit, kind.step*unit*ticRate/float64(kind.turn)
	}
	m := &actor{id: d.world.Spawn(d, agent, body), kind: kind, mode: mode, home: at, homeFacing: facing}
	d.enlist(m)
	d.start(m, at, facing)
	return m
}

func (d *driver) enlist(a *actor) {
	d.actors = append(d.actors, a)
	if a.kind == nil {
		d.outsiders = append(d.outsiders, a)
		return
	}
	a.radius, a.height, a.sector = a.kind.radius, a.kind.height, unknownSector
	if !a.kind.is(inert) || a.kind.is(explodes) {
		d.monsters = append(d.monsters, a)
	}
}

// start makes a monster as new.
func (d *driver) start(m *actor, at geom.Vec, facing heading) {
	m.dead, m.target, m.threshold, m.counter, m.heading = false, sim2d.Nobody, 0, 0, east
	m.ambush, m.provoked, m.recovering, m.lifted, m.boxedIn = m.mode.Ambush, false, false, false, false
	if m.delay = reactionDelay; m.mode.Nightmare {
		m.delay = 0
	}
	d.alight(m, at)
	d.face(m, compass[facing])
	m.peak = m.feet
	if d.enter(m, idle, 1); !m.mode.Awake && !m.kind.is(inert) {
		m.timer += d.draw(m, m.kind.look)
	}
}

// adoptOutsiders makes an actor of each body that other drivers have added.
func (d *driver) adoptOutsiders() {
	for id := len(d.actors); id < len(d.world.Bodies()); id++ {
		d.enlist(&actor{id: id})
	}
}

// Think only counts, since it cannot know what those before it will do.
func (d *driver) Think(w *sim2d.World, id int) {
	m, agent := d.actors[id], &w.Agents()[id]
	if agent.Action = 0; m.boxedIn && m.state == chasing {
		agent.Stats.Stuck++
	}
}

// Act runs the tics that begin within the world's tick.
func (d *driver) Act(w *sim2d.World) {
	d.answerHands()
	due := d.ticsBefore(w.Tick() + 1)
	if d.tic >= due {
		return
	}
	d.catchUp()
	for ; d.tic < due; d.tic++ {
		for i := 0; i < len(d.monsters); i++ { // the list may grow
			d.run(d.monsters[i])
		}
		d.flyProjectiles()
		d.runMachines()
		d.dropFallenSouls()
	}
}

// catchUp learns what others have done to the bodies.
func (d *driver) catchUp() {
	d.adoptOutsiders()
	bodies, unit := d.world.Bodies(), d.land.Unit
	for _, a := range d.outsiders {
		body := &bodies[a.id]
		upright := body.Sightline(body)
		a.at, a.radius, a.dead = geom.From(body.Position).Div(unit), body.Radius/unit, body.Dead
		a.feet, a.height = upright.Low/unit, (upright.High-upright.Low)/unit
		d.grid.file(a)
	}
	for _, m := range d.monsters {
		body := &bodies[m.id]
		switch {
		case body.Dead && !m.dead:
			d.die(m)
		case m.dead && !body.Dead:
			d.start(m, m.at, m.homeFacing)
		}
		if body.Position != d.land.Point(m.at) {
			d.alight(m, geom.From(body.Position).Div(unit))
		}
	}
}

// run is one tic of one monster.
func (d *driver) run(m *actor) {
	if m.dead {
		d.lie(m)
		return
	}
	if m.kind.is(inert) {
		return
	}
	if m.charging || m.velocity != (geom.Vec{}) {
		d.drift(m)
	}
	if m.climb != 0 || m.feet != m.footing.Floor {
		d.riseOrFall(m)
	}
	if m.mode.Article && m.state != idle {
		m.delay = max(m.delay-1, 0)
	}
	switch m.timer--; {
	case m.state == attacking:
		d.pressAttack(m)
	case m.timer > 0:
	case m.state == idle:
		d.look(m)
	default:
		d.takeTurn(m)
	}
}

// enter puts a monster in a state, with so many tics until its next look or turn.
func (d *driver) enter(m *actor, s state, tics int) {
	changed := m.state != s
	m.state, m.timer, m.clock, m.charging = s, tics, 0, false
	d.showVelocity(m, geom.Vec{})
	if changed && !m.kind.is(inert) {
		d.Explain(m.id, &d.world.Agents()[m.id].Explanation)
	}
}

// Explain shows the state as the leader.
func (d *driver) Explain(id int, e *behaviors.Explanation) {
	now := d.actors[id].state
	if now != dead && e.Leader == stateNames[now] {
		return
	}
	e.Clear()
	for s := range dead {
		if s == now {
			e.Add(stateNames[s], 1, true)
		} else {
			e.Add(stateNames[s], 0, false)
		}
	}
}

// AppendFacts implements sim2d.Describer.
func (d *driver) AppendFacts(facts []sim2d.Fact, id int) []sim2d.Fact {
	m := d.actors[id]
	if m.kind.is(inert) {
		return facts
	}
	return append(facts,
		sim2d.Fact{Name: "target", Value: d.name(m.target)},
		sim2d.Fact{Name: "threshold", Value: m.threshold},
		sim2d.Fact{Name: "step_counter", Value: int(m.counter)},
		sim2d.Fact{Name: "woke_by", Value: causeNames[m.cause]},
		sim2d.Fact{Name: "heading", Value: m.heading.String()},
		sim2d.Fact{Name: "reaction_delay", Value: m.delay},
		sim2d.Fact{Name: "altitude", Value: int(m.feet - m.footing.Floor)},
	)
}

func (d *driver) body(a *actor) *perception.Body { return &d.world.Bodies()[a.id] }
func (d *driver) stats(a *actor) *sim2d.Stats    { return &d.world.Agents()[a.id].Stats }
func (d *driver) facing(m *actor) geom.Vec       { return geom.From(d.body(m).Facing) }
func (d *driver) face(m *actor, unit geom.Vec)   { d.body(m).Facing = unit.Vec2() }
func (d *driver) noting() bool                   { return d.world.TakingNotes() }

func (d *driver) showVelocity(m *actor, perTic geom.Vec) {
	d.body(m).Velocity = d.land.Point(perTic.Scale(ticRate))
}

func (d *driver) name(id int) string {
	if id == sim2d.Nobody {
		return ""
	}
	return d.world.Agents()[id].Name
}

// living returns the actor of an ID, or nil for nobody and for the dead.
func (d *driver) living(id int) *actor {
	if id == sim2d.Nobody || d.actors[id].dead {
		return nil
	}
	return d.actors[id]
}

// draw returns a whole number from 0 up to n.
func (d *driver) draw(m *actor, n int) int {
	const purpose = 0xD003
	m.draws++
	return int(dice.Roll(d.world.Seed(), uint64(m.id), m.draws, purpose) * float64(n))
}

func (d *driver) roll(m *actor, r roll) float64 { return float64(r.times * (1 + d.draw(m, r.sides))) }

// stray returns the angle by which a bullet misses (D36).
func (d *driver) stray(m *actor) float64 {
	left := d.draw(m, 256)
	return radians(float64(left-d.draw(m, 256)) * 360 / 4096)
}
