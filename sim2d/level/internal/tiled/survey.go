package tiled

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const maxListed = 20 // values of a key in a message

// offered are the keys in the order of advice.
var offered = []string{byLayerProperty, byTileProperty, byName, byClass, byLayer, byObjectProperty}

// survey holds the values that a rule could use in a map, by key.
type survey map[string]map[string]bool

func (s survey) add(key, value string) {
	if value = strings.TrimSpace(value); value == "" {
		return
	}
	if s[key] == nil {
		s[key] = map[string]bool{}
	}
	s[key][value] = true
}

func (s survey) addProperties(key string, p properties) {
	for name, found := range p {
		if (term{key: key, property: name}).holdsIn(heritage{p}) {
			s.add(key, found.name)
		}
	}
}

// values returns those of a key, the likeliest first.
func (s survey) values(key string) []string {
	return grid.LikelyFirst(slices.Sorted(maps.Keys(s[key])), strings.TrimSpace)
}

// contents lists all that a rule could name.
func (s survey) contents() string {
	var lists []string
	for _, key := range offered {
		if values := s.values(key); len(values) > 0 {
			lists = append(lists, key+"="+list(values))
		}
	}
	return strings.Join(lists, "; ")
}

func list(values []string) string {
	var quoted []string
	for _, value := range values[:min(len(values), maxListed)] {
		quoted = append(quoted, text.Quote(value))
	}
	if len(values) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(values)-maxListed)
	}
	return strings.Join(quoted, ", ")
}

// unknown describes each term of a rule that names what the map lacks.
func (s survey) unknown(r rule) (faults []string) {
	for _, t := range slices.Concat(r.conditions...) {
		if t.key == byGID || s[t.key][t.value] {
			continue
		}
		values := s.values(t.key)
		isIt := func(v string) bool { return strings.EqualFold(v, t.property) }
		if strings.HasSuffix(t.key, "prop") && (t.wanted != "" || slices.ContainsFunc(values, isIt)) ||
			t.key == byObjectProperty && slices.ContainsFunc(s.values(byTileProperty), isIt) {
			continue
		}
		fault := fmt.Sprintf("the map has no %s=%s", t.key, text.Quote(t.value))
		switch {
		case s[ofPoints+t.key][t.value]:
			fault = fmt.Sprintf("only points and text have %s=%s, and they are never solid", t.key, text.Quote(t.value))
		case strings.HasSuffix(t.key, "prop"):
			fault += " that is true"
		}
		if near := spell.Nearest(t.value, values); near != "" {
			fault += fmt.Sprintf(" (did you mean %s?)", text.Quote(near))
		}
		faults = append(faults, fault)
	}
	return faults
}
