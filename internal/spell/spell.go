// Package spell suggests what a misspelt name was meant to be.
package spell

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

const maxWord = 200 // letters; a comparison costs the square of this

// Nearest returns the choice that is most like word, the first on ties, or "" if none is a plausible slip.
func Nearest(word string, choices []string) string {
	length := utf8.RuneCountInString(word)
	nearest, fewest := "", max(length/3, 1)+1
	for _, choice := range choices {
		if gap := utf8.RuneCountInString(choice) - length; max(gap, -gap) >= fewest || length > maxWord {
			continue
		}
		if n := edlib.OSADamerauLevenshteinDistance(strings.ToLower(word), strings.ToLower(choice)); n < fewest && n < length {
			nearest, fewest = choice, n
		}
	}
	kin := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !strings.HasSuffix(choice, "/"+word) })
	if len(kin) == 1 { // its family was left out, as in "imp" for "doom/imp"
		return kin[0]
	}
	return nearest
}

// Remedy ends an error message about an unknown word: it names the near spelling, or else the choices.
func Remedy(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(slices.Sorted(slices.Values(choices)), ", ")
}

// Offer is Remedy for names from a user's file, which no manual lists: it gives the choices even with a near spelling.
func Offer(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q? The choices are %s", nearest, List(choices))
	}
	return "use one of " + List(choices)
}

// List joins names for a one-line message, and counts those that would make it too long.
func List(names []string) string {
	const most = 40
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", List(names[:most]), len(names)-most)
	}
	return strings.Join(strings.Fields(strings.Join(names, ", ")), " ")
}

// Index finds a word among choices, or gives -1. Letter case matters only between choices that differ in nothing else.
func Index(word string, choices []string) int {
	if i := slices.Index(choices, word); i >= 0 {
		return i
	}
	alike := func(choice string) bool { return strings.EqualFold(choice, word) }
	if i := slices.IndexFunc(choices, alike); i >= 0 && !slices.ContainsFunc(choices[i+1:], alike) {
		return i
	}
	return -1
}
