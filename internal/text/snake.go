package text

import (
	"strings"
	"unicode"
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
