package scenario

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

func TestARosterBringsKeysThingsAndRoles(t *testing.T) {
	var specs []sim2d.Spec
	wasp := sim2d.Thinking(func(spec sim2d.Spec) (behaviors.Behavior, error) {
		specs = append(specs, spec)
		return nil, nil
	})
	post := wasp
	post.Role, wasp.Clan = "target", &sim2d.Clan{
		Keys:   []string{"mood"},
		Params: func(keys map[string]string) (map[string]any, error) { return map[string]any{"mood": keys["mood"]}, nil },
		Things: func(*level.Level, map[string]string) ([]sim2d.Spec, *sim2d.Spec, error) {
			return []sim2d.Spec{{Kind: "wasp", At: mgl64.Vec2{2, 2}}, {Kind: "moth"}}, &sim2d.Spec{At: mgl64.Vec2{7, 7}}, nil
		},
	}
	s, err := parseText("level: {size: [9, 9]}\nthings: true\nMood: cross")
	require.NoError(t, err)
	_, err = s.Start(sim2d.Roster{"wasp": wasp, "post": post}, 1)
	require.NoError(t, err)
	require.Len(t, specs, 2)
	assert.Equal(t, []any{"player", "post", mgl64.Vec2{7, 7}}, []any{specs[0].Name, specs[0].Kind, specs[0].At})
	assert.Equal(t, []any{"wasp1", map[string]any{"mood": "cross"}}, []any{specs[1].Name, specs[1].Params})

	_, err = s.Start(sim2d.Roster{"post": post}, 1)
	assert.ErrorContains(t, err, `s.yaml:3:1: unknown key "mood" in the scenario`)
	_, err = s.Start(sim2d.Roster{"wasp": wasp}, 1)
	assert.ErrorContains(t, err, `no kind in the roster has the role "target"`)
}
