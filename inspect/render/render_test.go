package render

import (
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func shoot(t *testing.T, yaml string) *Film {
	var film Film
	require.NoError(t, scene.Start(t, yaml).Play(t.Context(), fed(film.Observe)))
	return &film
}

// census counts the pixels of each colour in a part of a picture.
func census(picture image.Image, part image.Rectangle) map[color.NRGBA]int {
	counts := map[color.NRGBA]int{}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			counts[color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)]++
		}
	}
	return counts
}

var mapPart = image.Rect(margin, titleHeight, margin+mapWidth, titleHeight+mapHeight)

const fighters = `
duration: 8s
agents:
  - {name: hunter, kind: skaarj, at: [10, 10]}
  - {name: player, kind: sentry, at: [24, 10], facing: 180}
`

func TestThePictureShowsTheFight(t *testing.T) {
	picture := shoot(t, "level: {size: [30, 20], walls: [box: [7, 13, 10, 16], {box: [20, 2, 21, 5], height: 1.1}]}"+fighters).Image("yard")
	onMap := census(picture, mapPart)
	for name, colour := range map[string]color.NRGBA{
		"walls": wallFill, "low walls": lowFill, "lit ground": litFloor, "hidden ground": shade, "ground hidden when crouching": halfShade,
		"the run": palette.For(nil).Of("run_for_cover"), "the outing": palette.For(nil).Of("jump_out"), "occlusion points": occlusionFill, "hits": enemyFire,
	} {
		assert.Greater(t, onMap[colour], 10, name)
	}
	below := census(picture, image.Rect(0, mapPart.Max.Y, pageWidth, picture.Bounds().Max.Y))
	assert.Greater(t, below[palette.Cover], below[palette.For(nil).Of("jump_out")])
	assert.Greater(t, below[palette.For(nil).Of("jump_out")], 1000)
}

func TestThePictureShowsThePlannedWay(t *testing.T) {
	const yard = "level: {size: [20, 20], walls: [box: [9, 0, 11, 15]]}\n"
	film := shoot(t, yard+"duration: 500ms\nagents: [{kind: patrol, at: [3, 3], route: [[17, 3]]}]")
	dark := func() (pixels int) { // beyond the box, where it has yet to walk
		view := (&picture{Film: film}).frame()
		x1, y1 := view.pixel(geom.Vec{X: 12, Y: 12})
		x2, y2 := view.pixel(geom.Vec{X: 17, Y: 4})
		for colour, count := range census(film.Image("way"), image.Rect(int(x1), int(y1), int(x2), int(y2)).Intersect(mapPart)) {
			if colour.R < 128 {
				pixels += count
			}
		}
		return pixels
	}
	assert.Greater(t, dark(), 80)
	film = shoot(t, yard+"duration: 500ms\nagents: [{kind: sentry, at: [3, 3]}]")
	assert.Zero(t, dark())

	plans := shoot(t, yard+"duration: 8s\nagents: [{kind: patrol, at: [3, 3], route: [[17, 3], [17, 17]]}]").tracks[0].plans
	require.Len(t, plans, 2, "one for each point of the route")
	assert.Less(t, plans[0].points[0].Dist(geom.Vec{X: 3, Y: 3}), 0.1)
	chase := shoot(t, yard+`duration: 3s
agents: [{kind: rusher, at: [1, 17], facing: 0, armed: false, speed: 1}, {kind: patrol, at: [8, 19], route: [[19, 17]], armed: false}]`)
	assert.Len(t, chase.tracks[0].plans, 1, "the ways that it gave up are dropped")
}

func TestTheCameraFramesTheActionOnALargeLevel(t *testing.T) {
	p := picture{Film: shoot(t, "level: {size: [5000, 5000], walls: [box: [7, 13, 10, 16]]}"+fighters)}
	view := p.frame()
	assert.Greater(t, view.zoom, 20.0, "pixels to a metre")
	for _, track := range p.tracks {
		for _, point := range track.path {
			x, y := view.pixel(point.at)
			require.True(t, image.Pt(int(x), int(y)).In(mapPart))
		}
	}
}

// onGrid films a scenario whose level is a text grid of ten cells to the metre.
func onGrid(t *testing.T, yaml string, width, height int, open func(x, y int) bool) *Film {
	var rows []byte
	for y := range height {
		for x := range width {
			rows = append(rows, map[bool]byte{true: '.', false: '#'}[open(x, y)])
		}
		rows = append(rows, '\n')
	}
	s, err := scenario.Parse(fstest.MapFS{"grid": {Data: rows}}, "s", []byte("level: {file: grid, metre: 10}\nduration: 4s\n"+yaml))
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	var film Film
	require.NoError(t, run.Play(t.Context(), fed(film.Observe)))
	return &film
}

func TestASmallRoomInASolidMapFillsThePicture(t *testing.T) {
	film := onGrid(t, "agents: [kind: sentry]", 300, 300, func(x, y int) bool { return x/50 == 2 && y/50 == 3 })
	assert.Greater(t, census(film.Image("room"), mapPart)[litFloor], mapHeight*mapHeight/2)
}

func TestRoughWallsGetNoOcclusionMarks(t *testing.T) {
	marks := func(rough int) int {
		return census(onGrid(t, "agents: [{kind: skaarj, at: [80, 40]}, {kind: sentry, at: [180, 40], facing: 180}]", 200, 100, func(x, y int) bool {
			return y > rough*(x%2) && (x/20 != 3 || y/20 != 3)
		}).Image("scan"), mapPart)[occlusionFill]
	}
	assert.Positive(t, marks(0))
	assert.Equal(t, marks(0), marks(1))
}

func TestUnusualRunsStillDraw(t *testing.T) {
	for name, yaml := range map[string]string{
		"no agents":   "{level: {size: [9, 9]}, duration: 1s}",
		"one tick":    "{level: {size: [9, 9]}, duration: 1ms, agents: [kind: skaarj]}",
		"a crowd":     "{level: {size: [30, 30]}, duration: 1s, agents: [{kind: rusher, count: 40}, {kind: skaarj, count: 40}]}",
		"a tiny room": "{level: {size: [0.01, 0.01], metre: 0.001}, duration: 1s, agents: [kind: skaarj, kind: sentry]}",
	} {
		onMap := census(shoot(t, yaml).Image(name), mapPart)
		assert.Greater(t, onMap[litFloor]+onMap[shade], 100_000, name)
	}
	assert.Equal(t, pageWidth, new(Film).Image("never run").Bounds().Dx())
}

func TestALongRunKeepsABoundedTimeline(t *testing.T) {
	moments := shoot(t, "{level: {size: [9, 9]}, duration: 10m, agents: [kind: sentry]}").tracks[0].moments
	assert.LessOrEqual(t, len(moments), maxMoments)
	assert.Equal(t, 600.0, moments[len(moments)-1].time)
}

func TestAQuietLevelShowsWhoWaitsInIt(t *testing.T) {
	picture := shoot(t, `
level: {size: [60, 40]}
duration: 1s
agents: [{kind: doom/imp, count: 12, team: a}, {kind: doom/demon, count: 3, team: a}]`).Image("quiet")
	counts := census(picture, mapPart)
	imps, demons := counts[kindColours[0]], counts[kindColours[1]]
	assert.True(t, demons > 50 && imps > demons && counts[kindColours[2]] == 0, "%d and %d pixels", imps, demons)
}

func TestANameThatTheFontLacksStillTellsAgentsApart(t *testing.T) {
	p := picture{Film: shoot(t, `{level: {size: [9, 9]}, duration: 1s, agents: [{name: 番人, kind: sentry}, {name: حارس, kind: sentry}, {name: Страж, kind: sentry}]}`), faces: newFaces()}
	assert.Equal(t, []string{"#1 sentry", "#2 sentry", "Страж"}, []string{p.nameOf(0), p.nameOf(1), p.nameOf(2)})
	assert.Equal(t, "<5EAD>.tmx", lettering.Fit(p.faces.body, "庭.tmx", 200))
}

// fed makes an observer of the simulator from one of frames.
func fed(observe func(*frame.Frame) error) scenario.Observer {
	return func(w *sim2d.World) error { return observe(w.Frame()) }
}
