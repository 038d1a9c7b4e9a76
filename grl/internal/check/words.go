package check

import (
	"maps"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// Words lists the names that are built in, by their sort, for editors to color.
func Words() map[string][]string {
	words := map[string][]string{"constants": slices.Collect(maps.Keys(constants)), "percept": fieldNames(network.Senses)}
	for _, t := range network.Types {
		if t.Kind != network.List && !slices.Contains(words["percept"], t.Name) {
			words["types"] = append(words["types"], t.Name)
		}
	}
	for _, name := range builtinNames() {
		sort := "functions"
		if network.Named(name)[0].IsArbiter() {
			sort = "arbiters"
		}
		words[sort] = append(words[sort], name)
	}
	return words
}
