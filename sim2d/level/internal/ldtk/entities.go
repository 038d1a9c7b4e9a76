package ldtk

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

// listEntities returns every entity, once a rule has been followed. It may add a note.
func (r *reader) listEntities(rule string) (all layout.Entities) {
	byID := map[string]*layout.Entity{}
	for _, e := range r.entities {
		low, high := e.box()
		made := &layout.Entity{
			ID: string(e.IID), Name: e.name(), Class: e.Kind, Layer: e.layer.Name, Solid: r.isSolid(e, rule == ""),
			At: mgl64.Vec2{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2}, Size: mgl64.Vec2{float64(e.Width), float64(e.Height)},
		}
		if low != high {
			made.Points, made.Closed = []mgl64.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}}, true
		}
		all, byID[made.ID] = append(all, made), made
	}
	garbled := false
	for i, e := range r.entities {
		if len(e.FieldInstances) > 0 {
			all[i].Properties = layout.Properties{}
		}
		for _, f := range e.FieldInstances {
			if !garbled && text.Garbled(fmt.Sprint(f.Name, f.Value)) {
				garbled, r.Notes = true, append(r.Notes, loose.Garbled(f.Name))
			}
			kind := strings.TrimSuffix(strings.TrimPrefix(string(f.Type), "Array<"), ">")
			if value := e.layer.typed(kind, f.Value, byID); value != nil {
				all[i].Properties[f.Name] = value
			}
		}
	}
	return all
}

// typed converts the value of a field of one of the layer's entities, or gives nil for one that is not set.
func (l *layer) typed(kind string, value any, byID map[string]*layout.Entity) any {
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = l.typed(kind, item, byID)
		}
		return items
	case map[string]any:
		x, hasX := loose.Typed("float", v["cx"]).(float64)
		y, hasY := loose.Typed("float", v["cy"]).(float64)
		if hasX && hasY && max(x, -x, y, -y) <= maxPixels { // a cell of the layer
			side := float64(l.Cell)
			return mgl64.Vec2{float64((x+0.5)*side) + float64(l.X), float64((y+0.5)*side) + float64(l.Y)}
		}
		if id, ok := v["entityIid"].(string); ok && byID[id] != nil {
			return byID[id]
		}
		record := layout.Properties{} // a tile, or a reference into another level
		for key, member := range v {
			if _, isText := member.(string); isText {
				record[key] = member
			} else if member = l.typed("int", member, byID); member != nil {
				record[key] = member
			}
		}
		return record
	}
	return loose.Typed(kind, value)
}
