package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/internal/palette"
)

func TestCandidatesAreColouredByTheRankOfTheirScores(t *testing.T) {
	film := shoot(t, "level: {size: [20, 20]}\nduration: 0.1s\nagents: [{kind: sentry, at: [10, 10]}]")
	onMap := image.Rect(margin, titleHeight, margin+mapWidth, titleHeight+mapHeight)
	before := census(film.Image(""), onMap)
	film.Queries = []why.Query{{Name: "post", Found: true, Point: mgl64.Vec2{4, 4}, Candidates: []why.Candidate{
		{At: mgl64.Vec2{4, 4}, Score: 2}, {At: mgl64.Vec2{6, 4}, Score: 1}, {At: mgl64.Vec2{8, 4}, Score: -1e300},
		{At: mgl64.Vec2{10, 4}, Failed: 1}, {At: mgl64.Vec2{1e30, 4}, Failed: 1},
	}}}
	after := census(film.Image(""), onMap)
	for _, colour := range []color.NRGBA{palette.Scores[0], palette.Scores[3], palette.Scores[6], palette.Failed, palette.Answer} {
		assert.Greater(t, after[colour], before[colour], colour)
	}
}
