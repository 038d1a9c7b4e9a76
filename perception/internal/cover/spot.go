// Package cover is the stock choice of a hiding place: choose.go scores the candidates of package spots, and
// refuge.go holds the best for as long as it is good.
package cover

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// MaxThreats is how many enemies a spot is judged against.
const MaxThreats = 4

// Query asks for cover.
type Query struct {
	ground.Walker
	Graph   *route.Graph // of the terrain, if it has one
	Costs   *Costs
	Range   float64  // the longest walk
	Dash    float64  // the longest walk that may bring it much nearer to the threat
	Heading geom.Vec // the first threat's velocity
	Facing  geom.Vec // the body's
	Company bool     // allies are near, who may need to get past
	Hurried bool     // any spot will do, and one that is a straight run away is tried first

	threats [MaxThreats]ground.Upright // a slice would take the Query off the stack
	count   int
}

// AddThreat adds one, if there is room. The first must be hidden from, and the rest are where possible.
func (q *Query) AddThreat(body ground.Upright) {
	if q.count < MaxThreats {
		q.threats[q.count] = body
		q.count++
	}
}

// Spot is a hiding place, at the end of the way there.
type Spot struct {
	route.Way
	Door geom.Vec // a straight walk back along the way
	Peek geom.Vec // where to shoot from
	View View
	Low  bool // it hides only a crouching body
}

// View tells how a body gets from its spot to a sight of the threat.
type View uint8

// The views, from the best.
const (
	Direct View = iota // the spot's Peek is a straight walk away
	Bent               // it is a straight walk on from the spot's Door
	Blind              // there is none near, and Peek is only the Door
)

// findPeek sets where to shoot from. The spot itself will not do, as it would by a trick of heights: nobody likes to be shot
// by what cannot be seen.
func (s *Spot) findPeek(q *Query) {
	for view, from := range [...]geom.Vec{Direct: s.End, Bent: s.Door} {
		if peek, ok := spots.Peek(&q.Walker, from, q.threats[0]); ok && (peek != s.End || s.Low) {
			s.Peek, s.View = peek, View(view)
			return
		}
	}
	s.Peek, s.View = s.Door, Blind
}

// TowardPeek returns where to shoot from, or the bend on the way there.
func (s *Spot) TowardPeek(body *ground.Walker) geom.Vec {
	if s.View == Bent && !route.Slides(body, s.Peek) {
		return s.Door
	}
	return s.Peek
}
