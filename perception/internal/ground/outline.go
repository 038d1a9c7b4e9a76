package ground

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Role tells what a wall does to a body.
type Role uint8

// The roles. A wall may have several.
const (
	Blocks Role = 1 << iota // it stops walking
	Shades                  // it may stop sight
	Low                     // a body that crouches close behind it may be hidden where others are not
)

// Outline joins walls into corners.
type Outline struct {
	Spare []int32 // memory that a Terrain may keep here between searches

	Corners []Corner
	Low     []geom.Segment // the walls of that role
	slots   []int32        // an open hash table of 1 + index into Corners
}

// NewOutline returns one with room for most searches.
func NewOutline() Outline {
	return Outline{Spare: make([]int32, 0, 2048), Corners: make([]Corner, 0, 2048), Low: make([]geom.Segment, 0, 1024), slots: make([]int32, 8192)}
}

// Corner is a point where walls end.
type Corner struct {
	At             geom.Vec
	Blocks, Shades Wedge
}

// Wedge is the narrowest angle that holds some walls of a corner.
type Wedge struct {
	Right, Left geom.Vec // along its two sides, away from the corner; equal for a wall's free end
	blunt       bool     // a half turn or more
}

// Juts reports whether there are walls, and they jut out.
func (w *Wedge) Juts() bool { return !w.blunt && w.Left != geom.Vec{} }

// Widen adds a wall, by the direction in which it leaves the corner.
func (w *Wedge) Widen(wall geom.Vec) {
	if w.Left == (geom.Vec{}) {
		w.Right, w.Left = wall, wall
		return
	}
	fromRight, fromLeft := w.Right.Cross(wall), w.Left.Cross(wall)
	switch {
	case fromRight > 0 && fromLeft > 0:
		w.Left = wall
	case fromRight < 0 && fromLeft < 0:
		w.Right = wall
	case fromRight < 0 || fromLeft > 0 || fromRight == 0 && w.Right.Dot(wall) < 0 || fromLeft == 0 && w.Left.Dot(wall) < 0:
		w.blunt = true
	}
}

// Reset empties the outline and makes room for the given number of walls.
func (o *Outline) Reset(walls int) {
	size := 16
	for size < 4*walls {
		size *= 2
	}
	o.Corners, o.Low = o.Corners[:0], o.Low[:0]
	if cap(o.slots) < size {
		o.slots = make([]int32, size)
	}
	o.slots = o.slots[:size]
	clear(o.slots)
}

// AddWall adds both ends of a wall.
func (o *Outline) AddWall(wall geom.Segment, role Role) {
	if wall.A == wall.B {
		return
	}
	o.AddEnd(wall.A, wall.B.Sub(wall.A), role)
	o.AddEnd(wall.B, wall.A.Sub(wall.B), role)
	if role&Low != 0 {
		o.Low = append(o.Low, wall)
	}
}

// AddEnd adds one end of a wall, and the direction in which the wall leaves it.
func (o *Outline) AddEnd(at, along geom.Vec, role Role) {
	c := o.cornerAt(at)
	if role&Blocks != 0 {
		c.Blocks.Widen(along)
	}
	if role&Shades != 0 {
		c.Shades.Widen(along)
	}
}

func (o *Outline) cornerAt(at geom.Vec) *Corner {
	// Adding zero turns -0 into 0. Round coordinates differ only in their high bits, so those are folded down.
	hash := math.Float64bits(at.X+0) ^ math.Float64bits(at.Y+0)>>21
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15 >> 32
	for ; ; hash++ {
		slot := &o.slots[hash&uint64(len(o.slots)-1)]
		if *slot == 0 {
			o.Corners = append(o.Corners, Corner{At: at})
			*slot = int32(len(o.Corners))
		}
		if c := &o.Corners[*slot-1]; c.At == at {
			return c
		}
	}
}
