package scenario

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

func TestALargeScenarioIsRefusedUnread(t *testing.T) {
	_, err := open(fstest.MapFS{"s.YML": {Data: make([]byte, yamltree.MaxBytes+1)}}, "s.YML", level.Options{})
	assert.EqualError(t, err, "s.YML: larger than the limit of 2 MiB; check that this is the right file")
}

// To go through the route or the crowd once for each agent would take minutes.
func TestACrowdSharesARouteAndIsTunedAtOnce(t *testing.T) {
	const count = 10_000
	s, err := parseText(fmt.Sprintf("level: {size: [900, 900]}\nagents: [{kind: patrol, count: %d, route: [%s]}]\nexpect: [patrol%[1]d.shots > 0]",
		count, strings.Repeat("[1, 1], ", 5000)))
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	var events []Event
	for i := range count {
		events = append(events, Event{Agent: fmt.Sprint("patrol", i+1), Param: "loop", Value: true})
	}
	require.NoError(t, run.Apply(events...))
	assert.Len(t, run.tuning.params, count)
	assert.ErrorContains(t, run.Check(), "expected patrol10000.shots > 0, but it was 0")
}

func TestAnUnknownNameInACrowdGetsAShortList(t *testing.T) {
	s, err := parseText("level: {size: [99, 99]}\nagents: [{name: a, kind: sentry, count: 100}]\nschedule: {around: player}")
	require.NoError(t, err)
	_, err = s.Start(agents.Roster(), 1)
	assert.Regexp(t, `^s.yaml:3:20: unknown agent "player"; use one of a1, .*, a40 and 60 more$`, err)
}

func TestSingleCharactersAreCountedBeforeTheyAreParsed(t *testing.T) {
	for _, token := range []string{"[", "1,", "- 1\n"} {
		_, err := parseText("agents:\n" + strings.Repeat(token, 2_050_000/len(token)))
		assert.ErrorContains(t, err, "more than 1000000 brackets, commas and other single characters", token)
	}
	_, err := parseText("level: {size: [9, 9]} #" + strings.Repeat(",", 1_100_000))
	assert.NoError(t, err)
}
