package scenario

// Params and inputs are read twice: by their looks when the file is parsed, and by their types once the kind is known.

import (
	"reflect"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d"
)

// settings reads params or inputs. Their names keep their letter case, as a .grl file's do.
func (v value) settings() map[string]any {
	if v.Kind != yamltree.Map && v.Kind != yamltree.Null {
		v.want("names and values, such as {urgency: 0.8}")
	}
	settings := map[string]any{}
	for _, pair := range v.Pairs {
		settings[pair.Key.Text] = v.child(pair.Value, pair.Key.String()).setting()
	}
	return settings
}

var word = regexp.MustCompile(`^[\pL_][\pL\d_ .+|-]*$`)

func (v value) setting() any {
	switch {
	case v.Kind == yamltree.Map || word.MatchString(v.Text) || slices.ContainsFunc(v.Items, holdsNames):
		return plainValue(v.Node) // the network knows which names there are
	case v.Kind != yamltree.List:
		return v.quantity("a number (0.8, 2s, 250ms, 30deg), true, false, [x, y] or a list")
	case len(v.Items) > 0 && v.Items[0].Kind == yamltree.List:
		return v.points()
	}
	numbers := make([]float64, len(v.Items))
	for i, item := range v.list("an item of "+v.what, "") {
		numbers[i] = item.quantity("a number")
	}
	if len(numbers) == 2 {
		return mgl64.Vec2(numbers)
	}
	return numbers
}

func holdsNames(n *yamltree.Node) bool { return n.Kind == yamltree.Map || word.MatchString(n.Text) }

func plainValue(n *yamltree.Node) any {
	switch n.Kind {
	case yamltree.Map:
		fields := map[string]any{}
		for _, pair := range n.Pairs {
			fields[pair.Key.Text] = plainValue(pair.Value)
		}
		return fields
	case yamltree.List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = plainValue(item)
		}
		return items
	}
	if b, ok := text.Bool(n.Text); ok {
		return b
	}
	if x, _, ok := text.Quantity(n.Text); ok {
		return x
	}
	return n.Text
}

func (v value) quantity(form string) float64 {
	x, _, ok := text.Quantity(v.Text)
	if !ok {
		v.want(form)
	}
	return x
}

// readTyped reads again each of a member's params and inputs that its entry gives and its kind describes, but for
// the params that events have overruled.
func (s *Scenario) readTyped(m *member, overruled map[string]any) error {
	r := &reader{unchecked: s.source.Unchecked}
	read := func(group string, ports []settings.Port, given, skipped map[string]any) map[string]reflect.Value {
		typed := map[string]reflect.Value{}
		for _, port := range ports {
			_, kept := given[port.Name] // a replaced kind has lost them
			if _, skip := skipped[port.Name]; !kept || skip || !m.entry.has(group) || port.Form() == "" {
				continue
			}
			pairs := m.entry.given[group].Value.Pairs
			pair := pairs[slices.IndexFunc(pairs, func(pair yamltree.Pair) bool { return pair.Key.Text == port.Name })]
			typed[port.Name] = reflect.New(port.Type).Elem()
			node := *pair.Value
			node.Place = pair.Key.Place // as for a kind's refusals
			value{&node, r, port.Name}.fill(typed[port.Name], port)
		}
		return typed
	}
	params, inputs := read(settings.Params, m.kind.Params, m.entry.Params, overruled), read(settings.Inputs, m.kind.Inputs, m.entry.Inputs, nil)
	r.lookUpPoints(s.Level)
	m.Params, m.Inputs = replaced(m.Params, params), replaced(m.Inputs, inputs)
	return r.err
}

func replaced(values map[string]any, typed map[string]reflect.Value) map[string]any {
	if len(typed) > 0 {
		values = merged(values, nil)
	}
	for name, v := range typed {
		values[name] = v.Interface()
	}
	return values
}

// fill reads a value of a port's type. Named points are left for lookUpPoints.
func (v value) fill(into reflect.Value, port settings.Port) {
	x, _, isNumber := text.Quantity(v.Text)
	switch kind := into.Kind(); {
	case port.Type == reflect.TypeFor[mgl64.Vec2]() && (v.Kind != yamltree.Scalar || !isNumber):
		v.locate(into.Addr().Interface().(*mgl64.Vec2), port.Form())
	case port.Type == reflect.TypeFor[[]mgl64.Vec2]() && v.Kind == yamltree.Scalar && !isNumber:
		v.route(into.Addr().Interface().(*[]mgl64.Vec2))
	case kind == reflect.Slice && v.Kind == yamltree.List:
		into.Set(reflect.MakeSlice(port.Type, len(v.Items), len(v.Items)))
		element := port.Element()
		element.Name = "an item of " + port.Name
		for i, item := range v.list(element.Name, "") {
			item.fill(into.Index(i), element)
		}
	case kind == reflect.Struct && v.Kind == yamltree.Map:
		v.fillRecord(into, port)
	case v.Kind != yamltree.Scalar:
		v.want(port.Form())
	default:
		var written any = v.Text
		if b, ok := text.Bool(v.Text); ok && kind == reflect.Bool {
			written = b
		} else if isNumber && kind == reflect.Float64 && v.r.unchecked {
			written = settings.Unchecked(x)
		}
		converted, err := port.Convert(written)
		if v.check(err); err == nil {
			into.Set(converted)
		}
	}
}

// fillRecord leaves at zero the fields that are not given.
func (v value) fillRecord(into reflect.Value, port settings.Port) {
	names, given := make([]string, into.NumField()), map[int]*yamltree.Node{}
	for i := range names {
		names[i] = port.Field(i).Name
	}
	for _, pair := range v.Pairs {
		switch i := spell.Index(pair.Key.Text, names); {
		case v.r.err != nil:
		case i < 0:
			v.r.fail(pair.Key.Errorf("unknown key %v in %s; %s", pair.Key, v.what, spell.Offer(pair.Key.Text, names)))
		case given[i] != nil:
			v.r.fail(yamltree.Duplicate(pair.Key, given[i]))
		default:
			given[i] = pair.Key
			v.child(pair.Value, names[i]).fill(into.Field(i), port.Field(i))
		}
	}
}

// spec returns what a member's kind is given. In a run that is older than the ranges, a number outside one passes.
func (s *Scenario) spec(m *member) sim2d.Spec {
	spec := m.Spec
	if !s.source.Unchecked {
		return spec
	}
	for _, port := range m.kind.Params {
		if x, ok := spec.Params[port.Name].(float64); ok && port.Low < port.High && (x < port.Low || x > port.High) {
			spec.Params = merged(spec.Params, map[string]any{port.Name: settings.Unchecked(x)})
		}
	}
	return spec
}
