package behaviors

// Action is a set of things to do besides moving. Join sets with |.
type Action uint64

// The built-in actions.
const (
	Shoot Action = 1 << iota
	Crouch
)

// Has reports whether a holds every action of b.
func (a Action) Has(b Action) bool { return a&b == b }
