package settings

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

// Port says what a parameter, an input or a part of one takes.
type Port struct {
	Name string
	Type reflect.Type

	Low, High float64  // the ends of a number's range; equal if it has none
	Unit      string   // "time", "angle" or empty
	Values    []string // the names of an enum's values, in order

	// ParseActions, unless nil, lets actions be given by name.
	ParseActions func(string) (behaviors.Action, error)
}

// Unchecked is a number that is taken whatever the range, so that a run from before the range can be repeated.
type Unchecked float64

// NewPort reads a tag such as generated Go has: `range:"0..60" unit:"time"`, or `values:"calm wary"`.
func NewPort(name string, of reflect.Type, tag reflect.StructTag) Port {
	p := Port{Name: name, Type: of, Unit: tag.Get("unit")}
	from, to, _ := strings.Cut(tag.Get("range"), "..")
	low, hasLow := text.Number(from)
	if high, hasHigh := text.Number(to); hasLow && hasHigh {
		p.Low, p.High = low, high
	}
	if values := tag.Get("values"); values != "" {
		p.Values = strings.Fields(values)
	}
	return p
}

func portOf(field reflect.StructField) Port {
	return NewPort(cmp.Or(field.Tag.Get("grl"), text.SnakeCase(field.Name)), field.Type, field.Tag)
}

// Element describes the elements of a list.
func (p Port) Element() Port {
	p.Type = p.Type.Elem()
	return p
}

// Field describes the ith field of a record.
func (p Port) Field(i int) Port {
	field := portOf(p.Type.Field(i))
	field.ParseActions = p.ParseActions
	return field
}

// Convert returns a value as the port's Type, or an error with its remedy. A string may name actions or an enum's value,
// or be a number with its unit, such as "2s" or "30deg". A plain number does for seconds and radians.
func (p Port) Convert(value any) (reflect.Value, error) {
	switch written, isText := value.(string); {
	case p.Type.Kind() == reflect.Float64:
		return p.number(value)
	case p.Type.Kind() == reflect.Int && p.Values != nil:
		return p.enum(value)
	case isText && p.takesActionNames():
		actions, err := p.ParseActions(written)
		if err != nil {
			err = fmt.Errorf("%s: %w", p.Name, err)
		}
		return reflect.ValueOf(actions), err
	}
	// YAML cannot tell whether two numbers are a point or a list, nor the type of an empty list.
	v, isList := reflect.ValueOf(value), p.Type.Kind() == reflect.Slice
	switch point, isPoint := value.(mgl64.Vec2); {
	case !v.IsValid() && isList:
		return reflect.Zero(p.Type), nil
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
	case v.Type().AssignableTo(p.Type):
		return v, nil
	case isList && v.Kind() == reflect.Slice && v.Len() == 0:
		return reflect.Zero(p.Type), nil
	case isPoint && p.Type == reflect.TypeFor[[]float64]():
		return reflect.ValueOf(point[:]), nil
	}
	return p.refuse(value, p.remedy())
}

func (p Port) takesActionNames() bool {
	return p.Type == reflect.TypeFor[behaviors.Action]() && p.ParseActions != nil
}

func (p Port) refuse(value any, remedy string) (reflect.Value, error) {
	if written, isText := value.(string); isText && (written == "" || strings.ContainsAny(written, " \n") || len(written) > 40) {
		value = text.Quote(written)
	}
	return reflect.Value{}, fmt.Errorf("%s cannot be %v; %s", p.Name, value, remedy)
}

var quantities = map[string]string{"": "a number", text.TimeUnit: "a time", text.AngleUnit: "an angle"}

func (p Port) number(value any) (reflect.Value, error) {
	var x float64
	unit, ok, ranged := "", true, p.Low < p.High
	switch v := reflect.ValueOf(value); value := value.(type) {
	case Unchecked:
		x, ranged = float64(value), false
	case string:
		x, unit, ok = text.Quantity(value)
	default:
		if ok = v.IsValid() && v.Type().PkgPath() == "" && v.CanConvert(p.Type); ok { // a time.Duration is not seconds
			x = v.Convert(p.Type).Float()
		} else if v.CanInt() {
			return p.refuse(value, fmt.Sprintf("write a number, not a %T", value))
		}
	}
	switch {
	case ok && unit != "" && unit != p.Unit && (p.Unit != "" || ranged):
		return p.refuse(fmt.Errorf("%v, which is %s", value, quantities[unit]), p.remedy())
	case !ok || ranged && !(p.Low <= x && x <= p.High):
		return p.refuse(value, p.remedy())
	}
	return reflect.ValueOf(x).Convert(p.Type), nil
}

func (p Port) enum(value any) (reflect.Value, error) {
	i, remedy := -1, p.remedy()
	if name, isText := value.(string); isText {
		i, remedy = spell.Index(name, p.Values), spell.Offer(name, p.Values)
	} else if v := reflect.ValueOf(value); v.Kind() == reflect.Int {
		i = int(v.Int())
	}
	if i < 0 || i >= len(p.Values) {
		return p.refuse(value, remedy)
	}
	return reflect.ValueOf(i).Convert(p.Type), nil
}

func (p Port) remedy() string {
	switch form := p.Form(); {
	case form != "":
		return "write " + form
	case p.Type == reflect.TypeFor[behaviors.Behavior]():
		return "give it a behaviors.Behavior from Go, or run a behavior that calls this one"
	}
	return fmt.Sprintf("give it a %v from Go, or set it in the .grl file", p.Type)
}

var forms = map[reflect.Type]string{
	reflect.TypeFor[string]():       "a word",
	reflect.TypeFor[bool]():         "true or false",
	reflect.TypeFor[mgl64.Vec2]():   "a point such as [1, 2]",
	reflect.TypeFor[[]float64]():    "a list of numbers",
	reflect.TypeFor[[]mgl64.Vec2](): "a list of points",
}

// Form words what can be written for the port, such as "a time from 0s to 60s". It is empty if only Go can give a value.
func (p Port) Form() string {
	switch kind := p.Type.Kind(); {
	case kind == reflect.Float64:
		return p.numberForm()
	case kind == reflect.Int && p.Values != nil:
		return "one of " + spell.List(p.Values)
	case p.takesActionNames():
		return "none, or actions joined with +"
	case kind == reflect.Struct:
		var keys []string
		for i := range p.Type.NumField() {
			keys = append(keys, p.Field(i).Name+": …")
		}
		return "{" + spell.List(keys) + "}"
	case kind == reflect.Slice && forms[p.Type] == "" && p.Element().Form() != "":
		return "a list, with each item " + p.Element().Form()
	}
	return forms[p.Type]
}

func (p Port) numberForm() string {
	spelt := func(x float64) string {
		switch p.Unit {
		case text.TimeUnit:
			return fmt.Sprintf("%.12gs", x)
		case text.AngleUnit:
			return fmt.Sprintf("%.12gdeg", x/math.Pi*180)
		}
		return fmt.Sprintf("%.12g", x)
	}
	form := cmp.Or(quantities[p.Unit], quantities[""])
	switch {
	case p.Low < p.High:
		return fmt.Sprintf("%s from %s to %s", form, spelt(p.Low), spelt(p.High))
	case p.Unit == text.TimeUnit:
		return form + " such as 2s"
	case p.Unit == text.AngleUnit:
		return form + " such as 30deg"
	}
	return form
}
