package perception

import (
	"math"
	"slices"
	"sync"

	"github.com/skulk-go/skulk/perception/geom"
)

// whiskers cast a sensor's rays, as few and as short as a tick has asked for.
type whiskers struct {
	fan   *Fan
	room  []Ray   // the rays that end within reach
	reach float64 // 0 at the start of a tick, and infinite once the whole fan is cast
}

// CastRays returns Rays. Under NeedRaysOnDemand, the first call of a tick casts them.
func (p *Percept) CastRays() []Ray {
	if p.awaitsRays() {
		p.Rays, p.uncast = p.uncast.castAll(), nil
	}
	return p.Rays
}

// RaysWithin returns, in order, the rays that end nearer than a distance, and perhaps some others. Under
// NeedRaysOnDemand that is much less work than CastRays. The result lasts until the next call of either.
func (p *Percept) RaysWithin(distance float64) []Ray {
	if p.awaitsRays() {
		return p.uncast.castWithin(distance)
	}
	return p.Rays
}

// awaitsRays is false once they are cast, or the game has put its own in their place.
func (p *Percept) awaitsRays() bool {
	return p.uncast != nil && len(p.Rays) > 0 && &p.Rays[0] == &p.uncast.whiskers.fan.rays[0]
}

// LendRays makes the sensor cast its rays into the given room, and drop its own, which is a quarter of an agent's
// memory. Agents that think one after another can share one room. If it is too small, the next cast allocates.
// The present percept's rays are then uncast, as under NeedRaysOnDemand.
func (s *Sensor) LendRays(room []Ray) {
	s.whiskers.room = room
	s.forgetRays()
}

func (s *Sensor) forgetRays() {
	if w := &s.whiskers; w.fan != nil {
		w.room, w.reach = w.room[:0], 0
		s.percept.Rays, s.percept.uncast = w.fan.rays, s
	}
}

func (s *Sensor) castAll() []Ray {
	p, w := &s.percept, &s.whiskers
	if math.IsInf(w.reach, 1) {
		return w.room
	}
	w.room = s.terrain.feel(slices.Grow(w.room[:0], w.fan.Len()), w.fan, geom.From(p.Self.Position), geom.From(p.Self.Facing), s.config.RayRange)
	if w.reach = math.Inf(1); s.config.RangeNoise > 0 {
		s.blurRays(w.room)
	}
	return w.room
}

func (s *Sensor) castWithin(distance float64) []Ray {
	p, w := &s.percept, &s.whiskers
	if !(distance > w.reach) {
		return w.room
	}
	// A game's own ray cast may round a shorter ray in another way, and noise may bring a far wall near.
	walls, indexed := s.terrain.(*indexTerrain)
	if !indexed || s.config.RangeNoise > 0 || w.fan.Len() > fewRays || 2*distance > s.config.RayRange {
		return s.castAll()
	}
	const margin = 1 + 0x1p-20 // for a fan's float32
	w.reach = distance
	w.room = walls.touch(slices.Grow(w.room[:0], w.fan.Len()), w.fan, geom.From(p.Self.Position), geom.From(p.Self.Facing), distance*margin)
	return w.room
}

func (s *Sensor) blurRays(rays []Ray) {
	const firstSite = 1 << 60
	p, reach := &s.percept, s.config.RayRange
	for i := range rays {
		if ray, site := &rays[i], firstSite+3*uint64(i); ray.Distance < reach {
			// Three even draws add up to nearly a bell, with a standard deviation of a half.
			bell := p.Random(site) + p.Random(site+1) + p.Random(site+2) - 1.5
			ray.Distance = min(max(ray.Distance+float64(2*bell*s.config.RangeNoise), 0), reach)
		}
	}
}

// fans lets sensors with equal settings share one pattern.
var fans sync.Map

func sharedFan(rays int, field float64) *Fan {
	key := [2]float64{float64(rays), field}
	fan, ok := fans.Load(key)
	if !ok {
		fan, _ = fans.LoadOrStore(key, NewFan(rays, field))
	}
	return fan.(*Fan)
}
