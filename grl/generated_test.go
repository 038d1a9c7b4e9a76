package grl

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGoFollowsTheSource(t *testing.T) {
	code := compile(t, `input reach float
		func near(dir vec) = any(r.distance < reach && dot(r.dir, dir) > 0 for r in rays)
		// dither picks a side anew when it is hit.
		func dither() {
			state side = 1
			side = if rose(self.hurt) then random() else side
			return side
		}
		behavior _dodge {
			let front = near(self.facing)
			let behind = near(-self.facing)
			let pace = 2 * (if front then dither() else dt)
			vector: vec(pace, dither())
			activation: if front != behind then 1 else 0
		}
		behavior b = blend(_dodge(), _dodge())`)
	for _, once := range []string{
		"p.RaysWithin(reach)",
		"func main_near(p *perception.Percept, dir geom.Vec, reach float64) bool {",
		"// main_dither picks a side anew when it is hit.\ntype main_dither struct {",
		"roseHurt := b.state.roseHurt.tick(p.Self.Hurt)\n",
		"\tif roseHurt {\n\t\ts.side = p.Random(s.random)\n\t}\n\treturn s.side\n",
		"\tfront := main_near(p, geom.From(p.Self.Facing), reach)\n",
		"var paceFactor float64",
		"b.state.dodge.tick(p, &dodge, b.In.Reach, roseHurt)",
		`"_dodge#2/dither#2/rose/was"`,
	} {
		assert.Equal(t, 1, strings.Count(code, once), "%s\nin\n%s", once, code)
	}
}

func TestBehaviorsComeBeforeSaveKeys(t *testing.T) {
	code := compile(t, "behavior a { activation: true_time(self.hurt) }\nbehavior b { activation: time_since(self.hurt) }")
	assert.Less(t, max(strings.LastIndex(code, ") Propose("), strings.LastIndex(code, ") tick(")), strings.Index(code, "{Key: "))
}

func TestAHighestIsARaceWhereverItStands(t *testing.T) {
	code := compile(t, `behavior _a(urge float) { vector: self.facing; activation: urge }
		behavior b = also(_a(dt), highest(_a(0.5), _a(self.health)))`)
	assert.Contains(t, code, "top = top.Or(2, b.levels[3])")
	assert.Contains(t, code, "top = top.Disqualify(b.levels[1:4])")
}

func TestALoopCastsNoMoreRaysThanItReads(t *testing.T) {
	const whole, near, none = "CastRays", "RaysWithin", ""
	for signal, want := range map[string]string{
		"len(rays)": none,
		"sum(r.angle for r in rays if r.angle > 0)":                                   none,
		"best(r for r in rays by r.angle).distance":                                   whole,
		"sum(r.dir.x for r in rays)":                                                  whole,
		"sum(r.dir.x for r in rays if r.distance < dt)":                               near,
		"sum(1/len(rays) for r in rays if r.distance < 2*self.radius && r.angle > 0)": near,
		"sum(1 for r in rays if r.distance < 2 || r.angle > 0)":                       whole,
		"sum(1 for r in rays if r.distance < r.angle)":                                whole,
		"sum(random() for r in rays if r.distance < 2)":                               whole,
		"sum(rays[r.angle].distance for r in rays if r.distance < 2)":                 whole,
		"if any(r.distance < 2 for r in rays) then 1 else 0":                          near,
	} {
		code := compile(t, "behavior b { activation: "+signal+" }")
		assert.Equal(t, want == whole, strings.Contains(code, whole), signal)
		assert.Equal(t, want == near, strings.Contains(code, near), signal)
	}
}

func TestLoopsBesideStateRunOnlyWhenNeeded(t *testing.T) {
	code := compile(t, `func track(starts, going bool) {
			state wall = 0
			let seen = min(r.distance for r in rays)
			let replaced = starts || going && seen < wall
			wall = if replaced then seen else wall
			return sum(wall * r.dir for r in rays)
		}
		behavior b { vector: if enemy.known then track(self.hurt, self.hidden) else self.facing }`)
	assert.Contains(t, code, "\tvar seen float64\n\tif starts || going {\n")
	assert.Contains(t, code, ".tick(p, p.Self.Hurt, p.Self.Hidden, p.Enemy.Known)")
	assert.Contains(t, code, "\tif wanted {\n\t\tvar sum geom.Vec\n")
}

func TestGoKeepsComments(t *testing.T) {
	code := compile(t, `
		func score(
			x float, // in metres
		) float {
			// Nearer is better.
			return 1 / x // and zero is worst
		}
		behavior _a {
			activation: if self.hurt // only just now
				then score(dt) else 0
		}
		behavior race = highest(
			_a(), // comes first
			// The spare.
			_a(),
		)
		behavior mix {
			// Both at once.
			return together(_a(), _a())
		}`)
	for _, comment := range []string{
		"// x: in metres\nfunc main_score", "// Nearer is better.\n\t// and zero is worst\n\treturn", "// only just now",
		"// _a: comes first\n\t// _a: The spare.", "// Both at once.",
	} {
		assert.Contains(t, code, comment)
	}
}

func TestOutputGrowsInStepWithTheSource(t *testing.T) {
	size := func(n int) float64 {
		return float64(len(compile(t, repeat(n, "input xTHIS float\nbehavior bTHIS { activation: xTHIS }\n"))))
	}
	assert.InDelta(t, 10, size(200)/size(20), 0.5)
}

func TestFilesOfOnePackageDeclareNothingTwice(t *testing.T) {
	declared := map[string]bool{}
	for path, source := range map[string]string{
		"guard.grl":      "action wave\nfunc post_wait() = true_time(self.hurt)\nbehavior one { action: wave; activation: post_wait() }",
		"guard_post.grl": "action wave\nfunc wait() = true_time(self.hurt)\nbehavior two { action: wave; activation: wait() }",
	} {
		program, err := LoadWith(path, func(string) ([]byte, error) { return []byte(source), nil })
		require.NoError(t, err)
		code, err := program.Go("main")
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), path, code, 0)
		require.NoError(t, err)
		declare := func(name *ast.Ident) {
			assert.False(t, declared[name.Name], name.Name)
			declared[name.Name] = true
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch d := node.(type) {
			case *ast.TypeSpec:
				declare(d.Name)
			case *ast.ValueSpec:
				declare(d.Names[0])
			case *ast.FuncDecl:
				if d.Recv == nil {
					declare(d.Name)
				}
				return false
			}
			return true
		})
	}
	assert.Len(t, declared, 10)
}
