package witness

import (
	"math"
	"strconv"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// unit shows values as the author thinks of them.
type unit struct{ network.Unit }

var seconds, radians = unit{network.Seconds}, unit{network.Radians}

func (u unit) or(other unit) unit { return unit{u.Or(other.Unit)} }

func unitOf(x *term) unit {
	switch {
	case x.def != nil:
		return x.def.unit
	case x.result != nil:
		return x.result.unit
	}
	switch x.Op {
	case network.Const:
		return unit{x.Unit}
	case network.Percept, network.Member:
		if x.Op == network.Member && x.args[0].Type == network.Vec {
			return x.args[0].unit
		}
		return unit{x.Field.Unit}
	case network.If:
		return x.args[1].unit.or(x.args[2].unit)
	case network.Sum, network.Least, network.Greatest, network.Best:
		return x.args[network.LoopValue].unit
	default:
		if of := x.Op.Row().Unit; of != nil {
			return unit{of(network.Three(x.args, func(arg *term) network.Unit { return arg.unit.Unit }))}
		}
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

func (u unit) show(t *network.Type, v network.Value) string {
	if t.Values != nil {
		return wiring.EnumName(int(v.X), t.Values)
	}
	switch t {
	case network.Bool:
		return strconv.FormatBool(v.Bits != 0)
	case network.Vec:
		return "(" + unit{}.number(v.X, digits) + ", " + unit{}.number(v.Y, digits) + ")"
	case network.Text:
		return `"` + v.Text() + `"`
	case network.Action:
		return behaviors.Action(v.Bits).String()
	default:
		return u.number(v.X, digits)
	}
}
