package doom

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	fullThreshold = 100  // turns (D10)
	knockBack     = 12.5 // speed for each point of damage, times mass (D15)
	blastHeight   = 16   // of what a blast's victim must be able to see
)

// deal hurts any body, from some point.
func (d *driver) deal(victim *actor, attacker int, amount float64, from geom.Vec) {
	if d.noting() && attacker != sim2d.Nobody && d.actors[attacker].kind != nil {
		d.world.Notef(attacker, "hits %s for %.0f", d.name(victim.id), amount)
	}
	d.impact, d.striking = from, true
	d.world.Damage(victim.id, attacker, amount)
	d.striking, victim.dead = false, d.body(victim).Dead
}

// blast is D38.
func (d *driver) blast(at geom.Vec, feet, strength float64, attacker int) {
	centre := actor{at: at, feet: feet, height: blastHeight}
	for _, victim := range d.actors {
		gap := math.Floor(max(apart(victim.at, at)-victim.radius, 0))
		if gap < strength && victim.shootable() && !victim.kind.is(blastProof) && d.sees(victim, &centre) {
			d.deal(victim, attacker, strength-gap, at)
		}
	}
}

// Hurt implements sim2d.Listener.
func (d *driver) Hurt(w *sim2d.World, victim, attacker int, amount float64) {
	d.adoptOutsiders()
	m := d.actors[victim]
	switch {
	case d.body(m).Dead:
		d.die(m)
		return
	case m.kind.is(inert):
		if m.target == sim2d.Nobody {
			m.target = attacker
		}
		return
	}

	if m.charging {
		m.velocity, m.climb = geom.Vec{}, 0
	}
	if from := d.impact; d.striking || attacker != sim2d.Nobody {
		if !d.striking {
			from = geom.From(w.Bodies()[attacker].Position).Div(d.land.Unit)
		}
		m.velocity = m.velocity.Add(toward(from, m.at).Scale(knockBack * amount / m.kind.mass))
	}

	wasIdle, drew := m.state == idle, d.draw(m, 256)
	flinches := drew < m.kind.painChance && !m.charging
	if m.delay = 0; d.noting() {
		w.Notef(victim, "D14: takes %.0f damage: flinches on a draw under %d, drew %d: %s", amount, m.kind.painChance, drew, yesOrNo(flinches))
	}
	switch turned := d.retaliate(m, attacker); {
	case flinches:
		m.provoked = true
		d.enter(m, flinching, m.tics(m.kind.painTime))
	case wasIdle && turned:
		d.enter(m, chasing, max(1, m.kind.pause))
	}
	if wasIdle && m.state != idle { // D7
		m.cause = byDamage
	}
}

// retaliate turns a monster on its attacker if the rules let it (D9 to D11), and reports whether they did.
func (d *driver) retaliate(m *actor, attacker int) bool {
	if attacker == sim2d.Nobody || attacker == m.id || d.actors[attacker].kind.is(raisesDead|inert) {
		return false
	}
	if m.threshold > 0 && !m.kind.is(raisesDead) {
		if d.noting() && attacker != m.target {
			d.world.Notef(m.id, "D10: hurt by %s, but its threshold is %d: stays on %s", d.name(attacker), m.threshold, d.name(m.target))
		}
		return false
	}
	if m.target, m.threshold = attacker, fullThreshold; d.noting() {
		d.world.Notef(m.id, "D9: turns on %s, with a threshold of %d", d.name(attacker), fullThreshold)
	}
	return true
}
