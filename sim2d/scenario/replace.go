package scenario

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/yamltree"
)

func (v value) replacements() map[string]string {
	if v.Kind != yamltree.Map && v.Kind != yamltree.Null {
		v.want("kinds and what replaces them, such as {rusher: guard.grl}")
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

func (c *casting) findSwaps() error {
	place := c.place("replace")
	c.swaps = map[string]agent{}
	for _, written := range slices.Sorted(maps.Keys(c.Replace)) {
		old, known := c.fullKind(written)
		if !known {
			return place.Errorf("cannot replace: %s", c.unknown(written))
		}
		if _, twice := c.swaps[old]; twice {
			return place.Errorf("%s is replaced twice; name it once", old)
		}
		with := c.Replace[written]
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

// swap gives an entry the kind that replaces its own. Only the kinds of a clan with params have theirs in common.
func (c *casting) swap(entry *agent) (swapped bool) {
	with, ok := c.swaps[entry.Kind]
	if !ok {
		return false
	}
	if clan := c.roster[entry.Kind].Clan; c.shared[clan] == nil || clan != c.roster[with.Kind].Clan {
		entry.Params, entry.Inputs = nil, nil
	}
	entry.Kind, entry.File = with.Kind, with.File
	return true
}

func wasReplaced(m member) bool { return m.replaced }

// checkReplaced refuses a replacement that has no effect. With a level's things that is only worth a note.
func (c *casting) checkReplaced() error {
	if len(c.swaps) > 0 && !slices.ContainsFunc(c.members, wasReplaced) {
		return c.place("replace").Errorf(`%s has no agent of a kind to replace; %s`, c.Name, addThings)
	}
	return nil
}
