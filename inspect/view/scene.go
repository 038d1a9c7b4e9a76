package view

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/palette"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// message is one line of what a page reads. page/types.js has the same types.
type message struct {
	Scene  *scene   `json:"scene,omitempty"`
	Frame  *changes `json:"frame,omitempty"`
	Status *Status  `json:"status,omitempty"`
	Ousted bool     `json:"ousted,omitempty"` // the page is sent nothing more
}

// scene is what stays the same through a run.
type scene struct {
	Title string  `json:"title"`
	Lead  string  `json:"lead"` // the agent to select
	Seed  uint64  `json:"seed,string"`
	Rate  float64 `json:"rate"`
	Metre float64 `json:"metre"`
	Step  float64 `json:"step"`
	YDown bool    `json:"yDown"`

	Box      [4]float64  `json:"box"`
	Walls    []wall      `json:"walls"`
	Solid    [][]float64 `json:"solid"`
	Low      [][]float64 `json:"low"`
	Water    [][]float64 `json:"water"`
	Enclosed bool        `json:"enclosed"`
	Fixtures []fixture   `json:"fixtures"`
	Captions []caption   `json:"captions"`
}

// caption names one of a dungeon's levels, at its top left corner.
type caption struct {
	Text string     `json:"text"`
	At   mgl64.Vec2 `json:"at"`
}

func captionsOf(d *cells.Dungeon) (all []caption) {
	if d == nil {
		return nil
	}
	for _, f := range d.Floors {
		all = append(all, caption{fmt.Sprint("Level ", f.Number), f.Origin})
	}
	return all
}

// fixture is what a dungeon's cell holds.
type fixture struct {
	Name string     `json:"name"`
	At   mgl64.Vec2 `json:"at"`
	Side float64    `json:"side"`
}

var fixtureNames = map[cells.Kind]string{cells.StairsDown: "down", cells.StairsUp: "up", cells.Door: "door", cells.Pit: "pit",
	cells.FalseWall: "false wall", cells.Teleporter: "teleporter"}

func fixturesOf(d *cells.Dungeon) (all []fixture) {
	if d == nil {
		return nil
	}
	for floor, f := range d.Floors {
		for i, tile := range f.Tiles {
			if name := fixtureNames[tile.Kind]; name != "" {
				all = append(all, fixture{name, d.Centre(cells.Cell{Floor: floor, X: i % f.Width, Y: i / f.Width}), d.CellSize})
			}
		}
	}
	return all
}

func newScene(w *frame.Frame) *scene {
	l := w.Level
	low, high := l.Extent()
	g, ground := levelGrain(w), l.Outlines()
	flatten := func(loops [][]mgl64.Vec2) [][]float64 {
		flat := make([][]float64, len(loops))
		for i, loop := range loops {
			flat[i] = g.points(loop...)
		}
		return flat
	}
	s := &scene{
		Seed: w.Seed, Rate: w.Rate, Metre: l.Metre, Step: l.Step, YDown: l.YDown,
		Box: [4]float64(g.points(low.Vec2(), high.Vec2())), Walls: make([]wall, len(l.Walls)),
		Solid: flatten(ground.Solid), Low: flatten(ground.Low), Water: flatten(ground.Water), Enclosed: ground.Enclosed,
		Fixtures: fixturesOf(l.Dungeon), Captions: captionsOf(l.Dungeon),
	}
	for i := range l.Walls {
		s.Walls[i] = g.wall(&l.Walls[i])
	}
	return s
}

// wall is the two ends, the bottom and top of the opening, the left and right floors, and the material.
type wall [9]float64

// grain rounds lengths to few digits, which keeps a page small. It is the number of steps in a unit.
type grain float64

// grainFor returns steps of at most a thirtieth of a length.
func grainFor(length float64) grain {
	return grain(math.Pow10(min(max(int(math.Ceil(math.Log10(30/length))), 0), 12)))
}

func levelGrain(w *frame.Frame) grain { return grainFor(w.Level.Metre / 30) }

// round also tames infinity and NaN, which JSON lacks.
func (g grain) round(x float64) float64 {
	const endless = 1e18
	switch {
	case math.IsNaN(x):
		return 0
	case math.Abs(x) >= endless:
		return math.Copysign(endless, x)
	}
	return math.Round(x*float64(g)) / float64(g)
}

func (g grain) points(points ...mgl64.Vec2) []float64 {
	flat := make([]float64, 0, 2*len(points))
	for _, p := range points {
		flat = append(flat, g.round(p[0]), g.round(p[1]))
	}
	return flat
}

func (g grain) wall(w *perception.Wall) wall {
	flat := wall{w.A[0], w.A[1], w.B[0], w.B[1], w.Opening.Bottom, w.Opening.Top, w.LeftFloor, w.RightFloor, float64(w.Material)}
	for i := range flat {
		flat[i] = g.round(flat[i])
	}
	return flat
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// colourVariables declares the picture's colours in CSS.
func colourVariables() string {
	colours := map[string]color.NRGBA{
		"paper": palette.Paper, "ink": palette.Ink, "faint-ink": palette.FaintInk, "rule": palette.Rule,
		"lit-floor": palette.LitFloor, "half-shade": palette.HalfShade, "shade": palette.Shade,
		"wall": palette.Wall, "low": palette.Low, "low-edge": palette.LowEdge, "water": palette.Water, "step-edge": palette.StepEdge,
		"enemy-fire": palette.EnemyFire, "own-fire": palette.OwnFire, "occlusion": palette.Occlusion, "cover": palette.Cover,
		"idle": palette.Behaviors{}.Of(""), "failed": palette.Failed, "answer": palette.Answer,
	}
	var css strings.Builder
	for _, name := range slices.Sorted(maps.Keys(colours)) {
		fmt.Fprintf(&css, "  --%s: %s;\n", name, hex(colours[name]))
	}
	var scores []string
	for _, colour := range palette.Scores {
		scores = append(scores, hex(colour))
	}
	fmt.Fprintf(&css, "  --scores: %s;\n", strings.Join(scores, ", "))
	return css.String()
}
