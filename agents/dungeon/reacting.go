package dungeon

// provoke queues a reaction (M28).
func (g *game) provoke(c *creature, t timer) {
	delay := 1
	if t != bump {
		delay = max(1, (c.pace()+2)/4-g.since(c))
		g.note(c, "M28: a reaction takes max(1, (T + 2)/4 - since) = max(1, (%d + 2)/4 - %d) = %d", c.pace(), g.since(c), delay)
	}
	g.queue.push(c, t, g.now+delay, 0)
	g.note(c, "M28: it queues type %d (%s) at tick %d", int(t), timerNames[t], g.now+delay)
}

func (g *game) react(c *creature, t timer) {
	switch busy := c.state == attack || c.state == flee; {
	case t == danger:
		g.dodge(c, true)
	case t == bump && busy:
		c.target = c.party.at
		g.note(c, "M28: in %v, it only takes %v for its target", c.state, c.target)
	case t == bump:
		g.enterAttack(c, 0)
	case busy:
		g.note(c, "M28: in %v, it ignores a missile", c.state)
	default:
		g.flinch(c)
	}
}

// flinch is the reaction to a missile.
func (g *game) flinch(c *creature) {
	steps := g.oneIn(c, 28, 4)
	switch {
	case !steps && !g.sees(c):
		g.turnAtRandom(c, 28)
	case steps || g.oneIn(c, 28, 4):
		g.dodge(c, false)
	default:
		g.note(c, "M28: two chances of 1/4 to step aside have failed")
	}
}

// dodge is a reaction's random step. Only one that is taken changes the timers.
func (g *game) dodge(c *creature, inDanger bool) {
	from := c.at
	switch way, found := g.randomWay(c, inDanger); found {
	case metParty:
		g.enterAttack(c, 0)
	case foundWay:
		if g.step(c, way, c.pace()); c.at == from {
			return
		}
		if c.striking = false; c.state == attack {
			g.become(c, 28, approach)
		}
		c.epoch++
		g.setTimers(c, g.actDelay(c, c.pace()), g.lookDelay(c, 28, c.look))
	}
}

// scare is the first half of M29.
func (g *game) scare(c *creature, strength int) {
	if c.courage >= fearless {
		g.note(c, "M29: with F = %d, nothing scares it", c.courage)
		return
	}
	draw := g.r(c, 29, strength)
	g.note(c, "M29: a scare draws r(%d) = %d, and needs F = %d or more", strength, draw, c.courage)
	if draw < c.courage {
		return
	}
	if c.state == attack {
		g.restart(c)
	}
	g.takeFright(c, 4*(16-c.courage)/c.pace())
}

// steal is the second half. A theft succeeds while the party has anything left.
func (g *game) steal(c *creature) {
	stole := c.party.goods > 0
	if stole {
		c.party.goods--
		g.note(c, "M29: it steals something, which leaves the party %d", c.party.goods)
	}
	if g.oneIn(c, 29, 8) || stole && g.oneIn(c, 29, 2) {
		g.takeFright(c, 20+g.r(c, 29, 64))
	}
}

func (g *game) takeFright(c *creature, counter int) {
	g.become(c, 29, flee)
	c.striking, c.fleeCounter = false, uint8(counter)
	g.note(c, "M29: its flee counter is %d", counter)
}

// moveDoors moves each door a position toward its goal. One that would close on somebody holds, and is a danger.
func (g *game) moveDoors() {
	for _, d := range g.doors {
		s := g.square(d.at)
		switch c := s.occupant; {
		case d.goal < s.Position:
			s.Position--
		case d.goal == s.Position || g.partyAt(d.at) != nil:
		default:
			if s.Position++; c != nil && s.obstacle(c.species, true) != "" {
				s.Position--
				g.provoke(c, danger)
			}
		}
	}
}
