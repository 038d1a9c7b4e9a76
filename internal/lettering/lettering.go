// Package lettering fits users' text to the font of the pictures, which has Latin, Greek and Cyrillic letters only.
package lettering

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
)

// Legible returns s with the code point in place of each character that a face cannot draw.
func Legible(face font.Face, s string) string {
	var text strings.Builder
	for _, r := range norm.NFC.String(s) {
		if _, drawn := face.GlyphAdvance(r); drawn && unicode.IsPrint(r) {
			text.WriteRune(r)
		} else if unicode.IsSpace(r) {
			text.WriteByte(' ')
		} else {
			fmt.Fprintf(&text, "<%04X>", r)
		}
	}
	return text.String()
}

// CanDraw reports whether a face has every character of s.
func CanDraw(face font.Face, s string) bool { return Legible(face, s) == norm.NFC.String(s) }

// Fit returns s, legible and cut to a width in pixels.
func Fit(face font.Face, s string, width int) string {
	s = Legible(face, fmt.Sprintf("%.*s", max(width, 0), s))
	for runes := []rune(s); len(runes) > 0 && font.MeasureString(face, s).Ceil() > width; {
		runes = runes[:len(runes)-1]
		s = string(runes) + "…"
	}
	return s
}
