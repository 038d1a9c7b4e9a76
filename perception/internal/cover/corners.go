package cover

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Role tells what a wall does to the body that seeks cover.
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

	corners []corner
	low     []geom.Segment
	slots   []int32 // an open hash table of 1 + index into corners
}

// corner is a point where walls end.
type corner struct {
	at           geom.Vec
	blocks, hide wedge
}

// wedge is the narrowest angle that holds some walls of a corner. Only one below a half turn juts out.
type wedge struct {
	right, left geom.Vec // along its two sides, away from the corner; equal for a wall's free end
	blunt       bool     // a half turn or more
}

func (w *wedge) juts() bool { return !w.blunt && w.left != geom.Vec{} }

func (w *wedge) widen(wall geom.Vec) {
	if w.left == (geom.Vec{}) {
		w.right, w.left = wall, wall
		return
	}
	fromRight, fromLeft := w.right.Cross(wall), w.left.Cross(wall)
	switch {
	case fromRight > 0 && fromLeft > 0:
		w.left = wall
	case fromRight < 0 && fromLeft < 0:
		w.right = wall
	case fromRight < 0 || fromLeft > 0 || fromRight == 0 && w.right.Dot(wall) < 0 || fromLeft == 0 && w.left.Dot(wall) < 0:
		w.blunt = true
	}
}

// Reset empties the outline and makes room for the given number of walls.
func (o *Outline) Reset(walls int) {
	size := 16
	for size < 4*walls {
		size *= 2
	}
	o.corners, o.low = o.corners[:0], o.low[:0]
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
		o.low = append(o.low, wall)
	}
}

// AddEnd adds one end of a wall, and the direction in which the wall leaves it.
func (o *Outline) AddEnd(at, along geom.Vec, role Role) {
	c := o.cornerAt(at)
	if role&Blocks != 0 {
		c.blocks.widen(along)
	}
	if role&Shades != 0 {
		c.hide.widen(along)
	}
}

func (o *Outline) cornerAt(at geom.Vec) *corner {
	// Adding zero turns -0 into 0. Round coordinates differ only in their high bits, so those are folded down.
	hash := math.Float64bits(at.X+0) ^ math.Float64bits(at.Y+0)>>21
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15 >> 32
	for ; ; hash++ {
		slot := &o.slots[hash&uint64(len(o.slots)-1)]
		if *slot == 0 {
			o.corners = append(o.corners, corner{at: at})
			*slot = int32(len(o.corners))
		}
		if c := &o.corners[*slot-1]; c.at == at {
			return c
		}
	}
}
