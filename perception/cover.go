package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// Search is the outcome of SearchCover.
type Search struct {
	Cover      Cover
	Way        []mgl64.Vec2 // the points to walk through, ending on the spot; empty if none was found
	Occlusions []mgl64.Vec2 // the corners at which the threat's view ends, whose shadows reach into the range
}

// SearchCover makes the search that a Sensor makes, once, and shows its working. It is for tools and pictures.
//
// A spot is cover if the body fits there, can walk there within Config.CoverRange, and has its centre and
// both sides hidden from the threat.
func SearchCover(walls RayCaster, config Config, self, threat Body) Search {
	must(config.Validate())
	config = config.forBody(self.radius())
	terrain := newTerrain(walls, &indexTerrain{})
	terrain.fit(self.height(), config.Step)
	var q cover.Query
	ask(&q, terrain, &self, &config)
	q.Threats.Add(threat.upright())
	q.Heading = geom.From(threat.Velocity)

	var search Search
	var occlusions []geom.Vec
	if spot, found := cover.Find(&q, nil, &occlusions); found {
		search.Cover.set(&spot, &q)
		for n := int(spot.Bends); n >= 0; n-- {
			search.Way = append(search.Way, spot.Stop(n).Vec2())
		}
	}
	for _, at := range occlusions {
		search.Occlusions = append(search.Occlusions, at.Vec2())
	}
	return search
}

// ask fills in a query where it lies, for it is too large to copy on every tick.
func ask(q *cover.Query, t cover.Terrain, self *Body, config *Config) {
	q.Terrain, q.From, q.Radius, q.Height = t, geom.From(self.Position), self.radius(), self.height()
	q.Range, q.Dash, q.Sight = config.CoverRange, config.CoverRange, config.Sight
}

func (c *Cover) set(spot *cover.Spot, q *cover.Query) {
	c.Found, c.Low, c.Distance = true, spot.Low, spot.Distance(q.From)
	put(&c.Point, spot.Point)
	put(&c.Next, spot.Next())
	if put(&c.Peek, spot.Peek); spot.View == cover.Bent && !slides(q, spot.Peek) {
		put(&c.Peek, spot.Door)
	}
}
