package gogen

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/text"
)

// scope hands out Go names that clash with nothing.
type scope struct {
	taken map[string]bool
	tried map[string]int // the last number that was added to a name
	stack []string
}

func newScope(reserved ...string) *scope {
	s := &scope{taken: map[string]bool{}, tried: map[string]int{}}
	for _, name := range reserved {
		s.taken[name] = true
	}
	return s
}

func (s *scope) isFree(name string) bool {
	return !s.taken[name] && !token.IsKeyword(name) && types.Universe.Lookup(name) == nil && imports[name] == ""
}

// claim takes the first of the names that is free, or else the last with a number.
func (s *scope) claim(names ...string) string {
	var name string
	for _, name = range names {
		if s.isFree(name) {
			break
		}
	}
	for base := name; !s.isFree(name); {
		s.tried[base] = max(s.tried[base], 1) + 1
		name = base + strconv.Itoa(s.tried[base])
	}
	s.taken[name] = true
	s.stack = append(s.stack, name)
	return name
}

// release frees the names that were claimed since the stack was this high.
func (s *scope) release(height int) {
	for _, name := range s.stack[height:] {
		delete(s.taken, name)
	}
	s.stack = s.stack[:height]
}

var exported = text.Exported

// unexported turns take_cover into takeCover.
func unexported(name string) string {
	camel := text.CamelCase(name)
	first, size := utf8.DecodeRuneInString(camel)
	if camel == "" || !unicode.IsLetter(first) {
		return "x" + camel
	}
	return string(unicode.ToLower(first)) + camel[size:]
}

// commentLines makes the author's comment harmless as a Go comment.
func commentLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimRightFunc(strings.Map(func(r rune) rune {
			if r != '\t' && !unicode.IsGraphic(r) {
				return ' '
			}
			return r
		}, line), unicode.IsSpace)
		line = strings.ReplaceAll(line, "+build", "+ build") // Go would take it for a build constraint
		lines = append(lines, strings.TrimSpace("// "+line))
	}
	return lines
}
