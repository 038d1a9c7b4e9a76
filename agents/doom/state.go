package doom

import (
	"slices"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
)

// AppendState implements sim2d.Driver.
func (d *driver) AppendState(state []byte) ([]byte, error) {
	d.adoptOutsiders()
	return pack.Append(state, d.fields)
}

// LoadState implements sim2d.Driver.
func (d *driver) LoadState(_ *sim2d.World, state []byte) error {
	d.actors, d.monsters, d.outsiders, d.grid = nil, nil, nil, grid{}
	return pack.Load(state, d.fields)
}

func (d *driver) fields(c *pack.Coder) {
	c.Fields(&d.tic)
	for id := range d.world.Bodies() {
		d.actorFields(c, id)
	}
	if !c.Require(true) { // what follows refers to the actors
		return
	}
	pack.List(c, &d.projectiles, func(p *projectile) {
		c.Fields(&p.shooter, &p.quarry, &p.from, &p.at, &p.velocity, &p.feet, &p.climb, &p.flown, &p.footing)
		if c.Require(p.shooter != sim2d.Nobody && d.isID(p.shooter) && d.isID(p.quarry)) {
			kind := d.actors[p.shooter].kind
			c.Require(kind != nil && kind.ranged != nil && kind.ranged.missile != nil && p.velocity.Len() < topSpeed)
		}
	})
	pack.List(c, &d.stillborn, func(soul *stillborn) { c.Fields(&soul.at, &soul.tic) })
	for i := range d.land.Sectors {
		floor, ceiling := d.land.Sectors[i].Floor, d.land.Sectors[i].Ceiling
		if c.Fields(&floor, &ceiling, &d.heard[i]); c.Require(d.isID(d.heard[i])) {
			d.land.Reshape(i, floor, ceiling)
		}
	}
	for i := range d.land.Lines {
		if d.land.Lines[i].Special != 0 {
			c.Fields(&d.machines.spent[i])
		}
	}
	pack.List(c, &d.machines.movers, func(v *mover) {
		c.Fields(&v.sector, &v.lift, &v.stays, &v.returning, &v.wait, &v.rest, &v.far)
		c.Require(v.sector >= 0 && v.sector < len(d.land.Sectors))
	})
}

func (d *driver) isID(id int) bool { return id >= sim2d.Nobody && id < len(d.world.Bodies()) }

// actorFields leaves out all of an outsider, which is learnt anew before each tic.
func (d *driver) actorFields(c *pack.Coder, id int) {
	const outsider = -1
	kind := outsider
	if !c.Loading() {
		kind = slices.Index(bestiary, d.actors[id].kind)
	}
	if c.Fields(&kind); !c.Require(kind >= outsider && kind < len(bestiary)) {
		return
	}
	if c.Loading() {
		a := &actor{id: id}
		if kind != outsider {
			a.kind = bestiary[kind]
		}
		d.enlist(a)
	}
	if kind == outsider {
		return
	}
	m := d.actors[id]
	c.Fields(&m.at, &m.feet, &m.dead, &m.mode, &m.home, &m.homeFacing, &m.draws, &m.released,
		&m.state, &m.timer, &m.clock, &m.cause, &m.target, &m.threshold, &m.delay, &m.counter, &m.heading,
		&m.ambush, &m.provoked, &m.inMelee, &m.recovering, &m.charging, &m.lifted, &m.boxedIn,
		&m.footing, &m.velocity, &m.climb, &m.peak)
	sound := m.at.Finite() && m.velocity.Finite() && m.state <= dead && int(m.cause) < len(causeNames) && m.heading <= nowhere && m.homeFacing < nowhere &&
		d.isID(m.target) && (m.state != attacking || m.attack() != nil && m.target != sim2d.Nobody)
	if c.Require(sound) {
		d.grid.file(m)
	}
}
