package perception

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/grid"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/traffic"
)

// terrain is the level as one body meets it, through an Index or through a game's own ray cast.
type terrain interface {
	ground.Terrain
	// fit sets the body's standing height and the step that it climbs.
	fit(height, step float64)
	// feel appends a fan's rays to a list that has room for them.
	feel(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) []Ray
	// edits counts the changes to the walls, or is untold.
	edits() uint64
	// graph returns the ways for a body, to which a door costs so long a walk or 0 for the usual, or nil if the walls cannot be listed.
	graph(radius, doorCost float64) *route.Graph
}

const untold = math.MaxUint64

// fewRays is as many as most fans have. Clearing room for the most would take as long as a short cast.
const fewRays = 64

// newTerrain returns room unless the walls are a game's own. If they are an index, that replaces room's.
func newTerrain(walls RayCaster, room *indexTerrain) terrain {
	index, indexed := walls.(*Index)
	if !indexed && walls != nil {
		return &castTerrain{walls: walls}
	}
	room.index = cmp.Or(index, room.index)
	return room
}

type indexTerrain struct {
	index   *Index
	walking Filter
}

func (t *indexTerrain) fit(height, step float64) { t.walking = Walking(height, step) }

func (t *indexTerrain) edits() uint64 { return t.index.Edits() }

func (t *indexTerrain) graph(radius, doorCost float64) *route.Graph {
	radius = sharedRadius(t.index.measurableRadius(radius))
	return t.index.graph(radius, t.walking, cmp.Or(doorCost, doorRadii*radius))
}

// sharedRadius rounds up by less than a sixtieth, so that bodies of many sizes share a few graphs. It counts in
// fifths, which leaves the usual sizes as they are, such as 0.3, 0.4 and 16.
func sharedRadius(radius float64) float64 {
	fraction, exponent := math.Frexp(5 * radius)
	return max(math.Ldexp(math.Ceil(128*fraction), exponent-7)/5, radius)
}

func (t *indexTerrain) Nearby(at geom.Vec, distance float64) (room [traffic.MaxNeighbors]geom.Vec, count int) {
	t.near(at, distance, func(_ WallID, closest geom.Vec) {
		i, listed := slices.BinarySearchFunc(room[:count], closest, func(a, b geom.Vec) int { return nearer(a.Sub(at), b.Sub(at)) })
		if !listed && i < len(room) {
			count = min(count+1, len(room))
			copy(room[i+1:count], room[i:])
			room[i] = closest
		}
	})
	return room, count
}

func (t *indexTerrain) Gap(at, ahead geom.Vec, reach float64) (gap geom.Segment, found bool) {
	left, right := geom.Vec{X: reach}, geom.Vec{X: reach}
	t.near(at, reach, func(_ WallID, closest geom.Vec) {
		offset, side := closest.Sub(at), &right
		if ahead.Cross(offset) > 0 {
			side = &left
		}
		if nearer(offset, *side) < 0 {
			*side = offset
		}
	})
	return geom.Segment{A: at.Add(left), B: at.Add(right)}, max(left.Len2(), right.Len2()) < reach*reach && left.Dot(right) < 0
}

// nearer orders offsets by length, and then in a way that does not depend on the order in which walls were added.
func nearer(a, b geom.Vec) int {
	return cmp.Or(cmp.Compare(a.Len2(), b.Len2()), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
}

// near visits the walls that stop the body within a distance of a point, some more than once.
func (t *indexTerrain) near(at geom.Vec, distance float64, visit func(id WallID, closest geom.Vec)) {
	x, here := t.index.built(), geom.Segment{A: at, B: at}
	var finds grid.Finds
	x.visit(&finds, x.grid.Along(&finds, at, at, distance, nil), here, distance, func(id int32, _ bool) bool {
		w := &x.walls[id]
		if closest := w.segment().Closest(at); closest.Sub(at).Len2() < distance*distance && t.walking.Stops(w) {
			visit(WallID(id), closest)
		}
		return true
	})
}

func (t *indexTerrain) Clear(from, to geom.Vec, radius float64) bool {
	return t.index.clear(geom.Segment{A: from, B: to}, radius, t.walking)
}

func (t *indexTerrain) Sees(from geom.Vec, eye float64, target ground.Upright) bool {
	return t.index.sees(from, eye, target)
}

func (t *indexTerrain) Floor(at geom.Vec) float64 { return t.index.floor(at) }

func (t *indexTerrain) Flat() bool { return t.index.opened == 0 }

func (t *indexTerrain) feel(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) []Ray {
	var few [fewRays]Hit
	room := few[:0]
	if fan.Len() > fewRays {
		room = make([]Hit, 0, MaxRays) // on the stack
	}
	for i, hit := range t.index.castFan(room, fan, from, facing, reach, t.walking) {
		distance := reach // exactly, and not as a float32 has it
		if hit.Wall != NoWall {
			distance = float64(hit.Distance)
		}
		rays = fan.appendRay(rays, i, facing, distance)
	}
	return rays
}

// touch is feel for only the rays that hit something, of a fan that has no more than fewRays.
func (t *indexTerrain) touch(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) []Ray {
	var room [fewRays]Hit
	for i, hit := range t.index.castFan(room[:0], fan, from, facing, reach, t.walking) {
		if hit.Wall != NoWall {
			rays = fan.appendRay(rays, i, facing, float64(hit.Distance))
		}
	}
	return rays
}

// Survey takes the walls within reach, and those between there and the threat, whose shadows fall within reach.
func (t *indexTerrain) Survey(outline *ground.Outline, from, threat geom.Vec, radius, reach float64) {
	reach += float64(2 * radius)
	low := geom.Vec{X: min(from.X-reach, threat.X), Y: min(from.Y-reach, threat.Y)}
	high := geom.Vec{X: max(from.X+reach, threat.X), Y: max(from.Y+reach, threat.Y)}
	near := outline.Spare[:0]
	t.index.built().tree.Within(low, high, func(id int32) { near = append(near, id) })
	slices.Sort(near) // the tree's order depends on past edits
	outline.Spare = near
	outline.Reset(len(near))
	for _, id := range near {
		w := &t.index.walls[id]
		if role := t.role(w); role != 0 {
			outline.AddWall(w.segment(), role)
		}
	}
}

func (t *indexTerrain) role(w *Wall) (role ground.Role) {
	if t.walking.Stops(w) {
		role = ground.Blocks
	}
	// What would stop a walker, were it solid, is also tall enough to hide one.
	solid := *w
	solid.Material = Solid
	if w.Material == Glass || !t.walking.Stops(&solid) {
		return role
	}
	if w.Opening.Top > w.Opening.Bottom {
		role |= ground.Low
	}
	return role | ground.Shades
}

// Hidden reports whether the centre and both sides of a body are out of a watcher's line of sight,
// whichever way the watcher faces.
func (x *Index) Hidden(watcher, body *Body) bool {
	return ground.Hidden(x.built().view, watcher.upright(), body.upright(), body.radius())
}
