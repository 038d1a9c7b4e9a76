package sim2d

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// Gun is the weapon of an agent that has a brain. A field left at zero takes its default.
type Gun struct {
	Damage   float64 // of a hit; 5
	Period   float64 // seconds between shots; 0.3
	Spread   float64 // radians by which a shot may stray to either side, up to 1; perception.UsualSpread
	Range    float64 // in level units; as far as the agent sees
	Magazine int     // shots between reloads; by default it never needs one
	Reload   float64 // the seconds that one takes; 1.5
}

var reload = behaviors.MustAction("reload")

// gun is one in use.
type gun struct {
	*Gun
	wait      float64 // seconds
	fired     int     // since it was full
	reloading bool
}

// fires lets a tick pass. It carries over the part of a tick by which a shot was late, so that the rate of
// fire does not depend on the tick rate. An empty gun reloads unasked.
func (g *gun) fires(actions behaviors.Action, dt float64) bool {
	const microsecond = 1e-6 // of rounding in the sum of the ticks
	ready := g.wait < microsecond
	if g.reloading && ready {
		g.fired, g.reloading = 0, false
	}
	switch {
	case !g.reloading && g.fired > 0 && (g.fired >= g.Magazine || actions.Has(reload)):
		g.wait, g.reloading = max(g.wait, g.Reload)-dt, true
	case ready && actions.Has(behaviors.Shoot):
		g.wait, g.fired = max(g.wait, -g.Period)+g.Period-dt, min(g.fired+1, g.Magazine)
		return true
	case ready:
		g.wait = 0
	default:
		g.wait -= dt
	}
	return false
}

func (g *gun) sensed() perception.Gun {
	return perception.Gun{Range: g.Range, Ammo: g.Magazine - g.fired, Magazine: g.Magazine, Reloading: g.reloading}
}
