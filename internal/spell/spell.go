// Package spell suggests what a misspelt name was meant to be.
package spell

import (
	"fmt"
	"slices"
	"strings"
)

// Nearest returns the choice that is most like word, the first on ties, or "" if none is a plausible slip.
func Nearest(word string, choices []string) string {
	typed := []rune(strings.ToLower(word))
	nearest, fewest := "", max(len(typed)/3, 1)+1
	for _, choice := range choices {
		meant := []rune(strings.ToLower(choice))
		if max(len(typed)-len(meant), len(meant)-len(typed)) >= fewest {
			continue
		}
		if n := edits(typed, meant); n < fewest && n < len(typed) {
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

// edits counts the insertions, deletions, replacements and swaps of neighbors that turn a into b.
func edits(a, b []rune) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		before, above, row = above, row, before
		row[0] = i + 1
		for j := range b {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
