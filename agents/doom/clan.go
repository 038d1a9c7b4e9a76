package doom

// What the monsters add to a scenario: four keys, and the things and doors of a level.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	defaultSkill   = 3
	nightmareSkill = 5
	playerStart    = 1 // the type of that thing
)

var skillFlags = [...]wad.ThingFlags{1: wad.Easy, wad.Easy, wad.Medium, wad.Hard, wad.Hard}

func newClan() *sim2d.Clan {
	return &sim2d.Clan{Name: "Doom's monsters", Square: true, Keys: []string{"skill", "fast", "awake", "preset"}, Params: sharedParams, Things: levelThings, Furnish: furnish}
}

func badKey(keys map[string]string, key, form string) error {
	return &sim2d.SpecError{Key: key, Problem: fmt.Sprintf("%s is %s; write %s", key, text.Quote(keys[key]), form)}
}

func readSkill(keys map[string]string) (int, error) {
	if keys["skill"] == "" {
		return defaultSkill, nil
	}
	skill, ok := text.Number(keys["skill"])
	if !ok || skill != math.Floor(skill) || skill < 1 || skill > nightmareSkill {
		return 0, badKey(keys, "skill", fmt.Sprint("a whole number from 1 to ", nightmareSkill))
	}
	return int(skill), nil
}

func sharedParams(keys map[string]string) (map[string]any, error) {
	preset := strings.ToLower(cmp.Or(keys["preset"], "engine"))
	if preset != "engine" && preset != "article" {
		return nil, badKey(keys, "preset", "engine or article")
	}
	skill, err := readSkill(keys)
	params := map[string]any{"preset": preset, "nightmare": skill == nightmareSkill}
	for _, key := range []string{"fast", "awake"} {
		var ok bool
		if params[key], ok = text.Bool(cmp.Or(keys[key], "false")); !ok {
			return nil, badKey(keys, key, "true or false")
		}
	}
	return params, err
}

// levelThings gives the player the last of a level's starts.
func levelThings(l *level.Level, keys map[string]string) (things []sim2d.Spec, start *sim2d.Spec, _ error) {
	if l.Doom == nil {
		return nil, nil, fmt.Errorf(`%s is not a Doom level, so it has no things; list monsters under "agents", as "kind: doom/imp"`, l.Name)
	}
	skill, err := readSkill(keys)
	if err != nil {
		return nil, nil, err
	}
	for _, thing := range l.Doom.Things {
		spec := sim2d.Spec{At: thing.At, Facing: math.Remainder(float64(thing.Angle)/180*math.Pi, 2*math.Pi)}
		if thing.Type == playerStart {
			start = &spec
		}
		if thing.Flags&skillFlags[skill] == 0 || thing.Flags&wad.MultiplayerOnly != 0 {
			continue
		}
		for _, s := range bestiary {
			if slices.Contains(s.things, thing.Type) {
				spec.Kind, spec.Params = prefix+s.name, map[string]any{"ambush": thing.Flags&wad.Ambush != 0}
				things = append(things, spec)
			}
		}
	}
	return things, start, nil
}
