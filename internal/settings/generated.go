package settings

import (
	"reflect"
	"strings"
	"unicode"
)

// Generated lists the parameters of a generated network, or the inputs in its In, by their names in the behavior language.
func Generated(fields reflect.Value) (names []string, values []reflect.Value) {
	if fields.Kind() != reflect.Struct {
		return nil, nil
	}
	for field, value := range fields.Fields() {
		if field.IsExported() && field.Name != "In" {
			names, values = append(names, snakeCase(field.Name)), append(values, value)
		}
	}
	return names, values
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
