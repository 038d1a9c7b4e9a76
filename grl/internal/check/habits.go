package check

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

// These tables answer names that other languages and libraries have.

var typeHabits = syntax.Table(map[string]string{
	"int integer double float32 float64 number": `every number is a "float"`,
	"string str String":                         `did you mean "text"?`,
	"boolean":                                   `did you mean "bool"?`,
	"vector Vector Vector2 vec2 Vec2 point":     `did you mean "vec"?`,
})

var valueHabits = syntax.Table(map[string]string{
	"pi PI Pi M_PI":      "write 180deg",
	"nil null NULL None": "write idle for no proposal, none for no action, or 0",
	"this me":            `did you mean "self"?`,
	"player target":      `did you mean "enemy"? If not, declare it`,
	"time now":           "the time since the start is true_time(true)",
	"math Math":          "functions such as sqrt need no prefix",
})

var callHabits = syntax.Table(map[string]string{
	"not":                      "write ! for not",
	"normalize normalized":     `did you mean "unit"?`,
	"norm magnitude hypot":     `did you mean "length"?`,
	"rand":                     `did you mean "random"?`,
	"Vec2 Vector2 vector vec2": `did you mean "vec"?`,
	"distance dist":            "write length(a - b)",
	"all":                      "write !any(!… for …)",
	"count":                    "write sum(1 for … if …)",
	"pow":                      "write x*x, or use sqrt or exp",
	"ceil":                     "write -floor(-x)",
	"round":                    "write floor(x + 0.5)",
	"int":                      "write floor(x)",
	"tan":                      "write sin(x) / cos(x)",
	"sign":                     "write x / abs(x)",
	"lerp mix":                 "write a + t*(b - a)",
	"print printf":             "grlc eval shows what a behavior proposes",
})

var fieldHabits = syntax.Table(map[string]string{"seen sighted": "visible", "hp": "health", "heading": "facing", "direction": "dir"})

// fieldRemedy is like spell.Remedy, but knows abbreviations too.
func fieldRemedy(name string, fields []string) string {
	if i := slices.IndexFunc(fields, func(f string) bool { return f == fieldHabits[name] || len(name) > 2 && strings.HasPrefix(f, name) }); i >= 0 {
		return `did you mean "` + fields[i] + `"?`
	}
	if slices.Contains(fields, "x") && (name == "length" || name == "magnitude") {
		return "write length(v)"
	}
	return spell.Remedy(name, fields)
}
