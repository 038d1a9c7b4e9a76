package format

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl/internal/syntax"
)

var layouts = []struct{ name, in, want string }{
	{"nothing", "\n\n", ""},
	{"spaces", "func f ( x,y float,ps [ ] vec )float=- x+2 * y/3+ps [ 0 ] . x", "func f(x, y float, ps []vec) float = -x + 2*y/3 + ps[0].x\n"},
	{"products", "const c=a*(b+c*d)*f(2*e,g:-1)", "const c = a * (b + c*d) * f(2*e, g: -1)\n"},
	{"keywords are not calls", "func f(){return(best(r for r in(rays)by(1)))}", "func f() { return (best(r for r in (rays) by (1))) }\n"},
	{"a number's field", "const c = 1 .x", "const c = 1 .x\n"},
	{"semicolons", ";use \"a\";\nbehavior b{;let a=1;;face:a;}\n;behavior c{ }", "use \"a\"\nbehavior b { let a = 1; face: a }\nbehavior c {}\n"},
	{"blank lines", "\n\naction a\n\n\n\naction b  \n\n", "action a\n\naction b\n"},
	{"columns", "behavior b {\nvector: v // one\n// why\nactivation: 1 // two\n\nface:   f\n}", `behavior b {
    vector:     v // one
    // why
    activation: 1 // two

    face: f
}
`},
	{"comments", "input größe float // a  \ninput b vec// b\nconst c=/*x*/1 /* y\n  z */\nfunc f(){\nreturn 1\n// last\n}\n  // end",
		"input größe float // a\ninput b vec       // b\nconst c = /*x*/ 1 /* y\n  z */\nfunc f() {\n    return 1\n    // last\n}\n// end\n"},
	{"continuations", "behavior b(\nx = 1,\n) {\nlet a = if x then 1\n// otherwise\nelse any(\np &&\nq\nfor r in rays)\nreturn blend(a,\nhighest(\nb,\n),\n)\n}", `behavior b(
    x = 1,
) {
    let a = if x then 1
        // otherwise
        else any(
            p &&
                q
            for r in rays)
    return blend(a,
        highest(
            b,
        ),
    )
}
`},
}

func source(text string) *syntax.Source { return syntax.NewSource("main.grl", []byte(text)) }

func TestLayout(t *testing.T) {
	for _, c := range layouts {
		for _, in := range []string{c.in, c.want, "\ufeff" + c.in, strings.ReplaceAll(c.in, "\n", "\r\n")} {
			got, problems := Source(source(in))
			require.Empty(t, problems, c.name)
			assert.Equal(t, c.want, string(got), c.name)
		}
	}
}

func TestLongChainsNeedNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 19))
	text := "const c = a" + strings.Repeat(".x[0]", syntax.MaxDepth/2) + strings.Repeat(" + 1", syntax.MaxDepth) + "\n"
	got, _ := Source(source(text))
	assert.Equal(t, text, string(got))
}

// words lists the tokens and comments that formatting must keep.
func words(text string) (all []string) {
	for _, t := range syntax.Tokens(source(text)) {
		if t.Text != ";" {
			all = append(all, strings.TrimRight(t.Text, " \t"))
		}
	}
	return all
}

// shape lists what a syntax tree holds, but for positions, documentation and text that is kept as it was written.
func shape(v reflect.Value, parts []any) []any {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return shape(v.Elem(), append(parts, v.IsNil()))
	case reflect.Slice:
		for _, element := range v.Seq2() {
			parts = shape(element, parts)
		}
		return append(parts, v.Len())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Type != reflect.TypeFor[syntax.Pos]() && !slices.Contains([]string{"Doc", "Written", "Range", "Doing", "Ending"}, field.Name) {
				parts = shape(value, append(parts, field.Name))
			}
		}
		return parts
	case reflect.Invalid:
		return parts
	}
	return append(parts, v.Interface())
}

func tree(text string) []any {
	return shape(reflect.ValueOf(syntax.Parse(source(text), new(syntax.Problems)).Decls), nil)
}

func FuzzFormat(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.in)
	}
	files, _ := filepath.Glob("../../../behaviors/std/*.grl")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for chunk := range strings.SplitSeq(string(data), "\n\n//") {
			f.Add("//" + chunk)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { formatsSafely(t, text) })
}

// formatsSafely checks all that formatting promises. It returns false if the text does not parse.
func formatsSafely(t *testing.T, text string) bool {
	once, problems := Source(source(text))
	if problems != nil {
		return false
	}
	twice, problems := Source(source(string(once)))
	require.Empty(t, problems, "%s", once)
	require.Equal(t, string(once), string(twice))
	require.Equal(t, words(text), words(string(once)))
	require.Equal(t, tree(text), tree(string(once)))
	return true
}

func TestCommentsAndBreaksCanStandAnywhere(t *testing.T) {
	parsed := 0
	for _, c := range layouts {
		for _, token := range syntax.Tokens(source(c.want)) {
			for _, extra := range []string{"\n", "\n\n\t", ";", "\n;", ";\n", " // c\n", "\n// c\n", " /* c */", " /* c\n d */", "\n/* c */;/* d */"} {
				if formatsSafely(t, c.want[:token.Offset]+extra+c.want[token.Offset:]) {
					parsed++
				}
			}
		}
	}
	assert.Greater(t, parsed, 500)
}
