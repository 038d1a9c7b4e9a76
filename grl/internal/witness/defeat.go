package witness

import (
	"cmp"
	"strings"
)

// Defeat is how an active proposal fared at an arbiter that preferred another, in a network or in Go.
type Defeat struct {
	Rival       string
	Own, Theirs float64 // activations
	Later       bool    // it is listed after its rival
	Priority    bool    // the order alone decided

	Steers, Acts bool // it has a say all the same
	Actions      []string
}

// String gives an outcome.
func (d Defeat) String() string {
	edge := "keeps the lead that it had"
	switch {
	case d.Priority:
		edge = "has priority"
	case d.Theirs > d.Own:
		edge = "is more active"
	case d.Theirs == d.Own && d.Later:
		edge = "is as active and listed first"
	}
	switch {
	case d.Steers && d.Acts:
		return "steers beside " + d.Rival + ", which " + edge
	case d.Steers:
		return "mixed in with " + d.Rival + ", which " + edge
	case d.Acts:
		return "runs beside " + d.Rival + ", and adds " + cmp.Or(strings.Join(d.Actions, "+"), "no action")
	}
	return "outranked by " + d.Rival + ", which " + edge
}
