package agents

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/sim2d"
)

// forms tells how a scenario writes each type that a parameter or an input can have.
var forms = map[reflect.Type]string{
	reflect.TypeFor[float64]():      "a number",
	reflect.TypeFor[bool]():         "true or false",
	reflect.TypeFor[mgl64.Vec2]():   "a point such as [1, 2]",
	reflect.TypeFor[[]float64]():    "a list of numbers",
	reflect.TypeFor[[]mgl64.Vec2](): "a list of points",
}

// configure sets a generated network's parameters, which are its exported fields, and its inputs, which are those of In.
func configure(network any, spec sim2d.Spec) error {
	fields := reflect.ValueOf(network).Elem()
	if err := setAll(settable(fields), spec.Params, spec.Kind, "params"); err != nil {
		return err
	}
	return setAll(settable(fields.FieldByName("In")), spec.Inputs, spec.Kind, "inputs")
}

// settable returns the fields of a struct by their names in the behavior language.
func settable(fields reflect.Value) map[string]reflect.Value {
	byName := map[string]reflect.Value{}
	if fields.IsValid() {
		for field, value := range fields.Fields() {
			if field.IsExported() && forms[field.Type] != "" {
				byName[snakeCase(field.Name)] = value
			}
		}
	}
	return byName
}

func setAll(fields map[string]reflect.Value, values map[string]any, kind, key string) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field, found := fields[strings.ToLower(name)]
		value, problem := reflect.ValueOf(values[name]), ""
		switch {
		case len(fields) == 0:
			problem = fmt.Sprintf("a %s has no %s; remove them", kind, key)
		case !found:
			problem = fmt.Sprintf("a %s has no %q among its %s; %s", kind, name, key, spell.Remedy(name, slices.Collect(maps.Keys(fields))))
		case !value.IsValid() || value.Type() != field.Type():
			problem = fmt.Sprintf("%s cannot be %v; write %s", name, values[name], forms[field.Type()])
		default:
			field.Set(value)
			continue
		}
		return &sim2d.SpecError{Key: key + "." + name, Problem: problem}
	}
	return nil
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
