package doom

import (
	"math"

	"github.com/skulk-go/skulk/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
)

// actor is any body of the world, in map units. One that another driver moves is an outsider: it has no kind,
// and only its shape is filled in.
type actor struct {
	at     geom.Vec
	radius float64
	next   *actor  // in its cell of the grid; these first three are all that a search reads
	cell   **actor // the head of that list

	id           int
	kind         *species
	feet, height float64
	dead         bool

	mode       mode
	home       geom.Vec
	homeFacing heading
	draws      uint64 // how many random numbers it has used
	released   int    // lost souls

	state state
	timer int // tics until it next looks or takes a turn
	clock int // tics into its attack, or since its death
	cause cause

	target    int   // for a barrel, whom its blast is blamed on
	threshold int   // D10
	delay     int   // D29
	counter   int32 // D21
	heading   heading

	ambush     bool // D6
	provoked   bool // D14
	inMelee    bool // which attack it is in
	recovering bool // D33
	charging   bool // D40
	lifted     bool // an obstacle has moved it up or down since its last step (D26)
	boxedIn    bool // its last choice of heading found none

	footing  doommap.Footing
	velocity geom.Vec // a tic; of a knock-back or a charge
	climb    float64  // likewise, upward
	peak     float64  // the highest that its feet have been

	// These only save searching.
	sector   int // under its centre, or unknownSector
	blockers [nowhere]*actor
	vicinity doommap.Vicinity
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

func (a *actor) overlaps(at geom.Vec, radius float64) bool {
	return math.Abs(a.at.X-at.X) < a.radius+radius && math.Abs(a.at.Y-at.Y) < a.radius+radius
}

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
