package text

import (
	"math"
	"strings"
)

// The units of a quantity, as struct tags name them. A plain number has the empty one.
const (
	TimeUnit  = "time"
	AngleUnit = "angle"
)

// Quantity reads a plain number, a time as seconds, or degrees as radians, and tells which it was.
func Quantity(s string) (x float64, unit string, ok bool) {
	if x, ok = Number(strings.TrimSpace(s)); ok {
		return x, "", true
	}
	if degrees, ok := Degrees(s); ok {
		return Radians(degrees), AngleUnit, true
	}
	x, ok = Seconds(s)
	return x, TimeUnit, ok
}

// Degrees reads an angle that is written with its unit.
func Degrees(s string) (float64, bool) {
	for _, unit := range []string{"deg", "degrees", "°"} {
		if number, ok := strings.CutSuffix(strings.ToLower(s), unit); ok {
			return Number(strings.TrimSpace(number))
		}
	}
	return 0, false
}

// Radians converts degrees.
func Radians(degrees float64) float64 { return degrees / 180 * math.Pi }
