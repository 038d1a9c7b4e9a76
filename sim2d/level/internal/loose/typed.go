package loose

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

// Typed returns the value of a custom property as the Go type for its kind: "bool", "int", "float" or "color".
// A value of another kind, or one that does not fit its kind, comes back as it is.
func Typed(kind string, value any) any {
	written, isText := value.(string)
	x, isNumber := value.(float64)
	if written = strings.TrimSpace(written); isText {
		x, isNumber = text.Number(written)
	}
	switch strings.ToLower(strings.TrimSpace(kind)) {
	case "bool":
		if on, ok := text.Bool(written); ok || isNumber {
			return on || isNumber && x != 0
		}
	case "int":
		if isNumber && math.Abs(x) <= 1<<53 && float64(int(x)) == x {
			return int(x)
		}
		fallthrough
	case "float":
		if isNumber {
			return x
		}
	case "color": // #RRGGBB or #AARRGGBB
		switch c, err := hex.DecodeString(strings.TrimPrefix(written, "#")); {
		case isText && written == "":
			return nil
		case err == nil && len(c) == 3:
			return color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255}
		case err == nil && len(c) == 4:
			return color.NRGBA{R: c[1], G: c[2], B: c[3], A: c[0]}
		}
	}
	return value
}

// Garbled returns the note on a property that did not decode. It is no error, since the walls do not depend on it.
func Garbled(property string) string {
	return "cannot read all of the property " + text.Quote(property) + ", as " + text.NotUTF8
}
