package scenario

// The keys of a scenario that are not its own belong to the clans of the roster.

import (
	"errors"
	"maps"
	"slices"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d"
)

// keepOtherKeys adds to the scenario's own readers one for each other key that could be a clan's. Start judges those.
// It returns the names of the scenario's own.
func (s *Scenario) keepOtherKeys(root value, readers fields) []string {
	own := slices.Sorted(maps.Keys(readers))
	for _, pair := range root.Pairs {
		if key := properKey(pair.Key); spell.Nearest(key, own) == "" {
			readers[key] = func(v value) { s.Keys = merged(s.Keys, map[string]string{key: v.Text}) }
		}
	}
	return own
}

// place is where a key's value is written. It is the zero Place for what a flag has set.
func (s *Scenario) place(key string) yamltree.Place {
	if pair, ok := s.given[key]; ok {
		return pair.Value.Place
	}
	return yamltree.Place{}
}

func clansOf(roster sim2d.Roster) (clans []*sim2d.Clan) {
	for _, name := range slices.Sorted(maps.Keys(roster)) {
		if clan := roster[name].Clan; clan != nil && !slices.Contains(clans, clan) {
			clans = append(clans, clan)
		}
	}
	return clans
}

// findClans lists the roster's clans, and hands them their keys.
func (c *casting) findClans() (err error) {
	known := slices.Clone(c.ownKeys)
	c.clans = clansOf(c.roster)
	for _, clan := range c.clans {
		known = append(known, clan.Keys...)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Keys)) {
		var at yamltree.Place
		pair, written := c.given[key]
		if written {
			at = pair.Key.Place
		}
		switch {
		case !slices.Contains(known, key):
			return at.Errorf("unknown key %s in the scenario; %s", text.Quote(key), spell.Remedy(key, known))
		case written && c.Keys[key] == "":
			return pair.Value.Errorf("%s is %v; give it one value, or remove it", key, pair.Value)
		}
	}
	c.shared = map[*sim2d.Clan]map[string]any{}
	for _, clan := range c.clans {
		if clan.Params == nil {
			continue
		}
		if c.shared[clan], err = clan.Params(c.Keys); err != nil {
			return c.clanRefused(err, "")
		}
	}
	return nil
}

// clanRefused places a clan's error at the key that it names, or else at the given one.
func (c *casting) clanRefused(err error, key string) error {
	if refusal, ok := errors.AsType[*sim2d.SpecError](err); ok {
		key = refusal.Key
	}
	return c.place(key).Errorf("%w", err)
}

// checkClansPlay refuses keys that would have no effect.
func (c *casting) checkClansPlay() error {
	for _, clan := range c.clans {
		if slices.ContainsFunc(c.members, func(m member) bool { return m.kind.Clan == clan }) ||
			slices.ContainsFunc(c.agents, func(a agent) bool { return c.roster[a.Kind].Clan == clan }) {
			continue
		}
		for _, key := range clan.Keys {
			if on, isSwitch := text.Bool(c.Keys[key]); on || !isSwitch && c.Keys[key] != "" {
				return c.place(key).Errorf("%s is for %s, and %s has none; %s", key, clan.Name, c.Name, addThings)
			}
		}
	}
	return nil
}
