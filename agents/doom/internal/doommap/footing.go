package doommap

import (
	"math"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Footing is what a square body finds at one place.
type Footing struct {
	Floor, Ceiling float64 // the highest floor under it, and the lowest ceiling
	Lowest         float64 // floor
	Walled         bool    // it overlaps a one-sided line, or is outside the level
	Fenced         bool    // it overlaps a line that stops walking and nothing else
	Open           bool    // it overlaps no line at all
}

// Obstacle is what stops a step.
type Obstacle uint8

// The obstacles, in the order in which they are tested.
const (
	None Obstacle = iota
	Wall
	NarrowGap
	LowCeiling
	HighStep
	DropOff
)

func (o Obstacle) String() string {
	return [...]string{"nothing", "a wall (D17)", "too low a gap (D18)", "a ceiling (D18)", "too high a step (D19)", "a drop-off (D20)"}[o]
}

// Stops returns what keeps a walker, with its feet at some height now, from a footing.
func (m *Map) Stops(f Footing, feet, height float64) Obstacle {
	switch {
	case f.Walled || f.Fenced:
		return Wall
	case f.Ceiling-f.Floor < height:
		return NarrowGap
	case f.Ceiling-feet < height:
		return LowCeiling
	case f.Floor-feet > m.Climb:
		return HighStep
	case f.Floor-f.Lowest > m.Climb:
		return DropOff
	}
	return None
}

// Stand returns the footing of a body at a point.
func (m *Map) Stand(at geom.Vec, radius float64) Footing {
	return m.Advance(Footing{}, nil, at, radius)
}

// Advance is Stand for a body that has come less than its width from another footing. That often spares a search.
// The vicinity may be nil. With one, a Walled footing says nothing more.
func (m *Map) Advance(from Footing, v *Vicinity, at geom.Vec, radius float64) Footing {
	f := Footing{Floor: math.Inf(-1), Ceiling: math.Inf(1), Lowest: math.Inf(1), Open: true}
	centre, half := at.Scale(m.Unit), float64(radius*m.Unit)
	low, high := geom.Vec{X: centre.X - half, Y: centre.Y - half}, geom.Vec{X: centre.X + half, Y: centre.Y + half}
	m.touched = m.touched[:0]
	for _, id := range m.wallsNear(v, centre, half) {
		if wall := m.walls.Wall(id); !beside(wall, low, high) && straddles(wall, centre, half) {
			if m.meet(&f, wall, m.line(id)); f.Walled && v != nil {
				break
			}
		}
	}
	switch {
	case f.Open && from.Open && !m.leaky:
		return from
	case f.Walled && v != nil: // it will not go there, so the heights do not matter
		return f
	case f.Floor > math.Inf(-1): // the sector under the centre is beside one of those lines
		return f
	}
	f.Floor = m.FloorAt(at)
	if f.Lowest = f.Floor; f.Walled {
		return f
	}
	if sector := m.SectorAt(at); sector != wad.NoSector {
		f.Ceiling = m.Sectors[sector].Ceiling
	} else {
		f.Walled = true
	}
	return f
}

// Touched returns the Doom lines that the body overlapped in the last call of Stand or Advance, until the next.
func (m *Map) Touched() []int { return m.touched }

func (m *Map) meet(f *Footing, wall *perception.Wall, index int) {
	f.Open = false
	opening := wall.Opening
	if index >= 0 {
		line := &m.Lines[index]
		m.touched = append(m.touched, index)
		if line.Back == wad.NoSector {
			f.Walled = true
			return
		}
		f.Fenced = f.Fenced || line.Flags&(wad.Impassable|wad.BlocksMonsters) != 0
		if line.Flags&wad.TwoSided == 0 {
			opening = m.opening(line)
		}
	} else {
		f.Fenced = f.Fenced || wall.Material == perception.Glass || wall.Material == perception.Fence
		if wall.Material == perception.Glass || wall.Material == perception.Curtain {
			return
		}
		if opening.Top <= opening.Bottom {
			f.Walled = true
			return
		}
	}
	f.Floor, f.Ceiling = max(f.Floor, opening.Bottom/m.Unit), min(f.Ceiling, opening.Top/m.Unit)
	f.Lowest = min(f.Lowest, wall.LeftFloor/m.Unit, wall.RightFloor/m.Unit)
}

// beside reports whether a wall lies wholly to one side of a square. Touching is not overlapping.
func beside(w *perception.Wall, low, high geom.Vec) bool {
	return bit(w.A[0] <= low.X)&bit(w.B[0] <= low.X)|bit(w.A[0] >= high.X)&bit(w.B[0] >= high.X)|
		bit(w.A[1] <= low.Y)&bit(w.B[1] <= low.Y)|bit(w.A[1] >= high.Y)&bit(w.B[1] >= high.Y) != 0
}

// bit lets conditions be joined without branches, which the CPU would guess badly.
func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// straddles reports whether a square has corners on both sides of a wall. One that lies on it counts as behind (D17).
func straddles(w *perception.Wall, centre geom.Vec, half float64) bool {
	along := geom.Vec{X: w.B[0] - w.A[0], Y: w.B[1] - w.A[1]}
	behind, reach := along.Cross(geom.Vec{X: centre.X - w.A[0], Y: centre.Y - w.A[1]}), float64(half*(math.Abs(along.X)+math.Abs(along.Y)))
	return behind+reach >= 0 && behind-reach < 0
}

// InFront reports whether a point is on the front side of a line.
func InFront(line *wad.Line, at geom.Vec) bool {
	return geom.From(line.B).Sub(geom.From(line.A)).Cross(at.Sub(geom.From(line.A))) < 0
}
