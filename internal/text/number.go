package text

import (
	"strconv"
	"strings"
)

// Number reads a finite decimal number such as -1.5 or 2e3. Unlike strconv it refuses NaN, Inf, hexadecimal
// and underscores, and takes a typeset minus sign.
func Number(s string) (float64, bool) {
	s = strings.Replace(s, "−", "-", 1)
	if strings.Trim(s, "0123456789+-.eE") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

// Bool reads true or false, yes or no, on or off, in any letter case.
func Bool(s string) (value, ok bool) {
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}
