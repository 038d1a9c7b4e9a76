package agents

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/internal/settings"
	"github.com/skulk-go/skulk/sim2d"
)

// configure sets a generated network's parameters, which are its exported fields, and its inputs, which are those of In.
func configure(network any, spec sim2d.Spec) error {
	fields := reflect.ValueOf(network).Elem()
	params, inputs := table(fields, spec, settings.Params), table(fields.FieldByName("In"), spec, settings.Inputs)
	params.Others, inputs.Others = inputs.Names, params.Names
	if err := params.SetAll(spec.Params); err != nil {
		return err
	}
	return inputs.SetAll(spec.Inputs)
}

// table lists the fields of a struct by their names in the behavior language.
func table(fields reflect.Value, spec sim2d.Spec, group string) settings.Table {
	var values []reflect.Value
	t := settings.Table{Owner: "a " + spec.Kind, Group: group, Field: func(i int) reflect.Value { return values[i] }}
	if fields.IsValid() {
		for field, value := range fields.Fields() {
			if field.IsExported() && field.Name != "In" {
				t.Names, values = append(t.Names, snakeCase(field.Name)), append(values, value)
			}
		}
	}
	return t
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
