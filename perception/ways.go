package perception

// What a percept offers for getting about. A sensor keeps a journey for each goal that the brain asks about on every tick.

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/traffic"
)

// NoWay is the walking distance to a place that cannot be reached, as the behavior language has it.
const NoWay = 1e9

// ways is what journeys need to know on one tick.
type ways struct {
	walls    *indexTerrain // that it knows
	chart    *chart        // whose walls they are, or nil
	rayReach float64
	rayNoise float64
	body     ground.Walker
	street   traffic.Street
	doorCost float64 // or 0 for the default
	mayPlan  bool
	journeys []journey
}

const (
	maxJourneys = 16
	doorReach   = 2.5 // radii from its centre, within which an agent is at a door

	// In a crowd each agent plans on only one tick of several, so that all cannot do so at once.
	plannersPerTick = 64
	longestWait     = 0.25 // seconds
)

// prepareWays builds the graphs that the agent will search, and the memory to do it in, so that no later tick pays for them.
func (s *Sensor) prepareWays() {
	radius := s.percept.Self.Radius
	if w := s.percept.ways; w != nil && s.chart == nil {
		w.walls.graph(s.girth(), w.doorCost).Prepare()
		scouts.Put(scouts.Get())
		vigils.Put(vigils.Get())
	}
	if s.indexed.index != nil && s.chart == nil && s.needs&NeedCover != 0 {
		s.coverGraph(radius).Prepare()
	}
}

// girth is the radius that it plans for.
func (s *Sensor) girth() float64 {
	if me := &s.percept.Self; me.Wheeled {
		return wheeledGirth * me.Radius
	}
	return s.percept.Self.Radius
}

func (s *Sensor) senseWays(crowd *Crowd, self *Body) {
	w, p := s.percept.ways, &s.percept
	w.body = ground.Walker{Terrain: w.walls, At: geom.From(self.Position), Radius: s.girth(), Height: s.height}
	w.rayReach = s.reach.rays
	period := max(min(float64(len(crowd.bodies)/plannersPerTick), geom.Div(longestWait, p.Dt)), 1)
	w.mayPlan = (p.Tick+self.serial())%uint64(period) == 0

	street := &w.street
	street.At, street.Radius, street.Speed, street.Dt, street.Braking = w.body.At, p.Self.Radius, p.Self.Speed, p.Dt, gently*p.Self.Acceleration
	var muster traffic.Muster
	muster.Begin(street)
	met := 0
	crowd.near(street.At, street.Radius+street.Horizon(), 0, func(other *Body) bool {
		if other.hinders(self) {
			muster.Add(geom.From(other.Position), finiteOrZero(other.Velocity), other.radius())
		}
		met++
		return met <= throng
	})
	muster.End(street)

	for i := len(w.journeys) - 1; i >= 0; i-- {
		if w.journeys[i].Asked < p.Tick {
			w.journeys = slices.Delete(w.journeys, i, i+1)
		}
	}
	for i := range w.journeys {
		j := &w.journeys[i]
		j.Stale = j.Stale || s.wallsMoved && s.chart == nil
		if j.lookAround(street, crowd, self); s.chart != nil && j.despairs(w) {
			s.chart.restore(survey{})
		}
	}

	if p.Door = (Door{}); w.walls.index.doors > 0 {
		p.Door = w.findDoor()
	}
}

// findDoor returns the nearest shut door that is in the way of a journey, or else the nearest of all.
func (w *ways) findDoor() (found Door) {
	nearest := math.Inf(1)
	w.walls.near(w.body.At, doorReach*w.body.Radius, func(id WallID, closest geom.Vec) {
		wall, distance := &w.walls.index.walls[id], closest.Dist(w.body.At)
		if !wall.Door {
			return
		}
		ahead := slices.ContainsFunc(w.journeys, func(j journey) bool {
			return j.Planned && j.Brushes(w.body.At, route.Snug*w.body.Radius, wall.segment())
		})
		if ahead && !found.Ahead || ahead == found.Ahead && cmp.Or(cmp.Compare(distance, nearest), int(id)-found.Wall) < 0 {
			found, nearest = Door{Near: true, Ahead: ahead, Wall: int(id), Position: closest.Vec2()}, distance
		}
	})
	return found
}

// Walk returns how far this body has to walk from one place to another, or NoWay. A walk is never shorter than the
// straight distance. Without Self.Mapped it goes by the walls that the agent has come to know.
func (p *Percept) Walk(from, to mgl64.Vec2) float64 {
	a, b, w := geom.From(from), geom.From(to), p.ways
	switch {
	case !plannable(a, b):
		return NoWay
	case w == nil:
		return a.Dist(b)
	}
	search := w.walls.graph(w.body.Radius, w.doorCost).From(a)
	defer search.Close()
	return min(walkingDistance(search, a, b), NoWay)
}

// Travel returns the vector that takes the agent along the shortest way to a goal, or to the nearest place that it can
// reach, and round the bodies on it. Call it on every tick of the journey.
func (p *Percept) Travel(goal mgl64.Vec2) mgl64.Vec2 {
	return p.journey(geom.From(goal), shyness{}).follow(p)
}

// LeftToWalk returns how far Travel has yet to go. It is 0 once the agent is as near as walls and standing bodies let it get.
func (p *Percept) LeftToWalk(goal mgl64.Vec2) float64 {
	if j := p.journey(geom.From(goal), shyness{}); j != nil {
		return j.leftToWalk(p.ways)
	}
	return 0
}

// AvoidBodies returns a vector near to a wish that keeps clear of other bodies for a walk of some distance.
func (p *Percept) AvoidBodies(wish mgl64.Vec2, distance float64) mgl64.Vec2 {
	if p.ways == nil || geom.From(wish).Unit() == (geom.Vec{}) {
		return wish
	}
	return p.ways.street.Steer(geom.From(wish), distance).Scale(p.ways.street.Share).Vec2()
}

// MakeRoom returns the vector that steps aside for a body that must pass. It is zero if none presses.
func (p *Percept) MakeRoom() mgl64.Vec2 {
	if p.ways == nil {
		return mgl64.Vec2{}
	}
	return p.ways.street.MakeRoom().Scale(p.ways.street.Share).Vec2()
}

// AppendWay appends the points that the agent means to walk through. Of the journeys that it has followed on this
// tick, that is the first that best agrees with its velocity. It plans a long one anew, so it is for pictures and tools.
func (p *Percept) AppendWay(points []mgl64.Vec2) []mgl64.Vec2 {
	return p.appendWay(points, geom.From(p.Self.Velocity), false)
}

// AppendWayOf is like AppendWay, for the journey that a proposal's vector follows. It appends nothing if that heads elsewhere.
func (p *Percept) AppendWayOf(points []mgl64.Vec2, vector mgl64.Vec2) []mgl64.Vec2 {
	return p.appendWay(points, geom.From(vector).Unit(), true)
}

func (p *Percept) appendWay(points []mgl64.Vec2, along geom.Vec, closely bool) []mgl64.Vec2 {
	if p.ways == nil {
		return points
	}
	var taken *journey
	agreement := func(j *journey) float64 { return j.vector.Unit().Dot(along) }
	for i := range p.ways.journeys {
		if j := &p.ways.journeys[i]; j.steered && j.Asked > p.Tick && j.Planned && (taken == nil || agreement(j) > agreement(taken)) {
			taken = j
		}
	}
	if taken == nil || closely && taken.vector.Unit().Dist(along) > 0.25 {
		return points
	}
	return taken.appendWay(points, p.ways)
}

// journey returns the one to a goal, brought up to this tick.
func (p *Percept) journey(goal geom.Vec, shy shyness) *journey {
	w := p.ways
	if w == nil || !plannable(w.body.At, goal) {
		return nil
	}
	var found *journey
	for i := range w.journeys {
		switch j := &w.journeys[i]; {
		case j.Wary.Shy != shy.Shy:
		case j.Asked > p.Tick && j.Goal == goal && j.Wary == shy:
			return j
		case j.Asked <= p.Tick && j.Goal.Dist(goal) < float64(4*w.body.Radius)+float64(2*p.Self.Speed*p.Dt) && (found == nil || j.Goal.Dist(goal) < found.Goal.Dist(goal)):
			found = j
		}
	}
	if found == nil {
		w.journeys = append(w.journeys[:min(len(w.journeys), maxJourneys-1)], journey{})
		found = &w.journeys[len(w.journeys)-1]
	}
	found.Goal, found.Wary, found.Asked, found.steered = goal, shy, p.Tick+1, false
	found.update(w, p.Dt)
	return found
}

// Clone returns a copy that outlasts the next Sense, with its rays cast. What it is asked changes nothing in the sensor.
func (p *Percept) Clone() *Percept {
	clone := *p
	clone.Rays, clone.tactics, clone.sensor = slices.Clone(p.CastRays()), p.cloneTactics(), nil
	clone.Enemies, clone.Allies, clone.Things = slices.Clone(p.Enemies), slices.Clone(p.Allies), slices.Clone(p.Things)
	if p.ways != nil {
		clone.ways = new(*p.ways)
		clone.ways.walls = new(*p.ways.walls)
		clone.ways.journeys = slices.Clone(p.ways.journeys)
	}
	return &clone
}
