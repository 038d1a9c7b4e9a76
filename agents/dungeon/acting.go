package dungeon

// act is what the act timer does on the party's level.
func (g *game) act(c *creature, gap int) {
	switch c.state {
	case wander:
		g.wander(c, gap)
	case approach:
		g.approach(c, gap)
	case attack:
		g.attack(c, gap)
	case flee:
		g.paced(c, g.flee(c), gap)
	}
}

// paced ends an act with the default timers.
func (g *game) paced(c *creature, pace, gap int) { g.afterAct(c, g.actDelay(c, pace), gap) }

// wander is M23.
func (g *game) wander(c *creature, gap int) {
	switch seen := g.sees(c); {
	case seen && c.inRange():
		g.note(c, "M23: the party is aligned and within Range = %d", c.reach)
		g.enterAttack(c, 0)
		return
	case seen:
		g.become(c, 23, approach)
		g.afterAct(c, 1, gap)
		return
	}
	if scent, ok := g.smells(c); ok {
		g.paced(c, g.directedStep(c, g.head(c, scent), c.pace()), gap)
		return
	}
	way, found := north, noWay
	if g.r(c, 23, 2) == 1 {
		way, found = g.randomWay(c, false)
	} else {
		g.note(c, "M23: the coin says to try no step")
	}
	switch found {
	case metParty:
		g.enterAttack(c, 0)
	case foundWay:
		g.paced(c, g.step(c, way, c.pace()), gap)
	case noWay:
		g.turnAtRandom(c, 23)
		g.paced(c, c.pace(), gap)
	}
}

// enterAttack is M24. The gap is that of the look that caused it, or else 0.
func (g *game) enterAttack(c *creature, lookGap int) {
	g.become(c, 24, attack)
	c.target, c.striking = c.party.at, false
	c.epoch++
	delay := 1
	if primary := g.head(c, c.target).primary; primary == c.facing {
		g.note(c, "M24: it faces the party, so the next act is in 1")
	} else {
		g.turn(c, primary)
		delay = 2 + g.r(c, 24, 4)
		g.note(c, "M24: it had to turn, so the next act is in 2 + r(4) = 2 + %d", delay-2)
	}
	if lookGap > 0 {
		draw := g.r(c, 24, 4)
		delay += min(c.attack/2+draw, lookGap)
		g.note(c, "M24: a look adds min(A/2 + r(4), gap) = min(%d/2 + %d, %d), which makes %d", c.attack, draw, lookGap, delay)
	}
	g.setTimers(c, delay, g.lookDelay(c, 24, c.look))
}

// approach is M25.
func (g *game) approach(c *creature, gap int) {
	switch seen := g.sees(c); {
	case seen && c.inRange():
		g.note(c, "M25: the party is aligned and within Range = %d", c.reach)
		g.enterAttack(c, 0)
	case seen:
		g.paced(c, g.run(c, g.head(c, c.target)), gap)
	default:
		g.paced(c, g.search(c), gap)
	}
}

func (g *game) run(c *creature, h heading) (pace int) {
	pace = (c.pace() + 1) / 2
	g.note(c, "M25: it runs, with P = (T + 1)/2 = (%d + 1)/2 = %d", c.pace(), pace)
	return g.directedStep(c, h, pace)
}

// search is M25 while the party is unseen.
func (g *game) search(c *creature) (pace int) {
	if c.at == c.target {
		return g.giveUp(c, 25)
	}
	g.note(c, "M25: it walks to its target, with P = T = %d", c.pace())
	return g.directedStep(c, g.head(c, c.target), c.pace())
}

func (g *game) giveUp(c *creature, rule int) (pace int) {
	g.become(c, rule, wander)
	g.turnAtRandom(c, rule)
	return c.pace()
}

// attack is M26.
func (g *game) attack(c *creature, gap int) {
	if c.striking {
		g.recover(c, gap)
		return
	}
	if !g.sees(c) {
		g.become(c, 26, approach)
		g.paced(c, g.search(c), gap)
		return
	}
	switch h := g.head(c, c.target); {
	case h.primary != c.facing && !c.has(seesAllRound):
		g.turn(c, h.primary)
		g.note(c, "M26: it faced elsewhere, so the next act is in 2 and the next look in 2 + gap")
		g.setTimers(c, 2, 2+gap)
	case c.inRange() && c.reach <= g.r(c, 26, 16)+1:
		g.strike(c, gap)
	default:
		g.note(c, "M26: no strike, which needs the party aligned and within Range = %d, and Range <= r(16) + 1", c.reach)
		g.become(c, 26, approach)
		g.paced(c, g.run(c, h), gap)
	}
}

func (g *game) strike(c *creature, gap int) {
	c.striking = true
	delay := c.strikeLength + g.r(c, 26, 2)
	g.note(c, "M26: it strikes; next act in H + r(2) = %d + %d, and gap = %d is added to the look", c.strikeLength, delay-c.strikeLength, gap)
	if c.has(thief) {
		g.steal(c)
	}
	g.setTimers(c, delay, g.lookDelay(c, 26, c.lookStriking)+gap)
	g.host.strike(c.id, c.party.id, c.blow)
}

// recover ends a strike.
func (g *game) recover(c *creature, gap int) {
	c.striking = false
	draw := g.r(c, 26, 4)
	delay := c.attack + draw - 1
	g.note(c, "M26: the strike is over; next act in A + r(4) - 1 = %d + %d - 1 = %d, and gap = %d is added to the look", c.attack, draw, delay, gap)
	if c.attack > 15 {
		draw = g.r(c, 26, 8)
		delay += draw - 2
		g.note(c, "M26: A is over 15, which adds r(8) - 2 = %d - 2 and makes %d", draw, delay)
	}
	g.setTimers(c, delay, g.lookDelay(c, 26, c.look)+gap)
}

// flee is M27.
func (g *game) flee(c *creature) (pace int) {
	if !g.sees(c) {
		c.fleeCounter--
		g.note(c, "M27: its flee counter falls to %d", int(c.fleeCounter))
		if c.fleeCounter == 0 {
			return g.giveUp(c, 27)
		}
		if g.r(c, 27, 2) == 1 {
			return g.goHome(c)
		}
	}
	h := g.head(c, c.target).reversed()
	pace = c.pace() - c.pace()/4
	g.note(c, "M27: it flees the other way, with P = T - T/4 = %d", pace)
	return g.directedStep(c, h, pace)
}

func (g *game) goHome(c *creature) (pace int) {
	cornered := adjacent(c.at, c.party.at)
	for way := range direction(4) {
		cornered = cornered && g.refusal(c, way, false) != ""
	}
	if cornered {
		g.note(c, "M27: it is cornered")
		return g.giveUp(c, 27)
	}
	g.note(c, "M27: it makes for home, with P = T = %d", c.pace())
	return g.directedStep(c, g.head(c, c.home), c.pace())
}
