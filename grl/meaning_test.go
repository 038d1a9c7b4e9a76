package grl

// These tables hold the language to what its manual says. Every expected value was worked out by hand.

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

const vocabulary = `input xs []float; input empty []float; input vs []vec; input zero float; input x float
action reload
const east = vec(1, 0); const north = vec(0, 1); const west = vec(-1, 0)
func bit(b bool) = if b then 1 else 0
func minus(a float, b = 1) = a - b
func count() { state n = 0; n += 1; return n }
behavior p(a float, v = east, do = none, f = vec(0, 0)) { activation: a; vector: v; action: do; face: f }
behavior q(a float, v = north, do = none, f = vec(0, 0)) { activation: a; vector: v; action: do; face: f }
behavior timer(a float) { activation: a; vector: vec(count(), 0) }
behavior blank {}
`

func TestWhatExpressionsGive(t *testing.T) {
	percept := &perception.Percept{
		Dt:      0.25,
		Rays:    []perception.Ray{{Dir: mgl64.Vec2{1, 0}, Distance: 1}, {Dir: mgl64.Vec2{0, 1}, Angle: 2, Distance: 5}, {Dir: mgl64.Vec2{-1, 0}, Distance: 5}},
		Allies:  []perception.Ally{{Position: mgl64.Vec2{1, 2}, Velocity: mgl64.Vec2{3, 4}, Distance: 5, ID: 6, Health: 0.5}},
		Enemy:   perception.Enemy{ID: 2, Distance: 7, Facing: mgl64.Vec2{0, 1}},
		Enemies: []perception.Enemy{{ID: 8, Distance: 4, Health: 1}, {ID: 2, Distance: 7, Health: 0.25, Visible: true}},
		Things:  []perception.Thing{{Kind: perception.Corpse, Distance: 2}, {Kind: "grenade", Distance: 9, ID: 4}},
	}
	for expr, want := range map[string]float64{
		// Literals and operators. x is 3 and zero is 0, and neither is known when compiling.
		"2s + 250ms": 2.25, "30deg": math.Pi / 6, "1 + x*2 - x/2": 5.5, "dt": 0.25, "vec(x, 4).x - vec(x, 4).y": -1,
		"-x % 2": 1, "x % -2": -1, "x % 1.25": 0.5, "bit(x > 2 || x < 0 && false)": 1, "if x > 3\nthen 1\nelse 2": 2,
		"minus(x)": 2, "minus(b: 1, a: x)": 2, "minus(x, b: 5)": -2,
		"bit(has(shoot | reload, reload))": 1, "bit(has(shoot, crouch))": 0, "bit(has(none, shoot))": 0,

		// Arithmetic is total.
		"x / zero": 0, "zero / zero": 0, "x % zero": 0, "sqrt(-x)": 0, "length(unit(vec(zero, zero)))": 0, "length(vec(x, x) / zero)": 0,
		"abs(-x)": 3, "min(x, 1)": 1, "max(x, 1)": 3, "clamp(x, 0, 2)": 2, "clamp(-x, 0, 2)": 0, "sqrt(x*3)": 3, "floor(-x/2)": -2,
		"sin(x*30deg)": 1, "cos(x*60deg)": -1, "atan2(x, 0)": math.Pi / 2, "exp(x)": math.Exp(3), "length(vec(x, 4))": 5,
		"unit(vec(x, 4)).y": 0.8, "dot(vec(x, 1), vec(2, 5))": 11, "cross(vec(x, 1), vec(2, 5))": 13, "rotate(east, x*30deg).y": 1,
		"bit(random() >= 0 && random() < 1)": 1, "bit(random() == random())": 0,
		"ramp(x, 3, 5)": 0, "ramp(x, 1, 3)": 1, "ramp(x, 2, 6)": 0.25, "ramp(x, 4, 0)": 0.25, "ramp(x, 0, 1)": 1, "ramp(x, 4, 5)": 0,

		// Lists. xs is 4, -1, 7.
		"len(xs)": 3, "len(empty)": 0, "len(rays) + len(allies)": 4, "xs[1]": -1, "xs[3]": 0, "xs[-1]": 0, "vs[1].y": 4, "length(vs[2])": 0,
		"rays[1].angle": 2, "rays[9].distance": 0, "allies[0].velocity.y": 4,
		"sum(v for v in xs)": 10, "sum(v for v in vs).y": 6, "sum(-r.dir for r in rays if r.distance < 2).x": -1,
		"min(v for v in xs)": -1, "max(v for v in xs)": 7, "min(v for v in xs if v > 0)": 4, "max(v for v in xs if v < 0)": -1,
		"bit(any(v < 0 for v in xs))": 1, "bit(any(v > 7 for v in xs))": 0,
		"best(r.dir for r in rays by r.distance).y": 1, "best(v for v in xs by -v)": -1, "best(v for v in xs by -9)": 4,
		"sum(v for v in empty)": 0, "min(v for v in empty)": 0, "max(v for v in xs if v > 7)": 0, "bit(any(true for v in empty))": 0,
		"best(v for v in empty by v)": 0, "sum(v for v in empty else 9)": 9, "min(v for v in xs if v > 7 else 9)": 9,
		"max(v for v in xs else 9)": 7, "best(v for v in empty by v else 9)": 9, "bit(any(true for v in empty else true))": 1,
		"sum(sum(v*w for w in xs) for v in xs)": 100,

		// Records and texts.
		"allies[0].id + allies[0].health": 6.5, "enemy.facing.y": 1, "best(e for e in enemies by -e.health).id": 2,
		"sum(1 for e in enemies if e.id != enemy.id)": 1, "(if x > 0 then enemy else enemies[0]).distance": 7, "enemies[2].id": 0,
		`min(t.distance for t in things if t.kind == "grenade")`: 9, `sum(t.id for t in things if t.kind != "corpse")`: 4,
		`bit(things[2].kind == "")`: 1, `bit(things[0].kind == things[1].kind)`: 0, `bit("a" == "a" && "a" != "A")`: 1,

		// Proposals are values.
		"p(x).activation": 1, "p(-x).activation": 0, "p(0.5, f: north).face.y": 1, "bit(p(1, do: shoot).action == shoot)": 1,
		"blank().activation + length(blank().vector) + length(blank().face) + bit(blank().action != none)": 0,
	} {
		b := instance(t, vocabulary+"behavior b {\nlet value = "+expr+"\nvector: vec(value, 1) }")
		for name, value := range map[string]any{"x": 3, "xs": []float64{4, -1, 7}, "vs": []mgl64.Vec2{{1, 2}, {3, 4}}} {
			require.NoError(t, b.SetInput(name, value))
		}
		got := b.Propose(percept).Vector
		assert.InDelta(t, want, got.X(), 1e-14, expr)
		assert.Equal(t, 1.0, got.Y(), "%s is not finite", expr)
	}
}

func TestWhatSignalsGiveOverTime(t *testing.T) {
	type series = []float64
	for _, c := range []struct {
		body    string
		dt      float64
		x, want series
	}{
		{"return bit(true_time(true) == 1s)", 0.1, make(series, 11), series{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}},
		{"return bit(time_since(x > 0) == 1s)", 0.1, append(series{1}, make(series, 10)...), append(make(series, 10), 1)},
		{"return bit(every(1s))", 0.1, make(series, 10), append(make(series, 9), 1)},
		{"return bit(every(1s))", 0.75, make(series, 8), series{0, 1, 1, 1, 0, 1, 1, 1}},
		{"return bit(every(1s))", 1.0 / 3, make(series, 6), series{0, 0, 1, 0, 0, 1}},
		{"return bit(every(1s))", 2.5, make(series, 3), series{1, 1, 1}},
		{"return smooth(x, 1s)", 1, series{8, 0, 0, 10}, series{8, 4, 2, 6}},
		{"return smooth(x, 1s)", 2, series{8, 0}, series{8, 2}},
		{"return smooth(x, 1s)", 0.5, series{8, 0, 0}, series{8, 4 * math.Sqrt2, 4}},
		{"return bit(latch(x > 0, x > 0))", 1, series{1, 0}, series{0, 0}},
		{"state first = x; return first", 1, series{5, 6}, series{5, 5}},
		{"state n = 0; let before = n; n = n + x; return 10*before + n", 1, series{1, 2}, series{1, 13}},

		// Everything is always on.
		{"return if x > 0 then count() else -count()", 1, series{0, 1, 0}, series{-1, 2, -3}},
		{"return bit(x > 0 && count() == 3)", 1, series{0, 0, 1}, series{0, 0, 1}},
		{"return bit(x > 0 || count() == 3)", 1, series{1, 1, 0}, series{1, 1, 1}},
		{"return highest(timer(0.5), q(x)).vector.x", 1, series{1, 1, 0}, series{0, 0, 3}},
		{"return priority(q(x), timer(0.5)).vector.x", 1, series{1, 1, 0}, series{0, 0, 3}},

		// Stick goes to the last leader while it is active, and does not show.
		{"return highest(p(0.5), q(x), stick: 0.25).activation", 1, series{0, 0.7, 0.8, 0.3, 0.2, 0.6}, series{0.5, 0.5, 0.8, 0.3, 0.5, 0.5}},
		{"return highest(p(0.1), q(x), stick: 0.5).activation", 1, series{1, 0, 0.2}, series{1, 0.1, 0.1}},
		{"return blend(p(0.5), q(x), stick: 0.1).vector.x", 1, series{0, 0.5}, series{1, 2.0 / 3}},
		{"return blend(p(0.5), q(x), stick: 0.1).activation", 1, series{0, 0.55}, series{0.5, 0.5}},
	} {
		b := instance(t, vocabulary+"func f() float { "+c.body+" }\nbehavior b { vector: vec(f(), 0) }")
		var got series
		for _, x := range c.x {
			require.NoError(t, b.SetInput("x", x))
			got = append(got, b.Propose(&perception.Percept{Dt: c.dt}).Vector.X())
		}
		assert.InDeltaSlice(t, c.want, got, 1e-14, "%s gives %v", c.body, got)
	}
}

func TestWhatArbitersGive(t *testing.T) {
	const both = behaviors.Shoot | behaviors.Crouch
	type v = mgl64.Vec2
	for expr, want := range map[string]struct {
		vector, face v
		action       behaviors.Action
		activation   float64
		leader       string
	}{
		"highest(p(0, do: shoot, f: east), q(-1))":  {},
		"priority(p(0, do: shoot, f: east), q(-1))": {},
		"blend(p(0, do: shoot, f: east), q(-1))":    {},
		"together(p(0, do: shoot, f: east), q(-1))": {},
		"also(p(0, do: shoot, f: east), q(-1))":     {},

		"highest(p(0.4, do: shoot), q(0.5, do: crouch, f: west))": {v{0, 1}, v{-1, 0}, behaviors.Crouch, 0.5, "q"},
		"highest(p(0.5), q(0.5))":                                 {v{1, 0}, v{}, 0, 0.5, "p"},
		"highest(p(1), q(2))":                                     {v{1, 0}, v{}, 0, 1, "p"},
		"highest(p(0.1), p(0.2, west))":                           {v{-1, 0}, v{}, 0, 0.2, "p#2"},
		"priority(q(0), p(0.1, do: shoot, f: west), q(0.9))":      {v{1, 0}, v{-1, 0}, behaviors.Shoot, 0.1, "p"},

		"blend(p(0.8, do: shoot, f: west), q(0.7, do: crouch))": {v{2.0 / 3, 1.0 / 3}, v{-1, 0}, behaviors.Shoot, 0.8, "p"},
		"blend(p(0.8), q(0.5))":                                 {v{1, 0}, v{}, 0, 0.8, "p"},
		"blend(p(0.05), q(0.15))":                               {v{0.25, 0.75}, v{}, 0, 0.15, "q"},
		"blend(p(0.75), q(0.25), margin: 1)":                    {v{0.75, 0.25}, v{}, 0, 0.75, "p"},
		"blend(p(0.8), q(0.7), margin: 0)":                      {v{1, 0}, v{}, 0, 0.8, "p"},
		"blend(p(0.6), q(0.4, west), margin: 1)":                {v{1, 0}, v{}, 0, 0.6, "p"}, // the mean is 0.2
		"blend(p(0.625), q(0.375, west), margin: 1)":            {v{0.25, 0}, v{}, 0, 0.625, "p"},

		"together(p(0.5, do: shoot), q(0.25, do: crouch, f: west), q(0.1, west, f: east))": {v{0.4, 0.25}, v{-1, 0}, both, 0.5, "p"},
		"together(p(0.5), q(0, do: crouch, f: west))":                                      {v{0.5, 0}, v{}, 0, 0.5, "p"},
		"also(p(0.3, do: crouch, f: north), q(0.9, do: shoot, f: west))":                   {v{1, 0}, v{-1, 0}, both, 0.9, "q"},
		"also(p(0, do: crouch), q(0.9, do: shoot))":                                        {v{}, v{}, behaviors.Shoot, 0.9, "q"},

		"highest(p(0.2), also(blend(q(0.6)), p(0.1)))":    {v{0, 1}, v{}, 0, 0.6, "q"},
		"avoid_walls(highest(p(0.2), q(0.6)))":            {v{0, 1}, v{}, 0, 0.6, "q"},
		"highest(p(0.9, vec(exp(1e4), 0)), q(0.1))":       {v{0, 1}, v{}, 0, 0.1, "q"},
		"blend(p(exp(1e4)), q(0.1))":                      {v{0, 1}, v{}, 0, 0.1, "q"},
		"priority(p(1, f: vec(0*exp(1e4), 0)), q(0.1))":   {v{0, 1}, v{}, 0, 0.1, "q"},
		"together(p(1, vec(exp(1e4), 0), shoot), q(0.5))": {v{0, 0.5}, v{}, 0, 0.5, "q"},
	} {
		b := instance(t, "use \"steering\"\n"+vocabulary+"behavior b = "+expr)
		got := b.Propose(&perception.Percept{Dt: 0.1})
		assert.InDeltaSlice(t, want.vector[:], got.Vector[:], 1e-14, expr)
		assert.Equal(t, []any{want.face, want.action, want.activation, want.leader}, []any{got.Face, got.Action, got.Activation, explain(b).Leader}, expr)
	}
}

func TestAFaultyProposalIsIdleAndIsMarked(t *testing.T) {
	b := instance(t, vocabulary+"behavior b = p(1, vec(exp(1e4 + x), 0), shoot)")
	assert.Zero(t, b.Propose(&perception.Percept{}))
	assert.Equal(t, behaviors.Explanation{Levels: []behaviors.Level{{Name: "p", Faulty: true}}}, explain(b))
}

func TestEachFieldOfThePerceptHasItsName(t *testing.T) {
	type v = mgl64.Vec2
	percept := &perception.Percept{
		Self:  perception.Self{Position: v{0, 1}, Velocity: v{0, 2}, Facing: v{0, 3}, Radius: 4, Speed: 5, Health: 6, Hurt: true},
		Enemy: perception.Enemy{Known: true, ID: 7, Position: v{0, 8}, Velocity: v{0, 9}, Distance: 10, Age: 11},
		Noise: perception.Noise{Heard: true, Position: v{0, 12}, Age: 13},
		Cover: perception.Cover{Found: true, Point: v{0, 14}, Next: v{0, 15}, Distance: 16, Peek: v{0, 17}},
	}
	for want, expr := range []string{
		"bit(self.hidden || enemy.visible || cover.low || !(self.hurt && enemy.known && noise.heard && cover.found))",
		"self.position.y", "self.velocity.y", "self.facing.y", "self.radius", "self.speed", "self.health",
		"enemy.id", "enemy.position.y", "enemy.velocity.y", "enemy.distance", "enemy.age", "noise.position.y", "noise.age",
		"cover.point.y", "cover.next.y", "cover.distance", "cover.peek.y",
	} {
		assert.Equal(t, float64(want), instance(t, vocabulary+"behavior b { vector: vec("+expr+", 0) }").Propose(percept).Vector.X(), expr)
	}
}

func TestAProgramsOwnNamesHideThoseOfThePercept(t *testing.T) {
	b := instance(t, `input enemies []float
		const things = 2
		func twice(thing, text float) = things * thing * text
		behavior b { vector: vec(sum(twice(enemy, 1) for enemy in enemies), 0) }`)
	require.NoError(t, b.SetInput("enemies", []float64{1, 2}))
	assert.Equal(t, 6.0, b.Propose(&perception.Percept{Enemies: make([]perception.Enemy, 5)}).Vector.X())
	assert.Equal(t, perception.NeedSelf, b.Needs())
}

func TestATextIsAParameterAndAllocatesNothing(t *testing.T) {
	b := instance(t, `behavior b(feared = "grenade") { activation: if any(t.kind == feared for t in things) then 1 else 0 }`)
	p := &perception.Percept{Things: []perception.Thing{{Kind: "mine"}}}
	assert.Zero(t, b.Propose(p).Activation)
	require.NoError(t, b.SetParam("feared", "mine"))
	assert.Equal(t, 1.0, b.Propose(p).Activation)
	assert.Zero(t, testing.AllocsPerRun(10, func() { b.Propose(p) }))
	assert.ErrorContains(t, b.SetParam("feared", 1), "write a word")
	assert.Equal(t, perception.NeedSelf|perception.NeedThings, b.Needs())
}
