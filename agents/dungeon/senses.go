package dungeon

import "slices"

// sees looks for a creature's party. Every sighting sets the target.
func (g *game) sees(c *creature) bool {
	if why := g.unseen(c, c.party); why != "" {
		g.note(c, "M15: the party, at distance %d, is unseen: %s (sight %d)", distance(c.at, c.party.at), why, g.sightRange(c))
		return false
	}
	c.target = c.party.at
	g.note(c, "M15: it sees the party at %v, at distance %d (sight %d)", c.target, distance(c.at, c.target), g.sightRange(c))
	return true
}

// unseen tells why a party is not seen, or is empty (M15).
func (g *game) unseen(c *creature, p *party) string {
	switch {
	case p.at.Floor != c.at.Floor || distance(c.at, p.at) > g.sightRange(c):
		return "too far"
	case p.invisible && !c.has(seesInvisible):
		return "invisible"
	case !c.has(seesAllRound) && !inCone(c.at, c.facing, p.at):
		return "outside the cone of M16"
	case !g.clear(p.at, c.at, (*square).opaque):
		return "the line of M18 is blocked"
	}
	return ""
}

func (g *game) sightRange(c *creature) int {
	if c.has(nightVision) {
		return c.sight
	}
	return max(1, c.sight-g.Floors[c.at.Floor].Darkness/2)
}

// inCone is M16.
func inCone(eye cell, facing direction, at cell) bool {
	fx, fy := facing.offset()
	dx, dy := at.X-eye.X, at.Y-eye.Y
	ahead, sideways := dx*fx+dy*fy, dx*fy-dy*fx
	return ahead >= 0 && abs(sideways) <= ahead+1
}

// clear walks the line from the party to a creature (M18).
func (m *maze) clear(from, to cell, stops func(*square) bool) bool {
	alongX, alongY := ways(from, to)
	open := func(at cell, way direction) bool {
		return !m.square(at).screened.has(way) && !stops(m.square(way.from(at)))
	}
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	slope := func(at cell) int {
		major, minor := to.X-at.X, to.Y-at.Y
		if dy > dx {
			major, minor = minor, major
		}
		if major == 0 {
			return 128
		}
		return 64 * minor / major
	}
	at, aim := from, slope(from)
	for left := dx + dy; left > 1; left-- {
		byX, byY := alongX.from(at), alongY.from(at)
		switch errorX, errorY := abs(slope(byX)-aim), abs(slope(byY)-aim); {
		case dx == dy && (open(at, alongX) && open(byX, alongY) || open(at, alongY) && open(byY, alongX)):
			at, left = alongY.from(byX), left-1
		case dx == dy:
			return false
		case errorY <= errorX && open(at, alongY):
			at = byY
		case errorX <= errorY && open(at, alongX):
			at = byX
		default:
			return false
		}
	}
	screened := m.square(at).screened
	return at == to || at.Y == to.Y && !screened.has(alongX) || at.X == to.X && !screened.has(alongY)
}

// smells returns the cell that a creature's nose leads it toward (M19).
func (g *game) smells(c *creature) (cell, bool) {
	p := c.party
	if c.smell == 0 {
		return cell{}, false
	}
	if near := (c.smell + 1) / 2; distance(c.at, p.at) <= near && g.clear(p.at, c.at, (*square).stopsScent) {
		g.note(c, "M19: it smells the party, within (Smell + 1)/2 = %d", near)
		return p.at, true
	}
	for i, m := range slices.Backward(p.trail) {
		if m.at != c.at {
			continue
		}
		draw, least := g.r(c, 19, 4), 30-2*c.smell
		g.note(c, "M19: the trail here has strength + r(4) = %d + %d, and needs over 30 - 2 x Smell = %d", m.strength, draw, least)
		if m.strength+draw > least && i+1 < len(p.trail) && p.trail[i+1].at.Floor == c.at.Floor {
			return p.trail[i+1].at, true
		}
		break
	}
	return cell{}, false
}

// inRange is for a creature that has just seen its party.
func (c *creature) inRange() bool {
	return (c.at.X == c.target.X || c.at.Y == c.target.Y) && distance(c.at, c.target) <= c.reach
}
