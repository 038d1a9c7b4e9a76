package doom

import (
	"math"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	// D37
	launchHeight     = 32
	projectileHeight = 8
	longestFlight    = 12_000 // which ends a miss in an open field

	// D44
	homingPeriod = 4
	homingTurn   = 16.875 // degrees
	homingClimb  = 1.0 / 8
	homingHeight = 40
)

type projectile struct {
	shooter, quarry int // the quarry is nobody unless it homes
	from, at        geom.Vec
	velocity        geom.Vec // a tic
	feet, climb     float64
	flown           float64
	footing         doommap.Footing
}

func (d *driver) missileOf(p *projectile) *missile { return d.actors[p.shooter].kind.ranged.missile }

// launch fires at an angle off the line to a target.
func (d *driver) launch(m, target *actor, off float64) {
	d.stats(m).Shots++
	kind := m.kind.ranged.missile
	speed := kind.speed
	if m.mode.Fast {
		speed = max(speed, kind.fastSpeed)
	}
	if target.kind.is(shadowy) {
		off += d.stray(m)
	}
	p := projectile{
		shooter: m.id, quarry: sim2d.Nobody, from: m.at, at: m.at, velocity: toward(m.at, target.at).Rotate(off).Scale(speed),
		feet: m.feet + launchHeight + kind.lift, climb: slopeSpeed(m.at, target.at, target.feet-m.feet, speed),
	}
	if kind.homes && d.draw(m, 2) == 0 {
		p.quarry = target.id
	}
	if d.noting() {
		d.world.Notef(m.id, "D37: throws at %s, at %.0f units a tic; homing: %s", d.name(target.id), speed, yesOrNo(p.quarry != sim2d.Nobody))
	}
	if d.fly(&p, 0.5) {
		d.projectiles = append(d.projectiles, p)
	}
}

func (d *driver) flyProjectiles() {
	flying := d.projectiles[:0]
	for i := range d.projectiles {
		p := &d.projectiles[i]
		if quarry := d.living(p.quarry); quarry != nil && d.tic%homingPeriod == 0 {
			p.home(quarry, d.missileOf(p).speed)
		}
		if d.fly(p, 1) {
			flying = append(flying, *p)
		}
	}
	d.projectiles = flying
}

func (p *projectile) home(quarry *actor, speed float64) {
	goal, most := toward(p.at, quarry.at), radians(homingTurn)
	turn := geom.Atan2(p.velocity.Cross(goal), p.velocity.Dot(goal))
	p.velocity = p.velocity.Unit().Rotate(min(max(turn, -most), most)).Scale(speed)
	p.climb += math.Copysign(homingClimb, slopeSpeed(p.at, quarry.at, quarry.feet+homingHeight-p.feet, speed)-p.climb)
}

// fly moves a projectile for some part of a tic, and reports whether it flies on.
func (d *driver) fly(p *projectile, tics float64) bool {
	radius := d.missileOf(p).radius
	length := float64(p.velocity.Len() * tics)
	pieces := math.Floor(length/(2*radius)) + 1
	for range int(pieces) {
		to, feet := p.at.Add(p.velocity.Scale(tics/pieces)), p.feet+float64(p.climb*tics)/pieces
		if hit := d.struckBy(p, to, radius); hit != nil {
			d.burst(p, hit)
			return false
		}
		p.footing = d.land.Advance(p.footing, nil, to, radius)
		if f := &p.footing; f.Walled || feet <= f.Floor || feet+projectileHeight > f.Ceiling {
			d.burst(p, nil)
			return false
		}
		p.at, p.feet = to, feet
	}
	if p.flown += length; p.flown > longestFlight {
		d.burst(p, nil)
		return false
	}
	return true
}

func (d *driver) struckBy(p *projectile, at geom.Vec, radius float64) (first *actor) {
	for other := range d.grid.near(at, radius) {
		if other.overlaps(at, radius) && other.id != p.shooter && !other.dead && p.feet <= other.feet+other.height && p.feet+projectileHeight >= other.feet {
			first = earlier(first, other)
		}
	}
	return first
}

// burst ends a projectile on a body, or on the level if that is nil.
func (d *driver) burst(p *projectile, hit *actor) {
	m, kind := d.actors[p.shooter], d.missileOf(p)
	if hit != nil && (!hit.shootable() || hit.kind != nil && hit.kind.ranged == m.kind.ranged) { // D13: barons and knights share theirs
		hit = nil
	}
	d.record(m, hit, p.from, p.at, true)
	if hit != nil {
		d.deal(hit, m.id, d.roll(m, kind.damage), p.at)
	}
	if kind.blast > 0 {
		d.blast(p.at, p.feet, kind.blast, m.id)
	}
}

// AppendProjectiles implements sim2d.Launcher.
func (d *driver) AppendProjectiles(flying []sim2d.Shot) []sim2d.Shot {
	for i := range d.projectiles {
		p := &d.projectiles[i]
		flying = append(flying, sim2d.Shot{Shooter: p.shooter, Victim: sim2d.Nobody, From: d.land.Point(p.from), To: d.land.Point(p.at), Projectile: true})
	}
	return flying
}
