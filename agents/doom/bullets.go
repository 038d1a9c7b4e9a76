package doom

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// D36
const (
	bulletRange  = 2048
	muzzleLift   = 8 // above the shooter's middle
	steepestShot = 0.625
)

var bulletDamage = roll{3, 5}

func (d *driver) shoot(m *actor, bullets int) {
	muzzle := m.feet + float64(m.height/2) + muzzleLift
	slope := d.aim(m, muzzle)
	for range bullets {
		d.fireBullet(m, d.facing(m).Rotate(d.stray(m)), muzzle, slope)
	}
}

// aim returns the slope to the middle of what shows of the first body straight ahead, or 0.
func (d *driver) aim(m *actor, muzzle float64) float64 {
	direction, nearest, slope := d.facing(m), float64(bulletRange), 0.0
	for _, other := range d.actors {
		gap := entry(m, other, direction)
		if gap >= nearest {
			continue
		}
		low, high := max(-steepestShot, (other.feet-muzzle)/gap), min(steepestShot, (other.feet+other.height-muzzle)/gap)
		for wall := range d.land.Crossings(m.at, direction, gap) {
			away := max(wall.Distance, 1)
			if low, high = max(low, (wall.Bottom-muzzle)/away), min(high, (wall.Top-muzzle)/away); low >= high {
				break
			}
		}
		if low < high {
			nearest, slope = gap, (low+high)/2
		}
	}
	return slope
}

func (d *driver) fireBullet(m *actor, direction geom.Vec, muzzle, slope float64) {
	d.stats(m).Shots++
	var victim *actor
	flown := float64(bulletRange)
	for _, other := range d.actors {
		if gap := entry(m, other, direction); gap < flown {
			if z := muzzle + float64(slope*gap); z >= other.feet && z <= other.feet+other.height {
				victim, flown = other, gap
			}
		}
	}
	for wall := range d.land.Crossings(m.at, direction, flown) {
		if wall.Line >= 0 {
			d.shootLine(m, wall.Line)
		}
		if z := muzzle + float64(slope*wall.Distance); z <= wall.Bottom || z >= wall.Top {
			victim, flown = nil, wall.Distance
			break
		}
	}
	d.record(m, victim, m.at, m.at.Add(direction.Scale(flown)), false)
	if victim != nil {
		d.deal(victim, m.id, d.roll(m, bulletDamage), m.at)
	}
}

// entry returns how far along a unit vector from a monster a bullet meets a body, at its middle, or infinity.
func entry(m, other *actor, direction geom.Vec) float64 {
	offset := other.at.Sub(m.at)
	if math.Abs(direction.Cross(offset)) > other.radius*(math.Abs(direction.X)+math.Abs(direction.Y)) {
		return math.Inf(1)
	}
	if along := direction.Dot(offset); along > 0 && other.shootable() {
		return along
	}
	return math.Inf(1)
}
