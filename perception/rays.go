package perception

import (
	"math"
	"slices"
	"sync"

	"github.com/skulk-go/skulk/perception/geom"
)

// whiskers cast a sensor's rays, as few and as short as a tick has asked for.
type whiskers struct {
	fan     *Fan
	noise   float64 // the standard deviation of a reading
	room    []Ray   // the rays that end within reach
	reach   float64 // 0 at the start of a tick, and infinite once the whole fan is cast
	scan    []Ray   // from a range finder, for the next Sense
	scanned []Ray   // the last that was used

	robotic  bool // its rays show bodies, so it casts them all while it has the crowd, and keeps them like a scan
	fromScan bool // on this tick
}

// castsPlainly reports whether a percept's rays are just what the fan gives: with no noise, and from no range finder.
func (w *whiskers) castsPlainly(p *Percept) bool {
	return w.fan != nil && w.noise == 0 && (len(p.Rays) == 0 || len(w.room) > 0 && &p.Rays[0] == &w.room[0])
}

// CastRays returns Rays, having cast them if they are not yet.
func (p *Percept) CastRays() []Ray {
	if p.awaitsRays() {
		p.Rays = p.sensor.castAll()
	}
	return p.Rays
}

// RaysWithin returns, in order, the rays that end nearer than a distance, and perhaps some others. That is much
// less work than CastRays. The result lasts until the next call of either.
func (p *Percept) RaysWithin(distance float64) []Ray {
	if p.awaitsRays() {
		return p.sensor.castWithin(distance)
	}
	return p.Rays
}

// RayCount returns the number of rays, and casts none.
func (p *Percept) RayCount() int {
	if p.awaitsRays() {
		return p.sensor.whiskers.fan.Len()
	}
	return len(p.Rays)
}

// RayAngle returns the Angle of a ray, and casts none.
func (p *Percept) RayAngle(i int) float64 {
	if p.awaitsRays() {
		return p.sensor.whiskers.fan.Angle(i)
	}
	return p.Rays[i].Angle
}

func (p *Percept) awaitsRays() bool {
	return p.Rays == nil && p.sensor != nil && p.sensor.whiskers.fan != nil
}

// Scan gives the next Sense the readings of a range finder, to use in place of casting rays. The first is at an angle
// from the facing, and each of the rest a step further, in radians toward the left: a ROS LaserScan's angle_min and
// angle_increment. As there, -Inf is a wall too near to measure, and a reading past Config.RayRange is a ray that hit nothing.
// One that is NaN or not above 0 has failed, and the agent goes by the walls that it knows for that ray.
func (s *Sensor) Scan(distances []float64, first, step float64) {
	w := &s.whiskers
	if w.scan = w.scan[:0]; !geom.Finite(first + float64(float64(len(distances))*step)) {
		return
	}
	for i, distance := range distances {
		w.scan = append(w.scan, Ray{Angle: math.Remainder(first+float64(float64(i)*step), 2*math.Pi), Distance: distance})
	}
}

// LendRays makes the sensor cast its rays into the given room, and drop its own. Agents that think one after another
// can share one room. If it is too small, the next cast allocates. The present percept's rays are then uncast, unless they are a robot's.
func (s *Sensor) LendRays(room []Ray) {
	w := &s.whiskers
	if w.room, w.reach = room[:0], 0; !w.robotic && !w.fromScan {
		s.percept.Rays = nil
	}
}

func (s *Sensor) senseRays(crowd *Crowd, self *Body) {
	p, w := &s.percept, &s.whiskers
	w.room, w.reach, p.Rays, w.fromScan = w.room[:0], 0, nil, len(w.scan) > 0
	if w.robotic && !w.fromScan {
		w.scanned = s.terrain.feel(slices.Grow(w.scanned[:0], w.fan.Len()), w.fan, geom.From(p.Self.Position), geom.From(p.Self.Facing), s.reach.rays)
		stopAtBodies(w.scanned, crowd, self, s.reach.rays)
		s.blurRays(w.scanned)
		p.Rays = w.scanned
	}
	if w.fromScan {
		for i := range w.scan {
			ray := &w.scan[i]
			put(&ray.Dir, geom.From(p.Self.Facing).Rotate(ray.Angle))
			ray.Distance = s.reading(ray)
		}
		p.Rays, w.scanned, w.scan = w.scan, w.scan, w.scanned[:0]
	}
	if s.needs&NeedRays != 0 {
		p.CastRays()
	}
}

func (s *Sensor) reading(ray *Ray) float64 {
	switch at := geom.From(s.percept.Self.Position); {
	case math.IsInf(ray.Distance, -1):
		return 0
	case ray.Distance > 0:
		return min(ray.Distance, s.reach.rays)
	default:
		w := &s.whiskers // whose room is free, since a scan casts no rays
		w.room = s.known().feel(slices.Grow(w.room, 1), oneRay, at, geom.From(ray.Dir), s.reach.rays)[:0]
		return w.room[:1][0].Distance
	}
}

var oneRay = NewFan(1, 2*math.Pi)

func (s *Sensor) castAll() []Ray {
	p, w := &s.percept, &s.whiskers
	if math.IsInf(w.reach, 1) {
		return w.room
	}
	w.room = s.terrain.feel(slices.Grow(w.room[:0], w.fan.Len()), w.fan, geom.From(p.Self.Position), geom.From(p.Self.Facing), s.reach.rays)
	w.reach = math.Inf(1)
	s.blurRays(w.room)
	return w.room
}

func (s *Sensor) castWithin(distance float64) []Ray {
	p, w := &s.percept, &s.whiskers
	if !(distance > w.reach) {
		return w.room
	}
	// A game's own ray cast may round a shorter ray in another way, and noise may bring a far wall near.
	walls, indexed := s.terrain.(*indexTerrain)
	if !indexed || s.whiskers.noise > 0 || w.fan.Len() > fewRays || 2*distance > s.reach.rays {
		return s.castAll()
	}
	const margin = 1 + 0x1p-20 // for a fan's float32
	w.reach = distance
	w.room = walls.touch(slices.Grow(w.room[:0], w.fan.Len()), w.fan, geom.From(p.Self.Position), geom.From(p.Self.Facing), distance*margin)
	return w.room
}

func (s *Sensor) blurRays(rays []Ray) {
	const firstSite = 1 << 60
	p, reach := &s.percept, s.reach.rays
	for i := 0; i < len(rays) && s.whiskers.noise > 0; i++ {
		if ray, site := &rays[i], firstSite+3*uint64(i); ray.Distance < reach {
			// Three even draws add up to nearly a bell, with a standard deviation of a half.
			bell := p.Random(site) + p.Random(site+1) + p.Random(site+2) - 1.5
			ray.Distance = min(max(ray.Distance+float64(2*bell*s.whiskers.noise), 0), reach)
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
