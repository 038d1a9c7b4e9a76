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
	maxSensed   = 24  // and those whose sight and rays are
	maxShots    = 200 // in a frame
)

// changes are what has changed since the frame before.
type changes struct {
	Tick    int               `json:"tick"`
	Poses   []map[string]any  `json:"poses"`             // by ID
	Shots   [][]float64       `json:"shots,omitempty"`   // from, to, shooter, victim, and 1 for a projectile
	Flying  [][]float64       `json:"flying,omitempty"`  // likewise
	Walls   map[int]*wall     `json:"walls,omitempty"`   // by ID; nil for one that was removed
	Colours map[string]string `json:"colours,omitempty"` // of the behaviors or items not met before
	Nodes   []node            `json:"nodes,omitempty"`   // of reasons, likewise
}

// Camera takes a page's frames of one game. It changes no result.
type Camera struct {
	// Player is the agent of whom the page is told what it sees, to show nothing else.
	Player string

	world    *frame.Frame
	follower *explain.Follower
	palette  palette.Behaviors
	items    palette.Behaviors // apart, so that behaviors have the colours that the picture gives them
	forest   forest
	pause    float64 // ticks between two renewals of an agent's senses, for each agent that has them

	// Since the last frame:
	shots []frame.Shot
	notes map[int][]string

	// As of the last frame:
	tick     int
	poses    []pose
	outlooks map[int]*outlook
	edits    uint64
	walls    map[int]*wall // those that have ever changed
	colours  map[string]string
}

// Followed names the agents whose vectors a page is to show: those given, or else the first ones that have a brain.
func Followed(f *frame.Frame, names []string) []string {
	if len(names) == 0 && len(f.Agents) > maxFollowed {
		for id, agent := range f.Agents {
			if len(names) < maxFollowed && f.Brain(id) != nil {
				names = append(names, agent.Name)
			}
		}
	}
	return names
}

// NewCamera begins between two ticks. It shows the vectors, sight and rays of those whom the follower follows.
func NewCamera(f *frame.Frame, follower *explain.Follower) *Camera {
	return &Camera{world: f, follower: follower, palette: palette.Behaviors{}, items: palette.Behaviors{}, edits: ^uint64(0), pause: f.Rate / sensesPerSecond,
		notes: map[int][]string{}, outlooks: map[int]*outlook{}, walls: map[int]*wall{}, colours: map[string]string{}}
}

const sensesPerSecond = 60 // of all agents together

// Behind returns how many ticks the game has made since the last frame.
func (c *Camera) Behind() int { return c.world.Tick - c.tick }

// Observe must follow every tick.
func (c *Camera) Observe() {
	shots := c.world.Shots
	c.shots = append(c.shots, shots[:min(len(shots), max(0, maxShots-len(c.shots)))]...)
	for _, note := range c.world.Notes {
		delete(c.notes, note.Agent)
	}
	for _, note := range c.world.Notes {
		c.notes[note.Agent] = append(c.notes[note.Agent], note.Text)
	}
}

// take returns the next frame, with an account of each agent that is asked about.
func (c *Camera) take(asked ...int) *changes {
	w := c.world
	f := &changes{Tick: w.Tick, Poses: make([]map[string]any, len(w.Bodies)), Colours: map[string]string{},
		Shots: c.flatten(c.shots), Flying: c.flatten(w.AppendProjectiles(nil)), Walls: c.movedWalls()}
	for id := range f.Poses {
		p := takePose(w, id, c.follower.Behaviors(id))
		p.Notes, p.senses = c.notes[id], c.sense(id)
		if slices.Contains(asked, id) {
			p.Why = c.forest.account(c.follower.Brief(id))
		}
		if id == len(c.poses) {
			f.Poses[id], c.poses = p.since(nil), append(c.poses, p)
		} else {
			p.inherit(&c.poses[id])
			f.Poses[id], c.poses[id] = p.since(&c.poses[id]), p
		}
		if len(f.Poses[id]) > 0 {
			c.colour(f, &p)
		}
	}
	c.tick, c.shots, f.Nodes = w.Tick, c.shots[:0], c.forest.take()
	return f
}

// colour tells the page the colours of a pose's behaviors, or of its kind of item, unless it has them.
func (c *Camera) colour(f *changes, p *pose) {
	names, from := append(slices.Clip(p.Behaviors), p.Leader), c.palette
	if p.Who.Neutral && p.Behaviors == nil {
		names, from = []string{p.Who.Kind}, c.items
	}
	for _, name := range names {
		if c.colours[name] == "" {
			c.colours[name] = hex(from.Of(name))
			f.Colours[name] = c.colours[name]
		}
	}
}

// sense returns a body's senses, which it renews if it is that body's turn, and for a player on every frame.
func (c *Camera) sense(id int) senses {
	w, o := c.world, c.outlooks[id]
	plays := c.Player != "" && w.Agents[id].Name == c.Player
	if w.Bodies[id].Dead || w.Percept(id) == nil || !plays && o == nil && (len(c.outlooks) >= maxSensed || !c.follower.Follows(id)) {
		delete(c.outlooks, id)
		return senses{}
	}
	if o == nil {
		o = new(outlook)
		c.outlooks[id] = o
	}
	if o.tick == 0 || plays || float64(w.Tick-o.tick) >= c.pause*float64(len(c.outlooks)) {
		o.renew(w, id)
	}
	if plays {
		o.InView = inView(w, id)
	}
	return o.senses
}

// whole returns the last frame again, for a page that has seen none before it.
func (c *Camera) whole() *changes {
	f := &changes{Tick: c.tick, Poses: []map[string]any{}, Flying: c.flatten(c.world.AppendProjectiles(nil)), Walls: c.walls, Colours: c.colours}
	for id := range c.poses {
		f.Poses = append(f.Poses, c.poses[id].since(nil))
	}
	return f
}

func (c *Camera) flatten(shots []frame.Shot) (flat [][]float64) {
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

func (c *Camera) movedWalls() map[int]*wall {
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
