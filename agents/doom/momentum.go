package doom

import (
	"math"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
)

// Speeds are in units a tic (D15).
const (
	topSpeed    = 30 // on each axis
	restSpeed   = 1.0 / 16
	friction    = 29.0 / 32
	gravity     = 1
	longestMove = 15 // that is tested at its end alone
)

// drift moves a monster that has been knocked back, or is charging.
func (d *driver) drift(m *actor) {
	m.velocity = geom.Vec{X: min(max(m.velocity.X, -topSpeed), topSpeed), Y: min(max(m.velocity.Y, -topSpeed), topSpeed)}
	speed := apart(m.velocity, geom.Vec{})
	pieces := math.Ceil(speed / longestMove)
	for range int(pieces) {
		to := m.at.Add(m.velocity.Div(pieces))
		if other := d.blocker(m, to); other != nil {
			d.halt(m, other)
			return
		}
		footing, obstacle := d.survey(m, to)
		if obstacle != doommap.None {
			d.halt(m, nil)
			return
		}
		if d.arrive(m, to, m.feet, footing); m.velocity == (geom.Vec{}) { // teleported
			break
		}
	}
	switch {
	case m.charging && (speed == 0 || m.clock*chargeSpeed > longestFlight):
		d.halt(m, nil)
	case m.charging || m.feet > m.footing.Floor:
	case speed < restSpeed:
		m.velocity = geom.Vec{}
	default:
		m.velocity = m.velocity.Scale(friction)
	}
}

// halt ends a drift against a body, or against the level if that is nil.
func (d *driver) halt(m, against *actor) {
	if m.velocity = (geom.Vec{}); m.charging {
		d.endCharge(m, against)
	}
}

// riseOrFall is a tic of a monster that is off the floor, or leaving it.
func (d *driver) riseOrFall(m *actor) {
	feet := m.feet + m.climb
	if target := d.living(m.target); target != nil && m.kind.is(flies) && !m.charging && !m.lifted {
		feet = followed(m, target, feet)
	}
	floor := m.footing.Floor
	top := max(floor, min(m.footing.Ceiling, d.sky)-m.height)
	switch {
	case feet <= floor && m.climb < 0 || feet > top && m.climb > 0:
		if m.climb = -m.climb; !m.charging { // only a charge bounces
			m.climb = 0
		}
	case feet > floor && !m.kind.is(flies):
		m.climb -= gravity
	}
	d.put(m, m.at, min(max(feet, floor), top))
}

// followed returns a flyer's height after it has closed on its target's (D27).
func followed(m, target *actor, feet float64) float64 {
	switch gap := target.feet + float64(m.height/2) - feet; {
	case distance(m.at, target.at) >= 3*math.Abs(gap):
		return feet
	case gap < 0:
		return feet - floatSpeed
	case m.mode.Article:
		return min(feet+floatSpeed, max(feet, m.peak))
	}
	return feet + floatSpeed
}

// slopeSpeed returns the upward speed that gains some height on the way to a point, at a level speed.
func slopeSpeed(from, to geom.Vec, height, speed float64) float64 {
	return height / max(1, math.Floor(distance(from, to)/speed))
}
