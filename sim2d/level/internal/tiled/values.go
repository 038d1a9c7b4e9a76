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

type property struct {
	name, value string
	docs        []propertyDoc // one for each letter case of the name
}

// propertyDoc is a property, a member of a class or an item of a list.
type propertyDoc struct {
	Name, Type, PropertyType loose.Text
	Value                    any
	Members, Items           []propertyDoc `json:"-"`
}

// propertyElement is a propertyDoc as XML has it.
type propertyElement struct {
	Name         loose.Text        `xml:"name,attr"`
	Type         loose.Text        `xml:"type,attr"`
	PropertyType loose.Text        `xml:"propertytype,attr"`
	Value        string            `xml:"value,attr"`
	Lines        string            `xml:",chardata"`
	Members      []propertyElement `xml:"properties>property"`
	Items        []propertyElement `xml:"item"`
}

func (e propertyElement) doc() propertyDoc {
	doc := propertyDoc{Name: e.Name, Type: cmp.Or(e.Type, "string"), PropertyType: e.PropertyType, Value: cmp.Or(e.Value, e.Lines)}
	for _, member := range e.Members {
		doc.Members = append(doc.Members, member.doc())
	}
	for _, item := range e.Items {
		doc.Items = append(doc.Items, item.doc())
	}
	return doc
}

func (p *properties) set(doc propertyDoc) {
	if *p == nil {
		*p = properties{}
	}
	key := strings.ToLower(string(doc.Name))
	(*p)[key] = property{string(doc.Name), strings.TrimSpace(spelled(doc.Value)), append((*p)[key].docs, doc)}
}

func (p *properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		List []propertyElement `xml:"property"`
	}
	err := d.DecodeElement(&element, &start)
	for _, item := range element.List {
		p.set(item.doc())
	}
	return err
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (p *properties) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		var byName map[string]any
		err := json.Unmarshal(data, &byName)
		for _, doc := range holding(propertyDoc{Value: byName}).Members {
			p.set(doc)
		}
		return err
	}
	var list []propertyDoc
	err := json.Unmarshal(data, &list)
	for _, doc := range list {
		p.set(holding(doc))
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

// described reads a JSON object that has a value with its name and type.
func described(item any) propertyDoc {
	fields, ok := item.(map[string]any)
	if !ok {
		return holding(propertyDoc{Value: item})
	}
	field := func(key string) loose.Text { return loose.Text(spelled(fields[key])) }
	return holding(propertyDoc{Name: field("name"), Type: field("type"), PropertyType: cmp.Or(field("propertytype"), field("propertyType")), Value: fields["value"]})
}

// holding unpacks a JSON value that is a class or a list.
func holding(doc propertyDoc) propertyDoc {
	switch v := doc.Value.(type) {
	case map[string]any:
		doc.Type = "class"
		for _, name := range slices.Sorted(maps.Keys(v)) {
			doc.Members = append(doc.Members, holding(propertyDoc{Name: loose.Text(name), Value: v[name]}))
		}
	case []any:
		doc.Type = "list"
		for _, item := range v {
			doc.Items = append(doc.Items, described(item))
		}
	}
	return doc
}
