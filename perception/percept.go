package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/dice"
)

// Percept is all that an agent knows on one tick. Lengths are in level units, times in seconds and
// directions in the world's frame. What is unknown is zero.
type Percept struct {
	Dt    float64 // the length of this tick
	Tick  uint64  // how many ticks the agent has sensed before this one
	Seed  uint64  // the sensor's seed
	Self  Self
	Enemy Enemy // the one that matters most; see Config.Concern
	Noise Noise
	Cover Cover

	Enemies []Enemy // all that it sees or remembers, nearest first, up to Config.Enemies
	Allies  []Ally  // the nearest eight in view; one in the line of fire takes the last place
	Things  []Thing // the nearest eight that it sees or remembers, nearest first

	// Rays is the whole fan. A sensor with NeedFan and not NeedRays leaves it empty until CastRays is called.
	Rays []Ray

	sensor *Sensor // that filled it, or nil
}

// Self is what an agent knows of its own body.
type Self struct {
	ID       int
	Position mgl64.Vec2
	Velocity mgl64.Vec2
	Facing   mgl64.Vec2 // a unit vector
	Radius   float64
	Speed    float64 // top speed
	Health   float64 // 0 to 1
	Hurt     bool    // damaged since the last tick
	Hidden   bool    // wholly out of sight of where the enemy is believed to be
}

// Enemy is an enemy as it was last sensed.
type Enemy struct {
	Known    bool // seen, and not yet forgotten
	Visible  bool // seen on this tick
	Missing  bool // Position is in view on this tick, and the enemy is not
	ID       int
	Position mgl64.Vec2
	Velocity mgl64.Vec2
	Facing   mgl64.Vec2 // a unit vector
	Health   float64    // 0 to 1
	Distance float64    // from the agent to Position
	Age      float64    // time since it was last seen or heard
}

// Noise is the latest noise that an agent heard.
type Noise struct {
	Heard    bool // and not yet forgotten
	Position mgl64.Vec2
	Age      float64
}

// Cover is the spot where an agent has chosen to hide from its enemy.
type Cover struct {
	Found    bool
	Low      bool // the spot hides only a crouching body
	Point    mgl64.Vec2
	Next     mgl64.Vec2 // the next point on the way there
	Peek     mgl64.Vec2 // where to shoot from, or the bend on the way there
	Distance float64    // left to walk
}

// Ray is one ray of the fan that an agent casts around itself.
type Ray struct {
	Dir      mgl64.Vec2 // a unit vector
	Angle    float64    // radians from the agent's facing, -π to π
	Distance float64    // to what stops walking; the fan's range if nothing does
}

// Ally is a member of the agent's own team.
type Ally struct {
	ID       int
	Position mgl64.Vec2
	Velocity mgl64.Vec2
	Facing   mgl64.Vec2 // a unit vector
	Health   float64    // 0 to 1
	Distance float64
}

// Thing is a corpse or an item, as it was last seen.
type Thing struct {
	Kind     string // Corpse, or the Item of its body
	Visible  bool   // seen on this tick
	ID       int
	Position mgl64.Vec2
	Velocity mgl64.Vec2
	Distance float64
	Age      float64 // time since it was last seen
}

// Corpse is the kind of thing that a dead body is.
const Corpse = "corpse"

// Random returns a number from 0 up to 1 that depends only on the seed, the agent, the tick and site.
// Give each use its own site. Having no state, it is the same after a save, in a replay and on any goroutine.
func (p *Percept) Random(site uint64) float64 {
	return dice.Roll(p.Seed, uint64(p.Self.ID), p.Tick, site)
}

// Needs is a set of the parts of a Percept. A sensor skips the work for parts that nobody reads.
// The zero Needs means that nothing was said, and senses everything.
type Needs uint32

// The parts of a Percept.
const (
	NeedSelf   Needs = 1 << iota // Dt and Self, but for Self.Hidden; always sensed
	NeedHidden                   // Self.Hidden
	NeedEnemy
	NeedNoise
	NeedCover
	NeedRays // Rays, cast on every tick
	NeedAllies
	NeedFan // the rays, cast only when CastRays or RaysWithin asks
	NeedEnemies
	NeedThings

	NeedAll = NeedSelf | NeedHidden | NeedEnemy | NeedNoise | NeedCover | NeedRays | NeedAllies | NeedFan | NeedEnemies | NeedThings
)
