package dungeon

import (
	"slices"

	"github.com/skulk-go/skulk/sim2d/level/cells"
)

const partyThere = "the party"

// turn is M9.
func (g *game) turn(c *creature, way direction) {
	switch way {
	case c.facing:
	case c.facing.opposite():
		c.facing = way.turned(1 + 2*g.r(c, 9, 2))
		g.note(c, "M9: %v is behind it, so it turns only to %v", way, c.facing)
	default:
		c.facing = way
		g.note(c, "M9: it turns to %v", way)
	}
}

func (g *game) turnAtRandom(c *creature, rule int) {
	way := direction(g.r(c, rule, 4))
	g.note(c, "M%d: it stays, and draws r(4) = %d to face %v", rule, int(way), way)
	g.turn(c, way)
}

// refusal names what forbids a step, or is empty (M10).
func (g *game) refusal(c *creature, way direction, lenient bool) string {
	to := way.from(c.at)
	s := g.square(to)
	switch {
	case c.move == immobileMove:
		return "it is immobile"
	case !g.Has(to):
		return "off the map"
	case g.square(c.at).fenced.has(way):
		return "a wall"
	case c.party != nil && c.party.at == to:
		return partyThere
	case s.occupant != nil:
		return "another creature"
	case c.has(wary) && s.carriesCreatures() && slices.Contains(g.Floors[g.Links[to].Floor].Bars, c.name):
		return "a teleporter to a level that bars it"
	}
	if obstacle := s.obstacle(c.species, lenient); obstacle != "" || g.partyAt(to) == nil {
		return obstacle
	}
	return "somebody else"
}

func (s *square) carriesCreatures() bool { return s.Kind == cells.Teleporter && !s.PartyOnly }

// allows tests a step, and notes the outcome.
func (g *game) allows(c *creature, way direction, lenient bool) bool {
	refusal := g.refusal(c, way, lenient)
	if refusal == "" {
		g.note(c, "M10: tries %v, to %v: possible", way, way.from(c.at))
	} else {
		g.note(c, "M10: tries %v, to %v: not possible (%s)", way, way.from(c.at), refusal)
	}
	return refusal == ""
}

// move takes a step that has been allowed, and then any teleporter whose far end is free.
func (g *game) move(c *creature, way direction) {
	to := way.from(c.at)
	if end, linked := g.Links[to]; linked && g.square(to).carriesCreatures() && g.square(end).occupant == nil && g.partyAt(end) == nil {
		to = end
	}
	g.square(c.at).occupant, g.square(to).occupant = nil, c
	c.previous, c.at, c.lastStep = c.at, to, g.now
	g.note(c, "it moves to %v", to)
	if to.Floor != c.previous.Floor {
		g.attend(c)
	}
}

// heading is the two directions toward a cell (M11).
type heading struct{ primary, secondary direction }

func (h heading) reversed() heading { return heading{h.primary.opposite(), h.secondary.opposite()} }

func (g *game) head(c *creature, to cell) heading {
	alongX, alongY := ways(c.at, to)
	dx, dy, coin := abs(to.X-c.at.X), abs(to.Y-c.at.Y), g.r(c, 11, 2)
	var h heading
	switch {
	case dx > 0 && dy > 0 && abs(dx-dy) <= 1:
		h = [...]heading{{alongX, alongY}, {alongY, alongX}}[coin]
	case dx > dy:
		h = heading{alongX, alongX.turned(1 + 2*coin)}
	default:
		h = heading{alongY, alongY.turned(1 + 2*coin)}
	}
	g.note(c, "M11: toward %v, primary is %v and secondary %v", to, h.primary, h.secondary)
	return h
}

// directedStep is M12. It returns the pace for M6.
func (g *game) directedStep(c *creature, h heading, pace int) int {
	lenient := c.state == approach || c.state == flee
	switch {
	case g.allows(c, h.primary, lenient):
		return g.step(c, h.primary, pace)
	case g.allows(c, h.secondary, lenient && g.oneIn(c, 12, 2)):
		return g.step(c, h.secondary, pace)
	case g.allows(c, h.secondary.opposite(), false):
		return g.step(c, h.secondary.opposite(), pace)
	case g.oneIn(c, 12, 4) && g.allows(c, h.primary.opposite(), false):
		return g.step(c, h.primary.opposite(), pace)
	}
	g.note(c, "M12: it has no step to take")
	g.turn(c, h.primary)
	return pace
}

// outcome is how the search for a random step ended.
type outcome uint8

const (
	noWay outcome = iota
	foundWay
	metParty
)

// randomWay is M13, up to the step itself. The party is a plain obstacle to a creature that is in danger.
func (g *game) randomWay(c *creature, inDanger bool) (direction, outcome) {
	first := direction(g.r(c, 13, 4))
	g.note(c, "M13: a random step, clockwise from r(4) = %d, which is %v", int(first), first)
	for quarters := range 4 {
		switch way := first.turned(quarters); {
		case way.from(c.at) == c.previous && !g.oneIn(c, 13, 4):
			g.note(c, "M13: it passes over %v, where it came from", way)
		case g.allows(c, way, false):
			return way, foundWay
		case !inDanger && g.refusal(c, way, false) == partyThere:
			return way, metParty
		}
	}
	return first, noWay
}

// step is M14. It returns the pace for M6.
func (g *game) step(c *creature, way direction, pace int) int {
	wait := pace/2 - g.since(c)
	if wait <= 0 {
		g.turn(c, way)
		g.move(c, way)
		return pace
	}
	g.note(c, "M14: too soon to step, by P/2 - since = %d/2 - %d = %d", pace, g.since(c), wait)
	if watching := g.unseen(c, c.party) == "" && distance(c.at, c.party.at) > c.smell; !watching || g.oneIn(c, 14, 4) {
		g.turn(c, way)
	}
	return wait
}
