package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// castTerrain learns a flat level from ray casts alone. A corner is a jump in depth between two
// neighboring rays, and a disc is clear if no wall crosses an octagon drawn around it.
type castTerrain struct{ walls RayCaster }

func (t *castTerrain) fit(_, _ float64) {}

func (t *castTerrain) edits() uint64 { return untold }

func (t *castTerrain) graph(_, _ float64) *route.Graph { return nil }

func (t *castTerrain) Floor(geom.Vec) float64 { return 0 }

func (t *castTerrain) Flat() bool { return true }

func (t *castTerrain) Sees(from geom.Vec, _ float64, target ground.Upright) bool {
	return t.open(from, target.At)
}

func (t *castTerrain) open(from, to geom.Vec) bool {
	_, hit := t.cast(from, to)
	return !hit
}

// cast keeps from the game the rays that physics engines reject: those of no length, or of no finite one.
func (t *castTerrain) cast(from, to geom.Vec) (fraction float64, hit bool) {
	if from == to || !to.Sub(from).Finite() {
		return 1, false
	}
	return t.walls.RayCast(from.Vec2(), to.Vec2())
}

func (t *castTerrain) depth(from, dir geom.Vec, reach float64) float64 {
	if fraction, hit := t.cast(from, from.Add(dir.Scale(reach))); hit && fraction < 1 {
		return float64(max(fraction, 0) * reach)
	}
	return reach
}

func (t *castTerrain) feel(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) []Ray {
	for i, dir := range fan.dirs {
		rays = fan.appendRay(rays, i, facing, t.depth(from, dir.Turn(facing), reach))
	}
	return rays
}

func (t *castTerrain) Clear(from, to geom.Vec, radius float64) bool {
	if from == to {
		return t.capOpen(to, geom.Vec{X: radius}) && t.capOpen(to, geom.Vec{X: -radius})
	}
	ahead := to.Sub(from).Unit().Scale(radius)
	side := ahead.Left()
	return t.open(from, to) && t.open(from.Add(side), to.Add(side)) && t.open(from.Sub(side), to.Sub(side)) && t.capOpen(to, ahead)
}

// capOpen tests the half of the octagon that lies ahead of centre; ahead is one radius long.
func (t *castTerrain) capOpen(centre, ahead geom.Vec) bool {
	const half = math.Sqrt2 - 1 // of a side
	from := centre.Add(ahead.Left())
	for _, corner := range [...]geom.Vec{{X: half, Y: 1}, {X: 1, Y: half}, {X: 1, Y: -half}, {X: half, Y: -1}, {Y: -1}} {
		to := centre.Add(ahead.Turn(corner))
		if !t.open(from, to) {
			return false
		}
		from = to
	}
	return true
}

const surveyRays = 48

// Survey looks from the threat across all that is within reach, for shadows, and then all round the body,
// for corners to walk round.
func (t *castTerrain) Survey(outline *ground.Outline, from, threat geom.Vec, radius, reach float64) {
	outline.Reset(2 * surveyRays)
	toward := from.Sub(threat)
	spread := math.Pi
	if distance := toward.Len(); distance > reach {
		spread = geom.Atan2(reach, math.Sqrt(float64(distance*distance)-float64(reach*reach)))
	}
	t.addJumps(outline, threat, toward.Angle(), spread, toward.Len()+reach, radius)
	t.addJumps(outline, from, toward.Angle(), math.Pi, reach, radius)
}

// addJumps adds a corner for each jump in depth that an eye sees within spread of an angle.
func (t *castTerrain) addJumps(outline *ground.Outline, eye geom.Vec, angle, spread, reach, radius float64) {
	type sample struct {
		dir   geom.Vec
		depth float64
	}
	look := func(dir geom.Vec) sample { return sample{dir, t.depth(eye, dir, reach)} }
	turn, before := geom.Polar(2*spread/surveyRays), look(geom.Polar(angle-spread))
	for range surveyRays {
		near, far := before, look(before.dir.Turn(turn))
		before = far
		if near.depth > far.depth {
			near, far = far, near
		}
		across := far.dir.Left().Scale(far.dir.Cross(near.dir)) // from the corner into its wall
		// Halving the angle keeps a jump as deep as it was, while a wall seen at a slant flattens out.
		for halvings := 0; halvings < 7 && far.depth-near.depth > radius; halvings++ {
			if middle := look(near.dir.Add(far.dir).Unit()); middle.depth-near.depth < far.depth-middle.depth {
				near = middle
			} else {
				far = middle
			}
		}
		if far.depth-near.depth > radius {
			outline.AddEnd(eye.Add(near.dir.Scale(near.depth)), across, ground.Blocks|ground.Shades)
		}
	}
}
