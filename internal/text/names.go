package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SnakeCase spells a Go field as the behavior language does: AtDoor is at_door, and LeaderID is leader_id.
func SnakeCase(name string) string {
	var snake strings.Builder
	for i, r := range strings.ReplaceAll(name, "ID", "Id") {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// CamelCase joins the words of a name, each with a capital: take_cover is TakeCover.
func CamelCase(name string) string {
	var camel strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		camel.WriteRune(unicode.ToUpper(first))
		camel.WriteString(word[size:])
	}
	return camel.String()
}

// Exported is CamelCase, with an X in front if Go would not export that.
func Exported(name string) string {
	camel := CamelCase(name)
	if first, _ := utf8.DecodeRuneInString(camel); !unicode.IsUpper(first) {
		return "X" + camel
	}
	return camel
}
