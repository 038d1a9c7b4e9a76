package behaviors

import (
	"strings"

	"github.com/skulk-go/skulk/behaviors/internal/actions"
	"github.com/skulk-go/skulk/behaviors/wiring"
)

// Action is a set of things to do besides moving. Join sets with |.
//
// The bit of a game's own action depends on the order in which actions were made, so store names, not numbers.
type Action uint64

// The built-in actions.
const (
	Shoot  Action = wiring.Shoot
	Crouch Action = wiring.Crouch
)

// NewAction returns the action with a name made of letters, digits and _. The same name is the same action in
// every package and every .grl file. A program can have 64 actions, the built-in ones included.
func NewAction(name string) (Action, error) {
	bit, err := actions.Define(name)
	return Action(bit), err
}

// MustAction is like [NewAction] but panics on an error. It is for package-level variables.
func MustAction(name string) Action {
	a, err := NewAction(name)
	if err != nil {
		panic(err)
	}
	return a
}

// Has reports whether a holds every action of b.
func (a Action) Has(b Action) bool { return a&b == b }

// AppendNames appends the names of a's actions in sorted order. It allocates only if names has no room.
func (a Action) AppendNames(names []string) []string { return actions.AppendNames(names, uint64(a)) }

// String returns the sorted names joined with "+", or "none".
func (a Action) String() string {
	if a == 0 {
		return "none"
	}
	return strings.Join(a.AppendNames(make([]string, 0, 8)), "+")
}
