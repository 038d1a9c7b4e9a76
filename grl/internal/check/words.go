package check

import (
	"maps"
	"slices"
)

// Words lists the names that are built in, by their sort, for editors to color.
func Words() map[string][]string {
	return map[string][]string{
		"types":     slices.DeleteFunc(slices.Clone(typeNames), func(name string) bool { return name[0] == '[' }),
		"constants": slices.Collect(maps.Keys(constants)),
		"arbiters":  slices.Collect(maps.Keys(arbiters)),
		"functions": slices.AppendSeq(slices.Collect(maps.Keys(builtins)), maps.Keys(loops)),
	}
}
