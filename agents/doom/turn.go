package doom

import "math"

const (
	meleeGap     = 44 // to which the target's radius is added (D32)
	articleReach = 64
)

// takeTurn spends a chasing monster's turn on one thing (D30).
func (d *driver) takeTurn(m *actor) {
	if m.kind.is(raisesDead) && d.raise(m) {
		return
	}
	d.enter(m, chasing, m.tics(m.kind.turn))
	if !m.mode.Article {
		m.delay = max(m.delay-1, 0)
	}
	if m.heading != nowhere {
		d.face(m, compass[headingOf(d.facing(m)).swung(m.heading)])
	}
	m.threshold = max(m.threshold-1, 0)
	switch target := d.living(m.target); {
	case target == nil:
		d.replaceTarget(m)
	case m.recovering:
		d.recover(m, target)
	case d.wantsMelee(m, target):
		d.beginAttack(m, true)
	case d.wantsToFire(m, target):
		m.recovering = true
		d.beginAttack(m, false)
	case !d.switchPlayers(m, target):
		d.walk(m, target)
	}
}

// replaceTarget is D12.
func (d *driver) replaceTarget(m *actor) {
	m.threshold = 0
	if p := d.findPlayer(m, allRound); p != nil {
		if m.target = p.id; d.noting() {
			d.world.Notef(m.id, "D12: has no living target, and sees %s: chases that", d.name(p.id))
		}
		return
	}
	if d.noting() {
		d.world.Notef(m.id, "D12: has no living target, and sees no player: goes idle")
	}
	d.look(m)
}

// switchPlayers takes a player in sight for a target out of sight, where there are several players (D8).
func (d *driver) switchPlayers(m, target *actor) bool {
	if m.threshold > 0 || len(d.outsiders) < 2 {
		return false
	}
	players := 0
	for _, p := range d.outsiders {
		if d.isPlayer(m, p) {
			players++
		}
	}
	if players < 2 || d.sees(m, target) {
		return false
	}
	p := d.findPlayer(m, allRound)
	if p == nil {
		return false
	}
	if m.target = p.id; d.noting() {
		d.world.Notef(m.id, "D8: cannot see %s, but sees %s: chases that", d.name(target.id), d.name(p.id))
	}
	return true
}

// recover is the turn after a ranged attack (D33, D34).
func (d *driver) recover(m, target *actor) {
	if m.recovering = false; d.noting() {
		d.world.Notef(m.id, "D33: spends this turn recovering from its attack")
	}
	if !m.mode.Fast {
		d.chooseHeading(m, target)
	}
}

func reach(m, target *actor) float64 {
	if m.mode.Article {
		return articleReach
	}
	return meleeGap + target.radius
}

func (d *driver) inReach(m, target *actor) bool {
	return distance(m.at, target.at) < reach(m, target) && d.sees(m, target)
}

func (d *driver) wantsMelee(m, target *actor) bool {
	if m.kind.melee == nil || m.mode.Article && m.delay > 0 || !d.inReach(m, target) {
		return false
	}
	if d.noting() {
		d.world.Notef(m.id, "D32: %s is at %.0f units, under its reach of %.0f: melee", d.name(target.id), distance(m.at, target.at), reach(m, target))
	}
	return true
}

// wantsToFire is D31.
func (d *driver) wantsToFire(m, target *actor) (fires bool) {
	if m.kind.ranged == nil {
		return false
	}
	if m.counter != 0 && !m.mode.Fast {
		if m.counter < 0 && d.noting() {
			d.world.Notef(m.id, "D25: no ranged attack: the step counter is %d, and only a step can bring it back to 0", m.counter)
		}
		return false
	}
	gap := int(math.Floor(distance(m.at, target.at)))
	verdict := ""
	switch {
	case !d.sees(m, target):
		verdict = "the target is out of sight: no"
	case m.provoked:
		m.provoked, fires, verdict = false, true, "it was provoked: yes"
	case m.delay > 0:
		verdict = "its reaction delay (D29) has not run out: no"
	case !m.kind.reluctance.allows(gap, m.mode.Article):
		verdict = "outside its range: no"
	default:
		needs, drew := m.kind.reluctance.at(gap), d.draw(m, 256)
		if d.noting() {
			d.world.Notef(m.id, "D31: ranged attack at %d units: needs %d, drew %d: %s", gap, needs, drew, yesOrNo(drew >= needs))
		}
		return drew >= needs
	}
	if d.noting() {
		d.world.Notef(m.id, "D31: ranged attack at %d units: %s", gap, verdict)
	}
	return fires
}

func (r *reluctance) at(distance int) int { return min(max(distance-r.from, 0)/r.per, r.most) }

func (r *reluctance) allows(distance int, byArticle bool) bool {
	limit := r.limits[0]
	if byArticle {
		limit = r.limits[1]
	}
	return distance >= limit.near && (limit.far == 0 || distance <= limit.far)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
