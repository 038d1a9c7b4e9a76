// Package actions gives each action's name one bit, for the life of the process.
package actions

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const limit = 64

type action struct {
	name string
	bit  uint64
}

var (
	mu    sync.RWMutex
	known = []action{{"crouch", 2}, {"shoot", 1}} // sorted by name
)

// Define returns the bit of a name, and assigns one if the name is new.
func Define(name string) (uint64, error) {
	foreign := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || name == "none" || strings.ContainsFunc(name, foreign) {
		return 0, fmt.Errorf("%q cannot name an action; use letters, digits and _, and not \"none\"", name)
	}
	mu.Lock()
	defer mu.Unlock()
	i, found := slices.BinarySearchFunc(known, name, func(a action, name string) int { return strings.Compare(a.name, name) })
	if !found {
		if len(known) == limit {
			return 0, fmt.Errorf("no room for action %q: a program can have %d actions; merge some", name, limit)
		}
		known = slices.Insert(known, i, action{name, 1 << len(known)})
	}
	return known[i].bit, nil
}

// AppendNames appends the names of a set's actions, in sorted order.
func AppendNames(names []string, set uint64) []string {
	if set == 0 {
		return names
	}
	mu.RLock()
	defer mu.RUnlock()
	for _, a := range known {
		if set&a.bit != 0 {
			names = append(names, a.name)
		}
	}
	return names
}
