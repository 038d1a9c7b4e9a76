package doom

import (
	"iter"
	"math"

	"github.com/skulk-go/skulk/internal/doommap"
	"github.com/skulk-go/skulk/perception/geom"
)

// actor is any body of the world, in map units. One that another driver moves is an outsider: it has no kind,
// and only its shape is filled in.
type actor struct {
	id   int
	kind *species

	at                   geom.Vec
	feet, radius, height float64
	dead                 bool
	cell                 **actor // the head of its list in the grid
	next                 *actor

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

	sector int // under its centre, or unknownSector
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

// grid finds the actors near a point. It wraps round, so it serves a level of any size.
// The order within a cell depends on the past, so no result may depend on it.
type grid struct {
	cells   [gridSide * gridSide]*actor
	largest float64 // radius
}

const (
	gridSide = 64
	cellSize = 128
)

func cellOf(x float64) int { return int(math.Floor(x / cellSize)) }

func (g *grid) cell(column, row int) **actor {
	return &g.cells[row&(gridSide-1)*gridSide+column&(gridSide-1)]
}

// file puts an actor in the cell of its present place.
func (g *grid) file(a *actor) {
	g.largest = max(g.largest, a.radius)
	cell := g.cell(cellOf(a.at.X), cellOf(a.at.Y))
	if cell == a.cell {
		return
	}
	if link := a.cell; link != nil {
		for *link != a {
			link = &(*link).next
		}
		*link = a.next
	}
	a.cell, a.next, *cell = cell, *cell, a
}

// near yields every actor that touches or overlaps a square, and some that do not.
func (g *grid) near(at geom.Vec, radius float64) iter.Seq[*actor] {
	return func(yield func(*actor) bool) {
		reach := radius + g.largest
		left, bottom := cellOf(at.X-reach), cellOf(at.Y-reach)
		right, top := min(cellOf(at.X+reach), left+gridSide-1), min(cellOf(at.Y+reach), bottom+gridSide-1)
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				for a := *g.cell(column, row); a != nil; a = a.next {
					if !yield(a) {
						return
					}
				}
			}
		}
	}
}

// earlier returns whichever has the lower ID. The first may be nil.
func earlier(a, b *actor) *actor {
	if a == nil || b.id < a.id {
		return b
	}
	return a
}
