// Package text decodes text files as editors and spreadsheets save them.
package text

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NotUTF8 is the cause and the remedy, for a message about text that is Garbled.
const NotUTF8 = "this is not UTF-8 text; save the file as UTF-8"

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or what a byte-order mark says, and ends every line with "\n".
// Bytes that do not decode become U+FFFD, so that a reader can pass over them in a comment.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces, and never fails
	return lineEnds.Replace(string(decoded))
}

// Garbled reports whether a piece of what Decode returned did not decode. A zero byte counts, as no text has one.
func Garbled(s string) bool { return strings.ContainsAny(s, "\uFFFD\x00") }

// Quote shows what a user wrote inside a one-line message, shortened if it is long.
func Quote(s string) string {
	const longest = 60
	if utf8.RuneCountInString(s) > longest {
		s = string([]rune(s)[:longest]) + "…"
	}
	return strconv.Quote(s)
}
