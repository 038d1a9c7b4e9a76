package grl

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the random programs")
	programs = flag.Int("programs", 50, "how many random programs to compile")
)

// forms are the ways to write a value of each type. A capital letter after $ stands for a value of the type with
// that initial, and a lower-case one for such a value inside a loop over r. Those after "~" keep state.
var forms = map[byte][]string{
	'F': {"0", "1", "-2", "0.3", "(1e308*10)", "limit", "dt", "self.health", "enemy.id", "len(rays)", "random()", "ammo", "|",
		"($F + $F)", "($F - $F)", "($F * $F)", "($F / $F)", "($F % $F)", "(-$F)", "abs($F)", "min($F, $F, $F)", "clamp($F, 0, $F)", "clamp($F, 0, 1)",
		"sqrt($F)", "floor($F)", "sin($F)", "atan2($F, $F)", "exp($F)", "length($V)", "dot($V, $V)", "cross($V, $V)", "$V.x", "$V.y",
		"rays[$F].angle", "(if $B then $F else $F)", "(if $B then $F else 0)", "sum($f for r in rays if $b)",
		"min($f for r in rays else $F)", "max($f for r in rays if $b)", "ranges[$F]",
		"len($L)", "sum(x*$F for x in $L)", "max(x for x in $L if $B else $F)", "cos($F)", "_half($F)",
		"$E.distance", "$E.id", "things[$F].id", "sum(t.age for t in things if t.kind == $T)", "poll($V, $B, $F)",
		"best(m for m in allies by m.distance else allies[$F]).distance", "$K.worth", "~$Q.score", "walk($V, $V)", "len(spots($V, 1))", "~time_since($B)", "~true_time($B)", "~smooth($F, 0.2)", "~$P.activation"},
	'B': {"true", "false", "self.hurt", "enemy.visible", "self.hidden", "armed", "|", "!$B", "($B && $B)", "($B || $B)", "($F < $F)",
		"($F >= $F)", "($F <= $F)", "($F > 0.5)", "($A == $A)", "~hysteresis($F, $F, $F)", "($F == 1)", "(self.health != 1)", "($V == $V)", "($B != $B)", "has($A, $A)", "(if $B then $B else $B)",
		"($T == $T)", "($T != $T)", "($M == $M)", "($M != wary)", "~$Q.found", "sees($V, $V)", "hidden($V, $V)", "claimed($V)", "claimed($V, $F)", "looked($V, $F)", "$E.visible", "~rose(self.hurt)", "~latch(enemy.visible, rose(armed))", "~(true_time(self.hidden) > 0.1)",
		"any($b for r in rays)", "any($b for r in rays if $b else $B)", "~rose($B)", "~latch($B, $B)", "~every($F)"},
	'V': {"vec(0, 0)", "vec(1, -2)", "self.position", "enemy.position", "goal", "|", "route[$F]", "sum(w - $V for w in route)", "allies[$F].position",
		"$E.position", "$K.at", "~$Q.point", "sum(w for w in spots($V, ($F + dt) % 2))", "vec($F, $F)", "($V + $V)", "($V - $V)", "(-$V)",
		"($F * $V)", "($V / $F)", "unit($V)", "rotate($V, $F)", "(if $B then $V else $V)", "sum($v for r in rays else $V)",
		"best($v for r in rays if $b by $f else $V)", "~$P.vector", "~$P.face"},
	'A': {"none", "shoot", "crouch", "orders", "wave", "|", "($A & $A)", "($A | $A)", "($A &^ $A)", "(if $B then $A else $A)", "best($a for r in rays by $f)", "~$P.action"},
	'T': {`""`, `"corpse"`, `"(%d \ {"`, "sought", "|", "things[$F].kind", "best(t.kind for t in things by t.age else $T)", "(if $B then $T else $T)"},
	'E': {"enemy", "enemies[0]", "|", "enemies[$F]", "best(e for e in enemies by e.id)", "(if $B then $E else $E)"},
	'M': {"calm", "wary", "manner", "|", "$K.mood", "moods[$F]", "(if $B then $M else $M)"},
	'K': {"pickups[0]", "prize", "|", "pickups[$F]", "best(k for k in pickups by k.worth)", "(if $B then $K else $K)"},
	'Q': {"pick(w for w in route)", "pick(k.at for k in pickups if k.mood != calm by k.worth)", "|", "(if $B then $Q else $Q)",
		"pick($v for r in rays if $b && sees($v, $v) && $b by $f, stick: $F)", "pick(r.dir for r in rays by $f - $f*walk($v, r.dir), claim: $B)",
		"pick(w for w in spots($V, ($F + dt) % 30) if $B && w.x > $F && !hidden(w, $V) by -_half(walk(self.position, w)) + $F)",
		"pick(w for w in shadows($V, 3) by ramp(walk(w, $V), $F, 2))", "pick(w + goal for w in spots($V, 2) if !claimed(w) by random() - walk(w, goal))"},
	'L': {"ranges", "weights", "|", "(if $B then $L else $L)"},
	'P': {"idle", "_say(self.position, self.health)", "|", "_say($V, $F)", "_say($V, 0.5, $A, $V)", "_say($V, if $B then 0.6 else 0)",
		"_wrap($P, $V)", "(if $B then $P else $P)", "blend($P, $P, $P, margin: $F, stick: 0.1)", "highest($P, $P, stick: $F)",
		"highest($P, $P, $P)", "priority($P, $P)", "together($P, $P)", "also($P, $P)"},
}

const prologue = `const limit = 0.75
input ammo float; input armed bool; input goal vec; input orders action; input sought text
input ranges []float; input weights []float; input route []vec
enum mood { calm, wary, cross }; record pickup { at vec; worth float; mood mood; kind text }
input manner mood; input moods []mood; input pickups []pickup; input prize pickup
action unused; action wave
func _half(x float) = x / 2
behavior _say(v vec, a float, do = none, f = vec(0, 0)) { vector: v; activation: a; action: do; face: f }
behavior _wrap(w proposal, v vec) { vector: w.vector + v; activation: w.activation; action: w.action }
`

// awkward are names that mean something in Go or in generated code, or that are alike once in camel case.
var awkward = strings.Fields(`type len min float64 range b p e i math geom wiring nil größe 速さ _ __ _1 a_b aB a__b A_b found top
	score holds move settled lead In Propose state func uint64 zero levels s tick wish proposal actions
	place at candidate step clock starts plan pick record until resumes`)

type author struct {
	*rand.Rand
	names map[byte][]string
	calls map[byte][]string // more forms, which call what has been declared
	plain bool              // it writes no proposal, so that generated Go keeps the function
}

func (a author) value(kind byte, depth int, inLoop bool) string {
	if names := a.names[kind]; len(names) > 0 && a.IntN(3) == 0 {
		return names[a.IntN(len(names))]
	}
	choices := forms[kind]
	if leaves := slices.Index(choices, "|"); depth <= 0 {
		choices = choices[:leaves]
	}
	form := choices[a.IntN(len(choices))]
	if calls := a.calls[kind]; depth > 0 && len(calls) > 0 && a.IntN(4) == 0 {
		form = calls[a.IntN(len(calls))]
	}
	if form == "|" || inLoop && form[0] == '~' || a.plain && (strings.Contains(form, "$P") || strings.Contains(form, "$Q")) {
		return a.value(kind, depth, inLoop)
	}
	inLoop = inLoop || strings.Contains(form, " for ") && !strings.Contains(form, " for r ") // a loop over another list
	inner := a
	inner.names = maps.Clone(a.names)
	inner.names['F'] = slices.Concat(a.names['F'], []string{"r.distance", "r.angle", "r.distance"})
	inner.names['V'] = slices.Concat(a.names['V'], []string{"r.dir", "r.dir"})
	parts := strings.Split(strings.TrimPrefix(form, "~"), "$")
	for i, part := range parts[1:] {
		if part[0] >= 'a' {
			parts[i+1] = inner.value(part[0]-'a'+'A', depth-1, true) + part[1:]
		} else {
			parts[i+1] = a.value(part[0], depth-1, inLoop) + part[1:]
		}
	}
	return strings.Join(parts, "")
}

// declare writes a declaration up to its result, with two parameters and so many signals.
func (a *author) declare(head, moreParams string, signals int, pure bool) string {
	names := a.Perm(len(awkward))
	a.names = map[byte][]string{'F': {awkward[names[0]]}, 'V': {awkward[names[1]]}}
	if moreParams != "" {
		a.names['F'], a.names['V'] = append(a.names['F'], "given.activation"), append(a.names['V'], "given.vector")
	}
	text := fmt.Sprintf("%s(%s = 0.5, %s = vec(3, 4)%s) {\n", head, awkward[names[0]], awkward[names[1]], moreParams)
	var assignments []string
	for _, i := range names[2:][:signals] {
		kind, keyword := "FFBBVVAPTEMKQ"[a.IntN(13)], "let"
		if (kind == 'P' || kind == 'Q') && a.plain {
			kind = 'F'
		}
		if a.IntN(3) == 0 && !pure && !strings.ContainsRune("TEKQ", rune(kind)) {
			keyword, assignments = "state", append(assignments, string(kind)+awkward[i])
		}
		text += fmt.Sprintf("%s %s = %s // +build {\n", keyword, awkward[i], a.value(kind, a.IntN(4), pure))
		a.names[kind] = append(a.names[kind], awkward[i])
		if len(assignments) > 0 && a.IntN(2) == 0 {
			target := assignments[a.IntN(len(assignments))]
			text += fmt.Sprintf("%s = %s\n", target[1:], a.value(target[0], 2, false))
		}
	}
	return text
}

// guarded writes a behavior whose costly signals are used only under conditions, drawn at each "?".
func (a author) guarded(name string) string {
	conditions := strings.Fields("a !a b !b both on !on self.hidden (a||on) (b&&!on) !(a&&b) (w>0.5)")
	parts := strings.Split(strings.ReplaceAll(`func NAME_track(a, b bool) {
			state w = 0; state sum = 0; state on = false
			let both = a == b
			let seen = sum(r.angle + w for r in rays else 1)
			let replaced = ? || ? && seen > w
			on = ?
			w = if replaced then seen else w
			sum += if ? && ? then seen else dt
			return cos(w + sum)
		}
		behavior NAME {
			let a = enemy.visible; let b = self.hurt; let on = rose(a); let w = self.health; let both = a == b
			let t = NAME_track(?, ?)
			vector: vec(if ? then t else 0, if ? || ? && t > 0 then 1 else 0)
			activation: 1
		}
		`, "NAME", name), "?")
	for i := range parts[1:] {
		parts[i] += conditions[a.IntN(len(conditions))]
	}
	return strings.Join(parts, "")
}

// plan writes one of up to four steps.
func (a author) plan(name string) string {
	text := a.declare("plan "+name, "", a.IntN(3), false)
	if a.IntN(3) == 0 {
		text = strings.Replace(text, ") {", ") resumes {", 1)
	}
	for range 1 + a.IntN(4) {
		until, lasts := " until "+a.value('B', a.IntN(3), false), " for "+[]string{"100ms", "0.3", "0", "(dt + " + a.value('F', 1, false) + ")"}[a.IntN(4)]
		text += []string{"wait", "do " + a.value('P', 2, false), "do " + a.value('P', 1, false)}[a.IntN(3)] + []string{until, lasts, lasts + until}[a.IntN(3)] + "\n"
	}
	return text + "}\n"
}

// behavior writes a behavior, after a pure function, one with state and a helper, which it may call.
func (a author) behavior(name string) (text string) {
	if a.IntN(4) == 0 {
		return a.guarded(name)
	}
	a.calls, a.plain = map[byte][]string{}, true
	for _, pure := range []bool{true, false} {
		kind, fn := "FBV"[a.IntN(3)], fmt.Sprint(name, "_", pure)
		text += a.declare("func "+fn, "", a.IntN(4), pure) + "return " + a.value(kind, 1+a.IntN(3), pure) + "\n}\n"
		if !pure {
			fn = "~" + fn
		}
		a.calls[kind] = append(a.calls[kind], fn+"($F, $V)", fn+"()")
	}
	call, params := "($F, $V)", ""
	if a.IntN(2) == 0 {
		call, params = "($F, $V, $P)", ", given proposal"
	}
	text += a.declare("behavior _"+name, params, a.IntN(4), false)
	text += fmt.Sprintf("vector: %s\nactivation: %s\n}\n", a.value('V', 2, false), a.value('F', 1, false))
	a.calls['P'], a.plain = []string{"_" + name + call, "highest(_" + name + call + ", $P)"}, false
	for i := range a.IntN(3) { // the second may run the first
		plan := fmt.Sprint("_", name, "_plan", i)
		text += a.plan(plan)
		a.calls['P'] = append(a.calls['P'], plan+"($F, $V)", "blend("+plan+"(), $P)", "highest($P, "+plan+"($F))")
	}

	text += a.declare("behavior "+name, "", 7, false)
	if a.IntN(4) == 0 { // a race
		place := []string{"RACE", "also(_say(goal, dt), RACE)", "_wrap(RACE, goal)"}[a.IntN(3)]
		return text + fmt.Sprintf("return "+strings.Replace(place, "RACE", "highest(_say(%s, %s), %s, _say(%s, if %s then %s else 0, %s, %s))", 1)+"\n}\n",
			a.value('V', 2, true), a.value('F', 2, true), "_"+name+strings.NewReplacer("$F", "dt", "$V", "enemy.position", "$P", "idle").Replace(call),
			a.value('V', 2, true), a.value('B', 2, false), a.value('F', 1, true), a.value('A', 1, true), a.value('V', 1, true))
	}
	return text + fmt.Sprintf("return together(%s, _say(%s, 0.5, %s, vec(%s, if %s then 1 else 0)))\n}\n",
		a.value('P', 3, false), a.value('V', 3, false), a.value('A', 1, false), a.value('F', 3, false), a.value('B', 3, false))
}

// moment is what every behavior is told on one tick.
type moment struct {
	Percept perception.Percept
	In      struct {
		Ammo            float64
		Sought          string
		Armed           bool
		Goal            mgl64.Vec2
		Orders          behaviors.Action
		Ranges, Weights []float64
		Route           []mgl64.Vec2
		Manner          mood
		Moods           []mood
		Pickups         []pickup
		Prize           pickup
	}
}

type mood int

type pickup struct {
	At    mgl64.Vec2
	Worth float64
	Mood  mood
	Kind  string
}

func (a author) moments() []moment {
	point := func() mgl64.Vec2 { return mgl64.Vec2{a.Float64(), a.Float64() - 0.5} }
	moments := make([]moment, 12)
	for i := range moments {
		p, in := &moments[i].Percept, &moments[i].In
		p.Dt, p.Tick, p.Self.Health, p.Self.Position, p.Enemy.Position = 0.1, uint64(i), a.Float64(), point(), point()
		p.Self.Hurt, p.Self.Hidden, p.Enemy.Visible, p.Enemy.ID = a.IntN(2) == 0, a.IntN(2) == 0, a.IntN(2) == 0, a.IntN(3)
		in.Ammo, in.Armed, in.Goal, in.Orders = float64(a.IntN(4)), a.IntN(2) == 0, point(), behaviors.Action(a.IntN(4))
		for range a.IntN(4) {
			p.Rays = append(p.Rays, perception.Ray{Dir: point(), Angle: a.Float64() - 0.5, Distance: float64(a.IntN(3))})
			in.Weights = append(in.Weights, a.Float64())
		}
		kinds := []string{"", perception.Corpse, `(%d \ {`}
		in.Sought = kinds[a.IntN(3)]
		for range a.IntN(4) {
			p.Things = append(p.Things, perception.Thing{Kind: kinds[a.IntN(3)], ID: a.IntN(3), Age: a.Float64()})
			p.Enemies = append(p.Enemies, perception.Enemy{Visible: a.IntN(2) == 0, ID: a.IntN(3), Position: point(), Distance: a.Float64()})
		}
		in.Manner, in.Prize = mood(a.IntN(3)), pickup{point(), a.Float64(), mood(a.IntN(3)), in.Sought}
		for range a.IntN(4) {
			in.Moods, in.Pickups = append(in.Moods, mood(a.IntN(3))), append(in.Pickups, pickup{point(), a.Float64(), mood(a.IntN(3)), ""})
		}
		for range a.IntN(3) {
			p.Allies = append(p.Allies, perception.Ally{Position: point(), Distance: a.Float64()})
			in.Ranges, in.Route = append(in.Ranges, float64(a.IntN(3))), append(in.Route, point())
		}
	}
	return moments
}

// runner prints each tick of each behavior, moving to a new instance through a save after every one.
const runner = `package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var moments []struct {
	Percept perception.Percept
	In      json.RawMessage
}

func run[B interface{ behaviors.Behavior; behaviors.Needer; behaviors.Explainer; behaviors.Saver }](create func() B) {
	b := create()
	for i := range moments {
		if err := json.Unmarshal(moments[i].In, reflect.ValueOf(b).Elem().FieldByName("In").Addr().Interface()); err != nil {
			panic(err)
		}
		move := b.Propose(&moments[i].Percept)
		var e behaviors.Explanation
		b.Explain(&e)
		if o, ok := any(b).(behaviors.Overruler); ok && i%5 == 4 {
			o.Overrule()
		}
		data, _ := b.MarshalBinary()
		fmt.Printf("%v %v %v %x\n", move, e, b.Needs(), data)
		if b = create(); b.UnmarshalBinary(data) != nil {
			panic("cannot load")
		}
	}
}

func main() {
	json.NewDecoder(os.Stdin).Decode(&moments)
CALLS}
`

// interpret prints what the runner does for one behavior, but stays with one instance on every other tick.
func interpret(t *testing.T, network *Network, moments []moment) (lines []string) {
	b, err := network.New(nil)
	require.NoError(t, err)
	for i := range moments {
		for field, value := range reflect.ValueOf(moments[i].In).Fields() {
			require.NoError(t, b.SetInput(strings.ToLower(field.Name), value.Interface()))
		}
		move, e := b.Propose(&moments[i].Percept), explain(b)
		if i%5 == 4 {
			b.Overrule()
		}
		data, err := b.MarshalBinary()
		require.NoError(t, err)
		lines = append(lines, fmt.Sprintf("%v %v %v %x", move, e, b.Needs(), data))
		if i%2 == 1 {
			b, _ = network.New(nil)
			require.NoError(t, b.UnmarshalBinary(data))
		}
	}
	return lines
}

func TestRandomProgramsCompileVetAndAgreeWithTheInterpreter(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	a := author{Rand: rand.New(rand.NewPCG(*seed, 0))}
	var sources []string
	var calls string
	for i := range *programs {
		sources, calls = append(sources, a.behavior(fmt.Sprint("t", i))), calls+fmt.Sprintf("run(NewT%d)\n", i)
	}
	program := mustLoad(t, prologue+strings.Join(sources, ""))
	code, err := program.Go("main")
	require.NoError(t, err)
	moments := a.moments()
	input, err := json.Marshal(moments)
	require.NoError(t, err)

	dir := t.TempDir()
	files := []string{filepath.Join(dir, "main.go"), filepath.Join(dir, "random_grl.go")}
	require.NoError(t, os.WriteFile(files[0], []byte(strings.Replace(runner, "CALLS", calls, 1)), 0o600))
	require.NoError(t, os.WriteFile(files[1], code, 0o600))
	var output []byte
	for _, verb := range []string{"vet", "run"} {
		command := exec.Command("go", append([]string{verb}, files...)...)
		command.Stdin = strings.NewReader(string(input))
		output, err = command.CombinedOutput()
		require.NoError(t, err, "go %s: %s", verb, output)
	}

	lines := strings.Split(string(output), "\n")
	for i, name := range program.Behaviors() {
		network, err := program.Network(name)
		require.NoError(t, err)
		for tick, line := range interpret(t, network, moments) {
			require.Equal(t, lines[i*len(moments)+tick], line, "tick %d of\n%s", tick, sources[i])
		}
	}
}

func TestAnyNameAndAnyPortIsSafe(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	source := `input fs []float; input vs []vec; input allowed action
		behavior ports(r ray, foe enemy, t thing, kind = "%s\\", crowd []ally, xs []float, w, v proposal, do = type | shoot, on = true, odd = -(1e308*10), rest = idle) {
			let near = best(a for a in crowd by -a.distance else allies[1])
			vector: near.position + r.dir*sum(x*random() for x in (if on then xs else fs)) + sum(v for v in vs) + vs[odd] + w.vector + foe.facing
			action: do & allowed
			activation: sum(1 for x in xs if t.kind == kind)
		}
		behavior new_ports = idle
		`
	for _, name := range awkward {
		source += strings.ReplaceAll("behavior NAME(NAME = 1, other vec) { state n = NAME; n += 1; vector: n*other }\n", "NAME", name)
		source += fmt.Sprintf("action %s\nbehavior use_%[1]s = highest(%[1]s(other: vec(1, 1)), act_%[1]s())\n", name)
		source += fmt.Sprintf("input in_%s float\nbehavior read_%[1]s { activation: in_%[1]s }\n", name)
		source += fmt.Sprintf("behavior act_%s { action: %[1]s; activation: 1 }\n", name)
	}
	code, err := mustLoad(t, source).Go("odd")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "odd.go")
	require.NoError(t, os.WriteFile(file, code, 0o600))
	output, err := exec.Command("go", "vet", file).CombinedOutput()
	require.NoError(t, err, "%s", output)
}
