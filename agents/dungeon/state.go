package dungeon

import (
	"slices"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

func (d *driver) AppendState(state []byte) ([]byte, error) {
	d.enrol()
	return pack.Append(state, d.fields)
}

func (d *driver) LoadState(w *sim2d.World, state []byte) error {
	bodies := len(w.Bodies())
	if slices.ContainsFunc(d.roles[min(bodies, len(d.roles)):], func(r role) bool { return d.own(r.id()) != nil }) {
		return pack.ErrDamaged
	}
	// Other drivers spawn bodies, so the state may be from before some of them or after.
	d.roles, d.parties = d.roles[:min(bodies, len(d.roles))], slices.DeleteFunc(d.parties, func(p *party) bool { return p.id >= bodies })
	d.enrol()
	for _, c := range d.creatures {
		d.square(c.at).occupant = nil
	}
	if err := pack.Load(state, d.fields); err != nil {
		return err
	}
	for _, c := range d.creatures {
		if !c.gone {
			d.square(c.at).occupant = c
		}
	}
	d.showDoors()
	return nil
}

func (r role) id() int {
	if r.creature != nil {
		return r.creature.id
	}
	return r.party.id
}

func (d *driver) fields(c *pack.Coder) {
	c.Fields(&d.now, &d.unsettled, &d.queue.serial)
	for i := range d.doors {
		position := &d.square(d.doors[i].at).Position
		c.Fields(&d.doors[i].goal, position)
		c.Require(max(d.doors[i].goal, *position) <= cells.DoorShut)
	}
	for _, p := range d.parties {
		d.partyFields(c, p)
	}
	for _, creature := range d.creatures {
		d.creatureFields(c, creature)
	}
	pack.List(c, &d.queue.entries, func(e *entry) {
		id := sim2d.Nobody
		if e.creature != nil {
			id = e.creature.id
		}
		c.Fields(&id, &e.time, &e.serial, &e.epoch, &e.timer, &e.gap)
		e.creature = d.roleOf(id).creature
		c.Require(e.creature != nil && int(e.timer) < len(timerNames))
	})
}

func (d *driver) roleOf(id int) role {
	if id < 0 || id >= len(d.roles) {
		return role{}
	}
	return d.roles[id]
}

func (d *driver) cellFields(c *pack.Coder, places ...*cell) {
	for _, at := range places {
		c.Fields(&at.Floor, &at.X, &at.Y)
		c.Require(d.Has(*at))
	}
}

func (d *driver) figureFields(c *pack.Coder, f *figure) {
	c.Fields(&f.facing, &f.gone)
	c.Require(f.facing <= west)
	d.cellFields(c, &f.at)
}

func (d *driver) partyFields(c *pack.Coder, p *party) {
	d.figureFields(c, &p.figure)
	c.Fields(&p.goods, &p.entered)
	pack.List(c, &p.trail, func(m *mark) {
		c.Fields(&m.strength)
		d.cellFields(c, &m.at)
	})
	if w := p.walker; w != nil {
		c.Fields(&w.next, &w.ready, &w.resume, &w.deed)
		c.Require(w.next >= 0 && w.next <= len(w.path) && w.deed <= waiting)
	}
}

func (d *driver) creatureFields(c *pack.Coder, k *creature) {
	party := sim2d.Nobody
	if k.party != nil {
		party = k.party.id
	}
	d.figureFields(c, &k.figure)
	d.cellFields(c, &k.target, &k.home, &k.previous)
	c.Fields(&k.state, &k.lastStep, &k.fleeCounter, &k.striking, &party, &k.awake, &k.epoch, &k.draws, &k.pending.timer, &k.pending.time, &k.pending.gap)
	k.party = d.roleOf(party).party
	c.Require(k.state <= flee && (k.party != nil || !k.awake))
	pack.List(c, &k.fixed, func(f *fixedDraw) {
		c.Fields(&f.rule, &f.value)
		c.Require(f.value >= 0)
	})
}
