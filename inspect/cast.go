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
	"strings"
	"unicode"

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

	// Seconds until a newcomer gets the index of one that has left. Till then that costs as much as a body.
	vacancy     = 120 // by when it is off the page's timeline
	itemVacancy = 1   // since an item has no timeline, and bullets come by the thousand

	// A move of more than these together is a teleport or a restart. They leave room for a dash and for a slow frame.
	leapRadii, leapFrames = 4, 20
)

// cast makes frames of a game, and is their Minds.
type cast struct {
	frame.Frame
	name func(*perception.Body) string

	roles   []role           // by index
	indexes map[identity]int // also of those that have left, in case they come back
	names   map[string]bool

	vacant, vacantItems []int // indexes, the longest so first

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
	given string  // by Config.Name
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

// agentOf goes by the brain, or by its type if it is a plain value, and by the ID, since several bodies may share it.
func (c *cast) agentOf(brain behaviors.Behavior, p *perception.Percept) *agent {
	key := [2]any{reflect.TypeOf(brain), p.Self.ID}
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
		if a := c.roles[index].agent; a != nil {
			a.mind.Rested = true
		}
	}
	for _, a := range c.thinking {
		if !c.embody(a) {
			err = errors.New("a watched brain has no body; give Frame every body, with the ID that its sensor was given")
		}
	}
	c.land()
	for index := range c.roles {
		if c.roles[index].seen == c.Tick-1 { // only now, since it may have thought, shot or been hit before it went
			c.leave(index)
		}
		if body := &c.Bodies[index]; body.Dead || body.Neutral {
			c.Agents[index].Rest()
		} else if c.roles[index].agent != nil {
			c.count(index)
		}
	}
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
	body.Neutral = body.Neutral || body.Item != ""
	stayed := known && c.roles[index].seen == c.Tick-1
	if !stayed {
		index = c.enter(who, &body)
	}
	was, agent := &c.Bodies[index], &c.Agents[index]
	if !placed(body.Position) {
		body.Position = was.Position
	}
	if stayed {
		moved := geom.From(body.Position).Dist(geom.From(was.Position))
		if c.roles[index].moved = moved; moved <= leapRadii*body.Radius+leapFrames*body.Speed*c.Dt() {
			agent.Stats.Distance += moved
		}
		agent.Stats.DamageTaken += max(agent.Health-fullHealth*body.Health, 0)
	}
	*was, agent.Health, c.roles[index].seen = body, fullHealth*body.Health, c.Tick
}

// enter finds an index for a body that the last frame lacked. One that comes back has its own again.
func (c *cast) enter(who identity, body *perception.Body) int {
	var name string
	if c.name != nil {
		name = c.name(body)
	}
	index, known := c.indexes[who]
	if known && c.roles[index].given == name && c.Bodies[index].Item == body.Item {
		vacant, _ := c.vacancies(body)
		*vacant = slices.DeleteFunc(*vacant, func(i int) bool { return i == index })
		c.roles[index].named = name != "" // it may bring another brain
		return index
	}
	index = c.freeIndex(body)
	c.indexes[who], c.roles[index] = index, role{identity: who, given: name, named: name != ""}
	c.Bodies[index], c.Agents[index] = perception.Body{}, frame.Agent{Kind: cmp.Or(body.Item, "body"), MaxHealth: fullHealth}
	c.christen(index, name)
	return index
}

func (c *cast) freeIndex(body *perception.Body) (index int) {
	vacant, seconds := c.vacancies(body)
	if len(*vacant) == 0 || float64(c.Tick-c.roles[(*vacant)[0]].seen) <= seconds*c.Rate {
		c.roles, c.Bodies, c.Agents = append(c.roles, role{}), append(c.Bodies, perception.Body{}), append(c.Agents, frame.Agent{})
		return len(c.roles) - 1
	}
	index, *vacant = (*vacant)[0], (*vacant)[1:]
	if last := c.roles[index].identity; c.indexes[last] == index {
		delete(c.indexes, last)
	}
	delete(c.names, c.Agents[index].Name)
	return index
}

// vacancies returns the indexes that bodies of one sort have left, and how long each is held.
func (c *cast) vacancies(body *perception.Body) (indexes *[]int, seconds float64) {
	if body.Item != "" {
		return &c.vacantItems, itemVacancy
	}
	return &c.vacant, vacancy
}

// christen gives a body a name that no other has: the given one, or else its kind and ID.
func (c *cast) christen(index int, name string) {
	agent := &c.Agents[index]
	delete(c.names, agent.Name)
	name = strings.Map(printable, cmp.Or(name, fmt.Sprint(agent.Kind, c.roles[index].id)))
	agent.Name = name
	for n := 2; c.names[agent.Name]; n++ {
		agent.Name = fmt.Sprint(name, "#", n)
	}
	c.names[agent.Name] = true
}

// printable keeps a name to one line that can be typed, since a player may have chosen it.
func printable(r rune) rune {
	if unicode.IsControl(r) || r == unicode.ReplacementChar {
		return '_'
	}
	return r
}

func (c *cast) leave(index int) {
	body := &c.Bodies[index]
	vacant, _ := c.vacancies(body)
	body.Neutral, body.Radius, *vacant = true, 0, append(*vacant, index)
	c.dismiss(&c.roles[index])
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
		if r.agent, c.Agents[a.index].Kind = a, kindOf(a.witness.Dossier()); !r.named {
			c.christen(a.index, "")
			r.named = true
		}
	}
	agent := &c.Agents[a.index]
	agent.Explanation.Clear()
	agent.Explanation.Include(a.brain, max(0, min(a.proposal.Activation, 1)), a.proposal.Activation > 0)
	agent.Action, agent.Sight, a.mind.Rested = a.proposal.Action, a.self.Sight, false
	return true
}

// kindOf names a brain. A group goes by its first member, since its own name is only that of its rule.
func kindOf(d grl.Dossier) string {
	if len(d.Members) > 0 {
		return kindOf(d.Members[0])
	}
	return d.Name
}

// count adds a tick to the figures of a watched agent.
func (c *cast) count(index int) {
	body, agent, r := &c.Bodies[index], &c.Agents[index], &c.roles[index]
	agent.CountLead()
	if wish := r.agent.proposal; wish.Activation > 0 && frame.Stuck(r.moved, min(wish.Vector.Len(), 1), body.Speed*c.Dt()) {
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

// nearest returns the body with an ID that is nearest to a place, or Nobody. It may be leaving on this tick.
func (c *cast) nearest(id int, at mgl64.Vec2) int {
	found, gap := frame.Nobody, func(index int) float64 { return c.Bodies[index].Position.Sub(at).Len() }
	for index := range c.roles {
		if r := &c.roles[index]; r.id == id && r.seen >= c.Tick-1 && (found == frame.Nobody || gap(index) < gap(found)) {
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
