package render

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestADungeonHasAPanelForEachLevelAndNoPathBetween(t *testing.T) {
	s, err := scenario.Load("../../examples/dungeon.yaml")
	require.NoError(t, err)
	s.Rate = 2
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	var film Film
	require.NoError(t, run.Play(t.Context(), fed(film.Observe)))
	drawn, view := film.Image("crypt"), (&picture{Film: &film}).frame()

	var panels []image.Rectangle
	for floor := range s.Level.Dungeon.Floors {
		x1, y1 := view.pixel(panel(s.Level.Dungeon, floor).low)
		x2, y2 := view.pixel(panel(s.Level.Dungeon, floor).high)
		part := image.Rect(int(x1), int(y1), int(x2), int(y2))
		assert.True(t, part.In(mapPart))
		assert.Greater(t, census(drawn, part)[litFloor], 1000)
		assert.Greater(t, census(drawn, image.Rect(part.Min.X, part.Min.Y-panelLabel, part.Max.X, part.Min.Y))[ink], 20, "its label")
		panels = append(panels, part)
	}
	assert.Greater(t, census(drawn, panels[1])[pitFill], 100)
	between := image.Rect(panels[0].Max.X+2, panels[0].Min.Y, panels[0].Max.X+4, panels[0].Max.Y) // which the way down would cross
	assert.Equal(t, between.Dx()*between.Dy(), census(drawn, between)[paper])
}
