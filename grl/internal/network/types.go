package network

import "github.com/skulk-go/skulk/perception"

// Type is the type of a signal, spelled as in the language.
type Type string

// The types. A list is "[]" and the type of its elements.
const (
	Invalid  Type = "" // of an expression with a mistake in it
	Bool     Type = "bool"
	Float    Type = "float"
	Vec      Type = "vec"
	Action   Type = "action"
	Proposal Type = "proposal"
	Ray      Type = "ray"
	Ally     Type = "ally"
	Floats   Type = "[]float"
	Vecs     Type = "[]vec"
	Rays     Type = "[]ray"
	Allies   Type = "[]ally"
	Choice   Type = "choice" // of the slot in which an arbiter remembers its leader
)

// Element returns the type of a list's elements, or Invalid if t is not a list.
func (t Type) Element() Type {
	if len(t) > 2 && t[0] == '[' {
		return t[2:]
	}
	return Invalid
}

// Field is a part of the percept or of a value.
type Field struct {
	Of    string // a part of the percept, a type, or "" for what is in scope by itself
	Name  string
	Type  Type
	Go    string           // the selector in Go
	Needs perception.Needs // zero for the field of a value
	Int   bool             // an int in Go
}

// Fields describes the percept and the members of values. A new percept field needs only a line here.
var Fields = []*Field{
	{"", "dt", Float, "Dt", perception.NeedSelf, false},
	{"", "rays", Rays, "Rays", perception.NeedFan, false},
	{"", "allies", Allies, "Allies", perception.NeedAllies, false},

	{"self", "position", Vec, "Self.Position", perception.NeedSelf, false},
	{"self", "velocity", Vec, "Self.Velocity", perception.NeedSelf, false},
	{"self", "facing", Vec, "Self.Facing", perception.NeedSelf, false},
	{"self", "radius", Float, "Self.Radius", perception.NeedSelf, false},
	{"self", "speed", Float, "Self.Speed", perception.NeedSelf, false},
	{"self", "health", Float, "Self.Health", perception.NeedSelf, false},
	{"self", "hurt", Bool, "Self.Hurt", perception.NeedSelf, false},
	{"self", "hidden", Bool, "Self.Hidden", perception.NeedHidden, false},

	{"enemy", "known", Bool, "Enemy.Known", perception.NeedEnemy, false},
	{"enemy", "visible", Bool, "Enemy.Visible", perception.NeedEnemy, false},
	{"enemy", "missing", Bool, "Enemy.Missing", perception.NeedEnemy, false},
	{"enemy", "id", Float, "Enemy.ID", perception.NeedEnemy, true},
	{"enemy", "position", Vec, "Enemy.Position", perception.NeedEnemy, false},
	{"enemy", "velocity", Vec, "Enemy.Velocity", perception.NeedEnemy, false},
	{"enemy", "distance", Float, "Enemy.Distance", perception.NeedEnemy, false},
	{"enemy", "age", Float, "Enemy.Age", perception.NeedEnemy, false},

	{"noise", "heard", Bool, "Noise.Heard", perception.NeedNoise, false},
	{"noise", "position", Vec, "Noise.Position", perception.NeedNoise, false},
	{"noise", "age", Float, "Noise.Age", perception.NeedNoise, false},

	{"cover", "found", Bool, "Cover.Found", perception.NeedCover, false},
	{"cover", "point", Vec, "Cover.Point", perception.NeedCover, false},
	{"cover", "next", Vec, "Cover.Next", perception.NeedCover, false},
	{"cover", "distance", Float, "Cover.Distance", perception.NeedCover, false},
	{"cover", "low", Bool, "Cover.Low", perception.NeedCover, false},
	{"cover", "peek", Vec, "Cover.Peek", perception.NeedCover, false},

	{"ray", "dir", Vec, "Dir", 0, false},
	{"ray", "angle", Float, "Angle", 0, false},
	{"ray", "distance", Float, "Distance", 0, false},

	{"ally", "position", Vec, "Position", 0, false},
	{"ally", "velocity", Vec, "Velocity", 0, false},
	{"ally", "distance", Float, "Distance", 0, false},

	{"vec", "x", Float, "X", 0, false},
	{"vec", "y", Float, "Y", 0, false},

	Outputs[0], Outputs[1], Outputs[2], Outputs[3],
}

// Outputs are the members of a proposal, in the order of a Propose node's arguments.
var Outputs = [...]*Field{
	Activation,
	{"proposal", "vector", Vec, "Vector", 0, false},
	{"proposal", "action", Action, "Action", 0, false},
	{"proposal", "face", Vec, "Face", 0, false},
}

// Activation is the one member of a proposal that says how much, and not what.
var Activation = &Field{"proposal", "activation", Float, "Activation", 0, false}
