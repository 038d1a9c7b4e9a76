// Package dungeon is creatures that behave as those of Dungeon Master do: they step from cell to cell, and think
// only when an entry of theirs comes up in a queue of timers.
//
// The rules are numbered M1 to M32, as docs/dungeon.md lists them. They are played by a core that knows only cells
// and ticks (game.go), which one sim2d.Driver joins to a world (driver.go).
package dungeon

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	prefix     = "dungeon/"
	partySpeed = 2 // cells a second
)

// Roster returns the eight creatures, as "dungeon/mummy" and so on, and "dungeon/party", which walks a route.
// They work on any level, and take any hostile body that is not a creature for the party.
func Roster() sim2d.Roster {
	clan := new(sim2d.Clan)
	kinds := sim2d.Roster{prefix + "party": {Add: addParty, Params: partyNumbers, Measure: measureParty, Snap: snap}}
	for i := range bestiary {
		kinds[prefix+bestiary[i].name] = sim2d.Kind{Add: bestiary[i].add, Params: creatureNumbers, Measure: bestiary[i].measure, Snap: snap, Clan: clan}
	}
	return kinds
}

func refuse(key, format string, args ...any) error {
	return &sim2d.SpecError{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// usage is whether a scenario has set a key.
type usage struct {
	key string
	set bool
}

// measure fills in the size of a body, and refuses the keys that would have no effect.
func measure(spec sim2d.Spec, l *level.Level, idle ...usage) (sim2d.Spec, error) {
	for _, u := range append(idle, usage{"sight", spec.Sight > 0}, usage{"field_of_view", spec.FieldOfView > 0}, usage{"turn_rate", spec.TurnRate > 0},
		usage{"gun", spec.Gun != sim2d.Gun{}}, usage{"notice", spec.Notice > 0},
		usage{"drive", spec.Differential}, usage{"memory", spec.Memory > 0}, usage{"rays", spec.Rays > 0}, usage{"range_noise", spec.RangeNoise > 0}, usage{"inputs", len(spec.Inputs) > 0},
		usage{"ray_arc", spec.RayArc > 0}, usage{"ray_range", spec.RayRange > 0}, usage{"knows_map", spec.Mapless},
		usage{"acceleration", spec.Acceleration > 0}, usage{"turn_acceleration", spec.TurnAcceleration > 0}) {
		if u.set {
			return spec, refuse(u.key, "a %s moves and senses by its own rules, so %q has no effect; remove it", spec.Kind, u.key)
		}
	}
	side := layout(l).CellSize
	if spec.Radius > side/2 {
		return spec, refuse("radius", "a %s must fit a cell; give it a radius of up to %g", spec.Kind, side/2)
	}
	spec.Radius = cmp.Or(spec.Radius, bodyRadius*side)
	return spec, checkSize(l)
}

func (s *species) measure(spec sim2d.Spec, l *level.Level) (sim2d.Spec, error) {
	spec, err := measure(spec, l, usage{"route", len(spec.Route) > 0}, usage{"loop", spec.Loop}, usage{"speed", spec.Speed > 0 || spec.Immobile})
	side := layout(l).CellSize
	spec.Health, spec.Sight, spec.Speed = cmp.Or(spec.Health, s.health), float64(s.sight)*side, ticksPerSecond*side/float64(s.move)
	return spec, err
}

func measureParty(spec sim2d.Spec, l *level.Level) (sim2d.Spec, error) {
	side := layout(l).CellSize
	switch {
	case spec.Immobile && len(spec.Route) > 0:
		return spec, refuse("speed", "a party with a route needs a speed above 0; remove one or the other")
	case spec.Loop && len(spec.Route) == 0:
		return spec, refuse("loop", `there is no route to loop; add "route: [a, b]"`)
	case spec.Speed > ticksPerSecond*side:
		return spec, refuse("speed", "a party takes at most one step a tick; give it a speed of up to %g", ticksPerSecond*side)
	}
	spec.Speed = cmp.Or(spec.Speed, partySpeed*side)
	return measure(spec, l)
}

func (s *species) add(w *sim2d.World, spec sim2d.Spec) error {
	d, f, err := arrive(w, spec, s.damage)
	if err != nil {
		return err
	}
	if obstacle := d.square(f.at).obstacle(s, true); obstacle != "" {
		return refuse("at", "%s cannot stand at cell %s, which holds %s; move it to open floor", spec.Name, d.name(f.at), obstacle)
	}
	c := &creature{figure: f, species: s}
	if err := c.configure(spec); err != nil {
		return err
	}
	d.spawn(spec, role{creature: c})
	d.addCreature(c)
	return nil
}

func addParty(w *sim2d.World, spec sim2d.Spec) error {
	d, f, err := arrive(w, spec, partyDamage)
	if err != nil {
		return err
	}
	if !d.square(f.at).admitsParty() {
		return refuse("at", "%s cannot stand at cell %s; move it to open floor", spec.Name, d.name(f.at))
	}
	ticks := ticksPerSecond * d.CellSize / cmp.Or(spec.Speed, partySpeed*d.CellSize)
	p := &party{figure: f, walker: &walker{stepPeriod: int(max(1, min(math.Round(ticks), maxTicks)))}}
	if err := p.configure(spec); err != nil {
		return err
	}
	if len(spec.Route) == 0 {
		p.walker.deed = waiting
	}
	route := make([]cell, len(spec.Route))
	for i, point := range spec.Route {
		var found bool
		if route[i], found = d.CellAt(point); !found {
			return refuse(fmt.Sprint("route.", i), "the route of %s leaves the level; keep it to open floor", spec.Name)
		}
	}
	if from, i, ok := p.walker.plan(&d.maze, f.at, route, spec.Loop); !ok {
		return refuse(fmt.Sprint("route.", i), "%s finds no way from cell %s to cell %s; join them with floor, doors, stairs or a teleporter", spec.Name, d.name(from), d.name(route[i]))
	}
	d.spawn(spec, role{party: p})
	d.addParty(p)
	d.enter(p, p.at)
	return nil
}

// arrive finds the world's driver, and a free cell for the next body.
func arrive(w *sim2d.World, spec sim2d.Spec, damage float64) (*driver, figure, error) {
	if err := cmp.Or(spec.Validate(), checkSize(w.Level()), checkBars(w.Level())); err != nil {
		return nil, figure{}, err
	}
	d := sim2d.DriverOf(w, newDriver)
	d.enrol()
	at, found := d.locate(spec.At, w.Walls())
	if !found {
		return nil, figure{}, refuse("at", "%s is outside the level; move it to open floor", spec.Name)
	}
	if c, p := d.square(at).occupant, d.partyAt(at); c != nil || p != nil && p.walker != nil {
		return nil, figure{}, refuse("at", `%s is put on cell %s, which is taken; give each a cell of its own, or use "at: random"`, spec.Name, d.name(at))
	}
	if spec.Unarmed {
		damage = 0
	}
	quarters := int(math.Round(math.Remainder(spec.Facing, 2*math.Pi) / (math.Pi / 2)))
	return d, figure{id: len(d.roles), team: spec.Team, at: at, facing: east.turned(quarters + 4), blow: damage}, nil
}

func checkBars(l *level.Level) error {
	var names []string
	for _, s := range bestiary {
		names = append(names, s.name)
	}
	for _, f := range layout(l).Floors {
		for _, barred := range f.Bars {
			if !slices.Contains(names, barred) {
				return fmt.Errorf("level %d of %s bars the unknown type %s; %s", f.Number, l.Name, text.Quote(barred), spell.Remedy(barred, names))
			}
		}
	}
	return nil
}

func (d *driver) spawn(spec sim2d.Spec, r role) {
	spec, d.roles = spec.WithDefaults(d.world.Level()), append(d.roles, r)
	f := d.own(r.id())
	d.world.Spawn(d, sim2d.Agent{Name: spec.Name, Kind: spec.Kind, Health: spec.Health, Sight: spec.Sight},
		perception.Body{Team: spec.Team, Position: d.Centre(f.at), Facing: f.facing.vector(), Radius: min(spec.Radius, d.CellSize/2), Height: spec.Height, Speed: spec.Speed})
}
