// Package text decodes text files as editors and spreadsheets save them.
package text

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with "\n" for every line end and no byte-order mark.
// It takes UTF-8 and UTF-16, and anything else for Windows-1252.
func Decode(data []byte) string {
	decoded, _ := guess(data).NewDecoder().Bytes(data) // these decoders replace bad bytes and never fail
	return lineEnds.Replace(strings.TrimLeft(string(decoded), "\uFEFF"))
}

func guess(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		return unicode.UTF8
	}
	return charmap.Windows1252
}

// Quote shows what a user wrote inside a one-line message, shortened if it is long.
func Quote(s string) string {
	const longest = 60
	if utf8.RuneCountInString(s) > longest {
		s = string([]rune(s)[:longest]) + "…"
	}
	return strconv.Quote(s)
}
