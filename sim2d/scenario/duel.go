package scenario

import (
	"fmt"
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Duel returns the scenario for a bare level: the roster's hunter, named "hunter", against its target, "player",
// which cannot be killed. The seed places them so that they see each other.
func Duel(l *level.Level) *Scenario {
	return &Scenario{
		Name: l.Name, Level: l, Seed: defaultSeed, Duration: defaultDuration, Rate: defaultRate, duel: true,
		agents: []agent{
			{Name: "hunter", Names: []string{"hunter"}, Kind: "role/hunter", Team: monstersTeam},
			undyingPlayer(),
		},
	}
}

func undyingPlayer() agent {
	return agent{Name: playerName, Names: []string{playerName}, Kind: "role/target", Team: "players", Health: math.Inf(1)}
}

// terms are what a duel's placing must meet.
type terms struct {
	nearest, farthest float64 // radii
	cover             bool
	scale             float64 // of the bodies' radius and speed
}

// duelTerms has the best first. A level that is built for small robots has cover only for small bodies.
var duelTerms = []terms{
	{20, 45, true, 1},
	{8, 60, true, 1},
	{20, 45, true, 0.5},
	{20, 45, true, 0.25},
	{8, 45, false, 1},
	{2.5, 20, false, 1},
}

const (
	coverRadii = 30 // the longest walk to cover, where the terms ask for some
	// A search that finds no cover tries the ways from corner to corner, and a scanned room has hundreds.
	coverEffort = 100_000 // pairs of occlusion points, over all the searches on one set of terms
)

// placeDuel puts two agents face to face, on ground that one could cross to the other.
func (p *placer) placeDuel(hunter, player *member) error {
	for _, t := range duelTerms {
		a, b := hunter.scaled(t.scale), player.scaled(t.scale)
		if !p.faceOff(&a, &b, t) {
			continue
		}
		switch {
		case !t.cover:
			p.notes = append(p.notes, "found no cover to hide behind, so the fight is in the open; if the level has some, check --solid and --metre")
		case t.scale != 1:
			p.notes = append(p.notes, fmt.Sprintf("found no fight with cover for bodies of radius %.6g, so took %.6g; a scenario can set any radius", hunter.Radius, a.Radius))
		}
		*hunter, *player = a, b
		return nil
	}
	return fmt.Errorf("%s: found no room for two bodies of radius %.6g to face each other; check --metre and --solid, or place them in a scenario", p.level.Name, hunter.Radius)
}

func (m member) scaled(by float64) member {
	m.Radius, m.Speed = m.Radius*by, m.Speed*by
	return m
}

func (p *placer) faceOff(hunter, player *member, t terms) bool {
	config := perception.Config{CoverRange: coverRadii * hunter.Radius, Step: p.level.Step}
	for try, effort := 0, 0; try < placeTries && effort < coverEffort; try++ {
		from := p.anywhere()
		if !p.fits(hunter, from, 1.1) {
			continue
		}
		radii := t.nearest + float64((t.farthest-t.nearest)*p.draw())
		to := from.Add(geom.Polar(2 * math.Pi * p.draw()).Scale(radii * hunter.Radius))
		if !p.fits(player, to, 1.1) || !p.walks(hunter, from, to, 1) {
			continue
		}
		a, b := p.body(hunter, from), p.body(player, to)
		if !p.walls.Sees(a.Sightline(&b)) || !p.walls.Sees(b.Sightline(&a)) {
			continue
		}
		if t.cover {
			if search := perception.SearchCover(p.walls, config, a, b); !search.Cover.Found {
				effort += len(search.Occlusions) * len(search.Occlusions)
				continue
			}
		}
		hunter.At, hunter.Facing = from.Vec2(), to.Sub(from).Angle()
		player.At, player.Facing = to.Vec2(), from.Sub(to).Angle()
		return true
	}
	return false
}

func (p *placer) body(m *member, at geom.Vec) perception.Body {
	return perception.Body{Position: at.Vec2(), Radius: m.Radius, Height: m.Height, Feet: p.walls.Floor(at.Vec2())}
}
