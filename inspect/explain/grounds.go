package explain

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/why"
)

// mostGrounds is how many grounds fit in a line of the log.
const mostGrounds = 4

func because(claim string, r why.Reason) string {
	all := grounds(nil, r.Because)
	if len(all) > mostGrounds {
		all = append(all[:mostGrounds], "…")
	}
	if len(all) == 0 {
		return claim
	}
	return claim + ", because " + strings.Join(all, "; ")
}

// grounds boils a tree down to the tests and the truths at its ends.
func grounds(found []string, reasons []why.Reason) []string {
	for _, r := range reasons {
		isTruth := r.Value == "true" || r.Value == "false"
		text := r.Signal + " = " + r.Value
		switch {
		case strings.HasPrefix(r.Is, "=="):
		case r.Is != "":
			text += " " + r.Is
		case r.Needs != "" && !isTruth:
			text += ", needs " + r.Needs
		case !isTruth && isSetting(r), r.Note == "as above":
			continue
		case r.Because == nil && isTruth && strings.Contains(r.Signal, "…"): // the name above it says more
			continue
		case isOpened(r, isTruth):
			if deeper := grounds(found, r.Because); len(deeper) > len(found) || r.Value == "" {
				found = deeper
				continue
			}
		}
		if !slices.Contains(found, text) {
			found = append(found, text)
		}
	}
	return found
}

// isOpened reports whether what lies under a reason is news. That under a latch is only if it has just been set, and
// if no function gives the latch a better name.
func isOpened(r why.Reason, isTruth bool) bool {
	return r.Note == "" || isTruth && strings.Contains(r.Note, "just now") && !strings.HasSuffix(r.Signal, "()")
}

// isSetting reports whether a number is only a name for a constant or a parameter, as an urgency is.
func isSetting(r why.Reason) bool {
	plain := r.Value != "" && r.Value != "true" && r.Value != "false" && r.Note != "an input" && !strings.ContainsAny(r.Signal, ".( ")
	return plain && !slices.ContainsFunc(r.Because, func(part why.Reason) bool { return !isSetting(part) })
}
