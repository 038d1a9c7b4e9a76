package textgrid

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/text"
)

const sample = 64 << 10 // characters that are enough to judge by

// yamlKey matches a line of a scenario that is not a comment.
var yamlKey = regexp.MustCompile(`(?m)^[^#\n]*\pL\pL["']?[ \t]*:`)

func isFrame(c rune) bool { return strings.ContainsRune("+-|", c) || c >= '─' && c <= '╿' }

// frameOf returns the characters of the lines that a drawing is made of, if its first row is such a line and its second starts with one.
func frameOf(content string) string {
	top, rest, _ := strings.Cut(strings.TrimSpace(content), "\n")
	side, _ := utf8.DecodeRuneInString(strings.TrimSpace(rest))
	corner, _ := utf8.DecodeRuneInString(top)
	if !isFrame(side) || !isFrame(corner) || side == '-' || strings.ContainsFunc(top, func(c rune) bool { return !isFrame(c) && !unicode.IsSpace(c) }) {
		return ""
	}
	var used []rune
	for _, c := range content {
		if isFrame(c) && !slices.Contains(used, c) {
			used = append(used, c)
		}
	}
	return string(used)
}

// Recognize reports whether data is a drawing of two or more rows: mostly "#" and ".", in a frame, or else a rectangle
// of mostly two characters, whose walls a rule will have to name.
func Recognize(data []byte) bool {
	content := text.Decode(data)
	if strings.Contains(content, ":") && yamlKey.MatchString(content) {
		return false
	}
	counts, visible := map[rune]int{}, 0
	var widths []int
	for line := range strings.Lines(content) {
		if visible > sample && len(widths) > 2 {
			break
		}
		line = strings.TrimSpace(line)
		for _, c := range line {
			switch {
			case unicode.IsSpace(c):
			case unicode.IsControl(c):
				return false
			default:
				counts[c]++
				visible++
			}
		}
		if line != "" {
			widths = append(widths, utf8.RuneCountInString(line))
		}
	}
	if len(widths) < 2 {
		return false
	}
	if frameOf(content) != "" {
		return true
	}
	if drawn := counts[wall] + counts[floor]; drawn > 0 && 2*(drawn+counts[lowCover]+counts[water]) > visible {
		return true
	}
	commonest := slices.Sorted(maps.Values(counts))
	slices.Reverse(commonest)
	commonest = append(commonest, 0)
	return len(widths) > 2 && widths[0] > 2 && len(slices.Compact(widths)) == 1 && counts[','] == 0 &&
		4*(commonest[0]+commonest[1]) >= 3*visible
}
