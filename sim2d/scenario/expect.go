package scenario

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
)

// expectation compares one result of one agent with a value, as in "hunter.exposed_s < 10".
type expectation struct {
	Text     string // as written
	Agent    string // one of the scenario's Names
	Field    string // as in the JSON summary, such as "exposed_s"
	Behavior string // the rest of "led_s.hide"; only the agent's brain can tell whether there is such a one
	Operator string // <, <=, >, >=, == or !=
	Want     any    // a float64, a bool or a string, as the field is

	place yamltree.Place
}

type resultType uint8

const (
	numberResult resultType = iota
	secondsResult
	secondsByBehavior
	boolResult
	textResult
)

// resultFields are the fields of an agent in the JSON summary.
var resultFields = map[string]resultType{
	"name": textResult, "kind": textResult, "alive": boolResult,
	"damage_taken": numberResult, "shots": numberResult, "hits": numberResult, "collisions": numberResult, "distance": numberResult,
	"exposed_s": secondsResult, "stuck_s": secondsResult, "led_s": secondsByBehavior,
}

// operators lists for each whether it holds when the result is less than, equal to and greater than the value.
var operators = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, "==": {false, true, false},
	">": {false, false, true}, ">=": {false, true, true}, "!=": {true, false, true},
}

var comparison = regexp.MustCompile(`^([^<>=!]*[^<>=! ]) *([<>=!]+) *([^<>=! ][^<>=!]*)$`)

// Errorf returns an error that starts with the file, line and column of the expectation.
func (e *expectation) Errorf(format string, args ...any) error {
	return e.place.Errorf(format, args...)
}

// judge returns nil if the expectation holds for the field's value, which is a float64, an int, a bool or a string.
// Otherwise it returns the failure in one line.
func (e *expectation) judge(got any) error {
	if n, ok := got.(int); ok {
		got = float64(n)
	}
	if e.holds(got) {
		return nil
	}
	if x, ok := got.(float64); ok {
		// Four decimals read well, unless rounding would make the failure look like a success.
		if short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 4, 64), 64); !e.holds(short) {
			x = short
		}
		got = strconv.FormatFloat(x, 'f', -1, 64)
	}
	return e.Errorf("expected %s, but it was %v", e.Text, got)
}

func (e *expectation) holds(got any) bool {
	switch got := got.(type) {
	case float64:
		want, ok := e.Want.(float64)
		return ok && !math.IsNaN(got) && operators[e.Operator][1+cmp.Compare(got, want)]
	case bool:
		want, ok := e.Want.(bool)
		return ok && (got == want) == (e.Operator == "==")
	case string:
		want, ok := e.Want.(string)
		return ok && strings.EqualFold(got, want) == (e.Operator == "==")
	}
	return false
}

func expectations(v value, agents []agent) []expectation {
	names := map[string]bool{}
	for _, a := range agents {
		for _, name := range a.Names {
			names[name] = true
		}
	}
	var all []expectation
	for _, item := range v.list("an expectation", `a list, with "- " before each comparison`) {
		if v.r.err == nil {
			all = append(all, item.expectation(names))
		}
	}
	return all
}

func (v value) expectation(names map[string]bool) expectation {
	const form = `one comparison, such as "hunter.exposed_s < 10"`
	e := expectation{Text: v.scalar(form), place: v.Place}
	parts := comparison.FindStringSubmatch(e.Text)
	if parts == nil || !strings.Contains(parts[1], ".") {
		v.want(form)
		return e
	}
	if e.Operator = parts[2]; e.Operator == "=" {
		e.Operator = "=="
	}
	if _, ok := operators[e.Operator]; !ok {
		v.failf("unknown comparison %s; use <, <=, >, >=, == or !=", text.Quote(e.Operator))
	}
	var path string
	e.Agent, path = v.subject(parts[1], names)
	field, behavior, _ := strings.Cut(path, ".")
	e.Field, e.Behavior = strings.ToLower(field), behavior

	kind, known := resultFields[e.Field]
	switch {
	case !known:
		v.failf("unknown field %s; %s", text.Quote(field), spell.Remedy(field, slices.Sorted(maps.Keys(resultFields))))
	case kind == secondsByBehavior && behavior == "":
		v.failf("%s has a time for each behavior; name one, as in %[1]s.hide", e.Field)
	case kind != secondsByBehavior && path != field:
		v.failf("%s has no parts; remove the %s", e.Field, text.Quote("."+behavior))
	case (kind == boolResult || kind == textResult) && e.Operator != "==" && e.Operator != "!=":
		v.failf("%s is not a number; compare it with == or !=", e.Field)
	}
	e.Want = v.wanted(kind, e.Field, parts[3])
	return e
}

// subject splits "agent.field" after the longest name that fits, since a name may hold dots.
func (v value) subject(s string, names map[string]bool) (agent, path string) {
	for end := min(len(s)-1, 2*maxNameLength); end > 0; end-- {
		if s[end] == '.' && names[s[:end]] {
			return s[:end], s[end+1:]
		}
	}
	const listed = 12
	agent, path, _ = strings.Cut(s, ".")
	choices := slices.Sorted(maps.Keys(names))
	remedy := `use a name from "agents"`
	if names[agent+"1"] {
		remedy = "there are several, so name one, such as " + text.Quote(agent+"1")
	} else if len(choices) > 0 && len(choices) <= listed || spell.Nearest(agent, choices) != "" {
		remedy = spell.Remedy(agent, choices)
	}
	v.failf("unknown agent %s; %s", text.Quote(agent), remedy)
	return agent, path
}

func (v value) wanted(kind resultType, field, s string) (want any) {
	ok, form := true, "a number"
	switch kind {
	case numberResult:
		want, ok = text.Number(s)
	case secondsResult, secondsByBehavior:
		want, ok = text.Time(s)
	case boolResult:
		form = "true or false"
		want, ok = text.Bool(s)
	case textResult:
		want = strings.Trim(s, `"'`)
	}
	if !ok {
		v.failf("%s is compared with %s; write %s", field, text.Quote(s), form)
	}
	return want
}
