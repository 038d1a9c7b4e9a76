package network

// Unit holds the powers of time, length and angle in a quantity. The language has no units, so they are inferred
// from literals and the percept, to show values as the author thinks of them and to check constant arguments.
type Unit struct{ time, length, angle int8 }

// The units of the percept.
var (
	Seconds = Unit{time: 1}
	Radians = Unit{angle: 1}
	Length  = Unit{length: 1}
	Speed   = Unit{time: -1, length: 1}
)

// Or chooses between the units of two quantities that must have the same.
func (u Unit) Or(other Unit) Unit {
	if u == (Unit{}) || other == Seconds {
		return other
	}
	return u
}

// The rest serve as the Unit of rows.

func in(u Unit) func(_, _, _ Unit) Unit { return func(_, _, _ Unit) Unit { return u } }

func first(a, _, _ Unit) Unit  { return a }
func common(a, b, c Unit) Unit { return a.Or(b).Or(c) }
func times(a, b, _ Unit) Unit  { return Unit{a.time + b.time, a.length + b.length, a.angle + b.angle} }
func per(a, b, _ Unit) Unit    { return Unit{a.time - b.time, a.length - b.length, a.angle - b.angle} }
