package network

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Rows defines every operator and builtin. A new builtin goes at the end, with no key.
var Rows = []Row{
	Random: {Signature: "random() float", Noun: "roll", Range: within(Fraction)},
	Len:    {Signature: "len(list) float", Go: "float64(len(%s))", Range: within(NotNegative)},
	At:     {Noun: "element"},
	If:     {Noun: "choice"},

	Plan: {Noun: "plan"},

	Blend:    {Signature: "blend(margin float, stick float) proposal", Noun: "blend"},
	Highest:  {Signature: "highest(stick float) proposal", Noun: "highest"},
	Priority: {Signature: "priority() proposal", Noun: "priority"},
	Together: {Signature: "together() proposal", Noun: "together"},
	Also:     {Signature: "also() proposal", Noun: "also"},

	Sum:      {Signature: "sum(value)", Noun: "sum", Cost: Costly},
	Least:    {Signature: "min(value float) float", Noun: "least", Cost: Costly},
	Greatest: {Signature: "max(value float) float", Noun: "greatest", Cost: Costly},
	Any:      {Signature: "any(value bool) bool", Noun: "some", Cost: Costly},
	Best:     {Signature: "best(value)", Noun: "best", Cost: Costly},

	Pick: {Signature: "pick(value vec) pick", Noun: "pick"},
	Spots: {Signature: "spots(centre vec, range float) []vec", Go: "p.Spots(%s.Vec2(), %s)", Noun: "spots", Cost: Dearest, Needs: perception.NeedWays,
		Points: func(p *perception.Percept, a, b Value) []mgl64.Vec2 { return p.Spots(a.Vec2(), b.X) }},
	Shadows: {Signature: "shadows(from vec, range float) []vec", Go: "p.Shadows(%s.Vec2(), %s)", Noun: "shadows", Cost: Dearest, Needs: perception.NeedWays,
		Points: func(p *perception.Percept, a, b Value) []mgl64.Vec2 { return p.Shadows(a.Vec2(), b.X) }},
	Walk: {Signature: "walk(from vec, to vec) float", Go: "p.Walk(%s.Vec2(), %s.Vec2())", Cost: Dearest, Needs: perception.NeedWays,
		Range: within(Span{0, perception.NoWay}), Unit: in(Length),
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Number(p.Walk(a.Vec2(), b.Vec2())) }},

	Not: {Signature: "!(bool) bool", Go: "!",
		Value: func(a, _, _ Value) Value { return Truth(!a.Holds()) },
		Range: func(a, _, _ Span) Span { return Span{1 - a.High, 1 - a.Low} }},
	And: {Signature: "&&(bool, bool) bool", Go: "&&", Range: lesser,
		Value: func(a, b, _ Value) Value { return Truth(a.Holds() && b.Holds()) }},
	Or: {Signature: "||(bool, bool) bool", Go: "||", Range: greater,
		Value: func(a, b, _ Value) Value { return Truth(a.Holds() || b.Holds()) }},
	Equal: {Signature: "==(plain, plain) bool", Go: "==",
		Value: func(a, b, _ Value) Value { return Truth(a.equals(b)) },
		Range: func(a, b, _ Span) Span { return truth(a == b && a.Low == a.High, a.Low <= b.High && b.Low <= a.High) }},
	Unequal: {Signature: "!=(plain, plain) bool", Go: "!=",
		Value: func(a, b, _ Value) Value { return Truth(!a.equals(b)) },
		Range: func(a, b, _ Span) Span { return truth(a.High < b.Low || b.High < a.Low, a != b || a.Low != a.High) }},
	Less: {Signature: "<(float, float) bool", Go: "<",
		Value: func(a, b, _ Value) Value { return Truth(a.X < b.X) },
		Range: func(a, b, _ Span) Span { return truth(a.High < b.Low, a.Low < b.High) }},
	AtMost: {Signature: "<=(float, float) bool", Go: "<=",
		Value: func(a, b, _ Value) Value { return Truth(a.X <= b.X) },
		Range: func(a, b, _ Span) Span { return truth(a.High <= b.Low, a.Low <= b.High) }},
	Greater: {Signature: ">(float, float) bool", Go: ">",
		Value: func(a, b, _ Value) Value { return Truth(a.X > b.X) },
		Range: func(a, b, _ Span) Span { return truth(a.Low > b.High, a.High > b.Low) }},
	AtLeast: {Signature: ">=(float, float) bool", Go: ">=",
		Value: func(a, b, _ Value) Value { return Truth(a.X >= b.X) },
		Range: func(a, b, _ Span) Span { return truth(a.Low >= b.High, a.High >= b.Low) }},

	Neg: {Signature: "-(float) float", Go: "-", Unit: first,
		Value: func(a, _, _ Value) Value { return Number(-a.X) },
		Range: func(a, _, _ Span) Span { return Span{-a.High, -a.Low} }},
	Add: {Signature: "+(float, float) float", Go: "+", Noun: "total", Unit: common,
		Value: func(a, b, _ Value) Value { return Number(a.X + b.X) },
		Range: func(a, b, _ Span) Span { return Around(a.Low+b.Low, a.High+b.High) }},
	Sub: {Signature: "-(float, float) float", Go: "-", Noun: "difference", Unit: common,
		Value: func(a, b, _ Value) Value { return Number(a.X - b.X) },
		Range: func(a, b, _ Span) Span { return Around(a.Low-b.High, a.High-b.Low) }},
	Mul: {Signature: "*(float, float) float", Go: "*", Noun: "product", Unit: times,
		Value: func(a, b, _ Value) Value { return Number(float64(a.X * b.X)) },
		Range: func(a, b, _ Span) Span { return a.Times(b) }},
	Div: {Signature: "/(float, float) float", Go: "geom.Div(%s, %s)", Noun: "ratio", Range: quotient, Unit: per,
		Value: func(a, b, _ Value) Value { return Number(geom.Div(a.X, b.X)) }},
	Min: {Signature: "min(a float, b float) float", Go: "min(%s, %s)", Range: lesser, Unit: common,
		Value: func(a, b, _ Value) Value { return Number(min(a.X, b.X)) }},
	Max: {Signature: "max(a float, b float) float", Go: "max(%s, %s)", Range: greater, Unit: common,
		Value: func(a, b, _ Value) Value { return Number(max(a.X, b.X)) }},
	Clamp: {Signature: "clamp(x float, low float, high float) float", Go: "min(max(%s, %s), %s)", Unit: common,
		Value: func(x, low, high Value) Value { return Number(min(max(x.X, low.X), high.X)) },
		Range: func(x, low, high Span) Span { return lesser(greater(x, low, Span{}), high, Span{}) }},

	MakeVec: {Signature: "vec(x float, y float) vec", Go: "geom.Vec{X: %s, Y: %s}", Unit: common,
		Value: func(x, y, _ Value) Value { return Vector(geom.Vec{X: x.X, Y: y.X}) }},
	VecNeg: {Signature: "-(vec) vec", Go: "%s.Neg()", Unit: first,
		Value: func(a, _, _ Value) Value { return Vector(a.Neg()) }},
	VecAdd: {Signature: "+(vec, vec) vec", Go: "%s.Add(%s)", Unit: common,
		Value: func(a, b, _ Value) Value { return Vector(a.Add(b.Vec)) }},
	VecSub: {Signature: "-(vec, vec) vec", Go: "%s.Sub(%s)", Noun: "offset", Unit: common,
		Value: func(a, b, _ Value) Value { return Vector(a.Sub(b.Vec)) }},
	Scale: {Signature: "*(vec, float) vec", Go: "%s.Scale(%s)", Unit: times,
		Value: func(a, b, _ Value) Value { return Vector(a.Scale(b.X)) }},
	Shrink: {Signature: "/(vec, float) vec", Go: "%s.Div(%s)", Unit: per,
		Value: func(a, b, _ Value) Value { return Vector(a.Div(b.X)) }},
	Rotate: {Signature: "rotate(v vec, angle float) vec", Go: "%s.Rotate(%s)", Unit: first, Cost: Costly,
		Value: func(a, b, _ Value) Value { return Vector(a.Rotate(b.X)) }},

	{Signature: "%(float, float) float", Go: "geom.Mod(%s, %s)", Unit: common,
		Value: func(a, b, _ Value) Value { return Number(geom.Mod(a.X, b.X)) },
		Range: func(_, b, _ Span) Span { return b.Join(Span{}) }},
	{Signature: "abs(x float) float", Go: "math.Abs(%s)", Unit: first,
		Value: func(a, _, _ Value) Value { return Number(math.Abs(a.X)) },
		Range: func(a, _, _ Span) Span { return Span{max(a.Low, -a.High, 0), max(-a.Low, a.High)} }},
	{Signature: "sqrt(x float) float", Go: "geom.Sqrt(%s)", Range: rising(geom.Sqrt),
		Value: func(a, _, _ Value) Value { return Number(geom.Sqrt(a.X)) }},
	{Signature: "floor(x float) float", Go: "math.Floor(%s)", Range: rising(math.Floor),
		Value: func(a, _, _ Value) Value { return Number(math.Floor(a.X)) }},
	{Signature: "round_time(time float) float", Go: "wiring.RoundTime(%s)", Range: rising(wiring.RoundTime), Unit: in(Seconds),
		Value: func(a, _, _ Value) Value { return Number(wiring.RoundTime(a.X)) }},
	{Signature: "sin(angle float) float", Go: "geom.Sin(%s)", Range: within(Span{-1, 1}), Cost: Costly,
		Value: func(a, _, _ Value) Value { return Number(geom.Sin(a.X)) }},
	{Signature: "cos(angle float) float", Go: "geom.Cos(%s)", Range: within(Span{-1, 1}), Cost: Costly,
		Value: func(a, _, _ Value) Value { return Number(geom.Cos(a.X)) }},
	{Signature: "atan2(y float, x float) float", Go: "geom.Atan2(%s, %s)", Range: within(Span{-math.Pi, math.Pi}), Unit: in(Radians), Cost: Costly,
		Value: func(y, x, _ Value) Value { return Number(geom.Atan2(y.X, x.X)) }},
	{Signature: "exp(x float) float", Go: "geom.Exp(%s)", Range: power, Cost: Costly,
		Value: func(a, _, _ Value) Value { return Number(geom.Exp(a.X)) }},

	{Signature: "length(v vec) float", Go: "%s.Len()", Noun: "distance", Range: within(NotNegative), Unit: first, Cost: Slow,
		Value: func(a, _, _ Value) Value { return Number(a.Len()) }},
	{Signature: "unit(v vec) vec", Go: "%s.Unit()", Noun: "direction", Cost: Slow,
		Value: func(a, _, _ Value) Value { return Vector(a.Unit()) }},
	{Signature: "dot(a vec, b vec) float", Go: "%s.Dot(%s)", Noun: "dot", Unit: times,
		Value: func(a, b, _ Value) Value { return Number(a.Dot(b.Vec)) }},
	{Signature: "cross(a vec, b vec) float", Go: "%s.Cross(%s)", Noun: "cross", Unit: times,
		Value: func(a, b, _ Value) Value { return Number(a.Cross(b.Vec)) }},

	{Signature: "|(action, action) action", Go: "|",
		Value: func(a, b, _ Value) Value { return Value{Bits: a.Bits | b.Bits} }},
	{Signature: "&(action, action) action", Go: "&",
		Value: func(a, b, _ Value) Value { return Value{Bits: a.Bits & b.Bits} }},
	{Signature: "&^(action, action) action", Go: "&^",
		Value: func(a, b, _ Value) Value { return Value{Bits: a.Bits &^ b.Bits} }},
	{Signature: "has(set action, a action) bool", Go: "wiring.Has(%s, %s)",
		Value: func(set, a, _ Value) Value { return Truth(wiring.Has(set.Bits, a.Bits)) }},

	{Signature: "sees(from vec, to vec) bool", Go: "p.Sees(%s.Vec2(), %s.Vec2())",
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Truth(p.Sees(a.Vec2(), b.Vec2())) }},
	{Signature: "hidden(at vec, from vec) bool", Go: "p.Hidden(%s.Vec2(), %s.Vec2())",
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Truth(p.Hidden(a.Vec2(), b.Vec2())) }},
	{Signature: "doorway(at vec) bool", Go: "p.Doorway(%s.Vec2())", Cost: Dearest,
		Ask: func(p *perception.Percept, a, _, _ Value) Value { return Truth(p.Doorway(a.Vec2())) }},
	{Signature: "claimed(at vec) bool", Go: "p.Claimed(%s.Vec2())", Needs: perception.NeedClaims,
		Ask: func(p *perception.Percept, a, _, _ Value) Value { return Truth(p.Claimed(a.Vec2())) }},
	{Signature: "claimed(at vec, within float) bool", Go: "p.ClaimedNear(%s.Vec2(), %s)", Needs: perception.NeedClaims,
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Truth(p.ClaimedNear(a.Vec2(), b.X)) }},
	{Signature: "looked(at vec, seconds float) bool", Go: "p.Looked(%s.Vec2(), %s)", Needs: perception.NeedLooks,
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Truth(p.Looked(a.Vec2(), b.X)) }},
	{Signature: "exposure(from vec, to vec, eye vec) float", Go: "p.Exposure(%s.Vec2(), %s.Vec2(), %s.Vec2())", Cost: Dearest, Needs: perception.NeedWays,
		Range: within(Span{0, perception.NoWay}), Unit: in(Length),
		Ask: func(p *perception.Percept, a, b, c Value) Value {
			return Number(p.Exposure(a.Vec2(), b.Vec2(), c.Vec2()))
		}},
	{Signature: "least_exposure(from vec, to vec, eye vec) float", Go: "p.LeastExposure(%s.Vec2(), %s.Vec2(), %s.Vec2())", Cost: Dearest, Needs: perception.NeedWays,
		Range: within(Span{0, perception.NoWay}), Unit: in(Length),
		Ask: func(p *perception.Percept, a, b, c Value) Value {
			return Number(p.LeastExposure(a.Vec2(), b.Vec2(), c.Vec2()))
		}},
	{Signature: "avoid_bodies(wish vec, distance float) vec", Go: "geom.From(p.AvoidBodies(%s.Vec2(), %s))", Needs: perception.NeedWays,
		Ask: func(p *perception.Percept, a, b, _ Value) Value {
			return Vector(geom.From(p.AvoidBodies(a.Vec2(), b.X)))
		}},
	{Signature: "make_room() vec", Go: "geom.From(p.MakeRoom())", Noun: "aside", Needs: perception.NeedWays,
		Ask: func(p *perception.Percept, _, _, _ Value) Value { return Vector(geom.From(p.MakeRoom())) }},
	{Signature: "stopping_in(wish vec, distance float) vec", Go: "geom.From(p.StoppingIn(%s.Vec2(), %s))", Needs: perception.NeedSelf,
		Ask: func(p *perception.Percept, a, b, _ Value) Value {
			return Vector(geom.From(p.StoppingIn(a.Vec2(), b.X)))
		}},
	{Signature: "cautious(wish vec, margin float) vec", Go: "geom.From(p.Cautious(%s.Vec2(), %s))", Cost: Dearest, Needs: perception.NeedWays | perception.NeedFan,
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Vector(geom.From(p.Cautious(a.Vec2(), b.X))) }},

	// These keep a journey going or a role held, so they must be asked on every tick. The stock library sees to that.
	{Signature: "_travel(goal vec, going bool) vec", Go: "wiring.Travel(p, %s, %s)", Noun: "way", Needs: perception.NeedWays,
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Vector(wiring.Travel(p, a.Vec, b.Holds())) }},
	{Signature: "_sneak(goal vec, eye vec, going bool) vec", Go: "wiring.Sneak(p, %s, %s, %s)", Noun: "way", Needs: perception.NeedWays,
		Ask: func(p *perception.Percept, a, b, c Value) Value {
			return Vector(wiring.Sneak(p, a.Vec, b.Vec, c.Holds()))
		}},
	{Signature: "_role(name text, wanted bool) bool", Go: "wiring.Role(p, %s, %s)", Noun: "held", Needs: perception.NeedClaims,
		Ask: func(p *perception.Percept, a, b, _ Value) Value { return Truth(wiring.Role(p, a.Text(), b.Holds())) }},
	{Signature: "_left_to_walk(goal vec, going bool) float", Go: "wiring.LeftToWalk(p, %s, %s)", Noun: "left", Range: within(NotNegative), Unit: in(Length), Needs: perception.NeedWays,
		Ask: func(p *perception.Percept, a, b, _ Value) Value {
			return Number(wiring.LeftToWalk(p, a.Vec, b.Holds()))
		}},
}
