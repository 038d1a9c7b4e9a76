package doom

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// Times are in tics.
const (
	fallTime = 18 // until the dead block nothing (D15)

	// D38
	barrelFuse  = 15
	barrelBlast = 128

	// D35
	respawnAfter  = 420
	respawnPeriod = 32
	respawnChance = 5
	respawnDelay  = 18 // turns

	// D43
	settleTime = 35 // until a corpse lies still
	raiseTime  = 30
)

func (d *driver) die(m *actor) {
	m.dead, m.velocity, m.climb, m.threshold = true, geom.Vec{}, 0, 0
	d.enter(m, dead, 0)
	if !m.kind.is(flies) || m.kind.riseTime > 0 { // the others leave no corpse, and release souls from where they were
		d.put(m, m.at, m.footing.Floor)
	}
}

// lie is one tic of the dead.
func (d *driver) lie(m *actor) {
	switch m.clock++; {
	case m.kind.is(explodes):
		if m.clock == barrelFuse {
			d.blast(m.at, m.feet, barrelBlast, m.target)
		}
	case m.kind.ranged != nil && m.kind.ranged.weapon == brood:
		if m.clock == releaseOnTic {
			facing := d.facing(m)
			d.release(m, facing.Left())
			d.release(m, facing.Neg())
			d.release(m, facing.Left().Neg())
		}
	case m.mode.Nightmare && m.kind != lostSoul && m.clock >= respawnAfter && d.tic%respawnPeriod == 0:
		if d.draw(m, 256) < respawnChance && d.hasRoom(m, m.home) {
			d.world.Revive(m.id)
			d.start(m, m.home, m.homeFacing)
			if m.delay = respawnDelay; d.noting() {
				d.world.Notef(m.id, "D35: returns at its first place")
			}
		}
	}
}

// hasRoom reports whether a corpse could stand somewhere.
func (d *driver) hasRoom(corpse *actor, at geom.Vec) bool {
	f := d.land.Stand(at, corpse.radius)
	return !f.Walled && !f.Fenced && f.Ceiling-f.Floor >= corpse.height && d.blocker(corpse, at) == nil
}

// raise spends an arch-vile's turn on a corpse that its next step would touch, if there is one.
func (d *driver) raise(m *actor) bool {
	if m.heading == nowhere {
		return false
	}
	var corpse *actor
	next := m.at.Add(strides[m.heading].Scale(m.kind.step))
	for c := range d.grid.near(next, m.radius) {
		if c.dead && c.kind != nil && c.kind.riseTime > 0 && c.clock >= settleTime && d.hasRoom(c, c.at) {
			corpse = earlier(corpse, c)
		}
	}
	if corpse == nil {
		return false
	}
	d.face(m, toward(m.at, corpse.at))
	d.enter(m, reviving, raiseTime)
	d.world.Revive(corpse.id)
	corpse.dead, corpse.target, corpse.cause = false, sim2d.Nobody, byRaising
	if d.enter(corpse, reviving, corpse.kind.riseTime); d.noting() {
		d.world.Notef(m.id, "D43: its next step would touch the corpse of %s: raises it", d.name(corpse.id))
		d.world.Notef(corpse.id, "D43: is raised by %s", d.name(m.id))
	}
	return true
}
