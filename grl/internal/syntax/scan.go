package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	endOfFile tokenKind = iota
	word
	number
	quoted
	symbol  // an operator, a bracket, or one of the reserved words
	invalid // already reported
)

type token struct {
	kind       tokenKind
	text       string
	offset     int
	value      float64
	startsLine bool
	above      string // the comments on the lines just above
	beside     string // the comment that follows on the same line
}

// scanner hands out one token at a time. There are no tokens for line ends: the parser looks at startsLine.
type scanner struct {
	source   *Source
	offset   int
	comments []Comment
	problems *Problems
}

// Reserved lists the words that cannot be names.
var Reserved = []string{"if", "then", "else", "for"}

var (
	assignments = strings.Fields("+= -= *= /= %= |= &= &^= =")

	// symbols has each before any that it starts with.
	symbols = slices.Concat([]string{"=="}, assignments, strings.Fields("&& || &^ != <= >= := + - * / % | & ! < > ( ) [ ] { } , .. . : ;"))
)

// next scans the token after last, and gives last the comment that ends its line.
func (s *scanner) next(last *token) token {
	t := token{startsLine: s.offset == 0}
	s.skipSpace(last, &t)
	t.offset = s.offset
	rest := s.source.Text[s.offset:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
	case first == '_' || unicode.IsLetter(first):
		t.kind, t.text = word, leadingWord(rest)
		if slices.Contains(Reserved, t.text) {
			t.kind = symbol
		}
	case digitAt(rest, 0) || first == '.' && digitAt(rest, 1):
		s.number(&t, rest)
	case first == '"':
		if end := strings.IndexAny(rest[1:], "\"\n") + 1; rest[end] == '"' && end > 0 {
			t.kind, t.text = quoted, rest[:end+1]
		} else {
			s.reject(&t, rest[:1], "this quote is never closed")
		}
	case foreignSymbol(rest) != "":
		text := foreignSymbol(rest)
		s.reject(&t, text, "there is no operator %s; %s", text, foreign[text])
	case first == '#':
		text, _, _ := strings.Cut(rest, "\n")
		s.reject(&t, text, "unexpected character '#'; %s", aComment)
	case strings.ContainsRune(foreignQuotes, first):
		end := size
		if i := strings.IndexAny(rest[size:], foreignQuotes+"\"\n"); i >= 0 && rest[size+i] != '\n' {
			_, closing := utf8.DecodeRuneInString(rest[size+i:])
			end += i + closing
		}
		s.reject(&t, rest[:end], `unexpected quote %c; a text or a file's name goes in straight "double quotes"`, first)
	default:
		for _, sym := range symbols {
			if rest[0] == sym[0] && strings.HasPrefix(rest, sym) {
				t.kind, t.text = symbol, sym
				break
			}
		}
		if t.kind != symbol {
			s.reject(&t, rest[:size], "unexpected character %q; %s", first, characterRemedy(first))
		}
	}
	s.offset += len(t.text)
	return t
}

func (s *scanner) reject(t *token, text, format string, args ...any) {
	t.kind, t.text = invalid, text
	s.problems.Add(Pos{s.source, s.offset}, format, args...)
}

func (s *scanner) skipSpace(last, t *token) {
	var above []string
	for newlines := 0; s.offset < len(s.source.Text); {
		rest := s.source.Text[s.offset:]
		var comment, text string
		switch {
		case rest[0] == ' ' || rest[0] == '\t':
			s.offset++
			continue
		case rest[0] == '\n':
			s.offset++
			t.startsLine = true
			if newlines++; newlines > 1 {
				above = nil
			}
			continue
		case strings.HasPrefix(rest, "//"):
			comment, _, _ = strings.Cut(rest, "\n")
			text = strings.TrimPrefix(comment[2:], " ")
		case strings.HasPrefix(rest, "/*"):
			inside, _, closed := strings.Cut(rest[2:], "*/")
			if comment, text = rest, strings.TrimSpace(inside); closed {
				comment = rest[:len(inside)+4]
			} else {
				s.problems.Add(Pos{s.source, s.offset}, "this comment is never closed; end it with */")
			}
		}
		if comment == "" {
			break
		}
		s.comments = append(s.comments, Comment{Pos{s.source, s.offset}, comment})
		s.offset += len(comment)
		if t.startsLine {
			above = append(above, text)
		} else {
			last.beside = text
		}
		newlines = 0
		t.startsLine = t.startsLine || strings.Contains(comment, "\n")
	}
	t.above = strings.Join(above, "\n")
}

func (s *scanner) number(t *token, rest string) {
	end := 0
	digits := func() {
		for digitAt(rest, end) || strings.HasPrefix(rest[end:], "_") {
			end++
		}
	}
	digits()
	if strings.HasPrefix(rest[end:], ".") && !strings.HasPrefix(rest[end:], "..") {
		end++
		digits()
	}
	if end+1 < len(rest) && (rest[end] == 'e' || rest[end] == 'E') &&
		(digitAt(rest, end+1) || (rest[end+1] == '-' || rest[end+1] == '+') && digitAt(rest, end+2)) {
		end += 2
		digits()
	}
	unit := leadingWord(rest[end:])
	t.kind, t.text = number, rest[:end+len(unit)]
	value, err := strconv.ParseFloat(rest[:end], 64)
	switch {
	case math.IsInf(value, 0):
		s.reject(t, t.text, "%s is too large for a float", t.text)
	case err != nil:
		s.reject(t, t.text, "%s is not a number; _ goes between digits", t.text)
	case unit == "" || unit == "s":
		t.value = value
	case unit == "ms":
		t.value = value / 1000
	case unit == "deg":
		t.value = value / 180 * math.Pi
	default:
		s.reject(t, t.text, "unknown unit %q; %s", unit, unitRemedy(rest[:end], unit))
	}
}

func digitAt(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

func leadingWord(s string) string {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return s[:i]
		}
	}
	return s
}

// Token is a word, a number, a symbol or a comment, as it was written.
type Token struct {
	Offset int
	Text   string
}

// IsComment reports whether the token is a comment.
func (t Token) IsComment() bool {
	return strings.HasPrefix(t.Text, "//") || strings.HasPrefix(t.Text, "/*")
}

// Tokens lists all of a source but its white space.
func Tokens(source *Source) (tokens []Token) {
	s := scanner{source: source, problems: new(Problems)}
	for {
		t := s.next(new(token))
		for _, c := range s.comments {
			tokens = append(tokens, Token{c.Pos.Offset, c.Text})
		}
		if s.comments = s.comments[:0]; t.kind == endOfFile {
			return tokens
		}
		tokens = append(tokens, Token{t.offset, t.text})
	}
}
