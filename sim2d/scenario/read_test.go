package scenario

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
)

const everyKey = `level:
  size: [40, 30]            # a room
  walls:
    - box: [10, 10, 14, 12]
    - {polygon: [[20, 5], [24, 5], [22, 9]], height: 1.1}
    - line: [[30, 0], [30, 12]]
seed: 7
duration: 45s
rate: 30
agents:
  - {name: hunter, kind: skaarj, team: monsters, at: [12, 20], facing: 0}
  - name: player
    kind: patrol
    team: players
    facing: 270
    health: .inf
    radius: 0.3
    height: 1.5
    speed: 0
    sight: 20
    field_of_view: 90
    drive: differential
    turn_rate: 180deg
    route: [[1, 2], [3, 4]]
    loop: true
    armed: false
  - kind: ai/Guard.grl
    behavior: guard
    team: Monsters
    name: guard
    count: 3
    at: random
    params: {urgency: 0.8, wait: 2s, blink: 250ms, cone: 90deg, bold: true}
    inputs: {goal: [1, 2], ranges: [1, 2, 3], posts: [[1, 2]], none: []}
expect:
  - hunter.exposed_s < 10
  - guard2.led_s.hide > 500ms
  - player.alive == true
`

const tinyMap = "type octile\nheight 2\nwidth 3\nmap\n..T\n...\n"

func parseText(source string) (*Scenario, error) {
	return Parse(fstest.MapFS{"maps/tiny.map": {Data: []byte(tinyMap)}}, "s.yaml", []byte(source))
}

func checkEveryKey(t *testing.T, source string) *Scenario {
	t.Helper()
	s, err := parseText(source)
	require.NoError(t, err)
	assert.Equal(t, []any{"s.yaml", uint64(7), 45.0, 30}, []any{s.Name, s.Seed, s.Duration, s.Rate})
	assert.Len(t, s.Level.Walls, 13)
	require.Len(t, s.agents, 3)
	for i, want := range []agent{
		{Name: "hunter", Names: []string{"hunter"}, Kind: "skaarj", Team: "monsters", At: &mgl64.Vec2{12, 20}, Facing: new(0.0)},
		{
			Name: "player", Names: []string{"player"}, Kind: "patrol", Team: "players", Facing: new(-math.Pi / 2),
			Health: math.Inf(1), Radius: 0.3, Height: 1.5, Speed: new(0.0), Sight: 20, FieldOfView: math.Pi / 2,
			Differential: true, TurnRate: math.Pi, Route: []mgl64.Vec2{{1, 2}, {3, 4}}, Loop: true, Armed: new(false),
		},
		{
			Name: "guard", Names: []string{"guard1", "guard2", "guard3"}, Count: 3, Team: "monsters",
			Kind: "ai/Guard.grl", File: "ai/Guard.grl", Behavior: "guard",
			Params: map[string]any{"urgency": 0.8, "wait": 2.0, "blink": 0.25, "cone": math.Pi / 2, "bold": true},
			Inputs: map[string]any{"goal": mgl64.Vec2{1, 2}, "ranges": []float64{1, 2, 3}, "posts": []mgl64.Vec2{{1, 2}}, "none": []float64{}},
		},
	} {
		assert.EqualExportedValues(t, want, s.agents[i])
	}
	require.Len(t, s.expect, 3)
	assert.EqualExportedValues(t, expectation{
		Text: "guard2.led_s.hide > 500ms", Agent: "guard2", Field: "led_s", Behavior: "hide", Operator: ">", Want: 0.5,
	}, s.expect[1])
	return s
}

func TestReadAsPeopleType(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + everyKey)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, source := range map[string]string{
		"plain":           everyKey,
		"a version":       "version: 1\n" + everyKey,
		"CRLF":            strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + everyKey,
		"UTF-16":          string(wide),
		"Latin-1":         "# caf\xe9\n" + everyKey,
		"markers":         "%YAML 1.2\n---\n" + everyKey + "...\n---\n# nothing more\n",
		"tabs within":     strings.NewReplacer(": ", ":\t", "\n", "\t\n\t\n").Replace(everyKey),
		"no-break spaces": strings.ReplaceAll(everyKey, " ", "\u00a0"),
		"letter case":     strings.NewReplacer("agents", "Agents", "skaarj", "SKAARJ", "random", "Random", "true", "TRUE", "turn_rate", "Turn-Rate").Replace(everyKey),
		"other numbers":   strings.NewReplacer("45s", "45", "rate: 30", `rate: "30"`, "sight: 20", "sight: 020").Replace(everyKey),
		"no spaces":       strings.NewReplacer("at: [12, 20], facing: 0", "at:[12,20],facing:0", "            # a room", "# a room").Replace(everyKey),
		"minutes":         strings.ReplaceAll(everyKey, "45s", "0.75m"),
	} {
		t.Run(name, func(t *testing.T) { checkEveryKey(t, source) })
	}
}

func TestReadDefaultsAndNames(t *testing.T) {
	s, err := parseText(`level: maps/tiny.map
agents:
  - &base {kind: sentry, health: 5}
  - {<<: *base, health: 6, count: 2}
  - kind: doom/imp
  - kind: guard.grl
  - {kind: sentry, name: Mk.2}
expect:
  - Mk.2.shots = 0
`)
	require.NoError(t, err)
	assert.Equal(t, []any{uint64(1), 30.0, 60, "tiny.map"}, []any{s.Seed, s.Duration, s.Rate, s.Level.Name})
	var names []string
	for _, a := range s.agents {
		names = append(names, a.Names...)
	}
	assert.Equal(t, []string{"sentry1", "sentry2", "sentry3", "doom/imp", "guard", "Mk.2"}, names)
	assert.Equal(t, 6.0, s.agents[1].Health)
	assert.Equal(t, "Mk.2", s.expect[0].Agent)
}

func TestReadManyAgents(t *testing.T) {
	s, err := parseText("level: {size: [9, 9]}\nagents:\n" + strings.Repeat("-\n  kind: patrol\n  inputs: {}\n  params: {a: 1,}\n  route:\n  - [1, 2]\n", 1500))
	require.NoError(t, err)
	assert.Equal(t, []string{"patrol1500"}, s.agents[1499].Names)
}

func TestLoadFindsFilesBesideTheScenario(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, fstest.MapFS{
		"tiny.map":    {Data: []byte(tinyMap)},
		"runs/a.yaml": {Data: []byte("level: {file: ..\\tiny.map, solid: chars=@, metre: 2, walls: [box: [0, 0, 1, 1]]}\nagents: [kind: g.grl]")},
		"runs/b.yaml": {Data: []byte("level: {file: freedoom1.wad, map: e1m2}")},
	}))
	s, err := Load(filepath.Join(folder, "runs", "a.yaml"))
	require.NoError(t, err)
	assert.Equal(t, 2.0, s.Level.Metre)
	assert.True(t, s.Level.Solid(mgl64.Vec2{0.5, 0.5}))
	assert.False(t, s.Level.Solid(mgl64.Vec2{2.5, 0.5}))
	assert.Equal(t, filepath.Join(folder, "runs", "g.grl"), s.agents[0].File)

	fixture.Freedoom(t, "freedoom1.wad")
	s, err = Load(filepath.Join(folder, "runs", "b.yaml"))
	require.NoError(t, err)
	assert.Equal(t, "freedoom1.wad E1M2", s.Level.Name)
}

func TestAgentErrorsNameThePlace(t *testing.T) {
	s := checkEveryKey(t, everyKey)
	assert.EqualError(t, s.agents[0].Errorf("at", "in a %s", "wall"), "s.yaml:11:54: in a wall")
	assert.EqualError(t, s.agents[0].Errorf("route", "x"), "s.yaml:11:5: x")
	assert.EqualError(t, s.agents[1].Errorf("route.1", "x"), "s.yaml:24:21: x")
	assert.EqualError(t, s.agents[2].Errorf("params.wait", "x"), "s.yaml:33:28: x")
	assert.EqualError(t, new(agent).Errorf("at", "x"), "x")
}

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		text string
		got  any
		was  string // empty if it holds
	}{
		{"a.exposed_s < 10", 9.9, ""},
		{"a.exposed_s < 10", 10.0, "10"},
		{"a.exposed_s<=10s", 10.0, ""},
		{"a.exposed_s <= 10", 10.00001, "10.00001"},
		{"a.distance > 20", 12.3456789, "12.3457"},
		{"a.distance < 20", math.NaN(), "NaN"},
		{"a.shots >= 3", 3, ""},
		{"a.shots != 3", 3, "3"},
		{"a.alive == true", false, "false"},
		{"a.alive != true", false, ""},
		{`a.kind == "sentry"`, "sentry", ""},
	} {
		s, err := parseText("level: {size: [1, 1]}\nagents: [{name: a, kind: sentry}]\nexpect:\n- " + c.text)
		require.NoError(t, err)
		if err := s.expect[0].judge(c.got); c.was == "" {
			assert.NoError(t, err)
		} else {
			assert.EqualError(t, err, fmt.Sprintf("s.yaml:4:3: expected %s, but it was %s", c.text, c.was))
		}
	}
}

func TestReadErrors(t *testing.T) {
	const (
		room   = "level: {size: [9, 9]}\n"
		agent  = room + "agents:\n- kind: sentry\n  "
		expect = room + "agents: [{name: hunter, kind: skaarj}, {kind: imp, count: 2}]\nexpect:\n- "
	)
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for _, c := range [][2]string{
		{"", "1:1: the scenario is empty"},
		{"seed: 1", "1:1: the scenario has no level"},
		{tinyMap, "1:1: this is a level"},
		{"\x89PNG\x1a", "1:5: the control character"},
		{"l\x00e\x00v\x00", "1:2: this is not UTF-8 text; save the file as UTF-8"},
		{agent + "name: \x8e\xe7\x89\x71", "4:9: this is not UTF-8 text; save the file as UTF-8"},
		{agent + "params: {d\xe9lai: 1}", "4:12: this is not UTF-8 text"},
		{room + "durration: 3", `2:1: unknown key "durration" in the scenario; did you mean "duration"?`},
		{"new_key: 1\nversion: 2", "2:10: the scenario is of version 2, and this release reads version 1; get a newer release"},
		{room + "version: old", `2:10: version is "old"; write 1, or leave it out`},
		{room + "seed: 1\nseed: 2", `3:1: duplicate key "seed", already given on line 2`},
		{room + "seed: 1\nSeed: 2", `3:1: duplicate key "Seed"`},
		{room + "seed: -1", `2:7: seed is "-1"; write a whole number`},
		{room + "seed:", "2:1: seed is empty"},
		{room + "duration: 1000h", `2:11: the duration is "1000h"`},
		{room + "duration: .nan", `2:11: the duration is ".nan"`},
		{room + "rate: 0.5", `2:7: rate is "0.5"; write a whole number from 1 to 1000`},
		{room + "---\nseed: 2", "2:1: a second YAML document"},
		{room + "agents:\n\t- kind: sentry", "3:1: a tab indents this line"},
		{room + "agents: [", "2:9: not valid YAML"},
		{room + "agents: {kind: sentry}", "2:9: agents is a set of keys; write a list"},
		{room + "agents: [*other]", `2:10: nothing above is marked "&other"`},
		{room + "agents: &a [*a]", `2:13: nothing above is marked "&a"`},
		{room + "agents: [{name: a}]", "2:10: the agent has no kind"},
		{room + "seed: !!int 3", "2:7: tags such as"},
		{room + "agents: " + strings.Repeat("[", 9999), "2:24: nested more than 16 deep"},
		{strings.Repeat("- ", 9999), "1:33: nested more than 16 deep"},
		{strings.Repeat("a: 1\n", 9999), "1001:1: more than 1000 keys"},
		{strings.Repeat("- a:\n", 9999), "1001:4: more than 1000 keys and items have no value"},
		{"[" + strings.Repeat("{a},", 9999), "1:4004: more than 1000 keys and items have no value"},
		{room + "? seed", `2:1: keys that start with "?"`},
		{"[" + strings.Repeat(",", 300_000), "1:2: not valid YAML"},
		{bomb, "7:25: the aliases expand"},
		{"level: {}", "1:8: the level is empty"},
		{"level: maps/tinny.map", `1:8: maps/tinny.map: no such file; did you mean "tiny.map"?`},
		{"level: {size: [9, 9], map: E1M1}", "1:23: map applies to a level file"},
		{"level: {size: [9, -9]}", "1:15: the size is 9 by -9"},
		{"level: {walls: [box: [1, 2, 3]]}", "1:22: box is a list of 3; write [x0, y0, x1, y1]"},
		{"level: {walls: [{box: [1, 2, 1, 4]}]}", "1:17: the shape has no area"},
		{"level: {walls: [{height: 1}]}", "1:17: a wall has 0 shapes"},
		{agent + "at: [1, .nan]", `4:11: a coordinate is ".nan"`},
		{agent + "at: 1, 2", `4:7: at is "1, 2"; write [x, y] or random`},
		{agent + "radius: -1", `4:11: radius is "-1"; write a number above 0`},
		{agent + "radius: 0,4", `4:11: radius is "0,4"`},
		{agent + "health: 0", `4:11: health is "0"`},
		{agent + "field_of_view: 400", `4:18: field_of_view is "400"`},
		{agent + "loop: maybe", `4:9: loop is "maybe"; write true or false`},
		{agent + "behavior: x", "4:13: behavior chooses within a .grl file"},
		{agent + "params: {reach: 2m}", `4:19: "reach" is "2m"`},
		{agent + "count: 1e9", `4:10: count is "1e9"`},
		{agent + "name: " + strings.Repeat("n", 201), `4:9: name is "` + strings.Repeat("n", 60) + `…"; write a name of up to 200 bytes`},
		{agent + "count: 100000\n- kind: imp", "5:3: this makes 100001 agents"},
		{agent + "count: 2\n- {kind: imp, name: sentry2}", `5:21: the agent on line 3 is also named "sentry2"`},
		{expect + "hunter is alive", "4:3: an expectation is"},
		{expect + "huntr.shots > 1", `4:3: unknown agent "huntr"; did you mean "hunter"?`},
		{expect + "imp.shots > 1", `4:3: unknown agent "imp"; there are several`},
		{expect + "hunter.exposed > 1", `4:3: unknown field "exposed"; did you mean "exposed_s"?`},
		{expect + "hunter.shots => 1", "4:3: unknown comparison"},
		{expect + "hunter.led_s > 1", "4:3: led_s has a time for each behavior"},
		{expect + "hunter.shots.x > 1", "4:3: shots has no parts"},
		{expect + "hunter.alive > 1", "4:3: alive is not a number"},
		{expect + "hunter.shots > many", `4:3: shots is compared with "many"`},
	} {
		_, err := parseText(c[0])
		assert.ErrorContains(t, err, "s.yaml:"+c[1], "%.80s", c[0])
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	f.Add("level: &l {file: maps/tiny.map, walls: [box: [0, 0, 1, 1]]}\nagents:\n- &a {kind: x}\n- <<: *a\n  name: |\n    y\n")
	oneLine := regexp.MustCompile(`^s\.yaml:\d+:\d+: [^\n]+$`)
	f.Fuzz(func(t *testing.T, source string) {
		if s, err := parseText(source); err != nil {
			require.Regexp(t, oneLine, err.Error())
		} else {
			require.NotNil(t, s.Level)
		}
	})
}
