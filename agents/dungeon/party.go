package dungeon

import (
	"slices"

	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// The trail (M20).
const (
	trailLength   = 24
	freshScent    = 24
	heaviestScent = 80
	fadePeriod    = 64 // ticks
)

// The rules say nothing of what a party can do, so these are our own.
const (
	partyHeight = 1 // as doors measure it
	partyGoods  = 6
	partyDamage = 10
	blowPeriod  = 6 // ticks
)

// party is any body that is not a creature. All are in the way, and creatures hunt the hostile ones.
type party struct {
	figure
	neutral, invisible bool
	goods              int // left to steal
	trail              []mark
	entered            int     // the tick on which it came to its cell
	walker             *walker // nil if something else moves it
}

type mark struct {
	at       cell
	strength int
}

// walker leads a party along a path.
type walker struct {
	path       []stride
	loopFrom   int // where the path starts again, or its length
	stepPeriod int // ticks
	pause      int // ticks at each point of the route
	warCry     int // the strength of the scare that goes with each blow, or 0
	shutsDoors bool

	next          int // its place in the path
	ready, resume int // the ticks of its next deed, and of the end of its pause
	deed          deed
}

type deed uint8

const (
	walking deed = iota
	fighting
	waiting
)

var deedNames = [...]string{"walk", "fight", "wait"}

func (g *game) addParty(p *party) {
	p.goods, p.trail = partyGoods, make([]mark, 0, trailLength)
	g.parties, g.unsettled = append(g.parties, p), true
}

func (g *game) partyAt(at cell) *party {
	for _, p := range g.parties {
		if p.at == at && !p.gone {
			return p
		}
	}
	return nil
}

func (g *game) setGone(p *party, gone bool) {
	g.unsettled, p.gone = g.unsettled || gone != p.gone, gone
}

// enter puts a party on a cell, and lays its trail (M20).
func (g *game) enter(p *party, at cell) {
	if n := len(p.trail); n > 0 {
		if p.at == at {
			return
		}
		p.trail[n-1].strength = min(heaviestScent, p.trail[n-1].strength+g.now-p.entered)
	}
	if len(p.trail) == trailLength {
		p.trail = slices.Delete(p.trail, 0, 1)
	}
	g.unsettled = g.unsettled || at.Floor != p.at.Floor
	p.at, p.entered, p.trail = at, g.now, append(p.trail, mark{at, freshScent})
}

func (p *party) fadeTrail(now int) {
	for i := 0; now%fadePeriod == 0 && i < len(p.trail)-1; i++ {
		p.trail[i].strength = max(0, p.trail[i].strength-1)
	}
}

// lead does a walking party's next deed, if it is time.
func (g *game) lead(p *party) {
	w := p.walker
	if g.now < w.ready || p.blow > 0 && g.fight(p) {
		return
	}
	w.deed = waiting
	for range w.path { // at most, when it passes points with no pause
		if w.next == len(w.path) {
			w.next = w.loopFrom
		}
		switch {
		case w.next == len(w.path) || g.now < w.resume:
			return
		case w.path[w.next].way != stay:
			g.walk(p, w.path[w.next])
			return
		}
		w.next, w.resume = w.next+1, g.now+w.pause
	}
}

// walk takes the next stride, unless something is in the way.
func (g *game) walk(p *party, s stride) {
	w, ahead := p.walker, s.way.from(p.at)
	p.facing, w.ready = s.way, g.now+w.stepPeriod
	for _, at := range [...]cell{ahead, s.to} {
		if c := g.square(at).occupant; c != nil {
			g.noteOn(p.id, "dungeon tick %d: it bumps into a creature at %v", g.now, at)
			if at == ahead && c.hostile(&p.figure) {
				g.provoke(c, bump)
			}
			return
		}
		if other := g.partyAt(at); other != nil && other != p {
			g.noteOn(p.id, "dungeon tick %d: it waits for somebody to leave %v", g.now, at)
			return
		}
	}
	if g.square(ahead).doorBlocks(partyHeight) {
		g.noteOn(p.id, "dungeon tick %d: it opens the door at %v", g.now, ahead)
		g.moveDoor(ahead, 0)
		return
	}
	if w.shutsDoors && g.square(p.at).Kind == cells.Door {
		g.moveDoor(p.at, cells.DoorShut)
	}
	g.enter(p, ahead)
	g.enter(p, s.to)
	w.next, w.deed = w.next+1, walking
	g.noteOn(p.id, "dungeon tick %d: it steps %v, to %v", g.now, s.way, s.to)
}

// fight attacks a hostile creature next to a party, the one ahead first, and reports whether there was one.
func (g *game) fight(p *party) bool {
	for quarters := range 4 {
		way := p.facing.turned(quarters)
		c := g.square(way.from(p.at)).occupant
		if c == nil || !c.hostile(&p.figure) || g.square(p.at).fenced.has(way) {
			continue
		}
		p.facing, p.walker.deed, p.walker.ready = way, fighting, g.now+blowPeriod
		g.noteOn(p.id, "dungeon tick %d: it strikes the creature at %v", g.now, c.at)
		if g.host.strike(p.id, c.id, p.blow); !c.gone {
			if p.walker.warCry > 0 {
				g.scare(c, p.walker.warCry)
			}
			g.provoke(c, bump)
		}
		return true
	}
	return false
}
