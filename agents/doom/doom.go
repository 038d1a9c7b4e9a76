// Package doom has the monsters of Doom as agents for sim2d: a classic state machine, and the baseline that
// behavior-based agents are compared with.
//
// All the monsters of a world share one driver, which keeps Doom's clock of 35 tics a second and works in its map
// units, whatever the world's rate and the level's scale. Comments and notes cite the rules, D1 to D45, that
// docs/doom.md lists.
package doom

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const prefix = "doom/"

// Roster returns the 18 monsters, such as "doom/imp", and the barrels and scenery that stand in their way.
//
// Of a Spec they take the name, team, place, facing and health. Their params are "fast", "nightmare", "ambush" and
// "awake", which are true or false, and "preset", which is "engine" or "article".
func Roster() sim2d.Roster {
	roster, clan := sim2d.Roster{}, newClan()
	for _, s := range bestiary {
		roster[prefix+s.name] = sim2d.Kind{Add: s.add, Measure: s.measure, Clan: clan}
	}
	return roster
}

// mode is what a monster's params choose.
type mode struct{ Fast, Nightmare, Article, Ambush, Awake bool }

func (s *species) add(w *sim2d.World, spec sim2d.Spec) error {
	mode, err := readMode(spec)
	if err = cmp.Or(spec.Validate(), err); err != nil {
		return err
	}
	d := sim2d.DriverOf(w, newDriver)
	agent := sim2d.Agent{Name: spec.Name, Kind: spec.Kind, Health: spec.Health}
	d.spawn(s, mode, agent, spec.Team, geom.From(spec.At).Div(d.land.Unit), headingAt(spec.Facing))
	return nil
}

func (s *species) measure(spec sim2d.Spec, l *level.Level) (sim2d.Spec, error) {
	for _, fixed := range []struct {
		key   string
		given bool
	}{
		{"radius", spec.Radius > 0}, {"height", spec.Height > 0}, {"speed", spec.Speed > 0 || spec.Immobile},
		{"turn_rate", spec.TurnRate > 0}, {"sight", spec.Sight > 0}, {"field_of_view", spec.FieldOfView > 0},
		{"memory", spec.Memory > 0}, {"rays", spec.Rays > 0}, {"range_noise", spec.RangeNoise > 0}, {"drive", spec.Differential}, {"armed", spec.Unarmed},
		{"gun", spec.Gun != sim2d.Gun{}}, {"notice", spec.Notice > 0}, {"route", len(spec.Route) > 0}, {"loop", spec.Loop}, {"inputs", len(spec.Inputs) > 0},
		{"ray_arc", spec.RayArc > 0}, {"ray_range", spec.RayRange > 0}, {"knows_map", spec.Mapless},
		{"acceleration", spec.Acceleration > 0}, {"turn_acceleration", spec.TurnAcceleration > 0},
	} {
		if fixed.given {
			return spec, &sim2d.SpecError{Key: fixed.key, Problem: fmt.Sprintf("a %s follows Doom's rules, and takes no %q; remove it", spec.Kind, fixed.key)}
		}
	}
	unit := doommap.UnitOf(l)
	spec.Radius, spec.Height = s.radius*unit, s.height*unit
	if !(spec.Health > 0) {
		spec.Health = s.health
	}
	return spec, nil
}

func readMode(spec sim2d.Spec) (m mode, err error) {
	switches := map[string]*bool{"fast": &m.Fast, "nightmare": &m.Nightmare, "ambush": &m.Ambush, "awake": &m.Awake}
	for _, name := range slices.Sorted(maps.Keys(spec.Params)) {
		var problem string
		value := spec.Params[name]
		switch on, isBool := value.(bool); {
		case name == "preset" && (value == "engine" || value == "article"):
			m.Article = value == "article"
		case name == "preset":
			problem = fmt.Sprintf("preset cannot be %v; write engine or article", value)
		case switches[name] == nil:
			problem = fmt.Sprintf("a %s has no %q among its params; %s", spec.Kind, name, spell.Remedy(name, append(slices.Collect(maps.Keys(switches)), "preset")))
		case !isBool:
			problem = fmt.Sprintf("%s cannot be %v; write true or false", name, value)
		default:
			*switches[name] = on
		}
		if problem != "" {
			return m, &sim2d.SpecError{Key: "params." + name, Problem: problem}
		}
	}
	m.Fast = m.Fast || m.Nightmare
	return m, nil
}
