package perception

// What the bodies beyond an agent's neighbors mean for a journey: who comes through its passage, and who is on its goal.

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/traffic"
)

func (b *Body) hinders(self *Body) bool { return !b.Dead && b.Item == "" && !b.is(self) }

// watchPassage finds the journey's next passage, if anybody is about, and tells it of those who come the other way.
func (j *journey) watchPassage(street *traffic.Street, crowd *Crowd, self *Body) {
	passage := &j.Manners.Passage
	if j.Scouted.Dist(street.At) > 4*street.Radius {
		*passage = traffic.Passage{}
		for other := range crowd.Near(self.Position, 2*traffic.LookAhead*street.Radius, 0) {
			if other.hinders(self) {
				*passage, j.Scouted = street.FindPassage(&j.Way), street.At
				break
			}
		}
	}
	if passage.Width == 0 {
		return
	}
	stretch, within := street.Watch(passage)
	for other := range crowd.Near(stretch.A.Lerp(stretch.B, 0.5).Vec2(), float64(stretch.A.Dist(stretch.B)/2)+within, 0) {
		if geom.From(other.Velocity).Dot(passage.Way) < -0.4*min(other.speed(), street.Crawl()) && other.hinders(self) &&
			stretch.Dist2(geom.From(other.Position)) < within*within {
			street.Meet(&j.Manners)
			return
		}
	}
}

// huddle is what an agent knows of those who stand on and round its goal. Times are the radii that it could walk in them.
type huddle struct {
	Joined   bool    // the goal is taken, and the agent has come up to the huddle
	Skirts   bool    // it goes on round, to where the huddle is thinner
	Skirted  float64 // for how long it has
	Respect  float64 // for how long it still counts the goal as taken with nobody on it
	Insisted float64 // for how long it has pressed on one who stands across the goal
}

const (
	exactly     = 0.07 // radii from a goal, within which a body is there, and not by chance
	patience    = 40   // radii of walking
	widestRadii = 64   // of a huddle
)

func (h *huddle) watch(street *traffic.Street, goal geom.Vec, crowd *Crowd, self *Body) {
	radius, distance, stride := street.Radius, goal.Dist(street.At), street.Speed*street.Dt/street.Radius
	if distance > widestRadii*radius || !street.InCompany() || !h.taken(street, goal, crowd, self) {
		return
	}
	var file, area float64 // the reach of those who are nearer, in single file; its square, in a round huddle
	for other := range crowd.Near(goal.Vec2(), distance-float64(1.5*radius), 0) {
		if r := other.radius(); other.hinders(self) {
			file, area = file+float64(2.5*r), area+float64(1.8*r*r)
		}
	}
	h.Joined = file+float64(3*radius) > distance
	if h.Skirts = math.Sqrt(area)+float64(1.5*radius) < distance && h.Skirted < patience; h.Joined && h.Skirts {
		h.Skirted += stride
	}
}

// taken tells one who has the same goal, and stops right on it, from one who was pushed there and will make room.
func (h *huddle) taken(street *traffic.Street, goal geom.Vec, crowd *Crowd, self *Body) bool {
	var holder *Body
	radius, stride := street.Radius, street.Speed*street.Dt/street.Radius
	nearest := min(1.5*radius, goal.Dist(street.At))
	for other := range crowd.Near(goal.Vec2(), radius, 0) {
		if off := geom.From(other.Position).Dist(goal); off < nearest+other.radius()-radius && other.hinders(self) {
			holder, nearest = other, off
		}
	}
	switch {
	case holder == nil:
		h.Respect = max(h.Respect-stride, 0)
	case h.Respect > 0, nearest < exactly*radius && geom.From(holder.Velocity).Len() < 0.1*street.Speed:
		h.Respect = 3
	case holder.Velocity != mgl64.Vec2{}:
		h.Insisted = 0
	default:
		h.Insisted += stride
		return h.Insisted > patience
	}
	return h.Respect > 0
}
