package grid

import "github.com/skulk-go/skulk/perception/geom"

const (
	maxFinds = 64
	farthest = ticks << 24 // from the corner: beyond this a path is too coarse to sift with

	// A path is scanned in pieces, each over all the cells of its box.
	longestPiece   = 16 * ticks
	broadestPiece  = 5 * ticks // the lesser side of its box
	greatestPadded = 3 * ticks // its radius and blur
)

// Find is a wall that may touch a path.
type Find uint32

// ID returns the id of the wall.
func (f Find) ID() int32 { return int32(f >> 1) }

// Crosses reports whether the path certainly crosses the wall, which can save an exact test.
func (f Find) Crosses() bool { return f&1 != 0 }

// Finds is room for the result of Along.
type Finds [maxFinds]Find

// What Along may return in place of a count.
const (
	Blocked  = -1 // the path certainly crosses a solid wall
	Declined = -2 // the walls are too many for the grid, or the path is too wide, too far out or not finite
)

// Along finds every wall within radius of a path, and a few others, some more than once, and returns their count.
// Solid is nil, or tells by id the walls that end the search if the path crosses them.
func (g *Grid) Along(finds *Finds, from, to geom.Vec, radius float64, solid []bool) int {
	return g.along(finds, 0, from, to, radius, solid)
}

// along adds to a count of finds.
func (g *Grid) along(finds *Finds, count int, from, to geom.Vec, radius float64, solid []bool) int {
	// In double ticks, so that their sum is the middle in ticks.
	a, b := from.Sub(g.corner).Scale(g.perUnit*(ticks/2)), to.Sub(g.corner).Scale(g.perUnit*(ticks/2))
	padded := float64(radius*g.perUnit*ticks) + g.pathBlur
	if !(a.Len2()+b.Len2() < farthest*farthest && padded < greatestPadded) {
		return Declined
	}
	ax, ay, bx, by, pad := int64(a.X), int64(a.Y), int64(b.X), int64(b.Y), int64(padded)
	midX, midY, wide, tall := ax+bx, ay+by, max(bx-ax, ax-bx), max(by-ay, ay-by)
	if max(wide, tall) > longestPiece/2 || min(wide, tall) > broadestPiece/2 {
		pieces := 2 + max(max(wide, tall)/(longestPiece/2), min(wide, tall)/(broadestPiece/2))
		return g.inPieces(finds, count, geom.Segment{A: from, B: to}, radius, solid, pieces)
	}
	cell := func(tick int64, cells int) int { return int(min(max(tick>>tickBits, 0), int64(cells-1))) }
	left, bottom := cell(midX-wide-pad, g.columns), cell(midY-tall-pad, g.rows)
	var s scan
	s.first, s.last = bottom*g.stride+left, cell(midY+tall+pad, g.rows)*g.stride+left
	s.width = cell(midX+wide+pad, g.columns) + 1 - left
	s.mid, s.half, s.pad = newPair(midX, midY), newPair(bx-ax, by-ay), int32(pad)
	if useAVX2 {
		return scanAVX2(g, &s, finds, count, solid)
	}
	return g.scan(&s, finds, count, solid)
}

func (g *Grid) inPieces(finds *Finds, count int, path geom.Segment, radius float64, solid []bool, pieces int64) int {
	if pieces > int64(g.rows+g.columns) { // most of it is outside
		return Declined
	}
	from := path.A
	for i := int64(1); i <= pieces && count >= 0; i++ {
		to := path.A.Lerp(path.B, float64(i)/float64(pieces))
		count, from = g.along(finds, count, from, to, radius, solid), to
	}
	return count
}

// scan is a path, in ticks, and the box of cells around it.
type scan struct {
	first, last int // the index in starts of its left cell, in its first and its last row
	width       int // in cells
	mid, half   pair
	pad         int32
}

// scan looks for a gap between each entry and the path: across the path, across the wall, along x and along y.
func (g *Grid) scan(s *scan, finds *Finds, count int, solid []bool) int {
	pathX, pathY, pad, blur := s.half.x(), s.half.y(), s.pad, g.wholeBlur
	wide, tall := abs(pathX), abs(pathY)
	for row := s.first; row <= s.last; row += g.stride {
		first, end := g.starts[row], g.starts[row+s.width]
		if end-first > crowded {
			return Declined
		}
		for i, e := range g.entries[first:end] {
			x, y, halfX, halfY := int32(int16(e.mid.x()-s.mid.x())), int32(int16(e.mid.y()-s.mid.y())), -e.across.y(), e.across.x()
			skew := abs(halfX*pathY - halfY*pathX)
			acrossPath := abs(x*pathY-y*pathX) - skew
			if acrossPath > pad*(wide+tall) && e.across != unmeasured {
				continue
			}
			acrossWall, length := abs(x*halfY-y*halfX)-skew, abs(halfX)+abs(halfY)
			if max(acrossWall-pad*length, abs(x)-abs(halfX)-wide-pad, abs(y)-abs(halfY)-tall-pad) > 0 && e.across != unmeasured {
				continue
			}
			id := g.ids[int(first)+i]
			crosses := Find(max(acrossWall+blur*length, acrossPath+blur*(wide+tall))) >> 31
			switch {
			case crosses != 0 && int(id) < len(solid) && solid[id]:
				return Blocked
			case count == maxFinds:
				return Declined
			}
			finds[count] = Find(id)<<1 | crosses
			count++
		}
	}
	return count
}

func abs(x int32) int32 { return max(x, -x) }
