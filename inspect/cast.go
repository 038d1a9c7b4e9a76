package inspect

// A game's bodies come, go and change places in its list. In a frame each keeps one index.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	fullHealth = 100
	vacancy    = 120 // seconds until a newcomer gets the index of one that has left, which by then is off the page's timeline
)

// cast makes frames of a game, and is their Minds.
type cast struct {
	frame.Frame
	name func(*perception.Body) string

	roles   []role // by index
	indexes map[identity]int
	vacant  []int // the longest so first
	names   map[string]bool

	agents   map[any]*agent // by brain
	thinking []*agent       // on this frame
	shots    []shot
	nobody   record.Mind
}

// identity tells bodies apart. Those that share a team and an ID go by their order.
type identity struct{ team, id, nth int }

type role struct {
	identity
	seen  int     // the last tick that had it
	moved float64 // on that tick
	named bool    // for good, and not merely as a body
	agent *agent  // or nil
}

// agent is a brain that is watched.
type agent struct {
	brain    behaviors.Behavior
	witness  *grl.Witness // nil until its source has been found
	mind     record.Mind
	self     perception.Self
	proposal behaviors.Proposal
	way      []mgl64.Vec2
	index    int // of its body, or Nobody
}

type shot struct {
	shooter, victim perception.Body
	hit             bool
	to              mgl64.Vec2
}

func (c *cast) begin(level *layout.Level, walls *perception.Index, rate float64, name func(*perception.Body) string) {
	*c = cast{name: name, indexes: map[identity]int{}, names: map[string]bool{}, agents: map[any]*agent{}}
	c.Frame = frame.Frame{Level: level, Walls: walls, Rate: rate, Minds: c}
}

// agentOf goes by the brain, unless that is a plain value, or shared by several bodies.
func (c *cast) agentOf(brain behaviors.Behavior, p *perception.Percept) *agent {
	key := [2]any{nil, p.Self.ID}
	if reflect.TypeOf(brain).Kind() == reflect.Pointer {
		key[0] = brain
	}
	if c.agents[key] == nil {
		c.agents[key] = &agent{index: frame.Nobody}
	}
	c.thinking = append(c.thinking, c.agents[key])
	return c.agents[key]
}

func (a *agent) think(brain behaviors.Behavior, p *perception.Percept, proposal behaviors.Proposal) {
	a.brain, a.self, a.proposal, a.way = brain, p.Self, proposal, p.AppendWayOf(a.way[:0], proposal.Vector)
	a.mind.Take(a.witness, p, proposal)
}

func (c *cast) shoot(shooter, victim *perception.Body, to mgl64.Vec2) {
	if placed(shooter.Position) && placed(to) {
		c.shots = append(c.shots, shot{*shooter, *cmp.Or(victim, shooter), victim != nil, to})
	}
}

// placed reports whether a recording can hold a point.
func placed(at mgl64.Vec2) bool { return math.Abs(at[0]) <= 1e18 && math.Abs(at[1]) <= 1e18 }

// advance makes the next frame.
func (c *cast) advance(bodies []perception.Body) (err error) {
	c.Tick++
	for i := range bodies {
		c.place(&bodies[i])
	}
	for index := range c.roles {
		if r := &c.roles[index]; r.seen == c.Tick-1 {
			c.leave(index)
		} else if r.agent != nil {
			r.agent.mind.Rested = true
		}
	}
	for _, a := range c.thinking {
		if !c.embody(a) {
			err = errors.New("a watched brain has no body; give Frame every body, with the ID that its sensor was given")
		}
	}
	for index := range c.roles {
		if body := &c.Bodies[index]; body.Dead || body.Neutral {
			c.Agents[index].Rest()
		} else if c.roles[index].agent != nil {
			c.count(index)
		}
	}
	c.land()
	c.thinking = c.thinking[:0]
	return err
}

func (c *cast) place(given *perception.Body) {
	who := identity{team: given.Team, id: given.ID}
	index, known := c.indexes[who]
	for ; known && c.roles[index].seen == c.Tick; index, known = c.indexes[who] {
		who.nth++
	}
	body := given.WithDefaults()
	if body.Neutral = body.Neutral || body.Item != ""; !known {
		index = c.enter(who, &body)
	}
	was, agent := &c.Bodies[index], &c.Agents[index]
	if !placed(body.Position) {
		body.Position = was.Position
	}
	if known {
		c.roles[index].moved = geom.From(body.Position).Dist(geom.From(was.Position))
		agent.Stats.Distance += c.roles[index].moved
		agent.Stats.DamageTaken += max(agent.Health-fullHealth*body.Health, 0)
	}
	*was, agent.Health, c.roles[index].seen = body, fullHealth*body.Health, c.Tick
}

func (c *cast) enter(who identity, body *perception.Body) (index int) {
	if len(c.vacant) > 0 && float64(c.Tick-c.roles[c.vacant[0]].seen) > vacancy*c.Rate {
		index, c.vacant = c.vacant[0], c.vacant[1:]
		delete(c.names, c.Agents[index].Name)
	} else {
		index = len(c.roles)
		c.roles, c.Bodies, c.Agents = append(c.roles, role{}), append(c.Bodies, perception.Body{}), append(c.Agents, frame.Agent{})
	}
	c.indexes[who], c.roles[index], c.Agents[index] = index, role{identity: who}, frame.Agent{Kind: cmp.Or(body.Item, "body"), MaxHealth: fullHealth}
	var name string
	if c.name != nil {
		name = c.name(body)
	}
	c.roles[index].named = name != ""
	c.christen(index, name)
	return index
}

// christen gives a body a name that no other has: the given one, or else its kind and ID.
func (c *cast) christen(index int, name string) {
	agent := &c.Agents[index]
	delete(c.names, agent.Name)
	name = cmp.Or(name, fmt.Sprint(agent.Kind, c.roles[index].id))
	agent.Name = name
	for n := 2; c.names[agent.Name]; n++ {
		agent.Name = fmt.Sprint(name, "#", n)
	}
	c.names[agent.Name] = true
}

func (c *cast) leave(index int) {
	r := &c.roles[index]
	delete(c.indexes, r.identity)
	c.dismiss(r)
	c.Bodies[index].Neutral, c.Bodies[index].Radius, c.vacant = true, 0, append(c.vacant, index)
}

// dismiss lets go of a body's brain, so that it can be collected.
func (c *cast) dismiss(r *role) {
	if r.agent != nil {
		maps.DeleteFunc(c.agents, func(_ any, a *agent) bool { return a == r.agent })
		r.agent.index, r.agent = frame.Nobody, nil
	}
}

// embody puts a thought into the frame, and reports whether its body is there.
func (c *cast) embody(a *agent) bool {
	if a.index == frame.Nobody {
		if a.index = c.nearest(a.self.ID, a.self.Position); a.index == frame.Nobody {
			maps.DeleteFunc(c.agents, func(_ any, other *agent) bool { return other == a })
			return false
		}
		r := &c.roles[a.index]
		c.dismiss(r)
		if r.agent, c.Agents[a.index].Kind = a, a.witness.Dossier().Name; !r.named {
			c.christen(a.index, "")
			r.named = true
		}
	}
	agent := &c.Agents[a.index]
	agent.Explanation.Clear()
	agent.Explanation.Include(a.brain, min(a.proposal.Activation, 1), a.proposal.Activation > 0)
	agent.Action, agent.Sight, a.mind.Rested = a.proposal.Action, a.self.Sight, false
	return true
}

// count adds a tick to the figures of a watched agent.
func (c *cast) count(index int) {
	body, agent, r := &c.Bodies[index], &c.Agents[index], &c.roles[index]
	agent.CountLead()
	if effort := min(r.agent.proposal.Vector.Len(), 1); frame.Stuck(r.moved, effort, body.Speed*c.Dt()) {
		agent.Stats.Stuck++
	}
	for i := range c.Bodies {
		if other := &c.Bodies[i]; i != index && !other.Dead && body.Hostile(other) &&
			other.Position.Sub(body.Position).Len() <= cmp.Or(c.Agents[i].Sight, agent.Sight) && !c.Walls.Hidden(other, body) {
			agent.Stats.Exposed++
			return
		}
	}
}

// nearest returns the body with an ID that is nearest to a place, or Nobody.
func (c *cast) nearest(id int, at mgl64.Vec2) int {
	found, gap := frame.Nobody, func(index int) float64 { return c.Bodies[index].Position.Sub(at).Len() }
	for index, r := range c.roles {
		if r.id == id && r.seen == c.Tick && (found == frame.Nobody || gap(index) < gap(found)) {
			found = index
		}
	}
	return found
}

func (c *cast) land() {
	c.Shots = c.Shots[:0]
	for _, s := range c.shots {
		landed := frame.Shot{Shooter: c.nearest(s.shooter.ID, s.shooter.Position), Victim: frame.Nobody, From: s.shooter.Position, To: s.to}
		if landed.Shooter == frame.Nobody {
			continue
		}
		stats := &c.Agents[landed.Shooter].Stats
		if stats.Shots++; s.hit {
			if landed.Victim = c.nearest(s.victim.ID, s.victim.Position); s.shooter.Hostile(&s.victim) {
				stats.Hits++
			}
		}
		c.Shots = append(c.Shots, landed)
	}
	c.shots = c.shots[:0]
}

func (c *cast) mind(index int) *record.Mind {
	if a := c.roles[index].agent; a != nil {
		return &a.mind
	}
	return &c.nobody
}

// own returns the game's own brain of a body, or nil.
func (c *cast) own(index int) behaviors.Behavior {
	if a := c.roles[index].agent; a != nil {
		return a.brain
	}
	return nil
}

func (c *cast) index(name string) int {
	return slices.IndexFunc(c.Agents, func(a frame.Agent) bool { return a.Name == name })
}

func (c *cast) Percept(index int) *perception.Percept { return c.mind(index).Percept(c.Walls) }
func (c *cast) Brain(index int) behaviors.Behavior    { return c.mind(index).Brain() }
func (c *cast) Rested(index int) bool                 { return c.mind(index).Rested }

func (c *cast) AppendWay(points []mgl64.Vec2, index int) []mgl64.Vec2 {
	if a := c.roles[index].agent; a != nil && !c.Bodies[index].Dead {
		return append(points, a.way...)
	}
	return points
}

func (*cast) AppendFacts(facts []frame.Fact, _ int) []frame.Fact { return facts }
func (*cast) AppendProjectiles(flying []frame.Shot) []frame.Shot { return flying }
