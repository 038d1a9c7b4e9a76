package scenario

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/level"
)

func TestAFileThatIsNoScenarioIsNotBlamedForItsYAML(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.tmj", `// exported` + "\n" + `{"layers":[]}`, `a.tmj:1: damaged, cut off or not a Tiled map, as it starts with "// exported`},
		{"a.TMJ", `{"width":4,"til`, "cut off"},
		{"a.json", `x{"tilewidth":8}`, "a Tiled map"},
		{"a.json", `x{"jsonVersion":"1.5.3"}`, "an LDtk project"},
		{"a.tmx", "<!DOCTYPE html><html>404</html>", "a Tiled map"},
		{"a.txt", "ab\ncdefg\n", "nor a scenario; draw a text grid"},
		{"a.txt", "\xc9\xcd\xbb\nab\n", "save the file as UTF-8"},
		{"a.wad", "", "a.wad: the file is empty"},
		{"a.ldtk", "version https://git-lfs.github.com/spec/v1\nsize 123\n", "git lfs pull"},
		{"a.grl", "behavior b() = wander()", `as an agent's "kind:"`},
		{"a.json", `{"levels": "a.tmj"}`, `did you mean "level"?`},
	} {
		_, err := open(fstest.MapFS{c.name: {Data: []byte(c.content)}}, c.name, level.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestStartRefusesFieldsThatCodeHasSpoilt(t *testing.T) {
	for want, spoil := range map[string]func(*Scenario){
		"has no level":          func(s *Scenario) { s.Level = nil },
		"the rate is 0":         func(s *Scenario) { s.Rate = 0 },
		"the rate is 1001":      func(s *Scenario) { s.Rate = 1001 },
		"the duration is NaN":   func(s *Scenario) { s.Duration = math.NaN() },
		"the duration is 86401": func(s *Scenario) { s.Duration = 86401 },
	} {
		s, err := Demo()
		require.NoError(t, err)
		spoil(s)
		_, err = s.Start(agents.Roster(), 1)
		assert.ErrorContains(t, err, want)
	}
	assert.NoError(t, new(Run).Check(), "a playback has no expectations")
}
