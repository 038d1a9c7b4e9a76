package settings

import (
	"reflect"

	"github.com/skulk-go/skulk/internal/text"
)

// Generated lists the parameters of a generated network, or the inputs in its In, by their names in the behavior language.
func Generated(fields reflect.Value) (names []string, values []reflect.Value) {
	if fields.Kind() != reflect.Struct {
		return nil, nil
	}
	for field, value := range fields.Fields() {
		if field.IsExported() && field.Name != "In" {
			names, values = append(names, text.SnakeCase(field.Name)), append(values, value)
		}
	}
	return names, values
}
