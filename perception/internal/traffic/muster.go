package traffic

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Muster picks the nearest of the bodies round a street. It sorts with no branches, since they could not be predicted.
type Muster struct {
	at              geom.Vec
	radius, horizon float64

	count int
	ranks [MaxNeighbors]int64 // rising: a gap, but for the lowest bits, which are a slot
	free  int64               // the slot that no rank names
	slots [MaxNeighbors + 1]neighbor
}

const slotMask = 15

const _ uint = slotMask - MaxNeighbors // every slot must fit

// Begin starts one for a street.
func (m *Muster) Begin(s *Street) {
	m.at, m.radius, m.horizon, m.count, m.free = s.At, s.Radius, s.Horizon(), 0, MaxNeighbors
	for i := range m.ranks {
		m.ranks[i] = math.MaxInt64&^slotMask | int64(i)
	}
}

// Add offers a body.
func (m *Muster) Add(at, velocity geom.Vec, radius float64) {
	offset := at.Sub(m.at)
	distance := offset.Len()
	gap := distance - radius - m.radius
	if !(gap < m.horizon) {
		return
	}
	n, spare := &m.slots[m.free], max(gap-float64(berth*m.radius), 0)
	n.offset, n.velocity, n.distance, n.gap, n.tangent2 = offset, velocity, distance, gap, spare*(float64(2*distance)-spare)

	rank := int64(math.Float64bits(gap))
	rank = (rank^rank>>63&math.MaxInt64)&^slotMask | m.free // the bits of negative numbers rise the wrong way
	for i, held := range &m.ranks {
		m.ranks[i], rank = min(held, rank), max(held, rank)
	}
	m.count, m.free = m.count+1, rank&slotMask
}

// End gives the street its neighbors, and the speed that is safe among them.
func (m *Muster) End(s *Street) {
	s.count, s.last = min(m.count, MaxNeighbors), answers{}
	for i, rank := range m.ranks[:s.count] {
		s.neighbors[i] = m.slots[rank&slotMask]
	}
	s.throttle()
}
