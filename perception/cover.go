package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// Search is the outcome of FindCover.
type Search struct {
	Cover      Cover
	Way        []mgl64.Vec2 // the points to walk through, ending on the spot; empty if none was found
	Occlusions []mgl64.Vec2 // the corners at which the threat's view ends, whose shadows reach into the range
}

// FindCover makes the search that a Sensor makes, once, and shows its working. It is for tools and pictures.
//
// A spot is cover if the body fits there, can walk there within Config.CoverRange, and has its centre and
// both sides hidden from the threat.
func FindCover(walls RayCaster, config Config, self, threat Body) Search {
	config = config.forBody(self.radius())
	terrain := newTerrain(walls)
	terrain.fit(self.height(), config.Step)
	q := coverQuery(terrain, &self, &config)
	q.Threats.Add(threat.upright())
	q.Heading = geom.From(threat.Velocity)

	var search Search
	var occlusions []geom.Vec
	if spot, found := cover.Find(&q, nil, &occlusions); found {
		search.Cover = coverOf(&spot, &q)
		for n := int(spot.Bends); n >= 0; n-- {
			search.Way = append(search.Way, spot.Stop(n).Vec2())
		}
	}
	for _, at := range occlusions {
		search.Occlusions = append(search.Occlusions, at.Vec2())
	}
	return search
}

func coverQuery(t cover.Terrain, self *Body, config *Config) cover.Query {
	return cover.Query{
		Terrain: t,
		From:    geom.From(self.Position),
		Radius:  self.radius(),
		Height:  self.height(),
		Range:   config.CoverRange,
		Dash:    config.CoverRange,
		Sight:   config.Sight,
	}
}

func coverOf(spot *cover.Spot, q *cover.Query) Cover {
	peek := spot.Peek
	if spot.View == cover.Bent && !slides(q, peek) {
		peek = spot.Door
	}
	return Cover{
		Found:    true,
		Low:      spot.Low,
		Point:    spot.Point.Vec2(),
		Next:     spot.Next().Vec2(),
		Peek:     peek.Vec2(),
		Distance: spot.Distance(q.From),
	}
}
