package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// course is the next stretch of a way, as a body with mass or wheels takes it. A shortest way turns sharply and grazes
// its corners. So points are strung along it, and pulled straight by each other while the walls push them off.
type course struct {
	points [coursePoints]geom.Vec // from the body on
	walls  [coursePoints][2]geom.Vec
	count  int
}

const (
	coursePoints = 16
	courseRounds = 12

	// In radii.
	courseStep  = 0.75
	courseBerth = 2.0 // from the centre, that it would like
	courseReach = 3.0
)

// wheeledGirth is how much wider than it is a body on wheels takes itself to be, since it cannot slide along a wall.
const wheeledGirth = 1.125

// drivenWish returns the vector that follows a way, slowly enough for its curves and its end, which is so far off.
func (p *Percept) drivenWish(way *route.Way, left float64) geom.Vec {
	me, at := &p.Self, geom.From(p.Self.Position)
	step := max(courseStep*me.Radius, p.brakingDistance(me.Speed)/(coursePoints-2))
	if way.Left == 0 && left < 2*step {
		return p.stoppingIn(way.End.Sub(at).Div(max(left, float64(me.Speed*max(p.Dt, brake)))), left)
	}
	var c course
	c.lay(way, at, step)
	c.relax(p.ways.walls, me.Radius)

	const foresight = 0.12 // seconds
	speed := c.speed(p)
	lead := max(step, float64(min(speed, geom.From(me.Velocity).Len()+float64(me.Acceleration*p.Dt))*max(foresight, p.Dt)))
	if me.Acceleration == 0 {
		lead = max(step, float64(speed*p.Dt))
	}
	return p.stoppingIn(c.along(lead).Sub(at).Unit().Scale(speed/me.Speed), left)
}

func (c *course) lay(way *route.Way, from geom.Vec, step float64) {
	c.points[0], c.count = from, 1
	for n, due := int(way.Left), step; n >= 0 && c.count < coursePoints; {
		if leg := way.Stop(n).Sub(from); leg.Len() < due {
			from, due, n = way.Stop(n), due-leg.Len(), n-1
		} else {
			from, due = from.Add(leg.Unit().Scale(due)), step
			c.points[c.count], c.count = from, c.count+1
		}
	}
	if c.count < coursePoints {
		c.count = max(c.count, 2)
		c.points[c.count-1] = way.End
	}
}

func (c *course) relax(walls *indexTerrain, radius float64) {
	for i := 1; i < c.count; i++ {
		gap, _ := walls.Gap(c.points[i], c.points[min(i+1, c.count-1)].Sub(c.points[i-1]), courseReach*radius)
		c.walls[i] = [2]geom.Vec{gap.A, gap.B}
	}
	for range courseRounds {
		for i := 1; i < c.count-1; i++ {
			before, at, after := c.points[i-1], c.points[i], c.points[i+1]
			pull := before.Lerp(after, 0.5).Sub(at).Scale(0.6)
			for _, wall := range c.walls[i] {
				off := at.Sub(wall)
				if short := 1 - off.Len()/(courseBerth*radius); short > 0 {
					pull = pull.Add(off.Unit().Scale(float64(short*short) * 1.2 * radius))
				}
			}
			across := after.Sub(before).Unit().Left()
			c.points[i] = at.Add(across.Scale(pull.Dot(across)))
		}
	}
}

// speed returns the highest from which the body can still slow down for each curve and narrow.
func (c *course) speed(p *Percept) float64 {
	me, speed, walked := &p.Self, p.Self.Speed, 0.0
	for i := 1; i < c.count-1; i++ {
		in, out := c.points[i].Sub(c.points[i-1]), c.points[i+1].Sub(c.points[i])
		bend := geom.Div(2*math.Abs(angleBetween(in, out)), in.Len()+out.Len()) // 1 over the curve's radius
		spare := min(c.points[i].Dist(c.walls[i][0]), c.points[i].Dist(c.walls[i][1]))/me.Radius - 1
		there := me.Speed * min(max(spare/0.7, 0.3), 1)
		if bend > 0 {
			there = min(there, geom.Div(math.Sqrt(me.Radius/bend), p.Dt)) // a tick's stride cuts the curve by an eighth of a radius
			if me.Wheeled && me.TurnRate > 0 {
				there = min(there, gently*gently*me.TurnRate/bend)
			} else if !me.Wheeled {
				there = min(there, math.Sqrt(gently*me.Acceleration/bend))
			}
		}
		if me.Acceleration > 0 {
			ahead := max(walked-float64(geom.From(me.Velocity).Len()*p.Dt), 0)
			speed = min(speed, math.Sqrt(float64(there*there)+float64(2*gently*me.Acceleration*ahead)))
		} else if walked <= float64(speed*p.Dt) {
			speed = min(speed, there)
		}
		walked += in.Len()
	}
	return speed
}

// along returns the point that lies some distance along the course, or its end.
func (c *course) along(distance float64) geom.Vec {
	for i := 1; i < c.count; i++ {
		length := c.points[i].Dist(c.points[i-1])
		if distance < length {
			return c.points[i-1].Lerp(c.points[i], distance/length)
		}
		distance -= length
	}
	return c.points[c.count-1]
}
