package sim2d

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
)

// Hash sums up the whole state: the tick, every body, and every memory and timer behind it.
// Two runs with equal hashes go on alike.
func (w *World) Hash() (string, error) {
	sum := sha256.New()
	err := pack.Write(sum, w.nameless)
	return hex.EncodeToString(sum.Sum(nil)[:8]), err
}

// AppendState appends all that has changed since the world was set up. Only the same release can load it.
func (w *World) AppendState(state []byte) ([]byte, error) { return pack.Append(state, w.fields) }

// LoadState takes a world to the moment at which another, which was set up in the same way, saved its state.
// After an error the world is of no use.
func (w *World) LoadState(state []byte) error {
	w.shots, w.notes, w.jolted, w.watchers = w.shots[:0], w.notes[:0], true, watchers{}
	return pack.Load(state, w.fields)
}

func (w *World) fields(c *pack.Coder) {
	w.nameless(c)
	for id := range w.agents {
		c.Fields(&w.agents[id].Name, &w.agents[id].Kind)
	}
}

// nameless is what the hash covers, so that a network has the same one compiled and interpreted.
func (w *World) nameless(c *pack.Coder) {
	c.Fields(&w.tick)
	id := 0
	pack.List(c, &w.bodies, func(b *perception.Body) {
		b.ID, id = id, id+1
		c.Fields(&b.Team, &b.Position, &b.Velocity, &b.Facing, &b.Radius, &b.Speed, &b.Health, &b.Height, &b.Feet, &b.Crouching, &b.Dead, &b.Neutral, &b.Item, &b.Claim)
	})
	pack.List(c, &w.seats, func(s *seat) {
		driver := slices.Index(w.drivers, s.driver)
		if c.Fields(&s.hurt, &s.touching, &driver); c.Require(driver >= 0 && driver < len(w.drivers)) {
			s.driver = w.drivers[driver]
		}
	})
	pack.List(c, &w.agents, func(a *Agent) {
		c.Fields(&a.Health, &a.MaxHealth, &a.Sight)
		c.Fields(&a.Explanation.Leader) // the dead and the resting do not explain anew
		pack.List(c, &a.Explanation.Levels, func(l *behaviors.Level) { c.Fields(&l.Name, &l.Activation, &l.Faulty) })
		statsFields(c, &a.Stats)
	})
	c.Require(len(w.bodies) == len(w.agents) && len(w.bodies) == len(w.seats))
	w.sounds.fields(c, len(w.bodies))

	// Sensors come last, so that they do not take the doors that other drivers set for news.
	for _, driver := range w.drivers {
		if driver != Driver(&w.minds) {
			w.driverFields(c, driver)
		}
	}
	w.minds.fields(c)
}

func (w *World) driverFields(c *pack.Coder, driver Driver) {
	var state []byte
	var err error
	if !c.Loading() {
		state, err = driver.AppendState(nil)
	}
	if c.Fields(&state); c.Fail(err) && c.Loading() {
		c.Fail(driver.LoadState(w, state))
	}
}
