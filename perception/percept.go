package perception

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/dice"
)

// Percept is all that an agent knows on one tick. Lengths are in level units, times in seconds and
// directions in the world's frame. What is unknown is zero.
//
// The behavior language sees each field under its name in snake case, unless it is tagged grl:"-". The tag needs says
// what must be sensed for it and the fields inside it, range is "0.." or "0..1", and unit is "time", "length", "speed"
// or "angle".
type Percept struct {
	Dt    float64 `needs:"NeedSelf" range:"0.." unit:"time"` // the length of this tick
	Tick  uint64  `grl:"-"`                                  // how many ticks the agent has sensed before this one
	Seed  uint64  `grl:"-"`                                  // the sensor's seed
	Self  Self    `needs:"NeedSelf"`
	Gun   Gun     `needs:"NeedSelf"`
	Enemy Enemy   `needs:"NeedEnemy"` // the one that matters most; see Config.Concern
	Noise Noise   `needs:"NeedNoise"`
	Cover Cover   `needs:"NeedCover"`
	Door  Door    `needs:"NeedWays"`

	Enemies []Enemy `needs:"NeedEnemies"` // all that it sees or remembers, nearest first, up to Config.Enemies
	Allies  []Ally  `needs:"NeedAllies"`  // the nearest eight in view; one in the line of fire takes the last place
	Things  []Thing `needs:"NeedThings"`  // the nearest eight that it sees or remembers, nearest first

	// Rays is the whole fan. A sensor with NeedFan and not NeedRays leaves it empty until CastRays is called.
	Rays []Ray `needs:"NeedFan"`

	sensor  *Sensor  // that filled it, or nil
	ways    *ways    // nil without NeedWays
	tactics *tactics // nil until it is needed
}

// Self is what an agent knows of its own body.
type Self struct {
	ID       int
	Position mgl64.Vec2 `unit:"length"`
	Velocity mgl64.Vec2 `unit:"speed"`
	Facing   mgl64.Vec2 // a unit vector
	Radius   float64    `range:"0.." unit:"length"`
	Speed    float64    `range:"0.." unit:"speed"`  // top speed
	Sight    float64    `range:"0.." unit:"length"` // how far it sees
	Health   float64    `range:"0..1"`              // 0 to 1
	Hurt     bool       // damaged since the last tick
	Hidden   bool       `needs:"NeedHidden"`       // wholly out of sight of where the enemy is believed to be
	Mapped   bool       `needs:"NeedWays"`         // it knows the whole level, and not only what its rays have shown
	Spread   float64    `range:"0.." unit:"angle"` // how far its shots may stray to either side

	// These are from Config.Drive. A limit of 0 is none.
	Wheeled          bool
	Acceleration     float64 `range:"0.."`
	TurnRate         float64 `range:"0.."`
	TurnAcceleration float64 `range:"0.."`
	Spin             float64 `grl:"-"` // radians a second since the last tick, or as then commanded; only with a TurnAcceleration
}

// Gun is an agent's weapon, as the game tells it to Sensor.Arm.
type Gun struct {
	Range     float64 `range:"0.." unit:"length"` // as far as the agent sees, unless above 0
	Ammo      int     `range:"0.."`               // shots left before it must reload
	Magazine  int     `range:"0.."`               // shots after it has; 0 for a gun that never needs to
	Reloading bool
}

// Enemy is an enemy as it was last sensed. With Config.Notice, one that is only glimpsed is neither Known nor Visible.
type Enemy struct {
	Known    bool // seen, and not yet forgotten
	Visible  bool // seen on this tick
	Missing  bool // Position is in view on this tick, and the enemy is not
	ID       int
	Position mgl64.Vec2 `unit:"length"`
	Velocity mgl64.Vec2 `unit:"speed"`
	Facing   mgl64.Vec2 // a unit vector
	Health   float64    `range:"0..1"`              // 0 to 1
	Distance float64    `range:"0.." unit:"length"` // from the agent to Position
	Age      float64    `range:"0.." unit:"time"`   // time since it was last seen or heard

	Awareness float64 `range:"0..1"` // always 1 without Config.Notice. It is Known from when this reaches 1
}

// Noise is the latest noise that an agent heard.
type Noise struct {
	Heard    bool       // and not yet forgotten
	Position mgl64.Vec2 `unit:"length"`
	Age      float64    `range:"0.." unit:"time"`
}

// Cover is the spot where an agent has chosen to hide from its enemy.
type Cover struct {
	Found    bool
	Low      bool       // the spot hides only a crouching body
	Point    mgl64.Vec2 `unit:"length"`
	Next     mgl64.Vec2 `unit:"length"`             // the next point on the way there
	Peek     mgl64.Vec2 `unit:"length"`             // where to shoot from, or the bend on the way there
	Distance float64    `range:"0.." unit:"length"` // left to walk
}

// Door is a shut door that the agent is at: the nearest in its way, or else the nearest.
type Door struct {
	Near     bool
	Ahead    bool       // a way that it has planned leads through the door
	Wall     int        // its WallID
	Position mgl64.Vec2 `unit:"length"` // its nearest point
}

// Ray is one ray of the fan that an agent casts around itself.
type Ray struct {
	Dir      mgl64.Vec2 // a unit vector
	Angle    float64    `unit:"angle"`              // radians from the agent's facing, -π to π
	Distance float64    `range:"0.." unit:"length"` // to what stops walking, or for a robot to a body; else the fan's range
}

// Ally is a member of the agent's own team.
type Ally struct {
	ID       int
	Position mgl64.Vec2 `unit:"length"`
	Velocity mgl64.Vec2 `unit:"speed"`
	Facing   mgl64.Vec2 // a unit vector
	Health   float64    `range:"0..1"` // 0 to 1
	Distance float64    `range:"0.." unit:"length"`
}

// Thing is a corpse or an item, as it was last seen.
type Thing struct {
	Kind     string // Corpse, or the Item of its body
	Visible  bool   // seen on this tick
	ID       int
	Position mgl64.Vec2 `unit:"length"`
	Velocity mgl64.Vec2 `unit:"speed"`
	Distance float64    `range:"0.." unit:"length"`
	Age      float64    `range:"0.." unit:"time"` // time since it was last seen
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
	NeedWays   // Door, Self.Mapped, and the methods for getting about
	NeedClaims // Claimed, Role, and Query.Claim
	NeedLooks  // Looked

	NeedAll = NeedSelf | NeedHidden | NeedEnemy | NeedNoise | NeedCover | NeedRays | NeedAllies | NeedFan | NeedEnemies | NeedThings | NeedWays | NeedClaims | NeedLooks
)

// needNames are in the order of the bits.
var needNames = strings.Fields("NeedSelf NeedHidden NeedEnemy NeedNoise NeedCover NeedRays NeedAllies NeedFan NeedEnemies NeedThings NeedWays NeedClaims NeedLooks")

// String spells the set as Go does, such as "NeedSelf | NeedEnemy".
func (n Needs) String() string {
	var names []string
	for bit, name := range needNames {
		if n&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	if unnamed := n >> len(needNames) << len(needNames); unnamed != 0 || n == 0 {
		names = append(names, fmt.Sprint(uint32(unnamed)))
	}
	return strings.Join(names, " | ")
}
