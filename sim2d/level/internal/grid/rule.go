package grid

import (
	"fmt"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

// SolidCharacters returns what a rule such as "chars=@OT" lists, in upper case, or usual if the rule is empty.
func SolidCharacters(rule, usual, format string) (string, error) {
	if rule == "" {
		return usual, nil
	}
	key, characters, found := strings.Cut(strings.ToUpper(rule), "=")
	if !found || strings.TrimSpace(key) != "CHARS" {
		return "", fmt.Errorf("the solid rule %s does not apply to a %s; list the solid characters, as in chars=%s", text.Quote(rule), format, usual)
	}
	return characters, nil
}
