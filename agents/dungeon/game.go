package dungeon

import (
	"cmp"
	"slices"
)

const ticksPerSecond = 6 // M1

// game plays the rules. It knows cells and whole ticks, and nothing of the simulator.
type game struct {
	maze
	host      host
	now       int
	queue     queue
	creatures []*creature
	parties   []*party
	unsettled bool // somebody has come, gone or changed level, so each creature must think again who its party is
	noting    bool
}

// host is what the rules leave to others.
type host interface {
	// roll returns a number from 0 to n-1 for somebody's nth draw.
	roll(id, nth, n int) int
	// strike is a blow by one body at another.
	strike(attacker, victim int, damage float64)
	// tell takes a line of the account of a decision.
	tell(id int, format string, args ...any)
}

type state uint8

const (
	wander state = iota
	approach
	attack
	flee
)

var stateNames = [...]string{"wander", "approach", "attack", "flee"}

// figure is what creatures and parties have in common.
type figure struct {
	id, team int
	at       cell
	facing   direction
	gone     bool    // dead, or off the map
	blow     float64 // the damage of its strike
}

// hostile is as in perception: team 0 is everyone's enemy.
func (f *figure) hostile(other *figure) bool { return f.team == 0 || f.team != other.team }

// creature is M2, and the bookkeeping around it.
type creature struct {
	figure
	*species
	state                  state
	target, home, previous cell
	lastStep               int
	fleeCounter            uint8
	striking               bool

	party    *party // whom it hunts, or nil
	awake    bool   // it is on that party's level
	epoch    int    // queue entries from an earlier one are void
	firstAct int    // the tick of its first entry, at the earliest
	pending  entry  // its look or act
	draws    int    // how many numbers it has drawn
	fixed    []fixedDraw
}

// fixedDraw is a number that takes the place of a rule's next draw.
type fixedDraw struct{ rule, value int }

func (g *game) addCreature(c *creature) {
	c.target, c.home, c.previous = c.at, c.at, c.at
	g.creatures, g.square(c.at).occupant, g.unsettled = append(g.creatures, c), c, true
	g.queue.reserve(len(g.creatures))
	g.restart(c)
}

func (g *game) removeCreature(c *creature) {
	c.gone, c.striking, g.square(c.at).occupant = true, false, nil
	c.epoch++
}

// advance plays one tick.
func (g *game) advance() {
	g.settle()
	g.now++
	for _, p := range g.parties {
		p.fadeTrail(g.now)
		if p.walker != nil && !p.gone {
			g.lead(p)
		}
	}
	g.moveDoors()
	g.settle()
	for len(g.queue.entries) > 0 && g.queue.entries[0].time <= g.now {
		if e := g.queue.pop(); e.epoch == e.creature.epoch {
			g.fire(e)
		}
	}
}

func (g *game) settle() {
	if !g.unsettled {
		return
	}
	g.unsettled = false
	for _, c := range g.creatures {
		if !c.gone {
			g.attend(c)
		}
	}
}

// attend chooses a creature's party, and applies M7 or M8 if that has entered or left its level.
// It reports whether the creature woke.
func (g *game) attend(c *creature) (woke bool) {
	c.party = nil
	for _, p := range g.parties {
		if !p.gone && !p.neutral && c.hostile(&p.figure) && (c.party == nil || g.prefers(c, p, c.party)) {
			c.party = p
		}
	}
	was := c.awake
	switch c.awake = c.party != nil && c.party.at.Floor == c.at.Floor; {
	case c.awake == was:
		return false
	case c.awake:
		c.home, c.previous, c.lastStep = c.at, c.at, g.now-127
		g.note(c, "M7: at tick %d the party is on its level, so it starts afresh", g.now)
		g.restart(c)
	default:
		g.note(c, "M8: at tick %d the party has left its level, so it wanders and keeps its entry", g.now)
	}
	c.state, c.striking = wander, false
	return c.awake
}

// prefers ranks parties, of which the rules know only one: by level, then by being seen, and then by distance.
func (g *game) prefers(c *creature, a, b *party) bool {
	if order := cmp.Compare(abs(a.at.Floor-c.at.Floor), abs(b.at.Floor-c.at.Floor)); order != 0 {
		return order < 0
	}
	if seen := g.unseen(c, a) == ""; seen != (g.unseen(c, b) == "") {
		return seen
	}
	return distance(a.at, c.at) < distance(b.at, c.at)
}

// since is the ticks since a creature's last step, in a byte (M2).
func (g *game) since(c *creature) int { return int(uint8(g.now - c.lastStep)) }

// r is the rules' r(n), drawn for the rule of some number.
func (g *game) r(c *creature, rule, n int) int {
	if i := slices.IndexFunc(c.fixed, func(d fixedDraw) bool { return d.rule == rule }); i >= 0 {
		value := c.fixed[i].value
		c.fixed = slices.Delete(c.fixed, i, i+1)
		return value % n
	}
	c.draws++
	return g.host.roll(c.id, c.draws, n)
}

// oneIn is true with chance 1/n: on a draw of 0.
func (g *game) oneIn(c *creature, rule, n int) bool { return g.r(c, rule, n) == 0 }
