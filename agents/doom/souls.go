package doom

import (
	"slices"
	"strconv"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	chargeSpeed = 20 // D40

	// D41
	mostSouls     = 21
	releaseAhead  = 74.5
	releaseUp     = 8
	releaseOnTic  = 32 // of the elemental's death
	releaseChecks = 5  // places on the way out that must be clear of walls
)

// stillborn is a lost soul that did not fit. It is in the way until it has fallen, but is never an agent:
// an elemental in a corner would add two to the world each second.
type stillborn struct {
	at  geom.Vec
	tic int
}

// anyStillborn stands for each of them where an actor is needed. Nothing changes it.
var anyStillborn = &actor{id: sim2d.Nobody, kind: lostSoul, dead: true}

// stillbornAt returns anyStillborn if a square overlaps one, or else nil.
func (d *driver) stillbornAt(at geom.Vec, radius float64) *actor {
	for _, soul := range d.stillborn {
		if apart(soul.at, at) < lostSoul.radius+radius {
			return anyStillborn
		}
	}
	return nil
}

func (d *driver) dropFallenSouls() {
	d.stillborn = slices.DeleteFunc(d.stillborn, func(soul stillborn) bool { return d.tic-soul.tic >= fallTime })
}

func (d *driver) charge(m, target *actor) {
	d.stats(m).Shots++
	m.charging, m.velocity = true, d.facing(m).Scale(chargeSpeed)
	m.climb = slopeSpeed(m.at, target.at, target.feet+float64(target.height/2)-m.feet, chargeSpeed)
	d.showVelocity(m, m.velocity)
}

// endCharge hurts what the soul has hit, which may be nil, and leaves it idle.
func (d *driver) endCharge(m, hit *actor) {
	if m.climb = 0; d.noting() {
		d.world.Notef(m.id, "D40: its charge ends: goes idle")
	}
	if hit != nil && hit.shootable() {
		d.record(m, hit, m.at, hit.at, false)
		d.deal(hit, m.id, d.roll(m, m.kind.blow), m.at)
	}
	d.look(m)
}

// release lets a lost soul out of a pain elemental, in some direction.
func (d *driver) release(m *actor, direction geom.Vec) {
	souls := len(d.stillborn)
	for _, other := range d.monsters {
		if other.kind == lostSoul && other.solid() {
			souls++
		}
	}
	if souls >= mostSouls {
		if d.noting() {
			d.world.Notef(m.id, "D41: releases no lost soul: the level has %d, and the limit is %d", souls, mostSouls)
		}
		return
	}
	at, feet := m.at.Add(direction.Scale(releaseAhead)), m.feet+releaseUp
	if !d.soulFits(m.at, at, feet) {
		if d.stillborn = append(d.stillborn, stillborn{at, d.tic}); d.noting() {
			d.world.Notef(m.id, "D41: releases a lost soul, which has no room and dies")
		}
		return
	}
	agent := sim2d.Agent{Name: d.soulName(m), Kind: prefix + lostSoul.name}
	soul := d.spawn(lostSoul, mode{Fast: m.mode.Fast, Nightmare: m.mode.Nightmare, Article: m.mode.Article}, agent, d.body(m).Team, at, east)
	soul.footing = d.land.Stand(at, soul.radius)
	if d.put(soul, at, feet); d.noting() {
		d.world.Notef(m.id, "D41: releases %s", agent.Name)
	}
	if target := d.living(m.target); target != nil {
		soul.target, soul.cause = target.id, byRelease
		d.beginAttack(soul, false)
		d.charge(soul, target)
	}
}

// soulFits also tests the way there, so that no soul appears beyond a wall.
func (d *driver) soulFits(from, at geom.Vec, feet float64) bool {
	for i := 1.0; i < releaseChecks; i++ {
		if d.land.Stand(from.Lerp(at, i/releaseChecks), lostSoul.radius).Walled {
			return false
		}
	}
	obstacle := d.land.Stops(d.land.Stand(at, lostSoul.radius), feet, lostSoul.height)
	return (obstacle == doommap.None || obstacle == doommap.DropOff) && d.blocker(&actor{at: at, radius: lostSoul.radius}, at) == nil
}

func (d *driver) soulName(m *actor) string {
	for {
		m.released++
		name := d.name(m.id) + "_soul" + strconv.Itoa(m.released)
		if !slices.ContainsFunc(d.world.Agents(), func(a sim2d.Agent) bool { return a.Name == name }) {
			return name
		}
	}
}
