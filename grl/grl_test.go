package grl

import (
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

var otherFiles = map[string]string{
	"one.grl":    "func f() = 1\ninput ammo float\naction reload",
	"two.grl":    "func f() = 2\ninput ammo float\naction reload",
	"cycle.grl":  `use "./main.grl"`,
	"shadow.grl": "func rose(x float) = 2*x",
}

func load(source string) (*Program, error) {
	return LoadWith("main.grl", func(path string) ([]byte, error) {
		if path == "main.grl" {
			return []byte(source), nil
		}
		if text, ok := otherFiles[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	})
}

func mustLoad(t testing.TB, source string) *Program {
	t.Helper()
	program, err := load(source)
	require.NoError(t, err)
	return program
}

func lastNetwork(t *testing.T, source string) *network.Network {
	t.Helper()
	nets := flatten.Public(mustLoad(t, source).checked)
	return nets[len(nets)-1]
}

func compile(t testing.TB, source string) string {
	t.Helper()
	code, err := mustLoad(t, source).Go("main")
	require.NoError(t, err)
	return string(code)
}

// Each file in testdata/errors holds programs split by "---". A line with a mistake ends in "//!" and a part
// of the message.
func TestErrors(t *testing.T) {
	files, _ := filepath.Glob("testdata/errors/*.grl")
	require.NotEmpty(t, files)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		for chunk := range strings.SplitSeq(strings.ReplaceAll(string(data), "\r", ""), "---\n") {
			_, err := load(chunk)
			var errs Errors
			require.ErrorAs(t, err, &errs, chunk)
			got := map[int]string{}
			for _, e := range errs {
				got[e.Line] += e.Message
			}
			assert.Len(t, errs, strings.Count(chunk, "//!"), "%v", errs)
			for i, line := range strings.Split(chunk, "\n") {
				if _, want, ok := strings.Cut(line, "//! "); ok {
					assert.Contains(t, got[i+1], want, line)
				}
			}
		}
	}
}

func TestErrorShowsTheLineAndACaret(t *testing.T) {
	_, err := load("behavior größe {\n\tvector: unit(größe) + self.pozition\n}")
	assert.EqualError(t, err, `main.grl:2:15: größe has to be called; write größe(…)
    	vector: unit(größe) + self.pozition
    	             ^
main.grl:2:29: self has no field "pozition"; did you mean "position"?
    	vector: unit(größe) + self.pozition
    	                           ^`)
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	for want, source := range map[string]string{
		"nests deeper than the limit of 500":       "const x = " + strings.Repeat("(", 100_000),
		"calls nest deeper than the limit of 5000": "const x = 1" + strings.Repeat("+1", 100_000),
		"limit of 5000; name":                      repeat(20_000, "func fTHIS() = fNEXT()\n") + "func f20000() = 1",
		"grows past the limit of 4000000":          repeat(90, "func fTHIS() = fNEXT() + fNEXT()\n") + "func f90() = random()",
		"loops nest deeper than the limit of 4":    repeat(5, "func fTHIS() = sum(fNEXT() for r in rays)\n") + "func f5() = 1",
		"limit of 64 actions":                      repeat(63, "action aTHIS\n"),
		"main.grl → cycle.grl → main.grl":          `use "./cycle.grl"`,
		"this is not UTF-8 text":                   "\x89PNG\r\n\x1a\n\x00\x00",
	} {
		_, err := load(source)
		var errs Errors
		require.ErrorAs(t, err, &errs, want)
		assert.Len(t, errs, 1, want)
		assert.Contains(t, errs[0].Message, want)
	}
}

func TestLongChainsCompile(t *testing.T) {
	for _, link := range []string{"if self.health > THIS then xTHIS + 1 else 0", "if xTHIS > 1 then xTHIS + 1 else xTHIS * 2"} {
		code := compile(t, "behavior b {\nlet x0 = dt\n"+repeat(2000, "let xNEXT = "+link+"\n")+"activation: x2000 }")
		assert.Less(t, len(code), 2000*300)
	}
}

func TestLayoutOfTheFileMakesNoDifference(t *testing.T) {
	source := "// b idles.\nbehavior b {\n    activation: if self.hurt // why\n    then 1\n    else 0\n}\n"
	want := compile(t, source)
	for _, variant := range []string{
		"\ufeff" + source, strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "    ", "\t"), strings.TrimSpace(source),
	} {
		assert.Equal(t, want, compile(t, variant))
	}
}

func TestConstantExpressions(t *testing.T) {
	for expr, want := range map[string]float64{
		"1 + 2*3 - 4/8":                       6.5,
		"0.1 + 0.2":                           0.30000000000000004,
		"2s + 250ms + 1_000 + .5e1":           1007.25,
		"cos(180deg)":                         -1,
		"1/0 + 1%0 + sqrt(-1)":                0,
		"length(unit(vec(0, 0)))":             0,
		"-1 % 3":                              2,
		"1 % -3":                              -2,
		"clamp(high: 2, x: 5, low: 0)":        2,
		"max(1, 7, 3) + floor(-0.5)":          6,
		"(2 * vec(3, 4) / 4).y":               2,
		"cross(vec(1, 0), vec(0, 2))":         2,
		"ramp(3, 4, 0)":                       0.25,
		"if has(shoot, none) then 1 else 2":   1,
		"if has(shoot, crouch) then 1 else 2": 2,
		"rose(3)":                             6, // the author's own
	} {
		net := lastNetwork(t, "use \"./shadow.grl\"\nbehavior b(x = "+expr+") {}")
		assert.Equal(t, want, net.Params[0].Default.X, expr)
	}
}

func TestSignals(t *testing.T) {
	// x is self.health, on is x > 0, and each tick is 0.1s.
	for _, c := range []struct {
		expr    string
		x, want []float64
	}{
		{"true_time(on)", []float64{1, 1, 1, 0, 1}, []float64{0.1, 0.2, 0.3, 0, 0.1}},
		{"time_since(on)", []float64{0, 0, 1, 0, 0, 0}, []float64{1e9, 1e9, 0, 0.1, 0.2, 0.3}},
		{"bit(rose(on))", []float64{1, 1, 0, 1}, []float64{1, 0, 0, 1}},
		{"bit(fell(on))", []float64{0, 1, 0, 0}, []float64{0, 0, 1, 0}},
		{"bit(latch(x >= 1, x >= 2))", []float64{0, 1, 0, 2, 0}, []float64{0, 1, 1, 0, 0}},
		{"bit(hysteresis(x, 1, 3))", []float64{2, 3, 2, 1, 2}, []float64{0, 1, 1, 0, 0}},
		{"bit(every(0.3))", make([]float64, 7), []float64{0, 0, 1, 0, 0, 1, 0}},
		{"bit(every(0.25))", make([]float64, 10), []float64{0, 0, 1, 0, 1, 0, 0, 1, 0, 1}},
		{"bit(every(x))", []float64{0, 0.03, 0.03, 1}, []float64{1, 1, 1, 0}},
		{"smooth(x, 0.1)", []float64{8, 0, 0}, []float64{8, 4, 2}},
		{"smooth(x, 0)", []float64{8, 0}, []float64{8, 0}},
		{"if on then true_time(true) else 0", []float64{0, 0, 1}, []float64{0, 0, 0.3}}, // always on
		{"count() + count()", []float64{0, 0}, []float64{2, 4}},
		{"cycle()", []float64{0, 0, 0}, []float64{2, 1, 0}},
		{"bit(has(gather(on), crouch))", []float64{0, 1, 0}, []float64{0, 1, 1}},
		{"before(x)", []float64{5, 6, 7}, []float64{5, 5, 6}},
		{"min(r.distance for r in rays else 9) + rays[0].angle", []float64{0}, []float64{9}},
	} {
		b := instance(t, `
			func bit(b bool) = if b then 1 else 0
			func count() { state n = 0; n += 1; return n }
			func cycle() { state n = 0; n += 2; n %= 3; return n }
			func gather(on bool) { state a = shoot; a |= if on then crouch else none; a &^= shoot; a &= crouch; return a }
			func before(x float) { state last = x; let was = last; last = x; return was }
			behavior b { let x = self.health; let on = x > 0; vector: vec(`+c.expr+`, 0) }`)
		var got []float64
		for _, x := range c.x {
			got = append(got, b.Propose(&perception.Percept{Dt: 0.1, Self: perception.Self{Health: x}}).Vector.X())
		}
		assert.Equal(t, c.want, got, c.expr)
	}
}

func TestLeaders(t *testing.T) {
	for expr, want := range map[string]string{
		"highest(low(), high())":               "high",
		"highest(low(), priority(high()))":     "high",
		"priority(low(), high())":              "low",
		"also(low(), high())":                  "high",
		"highest(wrap(idle), low(), low(0.3))": "low#2",
		"wrap(wrap(blend(low(), high())))":     "high",
		"lesser(low(), high())":                "low",
		"mix(low(), high())":                   "high",
		"unless(low(), high())":                "low",
		"alias()":                              "high",
		"borrower()":                           "borrower",
	} {
		b := instance(t, `
			behavior low(a = 0.2) { activation: a }
			behavior high { activation: 0.8 }
			behavior wrap(w proposal) { vector: -w.vector; activation: w.activation }
			behavior lesser(a, b proposal) = if a.activation < b.activation then a else b
			behavior mix(a, b proposal) { vector: a.vector + b.vector; activation: 1 }
			behavior unless(w, veto proposal) { vector: w.vector; activation: 1 - veto.activation }
			behavior alias = high()
			behavior borrower { let h = high(); vector: h.vector; activation: h.activation }
			behavior b = `+expr)
		b.Propose(&perception.Percept{})
		assert.Equal(t, want, explain(b).Leader, expr)
	}
}

func TestOptimizer(t *testing.T) {
	net := lastNetwork(t, `behavior b {
		let dead = true_time(cover.found)
		let reach = if 1 > 2 then len(rays) else length(enemy.position) + length(enemy.position)
		vector: vec(random() - random(), reach * (2 + 3))
		activation: if rose(self.hurt) && rose(self.hurt) then 1 else 0
	}`)
	count := map[network.Op]int{}
	for _, n := range net.Nodes {
		count[n.Op]++
	}
	assert.Equal(t, []int{1, 1, 2}, []int{count[network.Named("length")[0]], count[network.Add], count[network.Random]})
	require.Len(t, net.Slots, 1)
	assert.Equal(t, []network.Saved{{Key: "rose/was", Slot: net.Slots[0]}, {Key: "rose#2/was", Slot: net.Slots[0]}}, net.Saved)
	assert.Equal(t, perception.NeedSelf|perception.NeedEnemy, net.Needs)
}

func TestLoopsRunOnlyWhenNeeded(t *testing.T) {
	code := compile(t, `behavior b {
		// The most open way.
		let open = best(r.dir for r in rays by r.distance * sin(dt))
		state last = vec(0, 0)
		last = if self.hurt then open else last
		vector: if self.hurt && enemy.known then open else last
	}`)
	assert.Contains(t, code, "// The most open way.\n\tvar open geom.Vec\n\tif p.Self.Hurt {\n")
	assert.Less(t, strings.Index(code, "geom.Sin"), strings.Index(code, "range p.CastRays()"))
}

func FuzzCompile(f *testing.F) {
	for _, pattern := range []string{"testdata/errors/*.grl", "internal/warn/testdata/*.grl", "internal/samples/*.grl", "../behaviors/std/*.grl", "../examples/*.grl"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			data, _ := os.ReadFile(file)
			for chunk := range strings.SplitSeq(string(data), "---\n") {
				f.Add(chunk)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		program, err := load(source)
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		for _, w := range program.Warnings() {
			require.NotEmpty(t, w.Error())
		}
		if program.Behaviors() != nil {
			_, err = program.Graph(GraphOptions{Stock: true})
			require.NoError(t, err)
			code, err := program.Go("main")
			require.NoError(t, err)
			formatted, err := format.Source(code)
			require.NoError(t, err)
			require.Equal(t, string(formatted), string(code))
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		source := repeat(n, `behavior bTHIS(urgency = 0.5) {
			let near = enemy.distance < THIS && true_time(enemy.visible) > 1s
			vector: unit(enemy.position - self.position)
			activation: if near then urgency else 0
		}
		`) + "behavior all = blend(" + repeat(n, "bTHIS(),") + ")"
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				compile(b, source)
			}
		})
	}
}

func TestAProgramsFilesShareOneLimit(t *testing.T) {
	for size, want := range map[int]string{
		2 << 20: "",
		3 << 20: "a.grl:2:5: the program's files are larger than the limit of 8 MiB in all",
		9 << 20: "a.grl:1:1: the program's files are larger than the limit of 8 MiB in all",
	} {
		_, err := LoadWith("a.grl", func(path string) ([]byte, error) {
			uses := map[string]string{"a.grl": "use \"./b.grl\"\nuse \"./c.grl\"\nuse \"./d.grl\"\n"}[path]
			return []byte(uses + "//" + strings.Repeat("x", size-len(uses)-2)), nil
		})
		if want == "" {
			assert.NoError(t, err)
		} else if assert.ErrorContains(t, err, want) {
			assert.Len(t, err, 1)
		}
	}
}

func TestASourceIsReadAsEditorsSaveIt(t *testing.T) {
	const source = "// café keeps still.\nbehavior café {\n    activation: 1\n}\n"
	wide := "\xff\xfe"
	for _, c := range source {
		wide += string([]byte{byte(c), 0})
	}
	for name, saved := range map[string]string{
		"UTF-16":          wide,
		"no-break spaces": strings.ReplaceAll(source, " ", "\u00a0"),
	} {
		assert.Equal(t, compile(t, source), compile(t, saved), name)
	}
}

func TestBytesThatDoNotDecodeMatterOutsideComments(t *testing.T) {
	for source, place := range map[string]string{
		"behavior caf\xe9 {}":                 "1:13",
		"// \x8e\xe7\nuse \"./\xe6\xe8.grl\"": "2:5",
		"/\x00/\x00":                          "1:2",
	} {
		_, err := LoadWith("a.grl", func(string) ([]byte, error) { return []byte(source), nil })
		assert.ErrorContains(t, err, "a.grl:"+place+": this is not UTF-8 text; save the file as UTF-8")
	}
	const commented = "behavior guard {} // \xf1\xf2\xf0\xe0\xe6\n"
	compile(t, commented)
	_, err := Format("a.grl", []byte(commented))
	assert.ErrorContains(t, err, "a.grl:1:19: this is not UTF-8 text")
}

func TestParsingEndsAtALimit(t *testing.T) {
	for _, link := range []string{"+1", ".x", "[0]"} {
		_, err := Format("a.grl", []byte("behavior b {\n    activation: a"+strings.Repeat(link, 6000)+"\n    vector: )\n}\nconst ="))
		assert.ErrorContains(t, err, "a.grl:2:17: operations and calls nest deeper than the limit of 5000")
		assert.Len(t, err, 1)
	}
}
