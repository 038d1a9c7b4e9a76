package layout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/layout"
)

func TestPropertiesFallBack(t *testing.T) {
	line := &layout.Entity{Points: []vec{{1, 1}, {2, 2}}}
	box := &layout.Entity{At: vec{5, 5}, Size: vec{2, 2}, Points: []vec{{4, 4}, {6, 4}, {6, 6}, {4, 6}}, Closed: true}
	for name, c := range map[string]struct {
		value any
		on    bool
		x     float64
		n     int
		text  string
		route []vec
	}{
		"missing":        {nil, false, -1, -1, "?", nil},
		"a boolean":      {true, true, -1, -1, "?", nil},
		"an int":         {3, false, 3, 3, "?", nil},
		"a fraction":     {2.5, false, 2.5, -1, "?", nil},
		"too large":      {1e300, false, 1e300, -1, "?", nil},
		"a number typed": {" 4 ", false, 4, 4, " 4 ", nil},
		"a word typed":   {"True", true, -1, -1, "True", nil},
		"NaN typed":      {"NaN", false, -1, -1, "NaN", nil},
		"a point":        {vec{7, 8}, false, -1, -1, "?", []vec{{7, 8}}},
		"a list":         {[]any{line, nil, box, vec{7, 8}}, false, -1, -1, "?", []vec{{1, 1}, {2, 2}, {5, 5}, {7, 8}}},
	} {
		p := layout.Properties{"p": c.value}
		assert.Equal(t, []any{c.on, c.x, c.n, c.text, c.route}, []any{p.Bool("p", false), p.Float("p", -1), p.Int("p", -1), p.Text("p", "?"), p.Route("p")}, name)
		assert.Nil(t, p.Ref("p"), name)
	}
}

func TestContains(t *testing.T) {
	notched := []vec{{0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}
	for at, want := range map[vec]bool{{1, 1}: true, {1, 2}: true, {3.5, 3}: true, {2, 3}: false, {-1, 2}: false, {5, 1}: false, {-1, 4}: false} {
		assert.Equal(t, want, (&layout.Entity{Points: notched, Closed: true}).Contains(at), at)
		assert.False(t, (&layout.Entity{Points: notched}).Contains(at), at)
	}
}
