package check

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// findUnused notes the signals and inputs of a file that nothing reads, unless their names start with _.
// A file with no behavior to compile is there for others to use, so its inputs are theirs to read.
func (c *checker) findUnused(root *file) {
	compiles := slices.ContainsFunc(c.program.Behaviors, func(fn *Func) bool { return !IsHelper(fn.Decl.Name.Name) })
	note := func(pos syntax.Pos, what, name string) {
		if !strings.HasPrefix(name, "_") {
			c.program.Unused.Add(pos, "%s %s is never used; remove it, or start its name with _", what, name)
		}
	}
	for _, s := range c.symbols {
		switch {
		case s.file != root:
		case s.decl.Keyword == "input" && compiles && !c.read[s.value.Port]:
			note(s.decl.Name.Pos, "input", s.decl.Name.Name)
		case s.fn != nil:
			for i, stmt := range s.fn.Body {
				switch v, pos := stmt.Var, s.decl.Body[i].Name.Pos; {
				case v.read || v.Name == "":
				case stmt.Kind == syntax.Let:
					note(pos, "signal", v.Name)
				case stmt.Kind == syntax.State:
					note(pos, "state", v.Name)
				}
			}
		}
	}
}
