package sim2d

import (
	"slices"

	"github.com/skulk-go/skulk/perception"
)

// lineup is the order in which bodies think, which changes no result. In a vast crowd neighbors think one after
// another, so that the walls and bodies around them are still in the cache. In a smaller one the order of the IDs is faster.
type lineup []uint64 // a tile in the upper half, and an ID in the lower

const (
	vastCrowd   = 20_000 // bodies
	tileSide    = 16     // metres
	lineupTicks = 64     // between sorts
)

func (l *lineup) update(bodies []perception.Body, metre float64, tick int) {
	if len(*l) > len(bodies) { // an earlier state has been loaded
		*l = (*l)[:0]
	}
	line := slices.Grow(*l, len(bodies)-len(*l))
	for len(line) < len(bodies) {
		line = append(line, uint64(len(line)))
	}
	if len(bodies) >= vastCrowd && tick%lineupTicks == 0 {
		tile := func(along float64) uint64 { return uint64(uint16(int64(along / (tileSide * metre)))) }
		for id := range bodies {
			line[id] = tile(bodies[id].Position[1])<<48 | tile(bodies[id].Position[0])<<32 | uint64(id)
		}
		slices.Sort(line)
	}
	*l = line
}

// at returns the ID at a place in the line, or Nobody past its end.
func (l lineup) at(place int) int {
	if place >= len(l) {
		return Nobody
	}
	return int(uint32(l[place]))
}
