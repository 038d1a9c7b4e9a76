package dungeon

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	drawPurpose = 0xd0_06e0 // keeps our draws apart from those of the world and its sensors
	blowNoise   = 6         // cells that the sound of a strike carries
)

// driver plays one game in a world. The game's clock is its own.
type driver struct {
	game
	world  *sim2d.World
	roles  []role              // by ID
	leaves []perception.WallID // by door
}

// role is what a body is in the game: one of the two.
type role struct {
	creature *creature
	party    *party
}

func newDriver(w *sim2d.World) *driver {
	d := &driver{world: w}
	d.maze, d.host = survey(w.Level(), w.Walls()), d
	d.addCurtains(w.Walls())
	for _, door := range d.doors {
		d.leaves = append(d.leaves, w.Walls().Add(d.leaf(door.at)))
	}
	return d
}

// enrol makes a party of each body of another driver that the game does not know yet.
func (d *driver) enrol() {
	for _, body := range d.world.Bodies()[len(d.roles):] {
		p := &party{figure: figure{id: body.ID, team: body.Team, gone: true}, neutral: body.Neutral}
		d.addParty(p)
		d.roles = append(d.roles, role{party: p})
	}
}

// Think has nothing to do: the queue decides who acts, in its own order.
func (d *driver) Think(*sim2d.World, int) {}

func (d *driver) Act(w *sim2d.World) {
	const slack = 1 + 1e-14 // for rounding in Dt, which must not put a tick off
	due := int(float64(w.Tick()+1) * w.Dt() * ticksPerSecond * slack)
	if d.noting = w.TakingNotes(); d.now >= due {
		return
	}
	for d.now < due {
		d.observe()
		d.advance()
		for id := range d.roles {
			d.show(id)
		}
	}
	d.showDoors()
}

// observe tells the game what the rest of the world has done.
func (d *driver) observe() {
	d.enrol()
	for id, r := range d.roles {
		switch body, c := &d.world.Bodies()[id], r.creature; {
		case c == nil && r.party.walker == nil:
			at, found := d.locate(body.Position, d.world.Walls())
			if d.setGone(r.party, body.Dead || !found); !r.party.gone {
				d.enter(r.party, at)
			}
		case c == nil:
			d.setGone(r.party, body.Dead)
		case body.Dead && !c.gone:
			d.removeCreature(c)
		case !body.Dead && c.gone && d.square(c.at).occupant == nil: // revived
			c.gone, c.awake, c.state, d.square(c.at).occupant, d.unsettled = false, false, wander, c, true
			d.restart(c)
		}
	}
}

// own returns the figure of one of the driver's bodies, or nil.
func (d *driver) own(id int) *figure {
	switch r := d.roles[id]; {
	case r.creature != nil:
		return &r.creature.figure
	case r.party.walker != nil:
		return &r.party.figure
	}
	return nil
}

// show puts a body where the game has it.
func (d *driver) show(id int) {
	f, w := d.own(id), d.world
	if f == nil || f.gone {
		return
	}
	agent, body, centre := &w.Agents()[id], &w.Bodies()[id], d.Centre(f.at)
	if centre != body.Position {
		agent.Stats.Distance += d.CellSize // also by stairs or a teleporter
		w.Place(id, centre)
	}
	body.Facing, agent.Action = f.facing.vector(), 0
	if r := d.roles[id]; r.creature != nil && r.creature.striking || r.party != nil && r.party.walker.deed == fighting {
		agent.Action = behaviors.Shoot
	}
	d.Explain(id, &agent.Explanation)
}

func (d direction) vector() mgl64.Vec2 {
	dx, dy := d.offset()
	return mgl64.Vec2{float64(dx), float64(dy)}
}

func (d *driver) showDoors() {
	for i, door := range d.doors {
		d.world.Walls().Set(d.leaves[i], d.leaf(door.at))
	}
}

func (d *driver) Explain(id int, e *behaviors.Explanation) {
	var names []string
	if r := d.roles[id]; r.creature != nil {
		names, e.Leader = stateNames[:], stateNames[r.creature.state]
	} else {
		names, e.Leader = deedNames[:], deedNames[r.party.walker.deed]
	}
	e.Levels = e.Levels[:0]
	for _, name := range names {
		level := behaviors.Level{Name: name}
		if name == e.Leader {
			level.Activation = 1
		}
		e.Levels = append(e.Levels, level)
	}
}

// Hurt takes any harm for a missile's, but a party's blow, which the game deals with itself.
func (d *driver) Hurt(w *sim2d.World, victim, attacker int, _ float64) {
	d.noting = w.TakingNotes()
	byHand := attacker != sim2d.Nobody && attacker < len(d.roles) && d.own(attacker) != nil
	switch r, dead := d.roles[victim], w.Bodies()[victim].Dead; {
	case r.creature == nil:
		d.setGone(r.party, dead)
	case r.creature.gone:
	case dead:
		d.removeCreature(r.creature)
	case !byHand:
		if d.now == 0 { // or waking would drop the reaction
			d.observe()
			d.settle()
		}
		d.provoke(r.creature, missile)
	}
}

// Hear does nothing: by the rules, creatures are deaf.
func (d *driver) Hear(*sim2d.World, perception.Sound) {}

func (d *driver) AppendFacts(facts []sim2d.Fact, id int) []sim2d.Fact {
	add := func(name string, value any) { facts = append(facts, sim2d.Fact{Name: name, Value: value}) }
	f, c := d.own(id), d.roles[id].creature
	add("level", d.Floors[f.at.Floor].Number)
	add("cell", coordinates(f.at))
	if c == nil {
		add("goods", d.roles[id].party.goods)
		return facts
	}
	target := ""
	if c.party != nil && (c.state == approach || c.state == attack) {
		target = d.world.Agents()[c.party.id].Name
	}
	add("target", target)
	add("gap", int(c.pending.gap))
	add("timer", int(c.pending.timer))
	add("due", c.pending.time)
	add("now", d.now)
	add("awake", c.awake)
	add("target_cell", coordinates(c.target))
	add("striking", c.striking)
	add("flee_counter", int(c.fleeCounter))
	return facts
}

func (d *driver) roll(id, nth, n int) int {
	return int(dice.Roll(d.world.Seed(), uint64(id), uint64(nth), drawPurpose) * float64(n))
}

func (d *driver) strike(attacker, victim int, damage float64) {
	w := d.world
	d.show(attacker)
	d.show(victim)
	from, to := w.Bodies()[attacker].Position, w.Bodies()[victim].Position
	w.Agents()[attacker].Stats.Shots++
	w.RecordShot(sim2d.Shot{Shooter: attacker, Victim: victim, From: from, To: to})
	w.Sound(perception.Sound{Position: from, Range: blowNoise * d.CellSize, Source: &w.Bodies()[attacker]})
	if damage > 0 {
		w.Damage(victim, attacker, damage)
	}
	if p := d.roles[victim].party; p != nil {
		d.setGone(p, w.Bodies()[victim].Dead)
	}
}

func (d *driver) tell(id int, format string, args ...any) { d.world.Notef(id, format, args...) }
