package tiled

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

const maxListed = 20 // values of a key in a message

// wallLike only orders advice; a name never makes anything solid.
var wallLike = regexp.MustCompile(`(?i)colli|solid|wall|obstacle|block|fixture|body`)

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
	var likely, rest []string
	for _, value := range slices.Sorted(maps.Keys(s[key])) {
		if wallLike.MatchString(value) {
			likely = append(likely, value)
		} else {
			rest = append(rest, value)
		}
	}
	return append(likely, rest...)
}

// advice ends a message with a flag to try and all that the map offers.
func (s survey) advice() string {
	var lists []string
	example, likely := "none", false
	for _, key := range []string{byLayerProperty, byTileProperty, byName, byClass, byLayer, byObjectProperty} {
		values := s.values(key)
		if len(values) == 0 {
			continue
		}
		if !likely && (key == byLayer || wallLike.MatchString(values[0])) {
			example, likely = key+"="+values[0], wallLike.MatchString(values[0])
		}
		lists = append(lists, key+"="+list(values))
	}
	if lists == nil {
		return "it has no layers, so try --solid none"
	}
	return fmt.Sprintf("try --solid %s, or choose from %s", text.Quote(example), strings.Join(lists, "; "))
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
		if near := spell.Nearest(t.value, values); near != "" {
			fault += fmt.Sprintf(" (did you mean %s?)", text.Quote(near))
		}
		faults = append(faults, fault)
	}
	return faults
}
