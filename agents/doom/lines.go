package doom

import (
	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception/geom"
)

// The specials of the lines that monsters work (D28).
const (
	pushDoor                         = 1
	firstKeyDoor, lastKeyDoor        = 32, 34
	walkDoorOnce                     = 4
	walkLiftOnce, walkLift           = 10, 88
	teleportOnce, teleport           = 39, 97
	monsterPortalOnce, monsterPortal = 125, 126
	shotDoor                         = 46
)

const (
	teleportDestination = 14 // the type of that thing
	crushingDamage      = 10_000
	crushingMap         = "MAP30" // where a monster that teleports kills what is in its way
)

// bump works the lines that a failed step would have overlapped, and reports whether that counts as a success.
func (d *driver) bump(m *actor) (success bool) {
	for _, i := range d.land.Touched() {
		line := &d.land.Lines[i]
		if line.Special == 0 || d.machines.spent[i] {
			continue
		}
		m.heading = nowhere
		switch {
		case line.Flags&wad.Secret != 0:
		case line.Special == pushDoor:
			d.pushDoor(line.Back, false)
			if success = true; d.noting() {
				d.world.Notef(m.id, "D28: pushes the door of line %d, which counts as a step", i)
			}
		case line.Special >= firstKeyDoor && line.Special <= lastKeyDoor:
			if success = true; d.noting() {
				d.world.Notef(m.id, "D28: pushes the key door of line %d in vain, which counts as a step", i)
			}
		}
	}
	return success
}

// cross works the lines that a monster's centre has just crossed.
func (d *driver) cross(m *actor, from geom.Vec) {
	var exit *wad.Thing
	for _, i := range d.land.Touched() {
		line := &d.land.Lines[i]
		if line.Special == 0 || d.machines.spent[i] || doommap.InFront(line, from) == doommap.InFront(line, m.at) {
			continue
		}
		switch tagged := d.machines.tagged[line.Tag]; line.Special {
		case walkDoorOnce:
			d.openDoors(tagged, false)
		case walkLiftOnce, walkLift:
			d.lowerLifts(tagged)
		case teleportOnce, teleport, monsterPortalOnce, monsterPortal:
			if exit == nil && doommap.InFront(line, from) {
				exit = d.machines.exits[line.Tag]
			}
		default:
			continue
		}
		d.machines.spent[i] = line.Special != walkLift && line.Special != teleport && line.Special != monsterPortal
		if d.noting() {
			d.world.Notef(m.id, "D28: crosses line %d, with special %d and tag %d", i, line.Special, line.Tag)
		}
	}
	if exit != nil {
		d.teleport(m, exit)
	}
}

func (d *driver) shootLine(m *actor, i int) {
	if line := &d.land.Lines[i]; line.Special == shotDoor {
		if d.openDoors(d.machines.tagged[line.Tag], true); d.noting() {
			d.world.Notef(m.id, "D28: its bullet opens the doors of line %d", i)
		}
	}
}

func (d *driver) teleport(m *actor, exit *wad.Thing) {
	at := geom.From(exit.At)
	inTheWay := func(other *actor) bool { return other.overlaps(at, m.radius) && other != m && other.shootable() }
	occupied := false
	for other := range d.grid.near(at, m.radius) {
		occupied = occupied || inTheWay(other)
	}
	if f := d.land.Stand(at, m.radius); f.Walled || f.Ceiling <= f.Floor || occupied && d.world.Level().Doom.Name != crushingMap {
		if d.noting() {
			d.world.Notef(m.id, "D28: there is no room at the teleporter's exit: stays")
		}
		return
	}
	for _, other := range d.actors {
		if inTheWay(other) {
			d.deal(other, m.id, crushingDamage, at)
		}
	}
	d.alight(m, at)
	if d.face(m, compass[headingAt(radians(float64(exit.Angle)))]); d.noting() {
		d.world.Notef(m.id, "D28: teleports to (%.0f, %.0f)", at.X, at.Y)
	}
}
