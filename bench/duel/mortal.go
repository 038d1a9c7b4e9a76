package duel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Rival is who a skaarj fights to the death, with an equal gun and health.
type Rival struct {
	Name, Kind string
	Params     map[string]any
	Sniper     bool // it stands 24 to 45 m off, and sees 50 m in half the duels and in all where it must
}

// Standing and Moving are the rivals that are measured. All but the sentry come from the reference data.
var (
	Standing = []Rival{
		{Name: "sentry", Kind: "sentry"},
		{Name: "camper, 100 ms", Kind: "camper"},
		{Name: "camper, 0 ms", Kind: "camper", Params: map[string]any{"reaction": 0}},
		{Name: "sniper", Kind: "camper", Sniper: true},
	}
	Moving = []Rival{
		{Name: "strafer, 100 ms", Kind: "strafer", Params: map[string]any{"reaction": 0.1}},
		{Name: "charger, 100 ms", Kind: "charger"},
	}
)

// StageMortal returns a duel to the death, or nil if the seed gives a sniper no line of sight that is long enough.
func StageMortal(l *level.Level, roster sim2d.Roster, seed uint64, rival Rival) (*Duel, error) {
	d, err := Stage(l, seed, "skaarj", Opponents[0])
	if err != nil {
		return nil, err
	}
	hunter, enemy := &d.Agents[0], &d.Agents[1]
	d.Roster, hunter.Health, enemy.Health, enemy.Kind, enemy.Params = roster, 0, 0, rival.Kind, rival.Params
	if !rival.Sniper {
		return d, nil
	}
	s := newStagehand(d)
	at, found := s.around(hunter.At, 24, 45, s.sees)
	if !found {
		return nil, nil
	}
	enemy.At, enemy.Facing, hunter.Facing = at, bearing(at, hunter.At), bearing(hunter.At, at)
	if seed%2 == 0 || at.Sub(hunter.At).Len() > 32*l.Metre {
		enemy.Sight = 50 * l.Metre
	}
	return d, nil
}

// Tally sums up duels to the death.
type Tally struct {
	Duels, Wins, Deaths int // a duel in which both die is a death
	Outings, Repeats    int // spells in sight in which it fired, but for the first two; those within 1 m of the one before
}

// Add fights a duel for 120 s at most.
func (t *Tally) Add(d *Duel) error {
	w, err := d.Start()
	if err != nil {
		return err
	}
	var last sim2d.Stats
	var firedFrom mgl64.Vec2
	hunter, enemy, spells, fired := &w.Bodies()[0], &w.Bodies()[1], 0, false
	for w.Time() < 120 && !hunter.Dead && !enemy.Dead {
		w.Step()
		stats := w.Agents()[0].Stats
		if fired = fired && stats.Exposed > last.Exposed; !fired && stats.Shots > last.Shots {
			if spells++; spells > 2 { // the first is on the way to cover
				t.Outings++
				t.Repeats += count(hunter.Position.Sub(firedFrom).Len() < d.Level.Metre)
			}
			fired, firedFrom = true, hunter.Position
		}
		last = stats
	}
	t.Duels, t.Wins, t.Deaths = t.Duels+1, t.Wins+count(enemy.Dead && !hunter.Dead), t.Deaths+count(hunter.Dead)
	return nil
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// StageOutnumbered returns a skaarj in sight of 2 to 4 sentries, none of whom can die, or nil unless some place within
// a short walk hides it from them all.
func StageOutnumbered(l *level.Level, seed uint64) (*Duel, error) {
	d, err := Stage(l, seed, "skaarj", Opponents[0])
	if err != nil {
		return nil, err
	}
	s := newStagehand(d)
	for range 1 + seed%3 {
		at, found := s.around(d.Agents[0].At, 8, 18, s.sees)
		if !found {
			return nil, nil
		}
		d.Agents = append(d.Agents, sim2d.Spec{Kind: "sentry", Team: d.Agents[1].Team, At: at, Facing: bearing(at, d.Agents[0].At), Health: math.Inf(1)})
	}
	w, err := d.Start()
	if err != nil || !hasLastingCover(w, nil) {
		return nil, err
	}
	return d, nil
}

// MostlyExposed reports whether some enemy has the first agent in sight for most of a fight.
func MostlyExposed(d *Duel) (bool, error) {
	w, err := d.Start()
	if err != nil {
		return false, err
	}
	for range duration * rate {
		w.Step()
	}
	return 2*w.Agents()[0].Stats.Exposed > w.Tick(), nil
}
