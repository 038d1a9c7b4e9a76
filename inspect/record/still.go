package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
)

// still is what a recording keeps of a frame, but for its minds.
type still struct {
	poses         []pose
	shots, flying []frame.Shot
	walls         []wallEdit // each that is not as the level has it, by ascending id
}

// pose is one body's part of a frame. Only the fields that its method lists are kept.
type pose struct {
	body     perception.Body
	agent    frame.Agent
	actions  string // sorted, with + between
	facts    []frame.Fact
	perceive bool
	percept  perception.Percept
	way      []mgl64.Vec2 // the last point first, so that the others keep their places as it gets shorter
}

type wallEdit struct {
	id      int
	removed bool
	wall    perception.Wall
}

// fields writes or reads a frame. The order is part of the format: add only at the end of a row.
func (f *still) fields(r *rows) {
	bodies := len(f.poses)
	shot := func(s *frame.Shot) {
		r.ints(&s.Shooter, &s.Victim)
		r.points(&s.From, &s.To)
		r.flags(&s.Projectile)
		r.require(min(s.Shooter, s.Victim+1) >= 0 && max(s.Shooter, s.Victim) < bodies)
	}
	r.row(0, func() {
		r.ints(&bodies)
		list(r, &f.shots, shot)
		list(r, &f.flying, shot)
	})
	r.row(1, func() { list(r, &f.walls, func(e *wallEdit) { e.fields(r) }) })
	r.require(bodies >= len(f.poses))
	for id := 0; id < bodies && !r.damaged; id++ {
		if id == len(f.poses) {
			f.poses = append(f.poses, pose{})
		}
		p := &f.poses[id]
		r.row(2+id, func() { p.fields(r) })
		r.require(p.percept.Enemy.ID >= 0 && p.percept.Enemy.ID < bodies)
	}
}

func (e *wallEdit) fields(r *rows) {
	w := &e.wall
	r.ints(&e.id)
	r.flags(&e.removed, &w.Door)
	r.floats(&w.A[0], &w.A[1], &w.B[0], &w.B[1], &w.Opening.Bottom, &w.Opening.Top, &w.LeftFloor, &w.RightFloor)
	w.Material = perception.Material(r.value(uint64(w.Material)))
}

func (p *pose) fields(r *rows) {
	b, a, stats, knew := &p.body, &p.agent, &p.agent.Stats, &p.percept
	r.text(&a.Name)
	r.text(&a.Kind)
	r.ints(&b.Team)
	r.flags(&b.Dead, &b.Neutral, &b.Crouching, &b.Hurt, &p.perceive, &knew.Self.Hidden, &knew.Enemy.Known, &knew.Enemy.Visible, &knew.Cover.Found)
	r.points(&b.Position, &b.Facing)
	r.floats(&b.Feet, &b.Radius, &b.Height, &b.Speed, &a.Sight, &a.Health, &a.MaxHealth, &stats.DamageTaken, &stats.Distance)
	r.ints(&stats.Shots, &stats.Hits, &stats.Exposed, &stats.Stuck, &stats.Collisions, &knew.Enemy.ID)
	r.points(&knew.Enemy.Position, &knew.Cover.Point)
	r.text(&p.actions)
	r.text(&a.Explanation.Leader)
	list(r, &a.Explanation.Levels, func(l *behaviors.Level) {
		r.text(&l.Name)
		r.floats(&l.Activation)
		r.flags(&l.Faulty, &l.ShutOut)
	})
	list(r, &stats.Led, func(l *frame.Lead) {
		r.text(&l.Behavior)
		r.ints(&l.Ticks)
	})
	list(r, &p.facts, func(f *frame.Fact) { factFields(r, f) })
	if r.reading && len(r.values) == 0 { // an earlier release's row ends here
		p.way = p.way[:0]
		return
	}
	list(r, &p.way, func(at *mgl64.Vec2) { r.points(at) })
}

func factFields(r *rows, f *frame.Fact) {
	text, isText := f.Value.(string)
	flag, isFlag := f.Value.(bool)
	number, _ := f.Value.(int)
	r.text(&f.Name)
	switch r.flags(&isText, &isFlag); {
	case isText:
		r.text(&text)
		f.Value = text
	case isFlag:
		r.flags(&flag)
		f.Value = flag
	default:
		r.ints(&number)
		f.Value = number
	}
}

// camera takes stills of one game.
type camera struct {
	still
	built   []perception.Wall // as a reader will have the level
	doors   bool              // their marks are kept, which only a stored percept needs
	edits   uint64            // of the walls, in the last frame
	actions map[behaviors.Action]string
}

func newCamera(built []perception.Wall, doors bool) *camera {
	return &camera{built: built, doors: doors, edits: ^uint64(0), actions: map[behaviors.Action]string{}}
}

func (c *camera) take(w *frame.Frame) {
	c.poses = resized(c.poses, len(w.Bodies))
	for id := range c.poses {
		c.takePose(w, id)
	}
	c.shots, c.flying = append(c.shots[:0], w.Shots...), w.AppendProjectiles(c.flying[:0])
	if walls := w.Walls; walls.Edits() != c.edits {
		c.edits, c.walls = walls.Edits(), c.walls[:0]
		for id := range walls.Len() {
			e := wallEdit{id, !walls.Has(perception.WallID(id)), *walls.Wall(perception.WallID(id))}
			if e.wall.Door = e.wall.Door && c.doors; id >= len(c.built) || e.removed || e.wall.Door || !looksLike(e.wall, c.built[id]) {
				c.walls = append(c.walls, e)
			}
		}
	}
}

// takeWays is apart from take, because it may cost searches, and a replay does not compare ways.
func (c *camera) takeWays(w *frame.Frame) {
	const mostEach, mostInAll = 256, 1 << 20 // points, so that a chunk stays within maxHeld
	for id := range c.poses {
		way := w.AppendWay(c.poses[id].way[:0], id)
		c.poses[id].way = way[:min(len(way), mostEach, mostInAll/len(c.poses))]
		slices.Reverse(c.poses[id].way)
	}
}

// looksLike disregards the mark of a door, which a recorded level lacks.
func looksLike(a, b perception.Wall) bool {
	a.Door = b.Door
	return a == b
}

func (c *camera) takePose(w *frame.Frame, id int) {
	p, knew := &c.poses[id], w.Percept(id)
	p.body, p.facts, p.perceive, p.percept = w.Bodies[id], w.AppendFacts(p.facts[:0], id), knew != nil, perception.Percept{}
	p.agent.Set(&w.Agents[id])
	for i, fact := range p.facts {
		switch fact.Value.(type) {
		case string, int, bool:
		default:
			p.facts[i].Value = fmt.Sprint(fact.Value)
		}
	}
	var named bool
	if p.actions, named = c.actions[p.agent.Action]; !named {
		p.actions = strings.Join(p.agent.Action.AppendNames(nil), "+")
		c.actions[p.agent.Action] = p.actions
	}
	if knew == nil {
		return
	}
	p.percept.Self.Hidden, p.percept.Cover.Found = knew.Self.Hidden, knew.Cover.Found
	if enemy := w.Enemy(id); enemy != frame.Nobody {
		p.percept.Enemy = perception.Enemy{Known: true, Visible: knew.Enemy.Visible, ID: enemy}
	}
	if knew.Cover.Found { // the picture shows cover, and the shadows that made it so
		p.percept.Cover.Point, p.percept.Enemy.Position = knew.Cover.Point, knew.Enemy.Position
	}
}
