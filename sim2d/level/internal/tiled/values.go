package tiled

// This file has the values that XML and JSON spell differently.

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

// present is an element in XML, and an object or true in JSON.
type present bool

func (p *present) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*p = true
	return d.Skip()
}

func (p *present) UnmarshalJSON(data []byte) error {
	if *p = data[0] == '{'; *p {
		return nil
	}
	return (*loose.Bool)(p).UnmarshalJSON(data)
}

// cellText is CSV or base64. A JSON array is CSV in its brackets.
type cellText string

func (c *cellText) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		*c = cellText(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(c))
}

type corners struct {
	points []geom.Vec
	middle geom.Vec
}

func (c *corners) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := text.Number(first)
		y, okY := text.Number(second)
		if !okX || !okY {
			return fmt.Errorf("the corner %s is not x,y", text.Quote(pair))
		}
		c.points = append(c.points, vec(x, y))
	}
	c.middle = middle(plan.Around(c.points...))
	return nil
}

func (c *corners) UnmarshalJSON(data []byte) error {
	var points []struct{ X, Y loose.Float }
	err := json.Unmarshal(data, &points)
	for _, p := range points {
		c.points = append(c.points, vec(p.X, p.Y))
	}
	c.middle = middle(plan.Around(c.points...))
	return err
}

// tileDocs is a list, or in JSON before Tiled 1.2 an object with the ids as keys.
type tileDocs []tileDoc

func (t *tileDocs) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]tileDoc)(t))
	}
	var byID map[uint32]tileDoc
	err := json.Unmarshal(data, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		tile := byID[id]
		tile.ID = loose.Bits(id)
		*t = append(*t, tile)
	}
	return err
}

// properties are custom properties, by their names in lower case.
type properties map[string]property

type property struct{ name, value string }

func (p *properties) set(name, value string) {
	if *p == nil {
		*p = properties{}
	}
	(*p)[strings.ToLower(name)] = property{name, strings.TrimSpace(value)}
}

func (p *properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		List []struct {
			Name  string `xml:"name,attr"`
			Value string `xml:"value,attr"`
			Lines string `xml:",chardata"`
		} `xml:"property"`
	}
	err := d.DecodeElement(&element, &start)
	for _, item := range element.List {
		p.set(item.Name, cmp.Or(item.Value, item.Lines))
	}
	return err
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (p *properties) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		var byName map[string]any
		err := json.Unmarshal(data, &byName)
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			p.set(name, spelled(byName[name]))
		}
		return err
	}
	var list []struct {
		Name  loose.Text
		Value any
	}
	err := json.Unmarshal(data, &list)
	for _, item := range list {
		p.set(string(item.Name), spelled(item.Value))
	}
	return err
}

func spelled(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// heritage is the properties of a thing and then of all that it inherits from.
type heritage []properties

func (h heritage) get(name string) (value string, ok bool) {
	for _, p := range h {
		if found, ok := p[name]; ok {
			return found.value, true
		}
	}
	return "", false
}

// truth reads a boolean, which authors also write as text or a number.
func truth(value string) (yes, no bool) {
	yes, ok := text.Bool(value)
	return yes || value == "1", ok && !yes || value == "0"
}

func vec[T ~int | ~float64](x, y T) geom.Vec { return geom.Vec{X: float64(x), Y: float64(y)} }

func times(a, b geom.Vec) geom.Vec { return vec(float64(a.X*b.X), float64(a.Y*b.Y)) }
func middle(b plan.Box) geom.Vec   { return b.Min.Lerp(b.Max, 0.5) }

func rectangle(b plan.Box) []geom.Vec {
	return []geom.Vec{b.Min, vec(b.Max.X, b.Min.Y), b.Max, vec(b.Min.X, b.Max.Y)}
}

// moved returns a copy of points with a function applied.
func moved(points []geom.Vec, move func(geom.Vec) geom.Vec) []geom.Vec {
	result := make([]geom.Vec, len(points))
	for i, p := range points {
		result[i] = move(p)
	}
	return result
}
