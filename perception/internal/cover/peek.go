package cover

import "github.com/skulk-go/skulk/perception/geom"

// View tells how a body gets from its spot to a sight of the threat.
type View uint8

// The views, from the best.
const (
	Direct View = iota // the spot's Peek is a straight walk away
	Bent               // it is a straight walk on from the spot's Door
	Blind              // there is none near, and Peek is only the Door
)

// doorRadii is how far back along a straight way its door lies.
const doorRadii = 5

// Outlook finds where to shoot from.
func (q *Query) Outlook(spot *Spot) (geom.Vec, View) {
	if peek, ok := q.peekFrom(spot.Point); ok {
		return peek, Direct
	}
	if peek, ok := q.peekFrom(spot.Door); ok {
		return peek, Bent
	}
	return spot.Door, Blind
}

// Overlooks reports whether the body sees the first threat when it stands at a point.
func (q *Query) Overlooks(at geom.Vec) bool {
	threat := *q.Threat()
	return at.Dist(threat.At) <= q.Sight && q.Terrain.Sees(at, q.standing(at).Eye(), threat)
}

// peekFrom returns the nearest point, a straight walk from a spot, that overlooks the first threat.
func (q *Query) peekFrom(spot geom.Vec) (geom.Vec, bool) {
	if q.Overlooks(spot) {
		return spot, true
	}
	ahead := q.Threat().At.Sub(spot).Unit()
	const diagonal = 0.7071067811865476
	turns := [...]geom.Vec{{Y: 1}, {Y: -1}, {X: diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal}, {X: -diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}}
	var walled [len(turns)]bool
	for _, radii := range [...]float64{2, 3, 4.5, 6.5, 9} {
		for i, turn := range turns {
			if walled[i] {
				continue
			}
			step := ahead.Turn(turn).Scale(q.Radius)
			// The view must open half a radius early, so that stopping a little short does not lose it.
			if !q.Overlooks(spot.Add(step.Scale(radii - 0.5))) {
				continue
			}
			peek := spot.Add(step.Scale(radii))
			walled[i] = !q.Terrain.Clear(spot, peek, q.Radius)
			if !walled[i] && q.Overlooks(peek) {
				return peek, true
			}
		}
	}
	return geom.Vec{}, false
}
