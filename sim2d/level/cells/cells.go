// Package cells describes a dungeon: floors of square cells, laid side by side in one plane.
//
// Package level fills one in from a dungeon file, as Level.Dungeon, for a game or a driver that moves from cell to cell.
package cells

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Dungeon is a stack of floors, from the top down.
type Dungeon struct {
	Floors   []Floor
	Links    map[Cell]Cell // where stairs and teleporters lead
	CellSize float64       // the side of a cell, in level units
}

// Floor is one level of a dungeon.
type Floor struct {
	Number        int        // as its file has it
	Origin        mgl64.Vec2 // the corner of its cell (0, 0)
	Width, Height int
	Tiles         []Tile   // row by row
	Darkness      int      // 0 to 5
	Bars          []string // the types of creature that do not belong there
}

// Cell is a place in a dungeon. Floor is an index in Dungeon.Floors.
type Cell struct{ Floor, X, Y int }

// Kind is what a cell holds.
type Kind uint8

// The kinds. Recordings hold these numbers, so a new kind goes last.
const (
	Wall Kind = iota
	Ground
	StairsDown
	StairsUp
	Door
	Pit
	FalseWall
	Teleporter
)

// DoorShut is the position of a door that is all the way shut. An open one is at 0.
const DoorShut = 4

// Tile is the content of a cell.
type Tile struct {
	Kind     Kind
	Illusory bool // a pit or false wall that only looks like one

	Position                      uint8 // of a door: 0 (open) to DoorShut
	Sideways, SeeThrough, Smashed bool  // of a door

	PartyOnly, CreaturesOnly bool // whom a teleporter carries
}

// Tile returns what a cell holds. All around a floor is wall.
func (d *Dungeon) Tile(c Cell) Tile {
	if !d.Has(c) {
		return Tile{}
	}
	f := &d.Floors[c.Floor]
	return f.Tiles[c.Y*f.Width+c.X]
}

// Has reports whether a cell is on the map.
func (d *Dungeon) Has(c Cell) bool {
	return c.Floor >= 0 && c.Floor < len(d.Floors) && c.X >= 0 && c.X < d.Floors[c.Floor].Width && c.Y >= 0 && c.Y < d.Floors[c.Floor].Height
}

// Centre returns the middle of a cell.
func (d *Dungeon) Centre(c Cell) mgl64.Vec2 {
	origin := d.Floors[c.Floor].Origin
	return mgl64.Vec2{origin[0] + float64((float64(c.X)+0.5)*d.CellSize), origin[1] + float64((float64(c.Y)+0.5)*d.CellSize)}
}

// CellAt returns the cell that holds a point, if any does.
func (d *Dungeon) CellAt(at mgl64.Vec2) (Cell, bool) {
	for i := range d.Floors {
		f := &d.Floors[i]
		x, y := math.Floor((at[0]-f.Origin[0])/d.CellSize), math.Floor((at[1]-f.Origin[1])/d.CellSize)
		if x >= 0 && x < float64(f.Width) && y >= 0 && y < float64(f.Height) {
			return Cell{i, int(x), int(y)}, true
		}
	}
	return Cell{}, false
}
