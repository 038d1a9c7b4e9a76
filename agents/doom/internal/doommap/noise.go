package doommap

import "github.com/skulk-go/skulk/layout/wad"

// flood is the memory for spreading one noise.
type flood struct {
	reached []int
	heard   []bool // by sector
}

// Noise returns the sectors in which a noise from one sector is heard (D4), in no order and until the next call.
func (m *Map) Noise(sector int) []int {
	f := &m.flood
	if f.heard == nil {
		f.reached, f.heard = make([]int, 0, len(m.Sectors)), make([]bool, len(m.Sectors))
	}
	clear(f.heard)
	f.reached = f.reached[:0]
	f.reach(sector)

	// First all that no blocking line muffles; from there across one such line; and then on.
	m.spread(0)
	loud := len(f.reached)
	for _, from := range f.reached[:loud] {
		m.leak(from, true)
	}
	m.spread(loud)
	return f.reached
}

func (f *flood) reach(sector int) {
	if sector != wad.NoSector && !f.heard[sector] {
		f.heard[sector], f.reached = true, append(f.reached, sector)
	}
}

func (m *Map) spread(next int) {
	for ; next < len(m.flood.reached); next++ {
		m.leak(m.flood.reached[next], false)
	}
}

// leak passes the noise through those open lines of a sector that block sound, or those that do not.
func (m *Map) leak(sector int, blocking bool) {
	for _, i := range m.Sectors[sector].Lines {
		line := &m.Lines[i]
		if other := beyond(line, sector); other != wad.NoSector && (line.Flags&wad.BlocksSound != 0) == blocking {
			if opening := m.opening(line); opening.Top > opening.Bottom {
				m.flood.reach(other)
			}
		}
	}
}
