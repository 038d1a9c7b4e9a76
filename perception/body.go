package perception

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// Body is what a game tells a sensor about an agent or a player. Lengths are in level units.
type Body struct {
	ID   int // unique in its team, and keeps agents' random numbers apart. Bodies left at 0 are told apart by where they are
	Team int // different teams are enemies, and team 0 is everyone's enemy

	Hurt      bool // damaged since the last tick
	Crouching bool // it is half as tall
	Dead      bool // neither enemy nor ally; an agent that sees its enemy dead forgets it, and knows of a Corpse
	Neutral   bool // a barrel or a pillar: it is in the way, but is nobody's enemy

	Position mgl64.Vec2
	Radius   float64 // 0.4 unless above 0 and at most 1e18
	Height   float64 // standing; 4.375 radii unless finite and above 0, and 1 for an Item
	Feet     float64 // the height of the ground under it

	Velocity mgl64.Vec2 // per second
	Facing   mgl64.Vec2 // of any length; zero means along +x
	Speed    float64    // top speed, per second; 12.5 radii unless finite and above 0
	Health   float64    // up to 1; a living body left at 0 is unhurt

	// Item makes it no fighter but a Thing of this kind, such as "medkit" or "grenade".
	Item string

	// Claim is the spot that it holds, from Sensor.Claim. Allies look for other spots.
	Claim Claim
}

// Claim is a hold on a spot, and on some roles. Of two allies that claim one on the same tick, the lower ID keeps it.
type Claim struct {
	Held  bool // it holds Point; roles count either way
	Roles Roles
	Point mgl64.Vec2
}

// The proportions of the default body: a person 0.8 m across and 1.75 m tall, who runs at 5 m/s.
const (
	defaultRadius  = 0.4
	heightPerRadii = 4.375
	speedPerRadii  = 12.5
)

// Hostile reports whether two bodies are on different sides.
func (b *Body) Hostile(other *Body) bool {
	return (b.Team != other.Team || b.Team == 0) && b.takesSides() && other.takesSides()
}

func (b *Body) takesSides() bool { return !b.Neutral && b.Item == "" }

func (b *Body) fights() bool { return !b.Dead && b.takesSides() }

// isEnemy and isAlly are for the living only.
func (b *Body) isEnemy(other *Body) bool { return !other.Dead && b.Hostile(other) && !other.is(b) }

func (b *Body) isAlly(other *Body) bool {
	return other.Team == b.Team && b.Team != 0 && other.fights() && !other.is(b)
}

// kind is that of the Thing that a body is, if it is one.
func (b *Body) kind() string {
	if b.Dead && b.takesSides() {
		return Corpse
	}
	return b.Item
}

// Sightline returns the line from the eyes of b, at three quarters of its height, to other.
func (b *Body) Sightline(other *Body) Sightline {
	target := other.upright()
	return Sightline{From: b.Position, To: other.Position, Eye: b.upright().Eye(), Low: target.Feet, High: target.Head}
}

// is tells a body from its copy in a list, also in a game that leaves every ID at 0.
func (b *Body) is(other *Body) bool {
	return b.ID == other.ID && b.Team == other.Team && (b.ID != 0 || b.Position == other.Position)
}

// outranks reports whether b keeps what both it and an ally claim.
func (b *Body) outranks(ally *Body) bool {
	return cmp.Or(cmp.Compare(b.ID, ally.ID), cmp.Compare(b.Position[0], ally.Position[0]), cmp.Compare(b.Position[1], ally.Position[1])) < 0
}

// serial spreads work over ticks. It is the ID or, for a body with none, a hash of its place that ignores the units.
func (b *Body) serial() uint64 {
	if b.ID != 0 {
		return uint64(b.ID)
	}
	const exponentBits, golden = 12, 0x9e3779b97f4a7c15
	x, y := math.Float64bits(b.Position[0])<<exponentBits, math.Float64bits(b.Position[1])<<exponentBits
	return (x>>20 ^ y>>32) * golden >> 32
}

// WithDefaults returns the body as a sensor takes it, with its size, speed, health, facing and velocity filled in or made finite.
func (b Body) WithDefaults() Body {
	b.Radius, b.Height, b.Speed, b.Health = b.radius(), b.height(), b.speed(), b.health()
	b.Facing, b.Velocity = b.facing().Vec2(), finiteOrZero(b.Velocity).Vec2()
	return b
}

func (b *Body) radius() float64 { return usableRadius(b.Radius) }

func usableRadius(radius float64) float64 {
	if radius > 0 && radius <= maxCoordinate {
		return radius
	}
	return defaultRadius
}

func (b *Body) speed() float64 { return measureOr(b.Speed, float64(speedPerRadii*b.radius())) }

func (b *Body) health() float64 {
	if b.Health == 0 && !b.Dead {
		return 1
	}
	return min(positiveOr(b.Health, 0), 1)
}

func (b *Body) facing() geom.Vec { return cmp.Or(geom.From(b.Facing).Unit(), geom.Vec{X: 1}) }

func (b *Body) height() float64 { return measureOr(b.Height, float64(heightPerRadii*b.radius())) }

func (b *Body) upright() ground.Upright {
	height := b.height()
	if b.Crouching {
		height = float64(height * ground.CrouchHeight)
	}
	return ground.Upright{At: geom.From(b.Position), Feet: b.Feet, Head: b.Feet + height}
}

// outline is upright, but that a corpse lies on the ground, and so does an item with no height of its own.
func (b *Body) outline() ground.Upright {
	u := b.upright()
	if b.kind() == Corpse || b.Item != "" && !(b.Height > 0) {
		u.Head = min(u.Head, u.Feet+b.radius())
	}
	return u
}

// put sets a vector of the API. Assigning a whole array would stall, since Go writes it in halves and reads it whole.
func put(to *mgl64.Vec2, v geom.Vec) { to[0], to[1] = v.X, v.Y }

func finiteOrZero(v mgl64.Vec2) geom.Vec {
	if w := geom.From(v); w.Finite() {
		return w
	}
	return geom.Vec{}
}

func measureOr(x, fallback float64) float64 {
	if x > 0 && x <= math.MaxFloat64 {
		return x
	}
	return fallback
}

func positiveOr(x, fallback float64) float64 {
	if x > 0 {
		return x
	}
	return fallback
}
