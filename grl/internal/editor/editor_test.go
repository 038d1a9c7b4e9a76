package editor

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

const declarations = `use "steering"
use "./lib.grl"
// How it feels.
enum mood {
    calm // at ease
    wary
}
record pickup {
    at    vec // where it lies
    worth float
}
input pickups []pickup // nearest first
const pause = 2 * 250ms // between shots
action reload // a new clip
`

func read(path string) ([]byte, error) {
	if path == "lib.grl" {
		return []byte("// Shared parts.\n\n// twice doubles.\nfunc twice(x float) = 2 * x\n"), nil
	}
	return nil, fs.ErrNotExist
}

// marked returns a file with the declarations above, and the place of the ‸ in it.
func marked(source string) (_ File, line, column int) {
	before, after, _ := strings.Cut(declarations+source, "‸")
	return File{"main.grl", before + after, read}, strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n"):])
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct{ source, signature, doc, declared string }{
		{"func f() {\n let ‸d = 2*enemy.distance // far\n return d }", "let d float", "In level units.\n\nfar", "main.grl:16:6"},
		{"func f() { let t = time_since(true); return ‸t }", "let t float", "A time, in seconds.", "main.grl:15:16"},
		{"func f() { state n = 0; ‸n += 1; return n }", "state n float", "", "main.grl:15:18"},
		{"func f(\n wait = 2s in 0s..60s, // patience\n) = wait‸", "wait float = 2s in 0s..60s", "A time, in seconds.\n\npatience", "main.grl:16:2"},
		{"func f(‸a, b vec) = a", "a vec", "", "main.grl:15:8"},
		{"func f(pause = ‸pause) = pause", "const pause float = 2 * 250ms", "A time, in seconds.\n\nbetween shots", "main.grl:13:7"},
		{"func f() = len(‸pickups)", "input pickups []pickup", "nearest first", "main.grl:12:7"},
		{"func f() = ‸reload", "action reload", "a new clip", "main.grl:14:8"},
		{"func f() = ‸calm", "calm mood", "at ease", "main.grl:5:5"},
		{"enum side { ‸left }", "left side", "", "main.grl:15:13"},
		{"func f(m ‸mood) = m", "enum mood { calm, wary }", "How it feels.", "main.grl:4:6"},
		{"input more []‸pickup", "record pickup { at vec, worth float }", "", "main.grl:8:8"},
		{"record r { ‸a bool }", "r.a bool", "", "main.grl:15:12"},
		{"func f() = best(p.‸at for p in pickups by 1)", "pickup.at vec", "where it lies", "main.grl:9:5"},
		{"func f(r float) = sum(‸r.dir for r in rays)", "r ray", "", "main.grl:15:33"},
		{"func f(r float) = sum(r.dir for r in rays) * ‸r", "r float", "", "main.grl:15:8"},
		{"func f() = ‸twice(1)", "func twice(x float) float", "twice doubles.", "lib.grl:4:6"},
		{"func f() = twice(‸x: 1)", "x float", "", "lib.grl:4:12"},
		{"func f() = ‸toward(1)", "func toward(point vec) vec", "toward is the unit vector from the agent to a point.", "std/steering.grl"},
		{"func toward() = 1\nfunc f() = ‸toward()", "func toward() float", "", "main.grl:15:6"},
		{"behavior ‸b(m = calm) = idle", "behavior b(m mood = calm)", "", "main.grl:15:10"},
		{"plan ‸p() resumes { wait for 1s }", "plan p() resumes", "", "main.grl:15:6"},
		{"plan p() { wait until self.‸health < 1 }", "self.health float", "From 0 to 1.\n\nWhat is left of its health.", ""},
		{"func f() = self.‸radius", "self.radius float", "In level units. At least 0.\n\nThe radius of the body.", ""},
		{"func f() = ‸noise.age", "noise { heard bool, position vec, age float }", meanings["noise"], ""},
		{"behavior b { ‸face: vec(1, 0) }", "proposal.face vec", "The direction to face.", ""},
		{"behavior b = ‸highest(idle)", "highest(…proposal, stick float) proposal", meanings["highest()"], ""},
		{"behavior b = highest(idle, ‸stick: 1)", "option stick float", meanings["highest:stick"], ""},
		{"func f() = ‸min(1, 2)", "min(value float for x in list …) float\nmin(a float, b float) float", meanings["min()"], ""},
		{`use "./‸lib.grl"`, `use "./lib.grl"`, "Shared parts.", "lib.grl:1:1"},
		{"func f() {\n let a = unit(enemy.\n let b = 1 +\n return ‸a", "let a vec", "", "main.grl:16:6"},
		{"func f() = ‸nothing", "", "", ""},
		{"func f() = 1 // ‸calm", "", "", ""},
	} {
		f, line, column := marked(c.source)
		s, _, ok := f.Describe(line, column)
		declared := s.Declared.Path
		if declared != "" && !s.Declared.Stock {
			declared += fmt.Sprintf(":%d:%d", s.Declared.Line, s.Declared.Column)
		}
		assert.Equal(t, c.signature != "", ok, c.source)
		assert.Equal(t, []string{c.signature, c.doc, c.declared}, []string{s.Signature, s.Doc, declared}, c.source)
	}
}

func TestComplete(t *testing.T) {
	for _, c := range []struct{ source, has, lacks string }{
		{"behavior b {\n vector: enemy.‸\n activation: 1\n}", "position visible", "radius enemy"},
		{"behavior b {\n vector: unit(self.po‸\n activation: 1\n}", "position radius", "visible"},
		{"behavior b {\n activation: if enemy.‸\n}\nfunc f() = 1", "visible", ""},
		{"behavior b {\n enemy.‸", "visible", ""},
		{"func f() = (self.position - rays[0].dir).‸", "x y", "dir"},
		{"func f() = sum(p.‸ for p in pickups)", "at worth", "x"},
		{"func f() = any(true for a in allies if rays[a.‸", "health", "dir"},
		{"func f() {\n let post = pick(p for p in spots(self.position, 9) if p.x >\n let z = post.‸\n}", "found point score", ""},
		{"behavior b {\n let w = wander(urgency: )\n vector: w.‸ }", "vector activation", ""},
		{"func f(enemy vec) = enemy.‸", "x", "visible"},
		{"func f(a float) {\n let _b = 1 +\n let c = ‸\n let d = 2 }", "a _b pickups pause calm reload self dt idle twice toward rose unit then", "c d _travel _in_lane"},
		{"func f() = sum(‸ for r in rays)", "r", ""},
		{"func f() = sum(1 for r in ‸", "rays", "r"},
		{"func f() = if‸", "if self", ""},
		{"func f() = approach(‸", "point: brake: self", ""},
		{"func f() = approach(self.position, br‸)", "brake:", "point:"},
		{"func f() = approach(brake: 1, ‸\nfunc g() = 1", "point:", "brake:"},
		{"func f() = approach(brake: ‸", "pause", "point: brake:"},
		{"func f() = clamp(1, ‸", "low: high:", "x:"},
		{"behavior b = blend(idle, idle, ‸", "margin: stick: wander", ""},
		{"func f() = pick(p for p in spots(self.position, 9), cl‸)", "claim: stick:", "self"},
		{"behavior b {\n state n = 0\n let m = 1\n act‸\n}", "activation: action: let state return n", "m do"},
		{"plan p {\n ‸\n}", "do wait let", "return vector:"},
		{"plan p {\n do ‸\n}", "wander", ""},
		{"plan p {\n do wander() un‸\n}", "until for", "let"},
		{"plan p {\n do wander() until enemy.‸\n wait for 1s\n}", "visible", ""},
		{"input i ‸", "float mood pickup", "calm []float"},
		{"func f(x ‸) = 1", "vec ray", ""},
		{`use "‸"`, "steering combat", "signals"},
		{"beh‸", "behavior plan", "self"},
		{strings.Repeat("?\n", 30) + "func f() = enemy.‸", "visible", ""},
		{"func f() { let ‸ }", "", ""},
		{"func f() = 1.‸", "", ""},
		{"func f() = 1 // enemy.‸", "", ""},
		{`func f() = "enemy.‸"`, "", ""},
		{`use "./‸"`, "", ""},
	} {
		f, line, column := marked(c.source)
		var names []string
		for _, s := range f.Complete(line, column) {
			names = append(names, s.Name+map[Kind]string{Label: ":"}[s.Kind])
		}
		assert.Equal(t, c.has == "", names == nil, "%s gives %v", c.source, names)
		assert.Subset(t, names, strings.Fields(c.has), c.source)
		for name := range strings.FieldsSeq(c.lacks) {
			assert.NotContains(t, names, name, c.source)
		}
	}
}

func TestAllThatIsBuiltInHasAMeaning(t *testing.T) {
	for _, s := range (File{Text: "func f() = "}).Complete(1, 12) {
		if s.Kind != Keyword && s.Declared == (Span{}) && s.Name != "true" && s.Name != "false" {
			assert.NotEmpty(t, meanings[s.Name]+meanings[s.Name+"()"], "add %s to meanings", s.Name)
		}
	}
	types := []*network.Type{network.Picked, network.Proposal}
	for _, f := range network.Senses {
		types = append(types, f.Type, f.Type.Of)
	}
	for _, of := range types {
		if of != nil && of != network.Vec {
			for _, f := range of.Fields {
				assert.Contains(t, meanings, of.Name+"."+f.Name)
			}
		}
	}
}

func examples(t testing.TB) (all []File) {
	paths, err := filepath.Glob("../../../examples/*.grl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		all = append(all, File{path, string(data), os.ReadFile})
	}
	return all
}

func TestEveryNameInTheExamplesIsKnown(t *testing.T) {
	words := strings.Join(append(joiningWords, syntax.DeclKeywords...), " ") + " let state return do wait resumes"
	for _, f := range examples(t) {
		source := f.source()
		for _, token := range syntax.Tokens(source) {
			if at := spanOf(syntax.Pos{Source: source, Offset: token.Offset}, token.Text); token.Text[0] >= '_' && token.Text[0] <= 'z' {
				_, span, _ := f.Describe(at.Line, at.Column)
				assert.True(t, span == at || strings.Contains(" "+words+" ", " "+token.Text+" ") || source.Text[token.Offset-1] == ']', "%s at %v", token.Text, at)
			}
		}
	}
}

func FuzzAnyPlace(f *testing.F) {
	for i, example := range examples(f) {
		f.Add(example.Text, 300+40*i)
	}
	f.Add(declarations+"func f(a = 1 in 0..2) = best(p.at for p in pickups by p.", 1000)
	f.Fuzz(func(t *testing.T, text string, offset int) {
		offset = min(max(offset, 0), len(text))
		line, column := strings.Count(text[:offset], "\n")+1, offset-strings.LastIndex(text[:offset], "\n")
		for _, typed := range []string{text, text[:offset]} {
			file := File{"main.grl", typed, read}
			file.Complete(line, column)
			file.Describe(line, column)
			for _, p := range file.Problems() {
				assert.Equal(t, "main.grl", p.Span.Path)
			}
		}
	})
}
