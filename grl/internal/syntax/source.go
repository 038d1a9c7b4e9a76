// Package syntax scans and parses the behavior language, and defines the positions and errors of every stage.
package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/text"
)

// Source is the text of one file, with no byte-order mark and with "\n" between lines.
type Source struct {
	Name  string
	Text  string
	lines []int // the offset at which each line starts
}

// NewSource prepares a file for parsing. No-break spaces, which come with text from a web page, become plain ones.
func NewSource(name string, data []byte) *Source {
	s := &Source{Name: name, Text: strings.ReplaceAll(text.Decode(data), "\u00a0", " ")}
	s.lines = make([]int, 1, 1+strings.Count(s.Text, "\n"))
	for i := range len(s.Text) {
		if s.Text[i] == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

// Pos is a place in a file.
type Pos struct {
	Source *Source
	Offset int
}

// Line counts from 1.
func (p Pos) Line() int { return sort.SearchInts(p.Source.lines, p.Offset+1) }

// Column counts characters from 1.
func (p Pos) Column() int {
	return utf8.RuneCountInString(p.Source.Text[p.Source.lines[p.Line()-1]:p.Offset]) + 1
}

// LineText returns the whole line that p is on.
func (p Pos) LineText() string {
	line, _, _ := strings.Cut(p.Source.Text[p.Source.lines[p.Line()-1]:], "\n")
	return line
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.Source.Name, p.Line(), p.Column()) }

// Problem is one mistake in a program.
type Problem struct {
	Pos     Pos
	Message string
}

// MaxProblems is how many problems are reported at a time.
const MaxProblems = 20

// Problems collects mistakes, one to a place.
type Problems []Problem

// Full reports whether further problems would be dropped.
func (ps Problems) Full() bool { return len(ps) >= MaxProblems }

// Add notes a problem.
func (ps *Problems) Add(pos Pos, format string, args ...any) {
	if !ps.Full() && !slices.ContainsFunc(*ps, func(p Problem) bool { return p.Pos == pos }) {
		*ps = append(*ps, Problem{pos, fmt.Sprintf(format, args...)})
	}
}

// Sort puts the problems in reading order.
func (ps Problems) Sort() {
	slices.SortFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.Source.Name, b.Pos.Source.Name), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
}
