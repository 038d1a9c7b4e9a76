package scenario

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

// Doom holds the keys for Doom's monsters. All but Things and Replace become params of the kinds that stand for
// things, unless an agent's own params say otherwise.
type Doom struct {
	Things      bool // fill the level with its own things, and put "player" at its start
	Skill       int  // 1 to 5, of which 5 is Nightmare; 0 stands for 3
	Fast, Awake bool
	Preset      string // "engine" or "article"; empty stands for the first

	// Replace gives the kind, or the path in Scenario.FS of the .grl file, that takes the place of each other kind.
	// "imp" will do for "doom/imp".
	Replace map[string]string

	given map[string]yamltree.Pair
}

const (
	defaultSkill = 3
	nightmare    = 5
	playerStart  = 1 // the type of that thing
	playerName   = "player"
	monstersTeam = "monsters"
)

var skillFlags = [...]wad.ThingFlags{1: wad.Easy, wad.Easy, wad.Medium, wad.Hard, wad.Hard}

// place is where a key's value is written. It is the zero Place for what a flag has set.
func (d *Doom) place(key string) yamltree.Place {
	if pair, ok := d.given[key]; ok {
		return pair.Value.Place
	}
	return yamltree.Place{}
}

func (d *Doom) params(own map[string]any) map[string]any {
	params := map[string]any{"fast": d.Fast, "awake": d.Awake, "nightmare": d.Skill == nightmare, "preset": cmp.Or(d.Preset, "engine")}
	maps.Copy(params, own)
	return params
}

func (v value) preset() string {
	preset := strings.ToLower(v.Text)
	if preset != "engine" && preset != "article" {
		v.want("engine or article")
	}
	return preset
}

func (v value) replacements() map[string]string {
	if v.Kind != yamltree.Map && v.Kind != yamltree.Null {
		v.want("kinds and what replaces them, such as {imp: skaarj}")
	}
	replace := map[string]string{}
	for _, pair := range v.Pairs {
		kind := v.child(pair.Value, pair.Key.String()).name()
		if isProgram(kind) {
			kind = v.r.beside(kind)
		}
		replace[pair.Key.Text] = kind
	}
	return replace
}

func isProgram(kind string) bool { return strings.EqualFold(path.Ext(kind), ".grl") }

// entries returns the agents as written, and the player that a level's things come with.
func (s *Scenario) entries() []agent {
	listed := slices.ContainsFunc(s.agents, func(a agent) bool { return slices.Contains(a.Names, playerName) })
	switch {
	case s.Doom.Things && s.duel:
		return []agent{undyingPlayer()}
	case s.Doom.Things && !listed:
		return append([]agent{undyingPlayer()}, s.agents...)
	}
	return s.agents
}

func (c *casting) findSwaps() error {
	place := c.Doom.place("replace")
	c.swaps = map[string]agent{}
	for _, written := range slices.Sorted(maps.Keys(c.Doom.Replace)) {
		old, known := c.fullKind(written)
		if !known {
			return place.Errorf("cannot replace: %s", c.unknown(written))
		}
		if _, twice := c.swaps[old]; twice {
			return place.Errorf("%s is replaced twice; name it once", old)
		}
		with := c.Doom.Replace[written]
		switch kind, known := c.fullKind(with); {
		case isProgram(with):
			c.swaps[old] = agent{Kind: path.Base(with), File: with}
		case known:
			c.swaps[old] = agent{Kind: kind}
		default:
			return place.Errorf("cannot replace %s: %s", written, c.unknown(with))
		}
	}
	return nil
}

// fullKind finds a kind by its name, or by the part of that after the slash.
func (c *casting) fullKind(name string) (string, bool) {
	name = keySpelling.Replace(strings.ToLower(name))
	if _, ok := c.roster[name]; ok {
		return name, true
	}
	for _, kind := range slices.Sorted(maps.Keys(c.roster)) {
		if path.Base(kind) == name {
			return kind, true
		}
	}
	return "", false
}

// swap gives an entry the kind that replaces its own. Only two of Doom's kinds have their params in common.
func (c *casting) swap(entry *agent) (swapped bool) {
	with, ok := c.swaps[entry.Kind]
	if !ok {
		return false
	}
	if c.roster[entry.Kind].Things == nil || c.roster[with.Kind].Things == nil {
		entry.Params, entry.Inputs = nil, nil
	}
	entry.Kind, entry.File = with.Kind, with.File
	return true
}

// doomNotes warns of what a level's things have left without effect.
func (s *Scenario) doomNotes(cast []member) (notes []string) {
	if len(s.Doom.Replace) > 0 && !slices.ContainsFunc(cast, func(m member) bool { return m.replaced }) {
		notes = append(notes, "nothing was replaced: the level has no such monster at this skill")
	}
	if slices.ContainsFunc(cast, func(m member) bool { return m.fixed && m.Name == playerName && !s.Level.Walkable(m.At) }) {
		notes = append(notes, `the player's start is outside the level, or in a sector that is shut or unclosed; list an agent named "player", with "at: [x, y]"`)
	}
	return notes
}

// checkDoomIsPlayed refuses settings that would have no effect.
func (c *casting) checkDoomIsPlayed() error {
	d := &c.Doom
	if len(c.swaps) > 0 && !slices.ContainsFunc(c.agents, func(a agent) bool { return c.swaps[a.Kind].Kind != "" }) {
		return d.place("replace").Errorf(`%s has no agent of a kind to replace; on a Doom level, add --things or "things: true"`, c.Name)
	}
	if slices.ContainsFunc(c.agents, func(a agent) bool {
		return c.roster[a.Kind].Things != nil || c.roster[c.swaps[a.Kind].Kind].Things != nil
	}) {
		return nil
	}
	for i, set := range [...]bool{d.Skill != 0, d.Fast, d.Awake, d.Preset != ""} {
		if key := [...]string{"skill", "fast", "awake", "preset"}[i]; set {
			return d.place(key).Errorf(`%s is for Doom's monsters, and %s has none; on a Doom level, add --things or "things: true"`, key, c.Name)
		}
	}
	return nil
}

// addThings casts the things of the level that the roster has a kind for, on the team "monsters".
func (c *casting) addThings() error {
	place, skill := c.Doom.place("things"), cmp.Or(c.Doom.Skill, defaultSkill)
	switch {
	case c.Level.Doom == nil:
		return place.Errorf(`%s is not a Doom level, so it has no things; list monsters under "agents", as "kind: doom/imp"`, c.Level.Name)
	case skill < 1 || skill > nightmare:
		return place.Errorf("the skill is %d; choose from 1 to %d", skill, nightmare)
	}
	kinds, taken, numbered := map[int]string{}, map[string]bool{}, map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(c.roster)) {
		for _, thing := range c.roster[name].Things {
			kinds[thing] = name
		}
	}
	for _, m := range c.members {
		taken[m.Name] = true
	}
	team := len(c.members) + 1
	for name, number := range c.teams {
		if strings.EqualFold(name, monstersTeam) { // there is one spelling
			team = number
		}
	}
	for _, thing := range c.Level.Doom.Things {
		kind := kinds[thing.Type]
		if kind == "" || thing.Flags&skillFlags[skill] == 0 || thing.Flags&wad.MultiplayerOnly != 0 {
			continue
		}
		m, err := c.member(agent{Kind: kind, Params: map[string]any{"ambush": thing.Flags&wad.Ambush != 0}, place: place}, team)
		if err != nil {
			return err
		}
		for stem := strings.TrimSuffix(path.Base(m.Kind), path.Ext(m.Kind)); m.Name == "" || taken[m.Name]; {
			numbered[stem]++
			m.Name = stem + strconv.Itoa(numbered[stem])
		}
		taken[m.Name] = true
		m.standOn(thing)
		c.members = append(c.members, m)
	}
	return c.startPlayer()
}

// startPlayer puts the player on the level's last start, unless its entry gives a place.
func (c *casting) startPlayer() error {
	player := &c.members[slices.IndexFunc(c.members, func(m member) bool { return m.Name == playerName })]
	if player.entry.has("at") {
		return nil
	}
	for _, thing := range slices.Backward(c.Level.Doom.Things) {
		if thing.Type == playerStart {
			player.standOn(thing)
			return nil
		}
	}
	return c.Doom.place("things").Errorf(`%s has no start for the player; list an agent named %s, with "at: [x, y]"`, c.Level.Name, text.Quote(playerName))
}

func (m *member) standOn(thing wad.Thing) {
	m.At, m.fixed = thing.At, true
	if m.entry.Facing == nil {
		m.Facing = math.Remainder(radians(float64(thing.Angle)), 2*math.Pi)
	}
}
