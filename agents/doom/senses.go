package doom

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	eyeLevel = 0.75 // of the height (D2)
	nearness = 64   // at which a monster notices a player behind it (D3)
)

func (d *driver) sees(m, other *actor) bool {
	return d.land.Sees(m.at, m.feet+float64(eyeLevel*m.height), other.at, other.feet, other.feet+other.height)
}

// isPlayer reports whether an actor is, to a monster, what Doom calls a player: an outsider on another side.
func (d *driver) isPlayer(m, other *actor) bool {
	return other.kind == nil && d.body(m).Hostile(d.body(other))
}

// search is how a monster looks for players.
type search uint8

const (
	ahead search = iota
	allRound
	throughWalls
)

// findPlayer returns the nearest living player that a search finds, or nil.
func (d *driver) findPlayer(m *actor, how search) (found *actor) {
	nearest := math.Inf(1)
	for _, p := range d.outsiders {
		gap := distance(m.at, p.at)
		if p.dead || gap >= nearest || !d.isPlayer(m, p) || how == ahead && gap > nearness && d.isBehind(m, p) {
			continue
		}
		if how == throughWalls || d.sees(m, p) {
			found, nearest = p, gap
		}
	}
	return found
}

func (d *driver) isBehind(m, other *actor) bool { return d.facing(m).Dot(other.at.Sub(m.at)) < 0 }

// Hear implements sim2d.Listener. Only players make noises that monsters heed (D4).
func (d *driver) Hear(_ *sim2d.World, sound perception.Sound) {
	if d.adoptOutsiders(); sound.Source == nil || sound.Source.ID < 0 || sound.Source.ID >= len(d.actors) {
		return
	}
	source := d.actors[sound.Source.ID]
	if source.kind != nil || !slices.ContainsFunc(d.monsters, func(m *actor) bool { return d.isPlayer(m, source) }) {
		return
	}
	for _, sector := range d.land.Noise(d.land.SectorAt(geom.From(sound.Position).Div(d.land.Unit))) {
		d.heard[sector] = source.id
	}
}

// noisemaker returns the living player whose noise a monster's sector remembers, or nil (D5).
func (d *driver) noisemaker(m *actor) *actor {
	if m.sector == unknownSector {
		m.sector = d.land.SectorAt(m.at)
	}
	if m.sector == wad.NoSector {
		return nil
	}
	if p := d.living(d.heard[m.sector]); p != nil && d.isPlayer(m, p) {
		return p
	}
	return nil
}

// look is what an idle monster does once in a while.
func (d *driver) look(m *actor) {
	d.enter(m, idle, m.kind.look)
	m.target, m.threshold = sim2d.Nobody, 0
	if m.mode.Awake {
		m.mode.Awake = false
		if p := d.findPlayer(m, throughWalls); p != nil {
			d.wake(m, p, byStart)
			return
		}
	}
	heard := d.noisemaker(m)
	if heard != nil && (!m.ambush || d.sees(m, heard)) {
		d.wake(m, heard, byNoise)
		return
	}
	switch p := d.findPlayer(m, ahead); {
	case p != nil && d.isBehind(m, p):
		d.wake(m, p, byNearness)
	case p != nil:
		d.wake(m, p, bySight)
	case !d.noting():
	case heard != nil:
		d.world.Notef(m.id, "D6: has heard %s, but lies in ambush and cannot see it: stays idle", d.name(heard.id))
	default:
		d.world.Notef(m.id, "D3: sees no player ahead or within %d units, and has heard none: stays idle", nearness)
	}
}

var wakeNotes = [...]string{
	bySight:    "D3: sees %s ahead, at %.0f units: wakes",
	byNearness: "D3: notices %s behind it, at %.0f units: wakes",
	byNoise:    "D5: its sector has heard %s, who is now %.0f units away: wakes",
	byStart:    "starts awake, against %s at %.0f units",
}

func (d *driver) wake(m, target *actor, why cause) {
	m.target, m.cause = target.id, why
	if d.noting() {
		d.world.Notef(m.id, wakeNotes[why], d.name(target.id), distance(m.at, target.at))
	}
	d.beginChase(m)
}

// beginChase takes the first turn at once, unless the monster is one that pauses (D39).
func (d *driver) beginChase(m *actor) {
	if m.kind.pause > 0 {
		d.enter(m, chasing, m.kind.pause)
	} else {
		d.takeTurn(m)
	}
}
