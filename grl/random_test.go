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
	programs = flag.Int("programs", 40, "how many random programs to compile")
)

// forms are the ways to write a value of each type. A capital letter after $ stands for a value of the type with
// that initial, and a lower-case one for such a value inside a loop over r. Those after "~" keep state.
var forms = map[byte][]string{
	'F': {"0", "1", "-2", "0.3", "(1e308*10)", "limit", "dt", "self.health", "enemy.id", "len(rays)", "random()", "|",
		"($F + $F)", "($F - $F)", "($F * $F)", "($F / $F)", "($F % $F)", "(-$F)", "abs($F)", "min($F, $F, $F)", "clamp($F, 0, $F)",
		"sqrt($F)", "floor($F)", "sin($F)", "atan2($F, $F)", "exp($F)", "length($V)", "dot($V, $V)", "cross($V, $V)", "$V.x", "$V.y",
		"rays[$F].angle", "(if $B then $F else $F)", "(if $B then $F else 0)", "sum($f for r in rays if $b)",
		"min($f for r in rays else $F)", "max($f for r in rays if $b)", "~true_time($B)", "~smooth($F, 0.2)", "~$P.activation"},
	'B': {"true", "false", "self.hurt", "enemy.visible", "self.hidden", "|", "!$B", "($B && $B)", "($B || $B)", "($F < $F)",
		"($F >= $F)", "($F == 1)", "(self.health != 1)", "($V == $V)", "($B != $B)", "has($A, $A)", "(if $B then $B else $B)",
		"any($b for r in rays)", "any($b for r in rays if $b else $B)", "~rose($B)", "~latch($B, $B)", "~every($F)"},
	'V': {"vec(0, 0)", "vec(1, -2)", "self.position", "enemy.position", "|", "vec($F, $F)", "($V + $V)", "($V - $V)", "(-$V)",
		"($F * $V)", "($V / $F)", "unit($V)", "rotate($V, $F)", "(if $B then $V else $V)", "sum($v for r in rays else $V)",
		"best($v for r in rays if $b by $f else $V)", "~$P.vector", "~$P.face"},
	'A': {"none", "shoot", "crouch", "|", "($A | $A)", "($A &^ $A)", "(if $B then $A else $A)", "best($a for r in rays by $f)", "~$P.action"},
	'P': {"idle", "_say(self.position, self.health)", "|", "_say($V, $F)", "_say($V, 0.5, $A, $V)", "_say($V, if $B then 0.6 else 0)",
		"_wrap($P, $V)", "(if $B then $P else $P)", "blend($P, $P, $P, margin: $F, stick: 0.1)", "highest($P, $P, stick: $F)",
		"priority($P, $P)", "together($P, $P)", "also($P, $P)"},
}

const prologue = `const limit = 0.75
behavior _say(v vec, a float, do = none, f = vec(0, 0)) { vector: v; activation: a; action: do; face: f }
behavior _wrap(w proposal, v vec) { vector: w.vector + v; activation: w.activation; action: w.action }
`

// awkward are names that mean something in Go or in generated code, or that are alike once in camel case.
var awkward = strings.Fields(`type len min float64 range b p e i math geom wiring nil größe 速さ _ __ _1 a_b aB a__b A_b found top
	score holds move settled lead In Propose state func uint64 zero levels`)

type author struct {
	*rand.Rand
	names map[byte][]string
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
	if form == "|" || inLoop && form[0] == '~' {
		return a.value(kind, depth, inLoop)
	}
	inner := author{a.Rand, maps.Clone(a.names)}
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

func (a author) behavior(name string) string {
	names := a.Perm(len(awkward))
	a.names = map[byte][]string{'F': {awkward[names[0]]}, 'V': {awkward[names[1]]}}
	text := fmt.Sprintf("behavior %s(%s = 0.5, %s = vec(3, 4)) {\n", name, awkward[names[0]], awkward[names[1]])
	var assignments []string
	for _, i := range names[2:9] {
		kind, keyword := "FFBBVVAP"[a.IntN(8)], "let"
		if a.IntN(3) == 0 {
			keyword, assignments = "state", append(assignments, string(kind)+awkward[i])
		}
		text += fmt.Sprintf("%s %s = %s // +build {\n", keyword, awkward[i], a.value(kind, a.IntN(4), false))
		a.names[kind] = append(a.names[kind], awkward[i])
		if len(assignments) > 0 && a.IntN(2) == 0 {
			target := assignments[a.IntN(len(assignments))]
			text += fmt.Sprintf("%s = %s\n", target[1:], a.value(target[0], 2, false))
		}
	}
	return text + fmt.Sprintf("return together(%s, _say(%s, 0.5, %s, vec(%s, if %s then 1 else 0)))\n}\n",
		a.value('P', 3, false), a.value('V', 3, false), a.value('A', 1, false), a.value('F', 3, false), a.value('B', 3, false))
}

func (a author) percepts() []perception.Percept {
	point := func() mgl64.Vec2 { return mgl64.Vec2{a.Float64(), a.Float64() - 0.5} }
	percepts := make([]perception.Percept, 12)
	for i := range percepts {
		p := &percepts[i]
		p.Dt, p.Tick, p.Self.Health, p.Self.Position, p.Enemy.Position = 0.1, uint64(i), a.Float64(), point(), point()
		p.Self.Hurt, p.Self.Hidden, p.Enemy.Visible, p.Enemy.ID = a.IntN(2) == 0, a.IntN(2) == 0, a.IntN(2) == 0, a.IntN(3)
		for range a.IntN(4) {
			p.Rays = append(p.Rays, perception.Ray{Dir: point(), Angle: a.Float64() - 0.5, Distance: float64(a.IntN(3))})
		}
	}
	return percepts
}

// runner prints each tick of each behavior, moving to a new instance through a save after every one.
const runner = `package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var percepts []perception.Percept

func run[B interface{ behaviors.Behavior; behaviors.Explainer; behaviors.Saver }](create func() B) {
	b := create()
	for i := range percepts {
		move := b.Propose(&percepts[i])
		var e behaviors.Explanation
		b.Explain(&e)
		data, _ := b.MarshalBinary()
		fmt.Printf("%v %v %x\n", move, e, data)
		if b = create(); b.UnmarshalBinary(data) != nil {
			panic("cannot load")
		}
	}
}

func main() {
	json.NewDecoder(os.Stdin).Decode(&percepts)
CALLS}
`

// interpret prints what the runner does for one behavior, but stays with one instance on every other tick.
func interpret(t *testing.T, network *Network, percepts []perception.Percept) (lines []string) {
	b, err := network.New(nil)
	require.NoError(t, err)
	for i := range percepts {
		move := b.Propose(&percepts[i])
		var e behaviors.Explanation
		b.Explain(&e)
		data, err := b.MarshalBinary()
		require.NoError(t, err)
		lines = append(lines, fmt.Sprintf("%v %v %x", move, e, data))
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
	percepts := a.percepts()
	input, err := json.Marshal(percepts)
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
		for tick, line := range interpret(t, network, percepts) {
			require.Equal(t, lines[i*len(percepts)+tick], line, "tick %d of\n%s", tick, sources[i])
		}
	}
}

func TestAnyNameAndAnyPortIsSafe(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	source := `input fs []float; input vs []vec; input allowed action
		behavior ports(r ray, crowd []ally, xs []float, w, v proposal, do = type | shoot, on = true, odd = -(1e308*10)) {
			let near = best(a for a in crowd by -a.distance else allies[1])
			vector: near.position + r.dir*sum(x*random() for x in (if on then xs else fs)) + sum(v for v in vs) + vs[odd] + w.vector
			action: do & allowed
			activation: sum(1 for x in xs)
		}
		behavior new_ports = idle
		`
	for _, name := range awkward {
		source += strings.ReplaceAll("behavior NAME(NAME = 1, other vec) { state s = NAME; s += 1; vector: s*other }\n", "NAME", name)
		source += fmt.Sprintf("action %s\nbehavior use_%[1]s = highest(%[1]s(other: vec(1, 1)), act_%[1]s())\n", name)
		source += fmt.Sprintf("behavior act_%s { action: %[1]s; activation: 1 }\n", name)
	}
	code, err := mustLoad(t, source).Go("odd")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "odd.go")
	require.NoError(t, os.WriteFile(file, code, 0o600))
	output, err := exec.Command("go", "vet", file).CombinedOutput()
	require.NoError(t, err, "%s", output)
}
