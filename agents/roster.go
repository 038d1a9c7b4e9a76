// Package agents lists the ready-made agents, by the kinds that scenarios name.
package agents

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/doom"
	"github.com/skulk-go/skulk/agents/dungeon"
	"github.com/skulk-go/skulk/agents/guard"
	"github.com/skulk-go/skulk/agents/navigator"
	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/agents/soldier"
	"github.com/skulk-go/skulk/agents/sparring"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Roster returns the ready-made kinds. Add your own to it.
func Roster() sim2d.Roster {
	roster := sim2d.Roster{
		"skaarj":    playing("hunter", patient(compiled(skaarj.New))),
		"soldier":   patient(compiled(soldier.New)),
		"guard":     watchman(),
		"sentry":    playing("target", compiled(sparring.NewSentry)),
		"rusher":    compiled(sparring.NewRusher),
		"explorer":  explorer(),
		"navigator": goalSeeker(),
		"player":    compiled(newPlayer),
		"patrol":    playing("walker", generated(sparring.NewPatrol(nil), patrol)),
	}
	maps.Copy(roster, doom.Roster())
	maps.Copy(roster, dungeon.Roster())
	return roster
}

func playing(role string, kind sim2d.Kind) sim2d.Kind {
	kind.Role = role
	return kind
}

// compiled returns the kind for a generated network that takes no route.
func compiled[Network behaviors.Behavior](create func() Network) sim2d.Kind {
	return generated(create(), func(spec sim2d.Spec) (behaviors.Behavior, error) {
		if len(spec.Route) > 0 || spec.Loop {
			return nil, &sim2d.SpecError{Key: "route", Problem: fmt.Sprintf(`a %s follows no route; remove "route" and "loop", or use "kind: patrol"`, spec.Kind)}
		}
		return create(), nil
	})
}

// patient makes a kind remember its enemy through its longest wait in cover, unless it is given a memory.
func patient(kind sim2d.Kind) sim2d.Kind {
	const usualMemory, longestWait = 20, 5 // seconds; times its patience, when shaken and wounded
	kind.Measure = func(spec sim2d.Spec, _ *level.Level) (sim2d.Spec, error) {
		if patience, _ := spec.Params["patience"].(float64); spec.Memory == 0 && (longestWait+1)*patience > usualMemory {
			spec.Memory = (longestWait + 1) * patience
		}
		return spec, nil
	}
	return kind
}

// watchman has the senses that a guard asks for, unless it is given others.
func watchman() sim2d.Kind {
	kind := generated(guard.New(), func(spec sim2d.Spec) (behaviors.Behavior, error) {
		if spec.Loop && len(spec.Route) == 0 {
			return nil, &sim2d.SpecError{Key: "loop", Problem: `a guard with no route has nothing to loop; add "route: [[x, y], [x, y]]", or remove "loop"`}
		}
		network := guard.NewGuard(spec.Route)
		network.Loop = spec.Loop
		return network, nil
	})
	kind.Measure = func(spec sim2d.Spec, _ *level.Level) (sim2d.Spec, error) {
		network := guard.New()
		if patience, given := spec.Params["patience"].(float64); given && patience >= 0 {
			network.Patience = patience
		}
		senses := network.Senses()
		spec.Notice, spec.Memory = cmp.Or(spec.Notice, senses.Notice), cmp.Or(spec.Memory, senses.Memory)
		return spec, nil
	}
	return kind
}

// explorer keeps clear of walls if it has wheels, unless its params say otherwise.
func explorer() sim2d.Kind {
	kind := compiled(sparring.NewExplorer)
	kind.Measure = func(spec sim2d.Spec, _ *level.Level) (sim2d.Spec, error) {
		if spec.Differential {
			params := map[string]any{"margin": 0.35}
			maps.Copy(params, spec.Params)
			spec.Params = params
		}
		return spec, nil
	}
	return kind
}

func goalSeeker() sim2d.Kind {
	kind := compiled(func() *navigator.Navigator { return navigator.NewNavigator(mgl64.Vec2{}) })
	kind.Measure = func(spec sim2d.Spec, l *level.Level) (sim2d.Spec, error) {
		if spec.Params["goal"] == nil {
			return spec, &sim2d.SpecError{Key: "params", Problem: `a navigator needs a goal; add "params: {goal: [x, y]}"`}
		}
		if spec = spec.WithDefaults(l); spec.RayRange > 0 && spec.RayRange < 1.5*spec.Radius {
			return spec, &sim2d.SpecError{Key: "ray_range", Problem: fmt.Sprintf("rays start at the body's centre, so these show too little to drive by; give %g or more", 1.5*spec.Radius)}
		}
		spec.Rays = cmp.Or(spec.Rays, 360) // a corner can lie between the usual 32
		return spec, nil
	}
	return kind
}

func patrol(spec sim2d.Spec) (behaviors.Behavior, error) {
	if len(spec.Route) == 0 {
		return nil, &sim2d.SpecError{Key: "route", Problem: `a patrol needs a route; add "route: [[x, y], [x, y]]"`}
	}
	network := sparring.NewPatrol(spec.Route)
	network.Loop = spec.Loop
	return network, nil
}
