package doom

import (
	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
)

// actor is any body of the world, in map units. One that another driver moves is an outsider: it has no kind,
// and only its shape is filled in.
type actor struct {
	// What every tic and every search reads comes first, to share a line of the CPU's cache.
	at       geom.Vec
	radius   float64
	next     *actor // in its cell of the grid
	id       int
	kind     *species
	timer    int // tics until it next looks or takes a turn
	state    state
	dead     bool
	charging bool // D40
	boxedIn  bool // its last choice of heading found none
	heading  heading

	velocity geom.Vec // a tic; of a knock-back or a charge
	climb    float64  // likewise, upward
	feet     float64
	footing  doommap.Footing

	mode       mode
	cause      cause
	ambush     bool // D6
	provoked   bool // D14
	inMelee    bool // which attack it is in
	recovering bool // D33
	lifted     bool // an obstacle has moved it up or down since its last step (D26)

	counter   int32 // D21
	target    int   // for a barrel, whom its blast is blamed on
	threshold int   // D10
	delay     int   // D29
	clock     int   // tics into its attack, or since its death
	height    float64
	draws     uint64  // how many random numbers it has used
	peak      float64 // the highest that its feet have been

	// These only save searching.
	cell     **actor // the head of its list in the grid
	sector   int     // under its centre, or unknownSector
	walled   walled
	blockers [nowhere]*actor
	vicinity doommap.Vicinity

	home       geom.Vec
	homeFacing heading
	released   int // lost souls
}

// walled remembers the headings on which a wall stops a step from where an actor stands.
type walled struct {
	headings uint8  // a bit for each
	layout   uint64 // of the map, for which that holds
}

const unknownSector = -2

type state uint8

// Reviving is the arch-vile's raising, and the rising of what it raises.
const (
	idle state = iota
	chasing
	attacking
	flinching
	reviving
	dead
)

var stateNames = [...]string{"idle", "chase", "attack", "flinch", "revive", dead: ""}

// cause is why a monster last woke.
type cause uint8

const (
	never cause = iota
	bySight
	byNearness
	byNoise
	byDamage
	byStart
	byRelease
	byRaising
)

var causeNames = [...]string{"", "sight", "nearness", "noise", "damage", "start", "release", "raising"}

// shootable is false for the dead and for scenery.
func (a *actor) shootable() bool { return !a.dead && (!a.kind.is(inert) || a.kind.is(explodes)) }

// solid is true for the living, and for a monster that has yet to fall (D15).
func (a *actor) solid() bool {
	return !a.dead || a.kind != nil && !a.kind.is(inert) && a.clock < fallTime
}

func (a *actor) overlaps(at geom.Vec, radius float64) bool { return apart(a.at, at) < a.radius+radius }

// tics returns one of its species' times, as its mode has it (D34).
func (a *actor) tics(n int) int {
	if a.mode.Fast && a.kind.is(hasty) {
		return n / 2
	}
	return n
}

func (a *actor) attack() *attack {
	if a.inMelee {
		return a.kind.melee
	}
	return a.kind.ranged
}
