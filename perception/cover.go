package perception

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// CoverCosts are the weights of the stock choice of cover. A spot costs the walk to it plus its faults, each in radii
// of walking that it is worth to avoid it. In a literal a field left at zero takes its default; after
// NewCoverCosts, a zero that you set stays zero.
type CoverCosts struct {
	SecondEnemy   float64 // for each other enemy that sees the spot; 200
	OutOfRange    float64 // the enemy is too far from it to be seen; 30
	Closing       float64 // for each radius by which the way there closes on the enemy; 0.5
	Charging      float64 // for running right up to the enemy, falling with the square of the share closed; 120
	Outflanked    float64 // for each place on the enemy's likely course that sees it, and again for each spot lately lost; 20
	Sidestep      float64 // for each side from which the enemy would see it after a step; 5
	PeekRoundBend float64 // the place to shoot from is round a bend; 4
	NoPeek        float64 // there is none; 12
	Crouch        float64 // it hides only a crouching body; 0.5
	Unseen        float64 // it is round a bend, or behind the agent's back; 1.5
	Doorway       float64 // it would stop up a way through, with allies near; 40

	complete bool
}

// NewCoverCosts returns the defaults.
func NewCoverCosts() CoverCosts {
	return CoverCosts{SecondEnemy: 200, OutOfRange: 30, Closing: 0.5, Charging: 120, Outflanked: 20, Sidestep: 5, PeekRoundBend: 4, NoPeek: 12, Crouch: 0.5, Unseen: 1.5, Doorway: 40, complete: true}
}

func (c CoverCosts) withDefaults() cover.Costs {
	var d CoverCosts
	if !c.complete {
		d = NewCoverCosts()
	}
	return cover.Costs{
		SecondEnemy: cmp.Or(c.SecondEnemy, d.SecondEnemy), OutOfRange: cmp.Or(c.OutOfRange, d.OutOfRange), Closing: cmp.Or(c.Closing, d.Closing),
		Charging: cmp.Or(c.Charging, d.Charging), Outflanked: cmp.Or(c.Outflanked, d.Outflanked), Sidestep: cmp.Or(c.Sidestep, d.Sidestep),
		PeekRoundBend: cmp.Or(c.PeekRoundBend, d.PeekRoundBend), NoPeek: cmp.Or(c.NoPeek, d.NoPeek), Crouch: cmp.Or(c.Crouch, d.Crouch),
		Unseen: cmp.Or(c.Unseen, d.Unseen), Doorway: cmp.Or(c.Doorway, d.Doorway),
	}
}

var usualCosts = CoverCosts{}.withDefaults()

// resolved shares the defaults between sensors.
func (c CoverCosts) resolved() *cover.Costs {
	if c == (CoverCosts{}) {
		return &usualCosts
	}
	return new(c.withDefaults())
}

func (c CoverCosts) validate() (err error) {
	for _, cost := range [...]float64{c.SecondEnemy, c.OutOfRange, c.Closing, c.Charging, c.Outflanked, c.Sidestep, c.PeekRoundBend, c.NoPeek, c.Crouch, c.Unseen, c.Doorway} {
		err = errors.Join(err, within("a field of Config.CoverCosts", cost, math.MaxFloat64, "a finite walk in radii"))
	}
	return err
}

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
	reach, terrain := config.lengths().forBody(self.radius()), newTerrain(walls, &indexTerrain{index: noWalls})
	terrain.fit(self.height(), reach.step)
	q := cover.Query{
		Walker: ground.Walker{Terrain: terrain, At: geom.From(self.Position), Radius: self.radius(), Height: self.height(), Sight: reach.sight},
		Costs:  config.CoverCosts.resolved(), Range: reach.cover, Dash: reach.cover, Heading: geom.From(threat.Velocity), Facing: geom.From(self.Facing),
	}
	q.Graph = terrain.graph(q.Radius, math.Inf(1))
	q.AddThreat(threat.upright())

	var search Search
	spot, found, occlusions := cover.Find(&q)
	if found {
		search.Cover.set(&spot, &q.Walker)
		for n := int(spot.Left); n >= 0; n-- {
			search.Way = append(search.Way, spot.Stop(n).Vec2())
		}
	}
	for _, at := range occlusions {
		search.Occlusions = append(search.Occlusions, at.Vec2())
	}
	return search
}

func (c *Cover) set(spot *cover.Spot, body *ground.Walker) {
	c.Found, c.Low, c.Distance = true, spot.Low, spot.Length(body.At)
	put(&c.Point, spot.End)
	put(&c.Next, spot.Next())
	put(&c.Peek, spot.TowardPeek(body))
}
