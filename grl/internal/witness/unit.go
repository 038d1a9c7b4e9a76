package witness

import (
	"math"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// unit holds the powers of time, length and angle in a quantity. The language has no units, so they are inferred
// from literals and the percept, and only to show values as the author thinks of them.
type unit struct{ time, length, angle int8 }

var (
	seconds = unit{time: 1}
	radians = unit{angle: 1}
	length  = unit{length: 1}
	speed   = unit{time: -1, length: 1}
)

var fieldUnits = map[string]unit{
	"dt": seconds, "age": seconds, "angle": radians, "speed": speed, "velocity": speed,
	"position": length, "distance": length, "radius": length, "point": length, "next": length, "peek": length,
}

// or chooses between the units of two quantities that must have the same.
func (u unit) or(other unit) unit {
	if u == (unit{}) || other == seconds {
		return other
	}
	return u
}

func (u unit) times(other unit, power int8) unit {
	return unit{u.time + power*other.time, u.length + power*other.length, u.angle + power*other.angle}
}

func unitOf(x *term) unit {
	switch {
	case x.def != nil:
		return x.def.unit
	case x.result != nil:
		return x.result.unit
	}
	switch x.Op {
	case network.Const:
		switch literal := token(x.Pos); {
		case x.Type != network.Float || literal == "" || literal[0] > '9':
		case strings.HasSuffix(literal, "s"):
			return seconds
		case strings.HasSuffix(literal, "deg"):
			return radians
		}
	case network.Percept, network.Member:
		if x.Field.Of == "vec" {
			return x.args[0].unit
		}
		return fieldUnits[x.Field.Name]
	case network.RoundTime:
		return seconds
	case network.Atan2:
		return radians
	case network.Mul, network.Scale, network.Dot, network.Cross:
		return x.args[0].unit.times(x.args[1].unit, 1)
	case network.Div, network.Shrink:
		return x.args[0].unit.times(x.args[1].unit, -1)
	case network.Neg, network.VecNeg, network.Abs, network.Length, network.Rotate:
		return x.args[0].unit
	case network.Add, network.Sub, network.Mod, network.Min, network.Max, network.VecAdd, network.VecSub, network.MakeVec:
		return x.args[0].unit.or(x.args[1].unit)
	case network.If:
		return x.args[1].unit.or(x.args[2].unit)
	case network.Sum, network.Least, network.Greatest, network.Best:
		return x.args[network.LoopValue].unit
	default:
	}
	return unit{}
}

// shownUnit is the term's unit. For state it also draws on later assignments.
func (x *term) shownUnit() unit {
	if x.def != nil && x.def.state != nil {
		return x.def.state.unit
	}
	return x.unit
}

// digits is how many significant digits a number is shown with, unless it takes more to tell it from its limit.
const digits = 3

// never is what time_since gives until its argument is first true.
const never = 1e9

func (u unit) number(x float64, precision int) string {
	suffix := ""
	switch {
	case u == seconds && x == never:
		return "never"
	case u == seconds:
		suffix = "s"
	case u == radians:
		x, suffix = x*180/math.Pi, "deg"
	}
	if size := math.Abs(x); size >= 100 && size < 1e15 {
		precision = max(precision, len(strconv.Itoa(int(size)))+1)
	} else if size > 0 && size < 1e-4 && precision == digits {
		return "~0" + suffix
	}
	return strconv.FormatFloat(x+0, 'g', precision, 64) + suffix
}

func (u unit) show(t network.Type, v network.Value) string {
	switch t {
	case network.Bool:
		return strconv.FormatBool(v.Bits != 0)
	case network.Vec:
		return "(" + unit{}.number(v.X, digits) + ", " + unit{}.number(v.Y, digits) + ")"
	case network.Action:
		return behaviors.Action(v.Bits).String()
	default:
		return u.number(v.X, digits)
	}
}
