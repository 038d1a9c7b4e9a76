package grid

import (
	"fmt"
	"regexp"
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

// Flag writes a rule as it is typed in a shell, to be pasted from a message.
func Flag(rule string) string {
	if strings.ContainsAny(rule, "\"\\$`!") {
		return "--solid '" + strings.ReplaceAll(rule, "'", `'\''`) + "'"
	}
	return `--solid "` + rule + `"`
}

// WallLike only orders advice; a name never makes anything solid.
var WallLike = regexp.MustCompile(`(?i)colli|solid|wall|obstacle|block|fixture|body`)

// LikelyFirst returns the items with those in front whose names are WallLike.
func LikelyFirst[T any](all []T, name func(T) string) []T {
	var likely, rest []T
	for _, item := range all {
		if WallLike.MatchString(name(item)) {
			likely = append(likely, item)
		} else {
			rest = append(rest, item)
		}
	}
	return append(likely, rest...)
}
