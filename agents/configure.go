package agents

import (
	"reflect"

	"github.com/skulk-go/skulk/behaviors/settings"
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

func table(fields reflect.Value, spec sim2d.Spec, group string) settings.Table {
	names, values := settings.Generated(fields)
	return settings.Table{Owner: "a " + spec.Kind, Group: group, Names: names, Field: func(i int) reflect.Value { return values[i] }}
}
