package perception

// What a percept tells of places where the agent is not: what is seen from them, and which its allies hold.

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// tactics is what a percept keeps for queries. One that has no use for it has none.
type tactics struct {
	looks    looks
	claims   []allyClaim // of the nearest ally first
	roles    Roles       // that the agent asked for on the last tick
	taken    []allyRole
	social   bool // it senses allies' claims
	lists    []madeList
	listedOn uint64 // the tick

	// A clone has no sensor to ask for these.
	terrain terrain
	height  float64
	field   field
}

type allyClaim struct {
	point  geom.Vec
	radius float64 // of the larger of the two, so that both agree on what crowds what
	far2   float64 // the square of the distance to the ally
	yields float64 // how far the agent's own spot is from it, if the agent outranks the ally; else infinity
}

func (p *Percept) ownTactics() *tactics {
	if p.tactics == nil {
		p.tactics = new(tactics)
	}
	return p.tactics
}

// cloneTactics copies the walls' view of the body too, since the sensor's changes with the body.
func (p *Percept) cloneTactics() *tactics {
	clone := new(tactics)
	clone.terrain, clone.height = p.terrain()
	if walls, indexed := clone.terrain.(*indexTerrain); indexed {
		clone.terrain = new(*walls)
	}
	if t := p.tactics; t != nil {
		clone.claims, clone.roles, clone.taken = slices.Clone(t.claims), t.roles, slices.Clone(t.taken)
		clone.looks, clone.social = slices.Clone(t.looks), t.social
	}
	clone.field = p.field()
	return clone
}

var openField = &indexTerrain{index: noWalls}

// terrain returns the level, and the body's standing height. With no walls any height will do.
func (p *Percept) terrain() (level terrain, height float64) {
	switch {
	case p.sensor != nil:
		return p.sensor.known(), p.sensor.height
	case p.tactics != nil && p.tactics.terrain != nil:
		return p.tactics.terrain, p.tactics.height
	}
	return openField, 1
}

func (p *Percept) field() field {
	switch {
	case p.sensor != nil:
		return p.sensor.field
	case p.tactics != nil:
		return p.tactics.field
	}
	return field{}
}

// FieldOfView returns that of the sensor, in radians, or 0 for a percept that was made by hand.
func (p *Percept) FieldOfView() float64 { return 2 * math.Abs(p.field().edge.Angle()) }

// body is the agent on its level. It has the default radius if a percept that was made by hand gives none.
func (p *Percept) body() ground.Walker {
	level, height := p.terrain()
	return ground.Walker{Terrain: groundOf(level), At: geom.From(p.Self.Position), Radius: usableRadius(p.Self.Radius), Height: height}
}

// groundOf converts by way of the concrete type, since Go may allocate to convert one interface to another.
func groundOf(level terrain) ground.Terrain {
	if walls, indexed := level.(*indexTerrain); indexed {
		return walls
	}
	return level.(*castTerrain)
}

// Sees reports whether the eye of this body, standing at one place, would see such a body at another. Only walls
// count: not its range of sight, its field of view or other bodies. Nothing is seen from or at a point that is not finite.
func (p *Percept) Sees(from, to mgl64.Vec2) bool {
	a, b, body := geom.From(from), geom.From(to), p.body()
	if walls, indexed := body.Terrain.(*indexTerrain); !plannable(a, b) || indexed && walls.index.walled(a, b) {
		return false
	}
	return body.Terrain.Sees(a, body.Standing(a).Eye(), body.Standing(b))
}

// Hidden reports whether this body, standing at a place, would have its centre and both its sides out of sight of
// such an eye at another.
func (p *Percept) Hidden(at, from mgl64.Vec2) bool {
	a, b, body := geom.From(at), geom.From(from), p.body()
	return !plannable(a, b) || ground.Hidden(body.Terrain, body.Standing(b), body.Standing(a), body.Radius)
}

// Doorway reports whether this body, at a place, would stop up a door or a narrow passage.
func (p *Percept) Doorway(at mgl64.Vec2) bool {
	body := p.body()
	return plannable(geom.From(at), geom.From(at)) && spots.Doorway(&body, geom.From(at))
}

// Claimed reports whether an ally holds a spot within three radii of a place. It needs NeedClaims, and minds the
// nearest 32 allies that hold one. An ally that must give its spot up to this agent does not count.
func (p *Percept) Claimed(at mgl64.Vec2) bool {
	if p.tactics == nil {
		return false
	}
	place := geom.From(at)
	return slices.ContainsFunc(p.tactics.claims, func(c allyClaim) bool { return spots.Crowds(place, c.point, c.radius) })
}

// ClaimedNear is Claimed for a spot within some distance of a place. Of two allies whose spots are that near to each
// other, only the higher ID finds its own claimed, so that both do not move off at once.
func (p *Percept) ClaimedNear(at mgl64.Vec2, distance float64) bool {
	place := geom.From(at)
	return p.tactics != nil && slices.ContainsFunc(p.tactics.claims, func(c allyClaim) bool {
		return place.Dist(c.point) < distance && !(c.yields < distance)
	})
}

func (s *Sensor) senseTactics(crowd *Crowd, self *Body) {
	t := s.percept.tactics
	t.lists, t.claims, t.taken = t.lists[:0], t.claims[:0], t.taken[:0]
	t.roles, s.state.Roles = s.state.Roles, Roles{}
	if s.needs&NeedClaims == 0 || self.Team == 0 {
		return
	}
	at, met := geom.From(self.Position), 0
	crowd.allies(self, at, boundless*self.radius(), func(ally *Body) bool {
		if ally.Claim.Held {
			t.mind(self, ally)
		}
		if ally.Claim.Roles != (Roles{}) && geom.From(ally.Position).Dist(at) < roleRadii*max(self.radius(), ally.radius()) {
			t.mindRoles(ally, !self.outranks(ally))
		}
		met++
		return !crowd.sorted || met < maxRivals && len(t.claims) < cover.MaxClaims
	})
}

// mind notes an ally's claim, unless the agent has the better one to that spot, or too many are nearer.
func (t *tactics) mind(self, ally *Body) {
	offset := geom.From(ally.Position).Sub(geom.From(self.Position))
	c := allyClaim{geom.From(ally.Claim.Point), max(self.radius(), ally.radius()), offset.Len2(), math.Inf(1)}
	if own := geom.From(self.Claim.Point); self.outranks(ally) && self.Claim.Held {
		if c.yields = own.Dist(c.point); spots.Crowds(c.point, own, c.radius) {
			return
		}
	}
	i := len(t.claims)
	for i > 0 && t.claims[i-1].far2 > c.far2 {
		i--
	}
	if i < cover.MaxClaims {
		t.claims = slices.Insert(t.claims[:min(len(t.claims), cover.MaxClaims-1)], i, c)
	}
}
