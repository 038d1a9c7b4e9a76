package text

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// MaxDuration is the longest run, in seconds.
const MaxDuration = 24 * 60 * 60

var timeUnits = []struct {
	suffix      string
	times, over float64
}{{"", 1, 1}, {"s", 1, 1}, {"sec", 1, 1}, {"seconds", 1, 1}, {"ms", 1, 1000}, {"min", 60, 1}, {"minutes", 60, 1}, {"h", 3600, 1}}

// Seconds reads a number, or a time with a unit. It refuses a lone "m", which could as well be metres.
func Seconds(s string) (float64, bool) {
	for _, unit := range timeUnits {
		if number, ok := strings.CutSuffix(strings.ToLower(s), unit.suffix); ok {
			if x, ok := Number(strings.TrimSpace(number)); ok {
				seconds := x * unit.times / unit.over
				return seconds, !math.IsInf(seconds, 0)
			}
		}
	}
	return 0, false
}

// Time reads what can only be a time, so that "2m" and "1m30s" will do as well.
func Time(s string) (float64, bool) {
	if d, err := time.ParseDuration(strings.ToLower(s)); err == nil && strings.ContainsAny(s, "mM") {
		return float64(d) / float64(time.Second), true
	}
	return Seconds(s)
}

// Duration reads the length of a run, such as 30, 30s, 250ms or 1m30s, and returns it in seconds.
func Duration(s string) (float64, error) {
	seconds, ok := Time(s)
	if !ok || seconds <= 0 || seconds > MaxDuration {
		return 0, fmt.Errorf("the duration is %s; write a time above 0 and up to 24h, such as 30s", Quote(s))
	}
	return seconds, nil
}
