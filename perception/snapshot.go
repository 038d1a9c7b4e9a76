package perception

import (
	"errors"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// Snapshot is a percept with all that its methods go by, but for the walls. It holds no pointer that matters, so that
// a recording can keep it field by field, under these names.
type Snapshot struct {
	tactics      tactics // first, so that its long list keeps its place
	percept      Percept
	ways         ways
	height, step float64

	// A fan that follows from the walls is cast again, since its rays would be most of a recording.
	rays               int
	rayField, rayRange float64
}

// Take copies a percept, into the snapshot's own memory where there is room. Take it after the brain has read the percept.
func (s *Snapshot) Take(p *Percept) {
	old := *s
	*s = Snapshot{percept: *p}
	if p.ways != nil {
		s.ways = *p.ways
	}
	if p.tactics != nil {
		s.tactics = *p.tactics
	}
	level, height := p.terrain()
	walls, indexed := level.(*indexTerrain)
	if s.height, s.tactics.field, s.tactics.lists = height, p.field(), nil; indexed {
		s.step = walls.walking.step
	}
	if sensor := p.sensor; indexed && sensor != nil && sensor.whiskers.castsPlainly(p) {
		s.percept.Rays, s.rays, s.rayField, s.rayRange = nil, sensor.whiskers.fan.Len(), sensor.whiskers.fan.field, sensor.reach.rays
	} else {
		s.percept.Rays = p.CastRays()
	}
	s.percept.Rays, s.percept.Enemies = refill(old.percept.Rays, s.percept.Rays), refill(old.percept.Enemies, p.Enemies)
	s.percept.Allies, s.percept.Things = refill(old.percept.Allies, p.Allies), refill(old.percept.Things, p.Things)
	s.ways.journeys, s.tactics.looks = refill(old.ways.journeys, s.ways.journeys), refill(old.tactics.looks, s.tactics.looks)
	s.tactics.claims, s.tactics.taken = refill(old.tactics.claims, s.tactics.claims), refill(old.tactics.taken, s.tactics.taken)
}

func refill[List ~[]T, T any](room, with List) List { return append(room[:0], with...) }

// Percept returns the percept again, among the walls that it was sensed in. It fails for a snapshot that is damaged.
func (s *Snapshot) Percept(walls *Index) (*Percept, error) {
	if !s.valid() {
		return nil, errors.New("perception: the stored percept is damaged")
	}
	p, t, level := s.percept, s.tactics, &indexTerrain{walls, Walking(s.height, s.step)}
	t.terrain, t.height = level, s.height
	if p.sensor, p.ways, p.tactics = nil, nil, &t; s.plans() {
		p.ways = new(s.ways)
		p.ways.chart = nil
		p.ways.walls, p.ways.body.Terrain, p.ways.street.Walls = level, level, level
	}
	if s.rays > 0 {
		p.Rays = level.feel(make([]Ray, 0, s.rays), sharedFan(s.rays, s.rayField), geom.From(p.Self.Position), geom.From(p.Self.Facing), s.rayRange)
	}
	return p.Clone(), nil
}

func (s *Snapshot) plans() bool { return s.ways.body.Radius != 0 }

func (s *Snapshot) valid() bool {
	return s.rays <= MaxRays && checkField("", s.rayField) == nil && s.ways.street.Valid() && geom.From(s.percept.Self.Position).Finite() &&
		(!s.plans() || s.ways.body.Radius == usableRadius(s.ways.body.Radius) && s.ways.body.At.Finite()) &&
		!slices.ContainsFunc(s.ways.journeys, func(j journey) bool { return j.Left > route.MaxBends })
}
