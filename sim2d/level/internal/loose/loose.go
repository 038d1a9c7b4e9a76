// Package loose has the scalars of a level's JSON or XML. Scripts write 5 as 5.0 or "5", and the editors take that.
// Null and an empty string are zero.
package loose

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

// Int is a whole number that fits 32 bits.
type Int int

// Bits is 32 bits, written signed or not.
type Bits uint32

// Float is a finite number.
type Float float64

// Bool may also be written as a number.
type Bool bool

// Text may also be written as a number or a boolean.
type Text string

// Whole reads a whole number of 32 bits, signed or not, which may be in quotes.
func Whole(written string) (int64, bool) {
	if n, err := strconv.ParseUint(written, 10, 32); err == nil {
		return int64(n), true
	}
	x, ok := number(written)
	return int64(x), ok && x == math.Trunc(x) && x >= math.MinInt32 && x <= math.MaxUint32
}

func bare(written string) string {
	if written == "null" {
		return ""
	}
	return strings.TrimSpace(strings.Trim(written, `"`))
}

func number(written string) (float64, bool) {
	if x, ok := text.Number(bare(written)); ok {
		return x, true
	}
	return 0, bare(written) == ""
}

// UnmarshalJSON implements json.Unmarshaler.
func (i *Int) UnmarshalJSON(data []byte) error {
	n, ok := Whole(string(data))
	*i = Int(n)
	return check(ok && n <= math.MaxInt32, data)
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *Bits) UnmarshalJSON(data []byte) error {
	n, ok := Whole(string(data))
	*b = Bits(n)
	return check(ok, data)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Float) UnmarshalJSON(data []byte) error {
	x, ok := number(string(data))
	*f = Float(x)
	return check(ok, data)
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *Bool) UnmarshalJSON(data []byte) error {
	on, isWord := text.Bool(bare(string(data)))
	x, isNumber := number(string(data))
	*b = Bool(on || x != 0)
	return check(isWord || isNumber, data)
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(bare(string(data)))
	return check(data[0] != '[' && data[0] != '{', data)
}

// UnmarshalText reads an XML attribute.
func (i *Int) UnmarshalText(data []byte) error { return i.UnmarshalJSON(data) }

// UnmarshalText reads an XML attribute.
func (b *Bits) UnmarshalText(data []byte) error { return b.UnmarshalJSON(data) }

// check returns the one kind of error to which encoding/json adds the key.
func check(ok bool, data []byte) error {
	if ok {
		return nil
	}
	return &json.UnmarshalTypeError{Value: string(data)}
}

// Misfit words an error that is a value of the wrong kind, and finds its line in the content. Else it returns 0.
func Misfit(err error, content string) (line int, cause string) {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return 0, ""
	}
	key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
	if key == "" {
		return 1, text.Quote(wrong.Value) + " is not a valid value here"
	}
	return 1 + strings.Count(content[:offset(wrong, key, content)], "\n"), fmt.Sprintf("%q cannot be %s", strings.ToLower(key), text.Quote(strings.Trim(wrong.Value, `"`)))
}

// offset searches for a scalar's error, which does not know where it is.
func offset(wrong *json.UnmarshalTypeError, key, content string) int {
	if wrong.Type != nil {
		return min(int(wrong.Offset), len(content))
	}
	value := strings.ToValidUTF8(wrong.Value[:min(len(wrong.Value), 60)], "")
	if at := regexp.MustCompile(`"(?i:` + regexp.QuoteMeta(key) + `)"\s*:[^:]*?` + regexp.QuoteMeta(value)).FindStringIndex(content); at != nil {
		return at[1]
	}
	return 0
}
