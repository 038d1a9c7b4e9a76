package tree

// How the portable code finds the rays that pass through a box or between the ends of a wall.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// bearing is a direction. A whole turn is 1<<32, so sums and differences wrap as angles do.
type bearing uint32

const (
	bins         = 1024               // in a half turn
	bearingError = 1 << 32 / bins / 3 // more than half of the widest bin, which spans 2/(π bins) turns
)

// bearings holds the bearing of the middle of each bin of y/(|x|+|y|), first for x >= 0 and then for x < 0.
var bearings = func() (table [2 * bins]bearing) {
	for i := range bins {
		y := float64(2*i + 1 - bins)
		table[i] = newBearing(geom.Atan2(y, bins-math.Abs(y)) / (2 * math.Pi))
		table[bins+i] = 1<<31 - table[i]
	}
	return table
}()

func newBearing(turns float64) bearing { return bearing(int64(turns * (1 << 32))) }

// roughBearing takes the bits of a vector other than zero.
func roughBearing(x, y uint32) bearing {
	const halfRange = bins/2 - 0x1p-10 // so that straight up falls in the last bin
	size := math.Float32frombits(x&^signBit) + math.Float32frombits(y&^signBit)
	return bearings[(uint32(int32(float32(math.Float32frombits(y)/size*halfRange)+bins/2))+x>>31*bins)%(2*bins)]
}

func bearingOf(x, y float32) bearing { return roughBearing(math.Float32bits(x), math.Float32bits(y)) }

// raysBetween returns at least the rays from one rough bearing leftward to another, at most a half turn away.
func (d *descent) raysBetween(right, left bearing) uint64 {
	from, to := uint64(right+d.right), uint64(left+d.left)
	wraps := -((to - from) >> 63)
	return d.raysAfter(from) ^ d.raysAfter(to) ^ wraps
}

func (d *descent) raysAfter(angle uint64) uint64 {
	return (math.MaxUint64 - 1) << (angle >> 16 * uint64(d.rays.perTurn) >> (d.rays.shift % 32))
}

// sides is the bits of a box's low x, low y, high x and high y.
type sides [4]uint32

// outlines tells, by the sign bits of a box's sides, which are the x and y of its rightmost and leftmost corners.
var outlines = func() (table [16]struct{ rightX, rightY, leftX, leftY uint8 }) {
	for signs := range uint8(len(table)) {
		east, north, west, south := ^signs&1, ^signs>>1&1, signs>>2&1, signs>>3
		o := &table[signs]
		o.rightX, o.rightY = 2*(north|west&^south), 2*(west|south&^east)+1
		o.leftX, o.leftY = 2*(south|west&^north), 2*(east|south&^west)+1
	}
	return table
}()

// outline returns the bearings of the right and left edges of a box that does not hold the origin.
func (s *sides) outline() (right, left bearing) {
	o := &outlines[s[0]>>31|s[1]>>31<<1|s[2]>>31<<2|s[3]>>31<<3]
	return roughBearing(s[o.rightX%4], s[o.rightY%4]), roughBearing(s[o.leftX%4], s[o.leftY%4])
}
