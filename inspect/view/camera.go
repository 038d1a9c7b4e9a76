package view

import (
	"slices"

	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception"
)

const (
	maxFollowed = 64  // agents whose vectors are shown; each costs a second, interpreted brain
	maxShots    = 200 // in a frame
)

// frame is what has changed since the frame before.
type frame struct {
	Tick    int               `json:"tick"`
	Poses   []map[string]any  `json:"poses"`             // by ID
	Shots   [][]float64       `json:"shots,omitempty"`   // from, to, shooter, victim, and 1 for a projectile
	Flying  [][]float64       `json:"flying,omitempty"`  // likewise
	Walls   map[int]*wall     `json:"walls,omitempty"`   // by ID; nil for one that was removed
	Colours map[string]string `json:"colours,omitempty"` // of the behaviors not met before
}

// camera takes frames of one world. It changes no result.
type camera struct {
	world    *frame.Frame
	follower *explain.Follower
	palette  palette.Behaviors

	// Since the last frame:
	shots []frame.Shot
	notes map[int][]string

	// As of the last frame:
	tick    int
	poses   []pose
	edits   uint64
	walls   map[int]*wall // those that have ever changed
	colours map[string]string
}

// newCamera begins between two ticks. It follows the named agents, or else the first ones.
func newCamera(w *frame.Frame, names []string) (c *camera, err error) {
	if len(names) == 0 && len(w.Agents) > maxFollowed {
		for id, agent := range w.Agents {
			if len(names) < maxFollowed && w.Brain(id) != nil {
				names = append(names, agent.Name)
			}
		}
	}
	c = &camera{world: w, palette: palette.Behaviors{}, edits: ^uint64(0),
		notes: map[int][]string{}, walls: map[int]*wall{}, colours: map[string]string{}}
	c.follower, err = explain.Follow(w, names...)
	return c, err
}

// observe must follow every tick.
func (c *camera) observe() error {
	shots := c.world.Shots
	c.shots = append(c.shots, shots[:min(len(shots), max(0, maxShots-len(c.shots)))]...)
	for _, note := range c.world.Notes {
		delete(c.notes, note.Agent)
	}
	for _, note := range c.world.Notes {
		c.notes[note.Agent] = append(c.notes[note.Agent], note.Text)
	}
	return c.follower.Observe(c.world)
}

func (c *camera) take() *frame {
	w := c.world
	f := &frame{Tick: w.Tick, Poses: make([]map[string]any, len(w.Bodies)), Colours: map[string]string{},
		Shots: c.flatten(c.shots), Flying: c.flatten(w.AppendProjectiles(nil)), Walls: c.movedWalls()}
	for id := range f.Poses {
		p := takePose(w, id, c.follower.Behaviors(id))
		p.Notes = c.notes[id]
		for _, name := range append(slices.Clip(p.Behaviors), p.Leader) {
			if c.colours[name] == "" {
				c.colours[name] = hex(c.palette.Of(name))
				f.Colours[name] = c.colours[name]
			}
		}
		if id == len(c.poses) {
			f.Poses[id], c.poses = p.since(nil), append(c.poses, p)
		} else {
			p.keepWay(&c.poses[id])
			f.Poses[id], c.poses[id] = p.since(&c.poses[id]), p
		}
	}
	c.tick, c.shots = w.Tick, c.shots[:0]
	return f
}

// whole returns the last frame again, for a page that has seen none before it.
func (c *camera) whole() *frame {
	f := &frame{Tick: c.tick, Poses: []map[string]any{}, Flying: c.flatten(c.world.AppendProjectiles(nil)), Walls: c.walls, Colours: c.colours}
	for id := range c.poses {
		f.Poses = append(f.Poses, c.poses[id].since(nil))
	}
	return f
}

func (c *camera) flatten(shots []frame.Shot) (flat [][]float64) {
	g := grainFor(c.world.Level.Metre)
	for _, s := range shots[:min(len(shots), maxShots)] {
		projectile := 0.0
		if s.Projectile {
			projectile = 1
		}
		flat = append(flat, append(g.points(s.From, s.To), float64(s.Shooter), float64(s.Victim), projectile))
	}
	return flat
}

func (c *camera) movedWalls() map[int]*wall {
	walls, built := c.world.Walls, c.world.Level.Walls
	if walls.Edits() == c.edits {
		return nil
	}
	c.edits = walls.Edits()
	moved, g := map[int]*wall{}, levelGrain(c.world)
	for id := range walls.Len() {
		is, stands := walls.Wall(perception.WallID(id)), walls.Has(perception.WallID(id))
		was, changed := c.walls[id]
		switch {
		case !changed && stands && id < len(built) && *is == built[id]:
		case stands && (was == nil || *was != g.wall(is)):
			c.walls[id] = new(g.wall(is))
			moved[id] = c.walls[id]
		case !stands && (was != nil || !changed):
			c.walls[id], moved[id] = nil, nil
		}
	}
	return moved
}
