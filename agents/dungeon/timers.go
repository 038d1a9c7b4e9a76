package dungeon

// fire runs a queue entry.
func (g *game) fire(e entry) {
	c, gap := e.creature, int(e.gap)
	if g.attend(c) { // which voids the entry
		return
	}
	g.note(c, "dungeon tick %d: type %d (%s), gap %d; at %v, facing %v, in %v", g.now, int(e.timer), timerNames[e.timer], gap, c.at, c.facing, c.state)
	switch {
	case e.timer < look && !c.awake:
		g.note(c, "M8: off the party's level, a reaction is dropped")
	case e.timer < look:
		g.react(c, e.timer)
	case !c.awake:
		g.roam(c)
	case e.timer < act:
		g.look(c, gap)
	default:
		g.act(c, gap)
	}
}

// setTimers replaces a creature's two timers, given as delays, with the one entry that holds both (M3).
func (g *game) setTimers(c *creature, actDelay, lookDelay int) {
	t, delay := act, actDelay
	if lookDelay < actDelay {
		t, delay = look, lookDelay
	}
	if c.state == attack {
		t++
	}
	gap := uint8(abs(actDelay - lookDelay))
	g.queue.push(c, t, g.now+delay, gap)
	g.note(c, "M3: act at %d, look at %d, so it queues type %d at tick %d with gap %d", g.now+actDelay, g.now+lookDelay, int(t), g.now+delay, int(gap))
}

// restart leaves a creature with only an act, on the next tick.
func (g *game) restart(c *creature) {
	c.epoch++
	time := max(g.now+1, c.firstAct)
	g.queue.push(c, act, time, 0)
	g.note(c, "it drops its entries, and queues type 37 at tick %d with gap 0", time)
}

// actDelay is M6.
func (g *game) actDelay(c *creature, pace int) int {
	draw := g.r(c, 6, 4)
	delay := max(1, pace+draw-1)
	g.note(c, "M6: next act in max(1, P + r(4) - 1) = max(1, %d + %d - 1) = %d", pace, draw, delay)
	return delay
}

// lookDelay is a look period and a coin, on behalf of a rule.
func (g *game) lookDelay(c *creature, rule, period int) int {
	draw := g.r(c, rule, 2)
	g.note(c, "M%d: next look in period + r(2) = %d + %d = %d", rule, period, draw, period+draw)
	return period + draw
}

// afterAct sets the timers that follow an act, with the look as M5 has it.
func (g *game) afterAct(c *creature, actDelay, gap int) {
	if gap > 0 {
		g.note(c, "M5: the look stays due in gap = %d", gap)
	} else {
		gap = g.lookDelay(c, 5, c.look)
	}
	g.setTimers(c, actDelay, gap)
}

// roam is all that a creature does off the party's level (M8).
func (g *game) roam(c *creature) {
	way := direction(g.r(c, 8, 4))
	g.note(c, "M8: off the party's level, it draws r(4) = %d, which is %v", int(way), way)
	if g.allows(c, way, false) {
		g.move(c, way)
	}
	if c.awake { // a teleporter took it to the party
		return
	}
	levels := 0
	if c.party != nil {
		levels = abs(c.party.at.Floor - c.at.Floor)
	}
	delay := max(16*levels, 2*c.move)
	g.queue.push(c, act, g.now+delay, 0)
	g.note(c, "M8: next delay = max(16 x level difference, 2 x T) = max(16 x %d, 2 x %d) = %d, so it queues type 37 at tick %d with gap 0", levels, c.move, delay, g.now+delay)
}

// look is M21 and M22.
func (g *game) look(c *creature, gap int) {
	seen, party := g.sees(c), c.party.at
	switch {
	case seen && (c.state == wander || c.state == approach) && adjacent(c.at, party):
		g.note(c, "M21: the party is next to it")
		g.enterAttack(c, gap)
	case seen && c.state == wander:
		g.become(c, 21, approach)
		g.note(c, "M21: next act in 1 + gap = 1 + %d", gap)
		g.setTimers(c, 1+gap, g.lookDelay(c, 21, c.look))
	case c.state == attack && c.striking:
		g.setTimers(c, gap, g.lookDelay(c, 22, c.lookStriking))
	case c.state != attack && max(abs(party.X-c.at.X), abs(party.Y-c.at.Y)) > 3:
		g.note(c, "M22: the party is over 3 cells off along an axis, so the next look is in exactly L = %d", c.look)
		g.setTimers(c, gap, c.look)
	default:
		g.setTimers(c, gap, g.lookDelay(c, 22, c.look))
	}
}

func (g *game) become(c *creature, rule int, s state) {
	g.note(c, "M%d: %v becomes %v", rule, c.state, s)
	c.state = s
}
