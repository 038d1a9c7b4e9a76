package doom

import (
	"slices"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception/geom"
)

// Speeds are in units a tic, and waits in tics (D28).
const (
	doorSpeed, doorWait = 2, 150
	liftSpeed, liftWait = 4, 105
	lintel              = 4 // of an open door that shows below the ceiling
)

// machines are a level's doors, lifts and teleporters.
type machines struct {
	tagged map[int][]int      // sectors, by tag
	exits  map[int]*wad.Thing // of teleporters, by tag
	spent  []bool             // by line
	movers []mover
}

// mover is a sector in motion. It goes from its rest to its far height, waits, and returns.
type mover struct {
	sector    int
	lift      bool // its floor moves, and not its ceiling
	stays     bool // at the far height
	returning bool
	wait      int
	rest, far float64
}

func (ms *machines) build(land *doommap.Map, m *wad.Map) {
	if m == nil {
		return
	}
	*ms = machines{tagged: map[int][]int{}, exits: map[int]*wad.Thing{}, spent: make([]bool, len(m.Lines)), movers: make([]mover, 0, 64)}
	exits := map[int]*wad.Thing{} // the first in each sector
	for i, thing := range slices.Backward(m.Things) {
		if thing.Type == teleportDestination {
			exits[m.SectorAt(thing.At)] = &m.Things[i]
		}
	}
	for i, sector := range land.Sectors {
		if sector.Tag == 0 {
			continue
		}
		ms.tagged[sector.Tag] = append(ms.tagged[sector.Tag], i)
		if ms.exits[sector.Tag] == nil {
			ms.exits[sector.Tag] = exits[i]
		}
	}
}

// moverOf returns nil for a sector at rest.
func (ms *machines) moverOf(sector int) *mover {
	if i := slices.IndexFunc(ms.movers, func(v mover) bool { return v.sector == sector }); i >= 0 {
		return &ms.movers[i]
	}
	return nil
}

// pushDoor opens a door that is shut or closing.
func (d *driver) pushDoor(sector int, stays bool) {
	if v := d.machines.moverOf(sector); v == nil {
		d.openDoors([]int{sector}, stays)
	} else if !v.lift && v.wait == 0 {
		v.returning = false
	}
}

func (d *driver) openDoors(sectors []int, stays bool) {
	for _, i := range sectors {
		s := &d.land.Sectors[i]
		if far := d.openHeight(i); d.machines.moverOf(i) == nil && geom.Finite(far) {
			d.machines.movers = append(d.machines.movers, mover{sector: i, stays: stays, rest: s.Floor, far: far})
		}
	}
}

// openHeight is the ceiling of a door that is open.
func (d *driver) openHeight(sector int) float64 {
	_, ceiling := d.land.Around(sector)
	return max(ceiling-lintel, d.land.Sectors[sector].Ceiling)
}

func (d *driver) lowerLifts(sectors []int) {
	for _, i := range sectors {
		s := &d.land.Sectors[i]
		if floor, _ := d.land.Around(i); d.machines.moverOf(i) == nil {
			d.machines.movers = append(d.machines.movers, mover{sector: i, lift: true, rest: s.Floor, far: min(floor, s.Floor)})
		}
	}
}

func (d *driver) runMachines() {
	moving := d.machines.movers[:0]
	for _, v := range d.machines.movers {
		if d.move(&v) {
			moving = append(moving, v)
		}
	}
	d.machines.movers = moving
}

// move is one tic of a mover. It reports whether there will be another.
func (d *driver) move(v *mover) bool {
	if v.wait > 0 {
		v.wait--
		return true
	}
	s := &d.land.Sectors[v.sector]
	height, goal, speed, wait := s.Ceiling, v.far, float64(doorSpeed), doorWait
	if v.lift {
		height, speed, wait = s.Floor, liftSpeed, liftWait
	}
	if v.returning {
		goal = v.rest
	}
	next := height + min(max(goal-height, -speed), speed)
	if d.setHeight(v, next); v.returning && d.squeezes(v) {
		d.setHeight(v, height)
		v.returning = false
		return true
	}
	d.carry(s)
	if next != goal {
		return true
	}
	done := v.returning || v.stays
	v.returning, v.wait = true, wait
	return !done
}

func (d *driver) setHeight(v *mover, height float64) {
	if s := &d.land.Sectors[v.sector]; v.lift {
		d.land.Reshape(v.sector, height, s.Ceiling)
	} else {
		d.land.Reshape(v.sector, s.Floor, height)
	}
}

func (a *actor) mayTouch(s *doommap.Sector) bool {
	return a.at.X+a.radius > s.Low.X && a.at.X-a.radius < s.High.X && a.at.Y+a.radius > s.Low.Y && a.at.Y-a.radius < s.High.Y
}

// squeezes reports whether a mover has left too little room for a living body.
func (d *driver) squeezes(v *mover) bool {
	s := &d.land.Sectors[v.sector]
	for _, a := range d.actors {
		if !a.mayTouch(s) || !a.shootable() {
			continue
		}
		f := d.land.Stand(a.at, a.radius)
		if f.Ceiling-f.Floor < d.body(a).Height && (v.lift && f.Floor == s.Floor || !v.lift && f.Ceiling == s.Ceiling) {
			return true
		}
	}
	return false
}

// carry lets everything in a sector follow its new heights.
func (d *driver) carry(s *doommap.Sector) {
	for _, a := range d.actors {
		switch {
		case !a.mayTouch(s):
		case a.kind == nil:
			a.feet = d.world.Walls().Floor(a.at.Vec2())
			d.world.PlaceAt(a.id, a.at.Vec2(), a.feet)
		default:
			grounded := a.feet <= a.footing.Floor
			a.footing = d.land.Stand(a.at, a.radius)
			feet := max(min(a.feet, a.footing.Ceiling-a.height), a.footing.Floor)
			if grounded {
				feet = a.footing.Floor
			}
			d.put(a, a.at, feet)
		}
	}
	for i := range d.projectiles {
		d.projectiles[i].footing = doommap.Footing{}
	}
}
