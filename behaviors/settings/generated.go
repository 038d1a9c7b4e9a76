package settings

import "reflect"

// Generated returns the tables of a generated network, given a pointer to it. Its parameters are its exported fields,
// and its inputs are those of In. The owner is what messages call it.
func Generated(network any, owner string) (params, inputs Table) {
	fields := reflect.Indirect(reflect.ValueOf(network))
	params, inputs = Table{Owner: owner, Group: Params}, Table{Owner: owner, Group: Inputs}
	if fields.Kind() == reflect.Struct {
		params.take(fields)
		if in := fields.FieldByName("In"); in.Kind() == reflect.Struct {
			inputs.take(in)
		}
	}
	params.Others, inputs.Others = inputs.Ports, params.Ports
	return params, inputs
}

func (t *Table) take(fields reflect.Value) {
	var values []reflect.Value
	for field, value := range fields.Fields() {
		if field.IsExported() && (field.Name != "In" || t.Group == Inputs) {
			t.Ports, values = append(t.Ports, portOf(field)), append(values, value)
		}
	}
	t.Field = func(i int) reflect.Value { return values[i] }
}
