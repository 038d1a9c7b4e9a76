package tree

// The portable way to cast a sweep files each box in a ring by its distance, and takes the rings from near to far.
// Few of its branches could be predicted, so its loops gather bits where they might have branched.

import (
	"math"
	"math/bits"
	"slices"
)

const (
	rings      = 64
	ringShift  = 22  // of the bits of a squared distance, which leaves four rings to each doubling of the distance
	innerRings = 8   // within the tree's first ring
	maxWaiting = 256 // boxes in a sweep. Any more are left to descend.
	fewRays    = 14  // the most for which chunkByRay is the faster way
)

// descent is the state of a sweep in portable code.
type descent struct {
	*sweep
	ends        [MaxRays]end
	x, y        [MaxRays]float32
	right, left bearing // as those of the rays, for this facing and for the error of two rough bearings
	reach2      uint32  // the bits of a little more than the squared reach

	innermost int32         // the shifted bits of a squared distance in ring 0
	ring      uint32        // the present one
	open      uint64        // the rays that may reach it
	ended     [rings]uint64 // the rays that end in each ring, or sooner

	waiting [maxWaiting]waitingBox // the first is not used
	used    uint32                 // the last that is
	latest  [rings]uint8           // the box that each ring got last
	filled  uint64                 // a bit for each ring that may have a box
}

// waitingBox is a child of a node, with the rays that pass through it.
type waitingBox struct {
	rays    uint64
	node    ref
	lane    uint8
	earlier uint8 // in the same ring
}

func (s *sweep) castPortable() {
	var d descent
	facing := bearingOf(s.facingX, s.facingY)
	d.sweep, d.open = s, s.all
	d.right, d.left = s.rays.right-facing-2*bearingError, s.rays.left-facing+2*bearingError
	d.reach2 = math.Float32bits(min(s.reach*s.reach*(1+2*nearError), math.MaxFloat32))
	d.innermost = max(int32(math.Float32bits(s.tree.firstRing*s.tree.firstRing)>>ringShift)-innerRings, 0)
	for ray := range s.rays.count {
		d.x[ray], d.y[ray] = s.direction(ray)
		d.ends[ray] = newEnd(s.reach, -1)
	}
	d.survey(s.tree.root, s.all)
	for ; d.filled>>d.ring != 0 && d.open != 0; d.ring++ {
		for latest := &d.latest[d.ring%rings]; *latest != 0; {
			b := d.waiting[*latest]
			*latest = b.earlier
			if rays := b.rays & d.open; rays != 0 {
				d.enter(b.node, uint32(b.lane), rays)
			}
		}
		d.open &^= d.ended[d.ring%rings]
	}
	for ray := range s.hits {
		s.hits[ray] = d.ends[ray%MaxRays].hit()
	}
}

// ringOf takes the bits of a squared distance, and returns no ring that is past.
func (d *descent) ringOf(distance2 uint32) uint32 {
	return uint32(min(max(int32(distance2>>ringShift)-d.innermost, int32(d.ring)), rings-1)) % rings
}

// view returns a box as measured from anywhere in the box around the origin.
func (n *node) view(lane int, around box) box {
	return box{n.lowX[lane] - around.highX, n.lowY[lane] - around.highY, n.highX[lane] - around.lowX, n.highY[lane] - around.lowY}
}

// survey files the children of a node that some of its rays reach.
func (d *descent) survey(at ref, rays uint64) {
	n, around := &d.tree.nodes[at], d.around
	var distances2 [lanes]uint32
	var views [lanes]sides
	var inReach uint32
	for lane := lanes - 1; lane >= 0; lane-- {
		b := n.view(lane, around)
		views[lane] = sides{math.Float32bits(b.lowX), math.Float32bits(b.lowY), math.Float32bits(b.highX), math.Float32bits(b.highY)}
		x, y := beyond(b.lowX, b.highX), beyond(b.lowY, b.highY)
		distances2[lane] = math.Float32bits(float32(x*x) + float32(y*y))
		inReach = 2*inReach + bit(distances2[lane] <= d.reach2)
	}
	if d.used >= maxWaiting-lanes {
		d.descend(at, rays, &views, &distances2)
		return
	}
	for ; inReach != 0; inReach &= inReach - 1 {
		lane, through := uint32(bits.TrailingZeros32(inReach))%lanes, rays
		if distances2[lane] > 0 {
			through &= d.raysBetween(views[lane].outline())
		}
		// The box is written in any case, and linked in only if it has rays.
		ring, next, kept := d.ringOf(distances2[lane]), uint8(d.used+1), uint32((through|-through)>>63)
		earlier := d.latest[ring]
		b := &d.waiting[next]
		b.rays, b.node, b.lane, b.earlier = through, at, uint8(lane), earlier
		d.latest[ring] = earlier ^ (earlier^next)&-uint8(kept)
		d.used += kept
		d.filled |= 1 << ring
	}
}

// descend enters the children of a node at once, nearest first, each with the rays that do not end before it.
// That is slower than rings, but needs no room, and copes with a far crowd of boxes that all fall in one ring.
func (d *descent) descend(at ref, rays uint64, views *[lanes]sides, distances2 *[lanes]uint32) {
	var order [lanes]uint32 // the bits of each squared distance, with its lane in the lowest three
	for lane := range uint32(lanes) {
		order[lane] = distances2[lane]&^(lanes-1) | lane
	}
	slices.Sort(order[:])
	for _, entry := range &order {
		lane, distance2, through := entry%lanes, entry&^(lanes-1), rays
		if distance2 > d.reach2 {
			return
		}
		if distance2 > 0 {
			through &= d.raysBetween(views[lane].outline())
		}
		near := newEnd(sqrt(math.Float32frombits(distance2))*(1-nearError), 0)
		for rest := through; rest != 0; rest &= rest - 1 {
			if d.ends[bits.TrailingZeros64(rest)%MaxRays] < near {
				through &^= rest & -rest
			}
		}
		if through != 0 {
			d.enter(at, lane, through)
		}
	}
}

func (d *descent) enter(parent ref, lane uint32, rays uint64) {
	n := &d.tree.nodes[parent]
	switch child := n.child[lane%lanes]; {
	case child >= 0:
		d.survey(child, rays)
	case bits.OnesCount64(rays) <= fewRays:
		for rays != 0 {
			rays = d.chunkByRay(&d.tree.chunks[^child], d.stopping(child), rays, n.view(int(lane%lanes), d.around))
		}
	default:
		d.chunkByWall(&d.tree.chunks[^child], d.stopping(child), rays)
	}
}

// beyond returns the greatest of low, -high and 0. That is the distance from zero to the nearest point of a range,
// or with the ends swapped, to the farthest.
func beyond(low, high float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(low)), int32(math.Float32bits(high)^signBit), 0)))
}
