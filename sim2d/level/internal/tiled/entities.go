package tiled

// This file lists the objects for a game. Their properties come from the object, its template, its tile and the
// project's class, in that order. A map does not name its project, so that is looked for in the folders above it.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	level "github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

const (
	maxValues     = 10_000_000 // points and properties; a template or a class repeats its own for each object
	maxNesting    = 64         // of classes and lists
	projectHeight = 3          // folders above the map
)

var errTooManyValues = fmt.Errorf("the objects have more than the limit of %d points and properties; remove some", maxValues)

// lister makes entities of objects.
type lister struct {
	scene
	byID    map[int]*level.Entity
	classes map[string][]propertyDoc // their members; nil until one is needed
	values  int
	notes   []string
	garbled string // a note on the first such property
}

// entities returns every object, and notes for the user.
func (s scene) entities(solid map[*object]bool) (all level.Entities, notes []string, err error) {
	l := lister{scene: s, byID: map[int]*level.Entity{}}
	for _, layer := range s.layers {
		for _, o := range layer.objects {
			e, err := l.entity(layer, o)
			if err != nil {
				return nil, nil, layer.wrap(fmt.Errorf("object %d: %w", o.id, err))
			}
			e.Solid, all, l.byID[o.id] = solid[o], append(all, e), e
		}
	}
	rest := all
	for _, layer := range s.layers {
		for _, o := range layer.objects {
			var docs []propertyDoc
			for _, p := range o.properties {
				for _, found := range p {
					for _, doc := range slices.Backward(found.docs) { // of equal names the last wins
						docs = append(docs, doc)
					}
				}
			}
			if rest[0].Properties, err = l.record(o.class, docs, 0); err != nil {
				return nil, nil, layer.wrap(fmt.Errorf("object %d: %w", o.id, err))
			}
			rest = rest[1:]
		}
	}
	if l.garbled != "" {
		l.notes = append(l.notes, l.garbled)
	}
	return all, l.notes, nil
}

func (l *lister) entity(layer *layer, o *object) (*level.Entity, error) {
	at := o.spot(l.layout).Add(layer.offset)
	e := &level.Entity{
		ID: strconv.Itoa(o.id), Name: strings.TrimSpace(o.name), Class: strings.TrimSpace(o.class), Layer: layer.name,
		At: at.Vec2(), Angle: math.Remainder(o.rotation, 360) * math.Pi / 180,
	}
	if o.corners() == nil && !o.Point {
		e.Size = o.size.Vec2()
	}
	finite := at.Finite()
	if o.hasExtent() || e.Size != (geom.Vec{}).Vec2() { // text has a box, though it is never a wall
		outline := o.outline(l.layout, 1)
		for _, p := range slices.Compact(outline) {
			p = p.Add(layer.offset)
			e.Points, finite = append(e.Points, p.Vec2()), finite && p.Finite()
		}
		e.Closed, l.values = o.Polyline == nil, l.values+len(outline)
	}
	switch {
	case !finite:
		return nil, errTooFar
	case l.values > maxValues:
		return nil, errTooManyValues
	}
	return e, nil
}

// record converts properties, of which the first of each name counts, over the defaults of a class.
func (l *lister) record(class string, docs []propertyDoc, depth int) (level.Properties, error) {
	if docs = append(docs, l.members(class)...); len(docs) == 0 {
		return nil, nil
	}
	if l.values += len(docs); l.values > maxValues {
		return nil, errTooManyValues
	}
	slices.SortStableFunc(docs, func(a, b propertyDoc) int { return cmp.Compare(a.Name, b.Name) })
	record := level.Properties{}
	for end := 0; len(docs) > 0; docs = docs[end:] {
		for end = 1; end < len(docs) && docs[end].Name == docs[0].Name; {
			end++
		}
		value, err := l.value(docs[:end], depth)
		if err != nil {
			return nil, err
		}
		if value != nil {
			record[string(docs[0].Name)] = value
		}
	}
	return record, nil
}

// value converts one property, given from the nearest to the farthest, or gives nil for one that is not set.
func (l *lister) value(docs []propertyDoc, depth int) (any, error) {
	doc := docs[0]
	if depth > maxNesting {
		return nil, fmt.Errorf("the property %s nests more than %d deep; flatten it, or take its class out of itself", text.Quote(string(doc.Name)), maxNesting)
	}
	for _, farther := range docs[1:] { // JSON gives the members of a class no types
		doc.Type, doc.PropertyType = cmp.Or(doc.Type, farther.Type), cmp.Or(doc.PropertyType, farther.PropertyType)
	}
	switch doc.Type {
	case "class":
		var members []propertyDoc
		for _, d := range docs {
			members = append(members, d.Members...)
		}
		record, err := l.record(string(doc.PropertyType), members, depth+1)
		if record == nil {
			record = level.Properties{}
		}
		return record, err
	case "list":
		if l.values += len(doc.Items); l.values > maxValues {
			return nil, errTooManyValues
		}
		items := make([]any, len(doc.Items))
		for i := range items {
			var err error
			if items[i], err = l.value(doc.Items[i:i+1], depth+1); err != nil {
				return nil, err
			}
		}
		return items, nil
	case "object":
		if id, _ := loose.Typed("int", doc.Value).(int); id != 0 && l.byID[id] != nil {
			return l.byID[id], nil
		}
		return nil, nil
	}
	if written, _ := doc.Value.(string); l.garbled == "" && (text.Garbled(written) || text.Garbled(string(doc.Name))) {
		l.garbled = loose.Garbled(string(doc.Name))
	}
	return loose.Typed(string(doc.Type), doc.Value), nil
}

// members returns the defaults of a class.
func (l *lister) members(class string) []propertyDoc {
	if class != "" && l.classes == nil {
		l.classes = map[string][]propertyDoc{}
		if err := l.readProject(); err != nil {
			l.notes = append(l.notes, "did without the defaults of classes: "+err.Error())
		}
	}
	return l.classes[class]
}

func (l *lister) readProject() error {
	var found []string
	for up := 0; up <= projectHeight && found == nil; up++ {
		folder := strings.Repeat("../", up)
		entries, _ := fs.ReadDir(l.fsys, files.Beside(l.fsys, l.file, folder+".")) // one that cannot be listed has no project
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".tiled-project") && !strings.HasPrefix(name, ".") {
				found = append(found, files.Beside(l.fsys, l.file, folder+name))
			}
		}
	}
	switch {
	case found == nil:
		return nil
	case len(found) > 1:
		return fmt.Errorf("%s and %s are both projects; keep one in that folder", found[0], found[1])
	}
	data, err := files.Read(l.fsys, found[0], maxProjectBytes)
	if err != nil {
		return err
	}
	var project struct {
		PropertyTypes []struct {
			Name    string
			Members []any
		}
	}
	if json.Unmarshal([]byte(text.Decode(data)), &project) != nil {
		return fmt.Errorf("%s: the project is damaged; %s", found[0], saveAgain)
	}
	for _, class := range project.PropertyTypes {
		for _, member := range class.Members {
			l.classes[class.Name] = append(l.classes[class.Name], described(member))
		}
	}
	delete(l.classes, "")
	return nil
}
