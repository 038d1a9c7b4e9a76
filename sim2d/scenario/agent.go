package scenario

import (
	"cmp"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const maxNameLength = 200 // bytes

// agent is one entry of a scenario's agents, as written: what it leaves out is zero or nil.
// Lengths are in level units and angles in radians, from +x toward +y.
type agent struct {
	Name  string   // the kind, if left out
	Names []string // one for each agent that the entry makes, unique in the scenario: Name, or Name1 to NameN
	Count int      // as written; len(Names) is never 0
	Team  string   // empty if left out; teams that differ only in letter case are given one spelling

	Kind     string // in lower case, unless it names a .grl file
	File     string // the path of that file in Scenario.FS
	Behavior string // which behavior of that file

	// Params and Inputs hold float64, bool, mgl64.Vec2, []float64, []mgl64.Vec2 and words as a string, with times in seconds.
	// Two numbers are always an mgl64.Vec2, and an empty list is a []float64. A record is a map[string]any, and
	// a list of records or words is a []any.
	Params, Inputs map[string]any

	At     *mgl64.Vec2 // nil for a place at random
	Facing *float64    // from -π to π

	Radius, Height float64
	Speed          *float64 // a second; may be 0
	Health         float64  // may be infinite
	Sight          float64  // range
	FieldOfView    float64
	Memory         float64 // seconds; may be infinite
	Notice         float64 // seconds
	Gun            sim2d.Gun
	Differential   bool    // "drive: differential"
	TurnRate       float64 // a second
	Rays           int
	RangeNoise     float64

	RayArc, RayRange               float64
	Acceleration, TurnAcceleration float64 // a second squared
	Mapless                        bool

	Route []mgl64.Vec2
	Loop  bool
	Armed *bool

	place yamltree.Place
	given map[string]yamltree.Pair
}

// has reports whether the entry has a key, such as "route".
func (a *agent) has(key string) bool { return a.given[key].Key != nil }

// Errorf returns an error that starts with the file, line and column of a key's value. The key is one of the
// entry's, such as "kind", or lies within one: "params.urgency", "inputs.ammo", "route.0".
// For a key that is not there, the place is that of whatever would hold it.
func (a *agent) Errorf(key, format string, args ...any) error {
	key, part, _ := strings.Cut(key, ".")
	if !a.has(key) {
		return a.place.Errorf(format, args...)
	}
	node := a.given[key].Value
	for _, pair := range node.Pairs {
		if pair.Key.Text == part {
			return pair.Key.Errorf(format, args...)
		}
	}
	if i, err := strconv.Atoi(part); err == nil && i >= 0 && i < len(node.Items) {
		node = node.Items[i]
	}
	return node.Errorf(format, args...)
}

func (r *reader) agents(v value) []agent {
	entries := v.list("an agent", `a list, with "- " before each agent`)
	agents := make([]agent, len(entries)) // in place, as lookUpPoints fills in their routes later
	teams, total := map[string]string{}, 0
	for i, entry := range entries {
		a := &agents[i]
		r.agent(entry, a)
		if total += max(a.Count, 1); total > maxAgents {
			r.fail(a.Errorf("count", "this makes %d agents, over the limit of %d; use fewer", total, maxAgents))
		}
		if r.err != nil {
			return nil
		}
		team := strings.ToLower(a.Team)
		a.Team = cmp.Or(teams[team], a.Team)
		teams[team] = a.Team
	}
	r.fail(nameAgents(agents))
	return agents
}

// readers has a reader for each key of an entry.
func (a *agent) readers() fields {
	return fields{
		"name":     func(v value) { a.Name = v.name() },
		"count":    func(v value) { a.Count = v.whole(maxAgents) },
		"team":     func(v value) { a.Team = v.name() },
		"kind":     func(v value) { a.Kind = v.name() },
		"behavior": func(v value) { a.Behavior = v.name() },
		"params":   func(v value) { a.Params = v.settings() },
		"inputs":   func(v value) { a.Inputs = v.settings() },
		"at": func(v value) {
			if a.At = nil; !strings.EqualFold(v.Text, "random") {
				a.At = new(mgl64.Vec2)
				v.locate(a.At, "[x, y] or random")
			}
		},
		"facing": func(v value) {
			angle := v.angle("degrees from +x toward +y, such as 90", func(d float64) bool { return math.Abs(d) <= 1e6 })
			a.Facing = new(math.Remainder(angle, 2*math.Pi))
		},
		"radius": func(v value) { a.Radius = v.positive() },
		"height": func(v value) { a.Height = v.positive() },
		"speed":  func(v value) { a.Speed = new(v.number(0, level.MaxCoordinate)) },
		"health": func(v value) { a.Health = v.health() },
		"sight":  func(v value) { a.Sight = v.positive() },
		"field_of_view": func(v value) {
			a.FieldOfView = v.angle("degrees, above 0 and up to 360", func(d float64) bool { return d > 0 && d <= 360 })
		},
		"memory": func(v value) { a.Memory = v.memory() },
		"notice": func(v value) { a.Notice = v.time() },
		gunKey:   func(v value) { v.fields(`keys, as in "{damage: 10, period: 500ms}"`, a.gunReaders()) },
		"drive": func(v value) {
			if a.Differential = strings.EqualFold(v.Text, "differential"); !a.Differential && !strings.EqualFold(v.Text, "holonomic") {
				v.want("differential or holonomic")
			}
		},
		"turn_rate": func(v value) {
			a.TurnRate = v.angle("degrees a second, above 0 and up to 1000000", func(d float64) bool { return d > 0 && d <= 1e6 })
		},
		"acceleration": func(v value) { a.Acceleration = v.positive() },
		"turn_acceleration": func(v value) {
			a.TurnAcceleration = v.angle("degrees a second squared, above 0 and up to 1000000000", func(d float64) bool { return d > 0 && d <= 1e9 })
		},
		"knows_map": func(v value) { a.Mapless = !v.boolean() },
		"ray_arc": func(v value) {
			a.RayArc = v.angle("degrees, above 0 and up to 360", func(d float64) bool { return d > 0 && d <= 360 })
		},
		"ray_range":   func(v value) { a.RayRange = v.positive() },
		"rays":        func(v value) { a.Rays = v.whole(perception.MaxRays) },
		"range_noise": func(v value) { a.RangeNoise = v.number(0, level.MaxCoordinate) },
		"route":       func(v value) { v.route(&a.Route) },
		"loop":        func(v value) { a.Loop = v.boolean() },
		"armed":       func(v value) { a.Armed = new(v.boolean()) },
	}
}

func (r *reader) agent(v value, a *agent) {
	a.place = v.Place
	a.given = v.fields(`keys, as in "{kind: guard.grl, at: [12, 20]}"`, a.readers())
	switch {
	case a.Kind == "":
		v.failf(`the agent has no kind; add one, such as "kind: guard.grl"`)
	case isProgram(a.Kind):
		a.File = r.beside(a.Kind)
	case a.Behavior != "":
		r.fail(a.Errorf("behavior", "behavior chooses within a .grl file, but the kind is %s; remove it", text.Quote(a.Kind)))
	default:
		a.Kind = strings.ToLower(a.Kind)
	}
	a.Name = cmp.Or(a.Name, a.Kind)
	if !a.has("name") && a.File != "" {
		a.Name = strings.TrimSuffix(path.Base(a.Kind), path.Ext(a.Kind))
	}
}

// nameAgents fills in Names. Entries without a name of their own are numbered through by kind.
func nameAgents(agents []agent) error {
	unnamed, numbered := map[string]int{}, map[string]int{}
	for _, a := range agents {
		if !a.has("name") {
			unnamed[a.Name]++
		}
	}
	taken := map[string]*agent{}
	for i := range agents {
		a := &agents[i]
		for n := range max(a.Count, 1) {
			name := a.Name
			if !a.has("name") && (a.Count > 1 || unnamed[a.Name] > 1) {
				numbered[a.Name]++
				name += strconv.Itoa(numbered[a.Name])
			} else if a.Count > 1 {
				name += strconv.Itoa(n + 1)
			}
			if other := taken[name]; other != nil {
				return a.Errorf("name", "the agent on line %d is also named %s; give each a name of its own", other.place.Line, text.Quote(name))
			}
			taken[name], a.Names = a, append(a.Names, name)
		}
	}
	return nil
}

func (v value) name() string {
	name := v.scalar("a name")
	if len(name) > maxNameLength {
		v.want("a name of up to " + strconv.Itoa(maxNameLength) + " bytes")
	}
	if strings.ContainsAny(name, "“”") {
		v.want("it with straight quotes, or none")
	}
	return name
}

func (v value) health() float64 {
	if isInfinity(v.Text) {
		return math.Inf(1)
	}
	health, ok := text.Number(v.Text)
	if !ok || health <= 0 {
		v.want("a number above 0, or .inf")
	}
	return health
}

func (v value) memory() float64 {
	if isInfinity(v.Text) {
		return math.Inf(1)
	}
	seconds, ok := text.Time(v.Text)
	if !ok || seconds <= 0 {
		v.want("a time above 0, such as 45s, or .inf")
	}
	return seconds
}

// none stands for a zero that is written, since in a sim2d.Spec that would mean the default.
const none = 1e-12

func (v value) time() float64 {
	seconds, ok := text.Time(v.Text)
	if !ok || seconds < 0 || seconds > 3600 {
		v.want("a time from 0 to 1h, such as 500ms")
	}
	return max(seconds, none)
}

const gunKey = "gun"

func (a *agent) gunReaders() fields {
	g := &a.Gun
	return fields{
		"damage": func(v value) { g.Damage = v.positive() },
		"period": func(v value) { g.Period = v.time() },
		"spread": func(v value) {
			g.Spread = max(v.angle("degrees, from 0 to 45", func(d float64) bool { return d >= 0 && d <= 45 }), none)
		},
		"range":    func(v value) { g.Range = v.positive() },
		"magazine": func(v value) { g.Magazine = v.whole(1e6) },
		"reload":   func(v value) { g.Reload = v.time() },
	}
}
