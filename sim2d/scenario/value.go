package scenario

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

// reader keeps the first error and lets reading go on with zeros, so that no step has to check.
type reader struct {
	shelf *files.Shelf // in front of fsys
	fsys  fs.FS
	name  string
	err   error

	named      []namedPoint // to look up once the level is read
	metreGiven bool
	unchecked  bool // as in Source
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// value is a node of the file, with what to call it in a message.
type value struct {
	*yamltree.Node
	r    *reader
	what string
}

func (v value) child(n *yamltree.Node, what string) value { return value{n, v.r, what} }

func (v value) failf(format string, args ...any) {
	if v.r.err == nil {
		v.r.err = v.Errorf(format, args...)
	}
}

func (v value) want(form string) { v.failf("%s is %v; write %s", v.what, v.Node, form) }

func (v value) check(err error) {
	if err != nil {
		v.failf("%w", err)
	}
}

// fields has a reader for each key of a map.
type fields map[string]func(value)

var keySpelling = strings.NewReplacer("-", "_", " ", "_")

func properKey(key *yamltree.Node) string { return keySpelling.Replace(strings.ToLower(key.Text)) }

// fields reads a map in the file's order, and returns its entries by the keys' proper spelling.
func (v value) fields(form string, readers fields) map[string]yamltree.Pair {
	if v.Kind != yamltree.Map {
		v.want(form)
	}
	given := map[string]yamltree.Pair{}
	for _, pair := range v.Pairs {
		key := properKey(pair.Key)
		switch first, repeated := given[key]; {
		case v.r.err != nil:
		case repeated:
			v.r.fail(yamltree.Duplicate(pair.Key, first.Key))
		case readers[key] != nil:
			given[key] = pair
			readers[key](v.child(pair.Value, key))
		default:
			remedy := spell.Remedy(key, slices.Sorted(maps.Keys(readers)))
			if readers["params"] != nil && !strings.HasPrefix(remedy, "did you mean") {
				remedy = `a behavior's parameters go under "params"; else ` + remedy
			}
			v.r.fail(pair.Key.Errorf("unknown key %v in %s; %s", pair.Key, v.what, remedy))
		}
	}
	return given
}

// list returns the items of a list. A key with nothing after it is an empty list.
func (v value) list(item, form string) []value {
	if v.Kind != yamltree.List && v.Kind != yamltree.Null {
		v.want(form)
	}
	items := make([]value, len(v.Items))
	for i, n := range v.Items {
		items[i] = v.child(n, item)
	}
	return items
}

func (v value) scalar(form string) string {
	s := strings.TrimSpace(v.Text)
	if s == "" || strings.ContainsFunc(s, unicode.IsControl) {
		v.want(form)
	}
	return s
}

func (v value) boolean() bool {
	b, ok := text.Bool(v.Text)
	if !ok {
		v.want("true or false")
	}
	return b
}

func (v value) whole(high int) int {
	x, ok := text.Number(v.Text)
	if !ok || x != math.Floor(x) || x < 1 || x > float64(high) {
		v.want(fmt.Sprintf("a whole number from 1 to %d", high))
		return 0
	}
	return int(x)
}

func (v value) number(low, high float64) float64 {
	x, ok := text.Number(v.Text)
	if !ok || x < low || x > high {
		v.want(fmt.Sprintf("a number from %.0f to %.0f", low, high))
	}
	return x
}

func (v value) positive() float64 {
	x, ok := text.Number(v.Text)
	if !ok || x <= 0 || x > level.MaxCoordinate {
		v.want(fmt.Sprintf("a number above 0 and up to %.0f", level.MaxCoordinate))
	}
	return x
}

// angle reads degrees, with or without their unit, and returns radians.
func (v value) angle(form string, valid func(degrees float64) bool) float64 {
	degrees, ok := text.Number(v.Text)
	if !ok {
		degrees, ok = text.Degrees(v.Text)
	}
	if !ok || !valid(degrees) {
		v.want(form)
	}
	return text.Radians(degrees)
}

// coordinates reads a list of exactly n numbers.
func (v value) coordinates(n int, form string) []float64 {
	numbers := make([]float64, n)
	if len(v.Items) != n {
		v.want(form)
		return numbers
	}
	for i, item := range v.list("a coordinate", form) {
		numbers[i] = item.number(-level.MaxCoordinate, level.MaxCoordinate)
	}
	return numbers
}

func (v value) point(form string) mgl64.Vec2 { return mgl64.Vec2(v.coordinates(2, form)) }

func (v value) points() []mgl64.Vec2 {
	const form = "a list of points, such as [[0, 0], [4, 0], [4, 3]]"
	var points []mgl64.Vec2
	for _, item := range v.list("a point", form) {
		points = append(points, item.point("[x, y]"))
	}
	if points == nil {
		v.want(form)
	}
	return points
}

func isInfinity(s string) bool {
	return slices.Contains([]string{".inf", "inf", "infinity"}, strings.TrimPrefix(strings.ToLower(s), "+"))
}
