package doom

import (
	"cmp"
	"math"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	wantedGap   = 10 // along an axis (D22)
	swapChance  = 55 // that north or south is tried first anyway
	longestWalk = 16 // steps on one heading
	floatSpeed  = 4  // D26, D27
)

// walk keeps the heading while the step counter lasts and the way is clear (D21).
func (d *driver) walk(m, target *actor) {
	if m.counter--; m.mode.Article {
		m.counter = int32(int16(m.counter))
	}
	if m.counter >= 0 && m.heading != nowhere {
		if d.step(m) {
			if d.noting() {
				d.world.Notef(m.id, "D21: keeps its heading, with %d more steps to go", m.counter)
			}
			return
		}
		d.stats(m).Collisions++
	}
	d.chooseHeading(m, target)
}

// choice is a search through the ranks of D22.
type choice struct {
	*driver
	m     *actor
	tried uint16 // a bit for each heading
}

var rankNotes = [...]string{1: "straight for the target", "toward the target on one axis", "as before", "the first that is free", "back the way it came"}

func (d *driver) chooseHeading(m, target *actor) {
	old, gap := m.heading, target.at.Sub(m.at)
	c := choice{driver: d, m: m, tried: 1<<nowhere | 1<<old.reverse()}
	first, second := wanted(gap.X, east, west), wanted(gap.Y, north, south)
	if first != nowhere && second != nowhere && c.try(headingOf(strides[first].Add(strides[second])), 1) {
		return
	}
	if d.draw(m, 256) < swapChance || math.Abs(gap.Y) > math.Abs(gap.X) {
		first, second = second, first
	}
	if c.try(first, 2) || c.try(second, 2) || c.try(old, 3) {
		return
	}
	backward := d.draw(m, 2) == 0
	for h := range nowhere {
		if backward {
			h = southEast - h
		}
		if c.try(h, 4) {
			return
		}
	}
	if c.tried = 1 << nowhere; c.try(old.reverse(), 5) {
		return
	}
	if m.heading, m.boxedIn = nowhere, true; d.noting() {
		d.world.Notef(m.id, "D22: all eight headings are blocked: stands")
	}
}

func wanted(gap float64, more, less heading) heading {
	switch {
	case gap > wantedGap:
		return more
	case gap < -wantedGap:
		return less
	}
	return nowhere
}

func (c *choice) try(h heading, rank int) bool {
	if c.tried&(1<<h) != 0 {
		return false
	}
	m := c.m
	if c.tried, m.heading = c.tried|1<<h, h; !c.step(m) {
		return false
	}
	if m.counter, m.boxedIn = int32(c.draw(m, longestWalk)), false; c.noting() {
		c.world.Notef(m.id, "D22: heads %v, %s, and draws a step counter of %d", h, rankNotes[rank], m.counter)
	}
	return true
}

// step tries one step on the present heading (D16), and reports whether that counts as a success.
func (d *driver) step(m *actor) bool {
	if layout := d.land.Layout(); layout != m.walled.layout {
		m.walled = walled{layout: layout}
	}
	if m.walled.headings&(1<<m.heading) != 0 && !d.noting() {
		return false
	}
	stride := strides[m.heading].Scale(m.kind.step)
	to := m.at.Add(stride)
	if d.isBlocked(m, to) {
		if d.noting() {
			d.world.Notef(m.id, "step %v: stopped by %s (D17)", m.heading, cmp.Or(d.name(d.blocker(m, to).id), "a dying lost soul"))
		}
		return false
	}
	footing, obstacle := d.survey(m, to)
	switch {
	case obstacle == doommap.None:
		m.lifted = false
		feet := m.feet
		if !m.kind.is(flies) {
			feet = footing.Floor
		}
		d.showVelocity(m, stride.Div(float64(m.timer)))
		d.arrive(m, to, feet, footing)
		return true
	case m.kind.is(flies) && (obstacle == doommap.HighStep || obstacle == doommap.LowCeiling):
		rise := float64(floatSpeed)
		if obstacle == doommap.LowCeiling {
			rise = -floatSpeed
		}
		if m.lifted = true; d.noting() {
			d.world.Notef(m.id, "D26: step %v meets %v: floats %+.0f units", m.heading, obstacle, rise)
		}
		d.put(m, m.at, m.feet+rise)
		return true
	}
	if d.noting() {
		d.world.Notef(m.id, "step %v: stopped by %v", m.heading, obstacle)
	}
	if obstacle == doommap.Wall {
		m.walled.headings |= 1 << m.heading
		return false
	}
	return d.bump(m)
}

// blocker returns a solid body that a monster would overlap at some place, or nil (D17).
func (d *driver) blocker(m *actor, at geom.Vec) (first *actor) {
	for other := range d.grid.near(at, m.radius) {
		if other.blocks(m, at) {
			first = earlier(first, other)
		}
	}
	if first == nil {
		return d.stillbornAt(at, m.radius)
	}
	return first
}

// isBlocked is quicker than blocker in a throng, where the body that was last in the way of a heading mostly still is.
func (d *driver) isBlocked(m *actor, at geom.Vec) bool {
	last := &m.blockers[m.heading]
	if *last != nil && (*last).blocks(m, at) {
		return true
	}
	for other := range d.grid.near(at, m.radius) {
		if other.blocks(m, at) {
			*last = other
			return true
		}
	}
	return d.stillbornAt(at, m.radius) != nil
}

func (a *actor) blocks(m *actor, at geom.Vec) bool {
	return a != m && a.solid() && a.overlaps(at, m.radius) && !leaving(m, a, at)
}

// leaving reports whether a move frees a monster from an outsider, whose round body can enter the corner of a square.
func leaving(m, other *actor, to geom.Vec) bool {
	if other.kind != nil || m.dead || !other.overlaps(m.at, m.radius) {
		return false
	}
	now := other.at.Dist(m.at)
	return now >= m.radius+other.radius && other.at.Dist(to) > now
}

// survey returns the ground at a place near a monster, and what keeps it from there (D17 to D20).
func (d *driver) survey(m *actor, at geom.Vec) (doommap.Footing, doommap.Obstacle) {
	footing := d.land.Advance(m.footing, &m.vicinity, at, m.radius)
	obstacle := d.land.Stops(footing, m.feet, m.height)
	if obstacle == doommap.DropOff && m.kind.is(flies) {
		obstacle = doommap.None
	}
	return footing, obstacle
}

// arrive ends a move to the place that was last surveyed.
func (d *driver) arrive(m *actor, at geom.Vec, feet float64, footing doommap.Footing) {
	from := m.at
	d.stats(m).Distance += float64(at.Dist(from) * d.land.Unit)
	m.footing = footing
	d.put(m, at, feet)
	d.cross(m, from)
}

// alight sets a monster on the floor under its centre, whatever it overlaps there.
func (d *driver) alight(m *actor, at geom.Vec) {
	m.footing, m.velocity, m.climb = d.land.Stand(at, m.radius), geom.Vec{}, 0
	m.footing.Floor = d.land.FloorAt(at)
	d.put(m, at, m.footing.Floor)
}

func (d *driver) put(m *actor, at geom.Vec, feet float64) {
	if at != m.at {
		m.sector, m.walled.headings = unknownSector, 0
	}
	m.at, m.feet, m.peak = at, feet, max(m.peak, feet)
	d.grid.file(m)
	d.world.PlaceAt(m.id, d.land.Point(at), feet*d.land.Unit)
}
