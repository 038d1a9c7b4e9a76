package sim2d

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Kind is one kind of agent.
type Kind struct {
	// Add adds one to a world.
	Add func(w *World, spec Spec) error
	// Brain, unless nil, returns the brain that Add gives one, so that it can get a new one in a run.
	Brain func(spec Spec) (behaviors.Behavior, error)
	// Params and Inputs may say what it takes. A scenario then checks the units and ranges of those, and gives each
	// in its port's type.
	Params, Inputs []settings.Port
	// Measure, unless nil, fills in the kind's own size and health, before Spec.WithDefaults and the search for a place.
	Measure func(spec Spec, l *level.Level) (Spec, error)
	// Snap, unless nil, returns where one stands that is put at a point, such as the middle of that cell, and
	// whether that will do for a place drawn at random.
	Snap func(at mgl64.Vec2, l *level.Level) (mgl64.Vec2, bool)
	// Clan, unless nil, is what it shares with other kinds.
	Clan *Clan
	// Role, unless empty, is its part in the built-in scenarios, which ask for it as "kind: role/hunter".
	// They have a "hunter", a "target" that stands and a "walker" that follows a route.
	Role string
}

// Roster holds the kinds that a scenario may name.
type Roster map[string]Kind

// Clan is a family of kinds. Where a scenario names no team, its agents are one team. Each field may be left out.
type Clan struct {
	Name   string // for messages, such as "the swarm's drones"
	Square bool   // its bodies are squares around their discs

	// Keys are those that it adds to a scenario. The functions get the ones that are given, with their values as
	// written, and refuse one with a *SpecError.
	Keys []string
	// Params returns the params of each of its agents, unless the agent's own say otherwise.
	Params func(keys map[string]string) (map[string]any, error)
	// Things returns what a level holds of its kinds, and the player's start or nil. Of each Spec, only Kind, At,
	// Facing and Params count. It returns an error for a level of a format that has none.
	Things func(l *level.Level, keys map[string]string) (things []Spec, start *Spec, err error)
	// Furnish sets going the parts of a world's level that move by its rules, such as doors, even if none of its kinds
	// is there. A scenario calls it once, after adding the agents. It leaves alone a level of another format.
	Furnish func(w *World)
}

// Thinking returns the Kind whose agents each get a brain from newBrain.
func Thinking(newBrain func(Spec) (behaviors.Behavior, error)) Kind {
	return Kind{Brain: newBrain, Add: func(w *World, spec Spec) error {
		brain, err := newBrain(spec)
		if err = cmp.Or(spec.Validate(), err); err == nil {
			w.Add(spec, brain)
		}
		return err
	}}
}
