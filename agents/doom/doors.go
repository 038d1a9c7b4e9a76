package doom

// The doors that other agents than monsters open: by walking into them, or with the action "open".

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/sim2d"
)

// The specials of the doors that need no key, besides pushDoor.
const pushDoorOnce, fastDoor, fastDoorOnce = 31, 117, 118

// In radii from the centre. A hand reaches a little farther than a percept tells of a door.
const handReach, touchReach = 3, 1.02

var open = behaviors.MustAction("open")

func opensByHand(line wad.Line) bool {
	return line.Back != wad.NoSector && (line.Special == pushDoor || line.Special == fastDoor || staysOpen(line))
}

func staysOpen(line wad.Line) bool {
	return line.Special == pushDoorOnce || line.Special == fastDoorOnce
}

// furnish gives a level with such doors a driver, monsters or none.
func furnish(w *sim2d.World) {
	if m := w.Level().Doom; m != nil && slices.ContainsFunc(m.Lines, opensByHand) {
		sim2d.DriverOf(w, newDriver)
	}
}

// markDoors lets paths cross them.
func (d *driver) markDoors() {
	for i, line := range d.land.Lines {
		if opensByHand(line) {
			d.land.MarkDoor(i, d.openHeight(line.Back))
		}
	}
}

// answerHands runs on every tick, since an action may last for only one, in which no tic begins.
func (d *driver) answerHands() {
	if d.land.Lines == nil {
		return
	}
	d.adoptOutsiders()
	for _, a := range d.outsiders {
		body, reach := d.body(a), touchReach
		if d.world.Agents()[a.id].Action.Has(open) {
			reach = handReach
		}
		if i := d.land.DoorAt(body, reach*body.Radius); i >= 0 && !body.Dead {
			d.pushDoor(d.land.Lines[i].Back, staysOpen(d.land.Lines[i]))
		}
	}
}
