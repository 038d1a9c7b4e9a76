package tiled

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

// The keys of a rule.
const (
	byLayer          = "layer"
	byLayerProperty  = "layerprop"
	byTileProperty   = "tileprop"
	byGID            = "gid"
	byName           = "name"
	byClass          = "class"
	byObjectProperty = "objprop"
	byGroup          = "group"  // written as layer
	ofPoints         = "point " // before a key of the survey, for objects that cannot be solid
)

var keys = []string{byLayer, byLayerProperty, byTileProperty, byGID, byName, byClass, byObjectProperty}

// marks are the properties that count without a rule.
var marks = []string{"solid", "collides", "collidable"}

// thing is a cell or an object.
type thing struct {
	layer  *layer
	tile   *tile // nil for a plain object
	gid    uint32
	object *object // nil for a cell
}

// own returns the properties that do not come from the layer.
func (t thing) own() heritage {
	if t.object != nil {
		return t.object.properties
	}
	return heritage{t.tile.properties}
}

func (t thing) hasShapes() bool { return t.tile != nil && t.tile.shaped }

// unread returns why the thing's template or tileset is unknown, if one is.
func (t thing) unread() error {
	switch {
	case t.object != nil && t.object.unread != nil:
		return t.object.unread
	case t.tile != nil:
		return t.tile.set.unread
	}
	return nil
}

func (t thing) hasClass(class string) bool {
	is := func(c string) bool { return strings.TrimSpace(c) == class }
	return slices.ContainsFunc(t.layer.classes, is) || t.tile != nil && is(string(t.tile.set.Class)) ||
		t.object != nil && is(t.object.class) || t.object == nil && is(t.tile.class)
}

func (t thing) hasHeight() bool {
	written, _ := slices.Concat(t.own(), t.layer.properties).get(heightProperty)
	height, ok := parseHeight(written, 1)
	return ok && height > 0
}

// verdict says whether a thing is solid. The zero verdict is no.
type verdict struct {
	reason string // for the note
	shapes bool   // its tile's collision shapes stand for it
}

// marked judges a thing by what the file plainly says.
func marked(t thing) verdict {
	own, ownNo := mark(t.own())
	layer, layerNo := mark(t.layer.properties)
	switch {
	case own != "" && t.object != nil:
		return verdict{"the object property " + own, t.hasShapes()}
	case own != "":
		return verdict{"the tile property " + own, t.hasShapes()}
	case layer != "" && (t.object == nil || !ownNo): // tilesets often say false for every tile that nobody marked
		return verdict{reason: "the layer property " + layer}
	case ownNo || layerNo:
	case t.hasShapes():
		return verdict{"the tiles' collision shapes", true}
	case t.hasHeight():
		return verdict{reason: "the property " + heightProperty}
	}
	return verdict{}
}

// mark returns a true mark, or else whether one is false. The nearest properties that have either decide.
func mark(h heritage) (name string, denied bool) {
	for _, p := range h {
		for _, name := range marks {
			yes, no := truth(p[name].value)
			if yes {
				return name, false
			}
			denied = denied || no
		}
		if denied {
			break
		}
	}
	return "", denied
}

// rule is a parsed --solid. All its conditions must hold, each by any of its terms. The zero rule takes what is marked.
type rule struct {
	conditions   [][]term
	shapes, none bool
}

type term struct {
	key, value       string
	property, wanted string // the value of a property key, split at "="
	gid              uint32
}

func parseRule(written string, found survey) (r rule, err error) {
	if r.none = strings.EqualFold(strings.TrimSpace(written), "none"); r.none || written == "" {
		return r, nil
	}
	for condition := range strings.SplitSeq(written, ";") {
		switch condition = strings.TrimSpace(condition); {
		case strings.EqualFold(condition, "shapes"):
			r.shapes = true
		case condition != "":
			terms, err := parseCondition(condition, found)
			if err != nil {
				return r, err
			}
			r.conditions = append(r.conditions, terms)
		}
	}
	r.none = r.conditions == nil && !r.shapes
	if r.none {
		return r, misfit("the solid rule %s is empty", text.Quote(written))
	}
	return r, nil
}

// parseCondition reads key=a|b, where b may have a key of its own.
func parseCondition(condition string, found survey) (terms []term, err error) {
	var key string
	for value := range strings.SplitSeq(condition, "|") {
		before, after, hasKey := strings.Cut(value, "=")
		switch before = strings.ToLower(strings.TrimSpace(before)); {
		case hasKey && slices.Contains(keys, before):
			key, value = before, after
		case key == "" && hasKey:
			return nil, misfit("the solid rule's key %s does not apply to a Tiled map; %s", text.Quote(before), spell.Remedy(before, keys))
		case key == "":
			return nil, misfit("the solid rule %s is neither key=value nor shapes", text.Quote(value))
		}
		t := term{key: key, value: strings.TrimSpace(value)}
		t.property, t.wanted, _ = strings.Cut(t.value, "=")
		t.property = strings.ToLower(t.property)
		gid, err := strconv.ParseUint(t.value, 10, 32)
		switch t.gid = uint32(gid) &^ flipBits; {
		case t.value == "":
			return nil, misfit("the solid rule has no value after %s=", key)
		case key == byGID && err != nil:
			return nil, misfit("the solid rule's gid %s is not a tile's number", text.Quote(t.value))
		case key == byLayer && !found[byLayer][t.value] && found[byGroup][t.value]:
			t.key = byGroup
		}
		terms = append(terms, t)
	}
	return terms, nil
}

func (r rule) isZero() bool { return r.conditions == nil && !r.shapes && !r.none }

// needsFiles reports whether what the rule makes of a thing could depend on its template or its tileset.
func (r rule) needsFiles(t thing) bool {
	if r.isZero() {
		name, denied := mark(t.layer.properties)
		return t.object != nil || name == "" && !denied
	}
	needs := r.shapes || t.object != nil
	for _, terms := range r.conditions {
		switch {
		case slices.ContainsFunc(terms, t.meets):
		case slices.ContainsFunc(terms, t.mayInherit):
			needs = true
		default:
			return false
		}
	}
	return needs && !r.none
}

// mayInherit reports whether a template or a tileset could make a thing meet a term.
func (t thing) mayInherit(c term) bool {
	if t.object == nil {
		return c.key == byClass || c.key == byTileProperty
	}
	return c.key == byClass || c.key == byObjectProperty || c.key == byName && t.object.unread != nil
}

func (r rule) judge(t thing) verdict {
	if r.isZero() {
		return marked(t)
	}
	if r.none || r.conditions == nil && t.tile != nil && !t.hasShapes() { // shapes alone would else fill the floor
		return verdict{}
	}
	for _, terms := range r.conditions {
		if !slices.ContainsFunc(terms, t.meets) {
			return verdict{}
		}
	}
	return verdict{"the rule", r.shapes && t.hasShapes()}
}

func (t thing) meets(c term) bool {
	switch c.key {
	case byLayer:
		return strings.TrimSpace(t.layer.name) == c.value
	case byGroup:
		return slices.Contains(t.layer.groups, c.value)
	case byLayerProperty:
		return c.holdsIn(t.layer.properties)
	case byTileProperty:
		return t.object == nil && c.holdsIn(t.own())
	case byGID:
		return t.object == nil && t.gid&^flipBits == c.gid
	case byName:
		return t.object != nil && strings.TrimSpace(t.object.name) == c.value
	case byClass:
		return t.hasClass(c.value)
	}
	return t.object != nil && c.holdsIn(t.own())
}

func (c term) holdsIn(h heritage) bool {
	value, ok := h.get(c.property)
	yes, _ := truth(value)
	switch {
	case c.wanted != "":
		return value == c.wanted
	case c.key == byObjectProperty, c.property == heightProperty:
		return ok && !strings.EqualFold(value, "false")
	}
	return yes
}
