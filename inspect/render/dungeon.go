package render

import (
	"fmt"

	"github.com/skulk-go/skulk/internal/lettering"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

const panelLabel = 26 // pixels above each level of a dungeon

var (
	pitFill        = rgb(0x262b33)
	teleporterFill = rgb(0x56b4e9)
)

// fixtures are what a dungeon's cells may hold, in the legend's order.
var fixtures = []struct {
	name string
	tile cells.Tile
}{
	{"stairs down", cells.Tile{Kind: cells.StairsDown}},
	{"stairs up", cells.Tile{Kind: cells.StairsUp}},
	{"door", cells.Tile{Kind: cells.Door}},
	{"pit", cells.Tile{Kind: cells.Pit}},
	{"illusory pit", cells.Tile{Kind: cells.Pit, Illusory: true}},
	{"false wall", cells.Tile{Kind: cells.FalseWall}},
	{"illusory wall", cells.Tile{Kind: cells.FalseWall, Illusory: true}},
	{"teleporter", cells.Tile{Kind: cells.Teleporter}},
}

func panel(d *cells.Dungeon, floor int) box {
	f := &d.Floors[floor]
	low := geom.From(f.Origin)
	return box{low, low.Add(geom.Vec{X: float64(f.Width), Y: float64(f.Height)}.Scale(d.CellSize))}
}

// framePanels shows every level of a dungeon, with room for the labels and the scale bar.
func framePanels(d *cells.Dungeon) (view box, zoom float64) {
	view = panel(d, 0)
	for floor := range d.Floors {
		view.include(panel(d, floor).high)
	}
	size := view.high.Sub(view.low)
	zoom = min((mapWidth-8)/size.X, (mapHeight-3*panelLabel)/size.Y, 80/d.CellSize)
	view.high.Y += panelLabel / zoom
	return view, zoom
}

// betweenPanels reports whether a point lies on no level of a dungeon.
func (p *picture) betweenPanels(at geom.Vec) bool {
	d := p.world.Level.Dungeon
	if d == nil {
		return false
	}
	_, found := d.CellAt(at.Vec2())
	return !found
}

func changesPanel(d *cells.Dungeon, from, to geom.Vec) bool {
	if d == nil {
		return false
	}
	a, _ := d.CellAt(from.Vec2())
	b, _ := d.CellAt(to.Vec2())
	return a.Floor != b.Floor
}

func (p *picture) drawPanels() {
	d := p.world.Level.Dungeon
	if d == nil {
		return
	}
	for floor, f := range d.Floors {
		for i, tile := range f.Tiles {
			for _, fixture := range fixtures {
				if fixture.tile.Kind == tile.Kind && fixture.tile.Illusory == tile.Illusory {
					x, y := p.camera.pixel(geom.From(d.Centre(cells.Cell{Floor: floor, X: i % f.Width, Y: i / f.Width})))
					p.drawn[fixture.name] = true
					p.fixtureMark(tile, x, y, d.CellSize*p.camera.zoom/2)
				}
			}
		}
		label := fmt.Sprint("Level ", f.Number)
		if f.Darkness > 0 {
			label += fmt.Sprint(", darkness ", f.Darkness)
		}
		x, y := p.camera.pixel(panel(d, floor).low)
		p.text(p.faces.heading, ink, lettering.Fit(p.faces.heading, label, int(float64(f.Width+2)*d.CellSize*p.camera.zoom)), x, y-min(panelLabel/2, d.CellSize*p.camera.zoom), 0)
	}
}

// fixtureMark fills a square around a point.
func (p *picture) fixtureMark(tile cells.Tile, x, y, half float64) {
	inside, edge := pitFill, ink
	switch tile.Kind {
	case cells.StairsDown, cells.StairsUp:
		tip := 0.7 * half
		if tile.Kind == cells.StairsUp {
			tip = -tip
		}
		p.MoveTo(x-0.8*half, y-tip)
		p.LineTo(x+0.8*half, y-tip)
		p.LineTo(x, y+tip)
		p.ClosePath()
		inside = shade
	case cells.Teleporter:
		p.DrawCircle(x, y, 0.8*half)
		inside, edge = faded(teleporterFill, 0.4), teleporterFill
	case cells.Door:
		p.DrawRectangle(x-0.8*half, y-0.8*half, 1.6*half, 1.6*half)
		inside, edge = faded(lowFill, 0.6), lowEdge
	case cells.FalseWall:
		p.DrawRectangle(x-half, y-half, 2*half, 2*half)
		inside = faintInk
	default:
		p.DrawRoundedRectangle(x-0.7*half, y-0.7*half, 1.4*half, 1.4*half, 0.4*half)
	}
	if tile.Illusory {
		inside = faded(inside, 0.25)
		p.SetDash(3, 3)
	}
	p.fillAndStroke(inside, edge, min(1.2, half/4))
	p.SetDash()
}

func (p *picture) fixtureEntries() (entries []entry) {
	for _, fixture := range fixtures {
		entries = append(entries, entry{p.drawn[fixture.name], fixture.name, func(x, y float64) { p.fixtureMark(fixture.tile, x, y, 9) }})
	}
	return entries
}
