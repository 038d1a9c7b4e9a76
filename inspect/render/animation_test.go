package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func animate(t *testing.T, seconds float64) *Animation {
	s, err := scenario.Demo()
	require.NoError(t, err)
	s.Duration = seconds
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	var a Animation
	require.NoError(t, run.Play(t.Context(), fed(a.Observe)))
	return &a
}

func TestAnAnimationShowsTheLeaderOfEachMoment(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, animate(t, 3).EncodeGIF(&out, "demo"))
	all, err := gif.DecodeAll(&out)
	require.NoError(t, err)
	require.Len(t, all.Image, 300/stillDelay)

	screen, running := image.NewNRGBA(all.Image[0].Rect), palette.For(nil).Of("run_for_cover")
	for i, frame := range all.Image {
		if draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over); i == 10 {
			assert.Zero(t, census(screen, screen.Rect)[running])
		}
	}
	assert.Greater(t, census(screen, image.Rect(0, barHeight, mapWidth, mapHeight))[running], 200)
}

func TestALongAnimationPlaysFaster(t *testing.T) {
	a := animate(t, 100)
	assert.Equal(t, 2, a.skips)
	for i, s := range a.stills {
		require.InDelta(t, float64(i*4*stillDelay)/100, s.time, 0.04)
	}
}
