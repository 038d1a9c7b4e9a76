package scenario

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parseOnYard(agent string) (*Scenario, error) {
	yard := fstest.MapFS{"yard.txt": {Data: []byte("######\n#a.A1#\n#G.ss#\n######\n")}}
	return Parse(yard, "s.yaml", []byte("agents:\n- {kind: patrol, "+agent+"}\nlevel: {file: yard.txt, walls: [line: [[2, 1], [2, 2]]]}"))
}

func TestNamedPoints(t *testing.T) {
	s, err := parseOnYard("at: s_2, route: [a, A, [2.5, 2], g, 1]")
	require.NoError(t, err)
	assert.Equal(t, mgl64.Vec2{4.5, 2.5}, *s.agents[0].At)
	assert.Equal(t, []mgl64.Vec2{{1.5, 1.5}, {3.5, 1.5}, {2.5, 2}, {1.5, 2.5}, {4.5, 1.5}}, s.agents[0].Route)

	_, err = parseOnYard("at: s-1")
	assert.EqualError(t, err, `s.yaml:2:22: the level has no point named "s-1"; did you mean "s_1"? The choices are 1, A, G, a, s_1, s_2`)
	_, err = parseOnYard("route: [a, gate]")
	assert.EqualError(t, err, `s.yaml:2:29: the level has no point named "gate"; use one of 1, A, G, a, s_1, s_2`)
	_, err = parseText("level: {size: [9, 9]}\nagents: [{kind: sentry, at: gate}]")
	assert.ErrorContains(t, err, `at is "gate"; write [x, y] or random, as the level has no named points`)
}

func TestNamedRoutes(t *testing.T) {
	const vault, camp = "tiled/heist/maps/vault.tmx", "camp.ldtk"
	round := []mgl64.Vec2{{30, 62}, {30, 102}, {90, 102}}
	for _, c := range []struct {
		level, route string
		want         []mgl64.Vec2
		fault        string
	}{
		{vault, "round", round, ""},
		{vault, "olé.route", round, ""},
		{vault, "Olé.watches", []mgl64.Vec2{{118, 94}, {110, 32}}, ""},
		{vault, "[round, exit]", []mgl64.Vec2{{30, 62}, {140, 127}}, ""},
		{camp, "Guard.patrol", []mgl64.Vec2{{30, 13}, {46, 21}}, ""},
		{vault, "exit", nil, `s.yaml:2:32: the level has no route named "exit"; use one of Olé.route, Olé.watches, round`},
		{"yard.txt", "a", nil, "as the level has no named routes"},
	} {
		s, err := Parse(os.DirFS("../level/testdata"), "s.yaml", []byte("level: "+c.level+"\nagents: [{kind: patrol, route: "+c.route+"}]"))
		if c.fault != "" {
			assert.ErrorContains(t, err, c.fault)
		} else if assert.NoError(t, err) {
			assert.Equal(t, c.want, s.agents[0].Route)
		}
	}
}
