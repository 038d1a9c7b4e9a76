package spots

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// Peek returns the nearest point, a straight walk from a spot, that overlooks a target.
func Peek(body *ground.Walker, spot geom.Vec, target ground.Upright) (geom.Vec, bool) {
	if Overlooks(body, spot, target) {
		return spot, true
	}
	ahead := target.At.Sub(spot).Unit()
	const diagonal = 0.7071067811865476
	turns := [...]geom.Vec{{Y: 1}, {Y: -1}, {X: diagonal, Y: diagonal}, {X: diagonal, Y: -diagonal}, {X: -diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}}
	var walled [len(turns)]bool
	for _, radii := range [...]float64{2, 3, 4.5, 6.5, 9} {
		for i, turn := range turns {
			if walled[i] {
				continue
			}
			step := ahead.Turn(turn).Scale(body.Radius)
			// The view must open half a radius early, so that stopping a little short does not lose it.
			if !Overlooks(body, spot.Add(step.Scale(radii-0.5)), target) {
				continue
			}
			peek := spot.Add(step.Scale(radii))
			walled[i] = !body.Terrain.Clear(spot, peek, body.Radius)
			if !walled[i] && Overlooks(body, peek, target) {
				return peek, true
			}
		}
	}
	return geom.Vec{}, false
}
