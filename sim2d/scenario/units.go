package scenario

import (
	"github.com/skulk-go/skulk/sim2d"
)

// checkUnits refuses a scenario that is in pixels and does not say so. Most of its bodies are then ten times the
// default size, in a level that dwarfs their default sight, and they would stand blind. A few giants are no such sign.
func (s *Scenario) checkUnits(cast []member) error {
	if !s.metreAssumed || s.Level.Metre != 1 {
		return nil
	}
	usual := sim2d.Spec{}.WithDefaults(s.Level)
	if low, high := s.Level.Extent(); max(high.X-low.X, high.Y-low.Y) < 4*usual.Sight {
		return nil
	}
	var blind []*member
	for i := range cast {
		if m := &cast[i]; m.entry.Radius >= 10*usual.Radius && m.entry.Sight == 0 {
			blind = append(blind, m)
		}
	}
	if len(blind) == 0 || 2*len(blind) < len(cast) {
		return nil
	}
	m := blind[0]
	return m.entry.Errorf("radius", `%s has a radius of %.10g and would see only %.10g, for the level is taken to be in metres; `+
		`give the level its units in a metre, such as "metre: %.3g", or "metre: 1" if it is in metres`, m.Name, m.Radius, usual.Sight, m.Radius/usual.Radius)
}
