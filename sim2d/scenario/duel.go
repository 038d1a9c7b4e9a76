package scenario

import (
	"fmt"
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Duel returns the scenario for a bare level: a skaarj named "hunter" against a sentry named "player",
// which cannot be killed. The seed places them so that they see each other.
func Duel(l *level.Level) *Scenario {
	return &Scenario{
		Name: l.Name, Level: l, Seed: DefaultSeed, Duration: DefaultDuration, Rate: DefaultRate, duel: true,
		Agents: []Agent{
			{Name: "hunter", Names: []string{"hunter"}, Kind: "skaarj", Team: "monsters"},
			{Name: "player", Names: []string{"player"}, Kind: "sentry", Team: "players", Health: math.Inf(1)},
		},
	}
}

// duelTerms are the terms on which a duel is placed, the best first. Distances are in radii.
var duelTerms = []struct {
	nearest, farthest float64
	cover             bool
}{
	{20, 45, true},
	{8, 60, true},
	{8, 45, false},
	{2.5, 20, false},
}

const coverRadii = 30 // the longest walk to cover, where the terms ask for some

// placeDuel puts two agents face to face, on ground that one could cross to the other.
func (p *placer) placeDuel(hunter, player *member) error {
	for _, terms := range duelTerms {
		for range placeTries {
			from := p.anywhere()
			if !p.fits(hunter, from, 1.1) {
				continue
			}
			radii := terms.nearest + float64((terms.farthest-terms.nearest)*p.draw())
			to := from.Add(geom.Polar(2 * math.Pi * p.draw()).Scale(radii * hunter.Radius))
			if !p.fits(player, to, 1.1) || !p.walks(hunter, from, to, 1) {
				continue
			}
			a, b := p.body(hunter, from), p.body(player, to)
			if !p.walls.Sees(a.Sightline(&b)) || !p.walls.Sees(b.Sightline(&a)) ||
				terms.cover && !perception.FindCover(p.walls, perception.Config{CoverRange: coverRadii * hunter.Radius, Step: p.level.Step}, a, b).Cover.Found {
				continue
			}
			hunter.At, hunter.Facing = from.Vec2(), to.Sub(from).Angle()
			player.At, player.Facing = to.Vec2(), from.Sub(to).Angle()
			return nil
		}
	}
	return fmt.Errorf("%s: found no room for two bodies of radius %g to face each other; check --metre and --solid, or place them in a scenario", p.level.Name, hunter.Radius)
}

func (p *placer) body(m *member, at geom.Vec) perception.Body {
	return perception.Body{Position: at.Vec2(), Radius: m.Radius, Height: m.Height, Feet: p.walls.Floor(at.Vec2())}
}
