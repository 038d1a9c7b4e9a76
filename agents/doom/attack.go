package doom

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	loudness = 1280 // how far other drivers' agents hear an attack: as far as their own guns

	// D42
	flameDamage = 20
	flameBlast  = 70
	flameOffset = 24
	flameThrow  = 1000 // upward speed times mass
)

func (d *driver) beginAttack(m *actor, melee bool) {
	d.enter(m, attacking, 0)
	m.inMelee, m.ambush = melee, false
	d.faceTarget(m)
}

// faceTarget also serves once the target is dead. One that is partly invisible draws the aim off (D37).
func (d *driver) faceTarget(m *actor) {
	target := d.actors[m.target]
	aim := toward(m.at, target.at)
	if target.kind.is(shadowy) {
		aim = aim.Rotate(2 * d.stray(m))
	}
	d.face(m, aim)
}

// pressAttack is one tic of an attack.
func (d *driver) pressAttack(m *actor) {
	if m.clock++; m.charging {
		return
	}
	a := m.attack()
	if a.period > 0 && m.clock > a.check {
		m.clock -= a.period
	}
	if volley := slices.IndexFunc(a.strikes, func(tic int) bool { return m.tics(tic) == m.clock }); volley >= 0 {
		d.strike(m, a, volley)
	}
	switch {
	case m.state != attacking || m.charging: // its own blast has made it flinch, or it is off
	case m.clock == m.tics(a.length):
		d.takeTurn(m)
	case m.clock == a.check && d.draw(m, 256) >= a.skipChance && (d.living(m.target) == nil || !d.sees(m, d.actors[m.target])):
		if d.noting() {
			d.world.Notef(m.id, "D39: %s is dead or out of sight: stops firing", d.name(m.target))
		}
		d.beginChase(m)
	}
}

func (d *driver) strike(m *actor, a *attack, volley int) {
	d.faceTarget(m)
	d.world.Agents()[m.id].Action = behaviors.Shoot
	d.world.Sound(perception.Sound{Position: d.land.Point(m.at), Range: loudness * d.land.Unit, Source: d.body(m)})
	target := d.actors[m.target]
	switch a.weapon {
	case claws:
		d.claw(m, target, d.inReach(m, target))
	case gun:
		d.shoot(m, a.bullets)
	case thrower:
		switch {
		case a.orClaws && d.inReach(m, target): // D32
			d.claw(m, target, true)
		case a.volleys != nil:
			for _, degrees := range a.volleys[volley] {
				d.launch(m, target, radians(degrees))
			}
		default:
			d.launch(m, target, 0)
		}
	case ram:
		d.charge(m, target)
	case brood:
		d.release(m, d.facing(m))
	case flame:
		d.burn(m, target)
	}
}

func (d *driver) claw(m, target *actor, inReach bool) {
	d.stats(m).Shots++
	if !inReach || target.dead {
		if d.noting() {
			d.world.Notef(m.id, "D32: %s is no longer in reach: misses", d.name(target.id))
		}
		return
	}
	d.record(m, target, m.at, target.at, false)
	d.deal(target, m.id, d.roll(m, m.kind.blow), m.at)
}

// burn is the arch-vile's attack (D42).
func (d *driver) burn(m, target *actor) {
	d.stats(m).Shots++
	if !d.sees(m, target) {
		if d.noting() {
			d.world.Notef(m.id, "D42: %s is out of sight: the flame does nothing", d.name(target.id))
		}
		return
	}
	if !target.dead {
		d.record(m, target, m.at, target.at, false)
		d.deal(target, m.id, flameDamage, m.at)
	}
	if target.kind != nil && !target.dead {
		target.climb = flameThrow / target.kind.mass
	}
	d.blast(target.at.Sub(d.facing(m).Scale(flameOffset)), target.feet, flameBlast, m.id)
}

// record tells the world of an attack that has landed. The victim may be nil.
func (d *driver) record(m, victim *actor, from, to geom.Vec, flew bool) {
	shot := sim2d.Shot{Shooter: m.id, Victim: sim2d.Nobody, From: d.land.Point(from), To: d.land.Point(to), Projectile: flew}
	if victim != nil {
		shot.Victim = victim.id
	}
	d.world.RecordShot(shot)
}
