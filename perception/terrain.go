package perception

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// terrain is the level as one body meets it, through an Index or through a game's own ray cast.
type terrain interface {
	cover.Terrain
	// fit sets the body's standing height and the step that it climbs.
	fit(height, step float64)
	// feel sets the distance of each ray.
	feel(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64)
	// edits counts the changes to the walls, or is untold.
	edits() uint64
}

const untold = math.MaxUint64

func newTerrain(walls RayCaster) terrain {
	switch walls := walls.(type) {
	case nil:
		return &indexTerrain{index: NewIndex(nil)}
	case *Index:
		if walls == nil {
			return newTerrain(nil)
		}
		return &indexTerrain{index: walls}
	}
	return &castTerrain{walls: walls}
}

type indexTerrain struct {
	index   *Index
	walking Filter
}

func (t *indexTerrain) fit(height, step float64) { t.walking = Walking(height, step) }

func (t *indexTerrain) edits() uint64 { return t.index.Edits() }

func (t *indexTerrain) Clear(from, to geom.Vec, radius float64) bool {
	return t.index.Clear(from.Vec2(), to.Vec2(), radius, t.walking)
}

func (t *indexTerrain) Sees(from geom.Vec, eye float64, target cover.Upright) bool {
	return t.index.Sees(Sightline{From: from.Vec2(), To: target.At.Vec2(), Eye: eye, Low: target.Feet, High: target.Head})
}

func (t *indexTerrain) Floor(at geom.Vec) float64 { return t.index.Floor(at.Vec2()) }

func (t *indexTerrain) feel(rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) {
	if len(rays) <= 64 { // clearing room for the most would take as long as a short fan
		var room [64]Hit
		t.feelWith(room[:0], rays, fan, from, facing, reach)
	} else {
		var room [maxRays]Hit
		t.feelWith(room[:0], rays, fan, from, facing, reach)
	}
}

func (t *indexTerrain) feelWith(room []Hit, rays []Ray, fan *Fan, from, facing geom.Vec, reach float64) {
	for i, hit := range t.index.CastFan(room, fan, from.Vec2(), facing.Vec2(), reach, t.walking) {
		rays[i].Distance = reach // exactly, and not as a float32 has it
		if hit.Wall != NoWall {
			rays[i].Distance = float64(hit.Distance)
		}
	}
}

// Survey takes the walls within reach, and those between there and the threat, whose shadows fall within reach.
func (t *indexTerrain) Survey(outline *cover.Outline, from, threat geom.Vec, radius, reach float64) {
	reach += float64(2 * radius)
	low := geom.Vec{X: min(from.X-reach, threat.X), Y: min(from.Y-reach, threat.Y)}
	high := geom.Vec{X: max(from.X+reach, threat.X), Y: max(from.Y+reach, threat.Y)}
	near := outline.Spare[:0]
	t.index.tree.Within(low, high, func(id int32) { near = append(near, id) })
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

func (t *indexTerrain) role(w *Wall) (role cover.Role) {
	if t.walking.Stops(w) {
		role = cover.Blocks
	}
	// What would stop a walker, were it solid, is also tall enough to hide one.
	solid := *w
	solid.Material = Solid
	if w.Material == Glass || !t.walking.Stops(&solid) {
		return role
	}
	if w.Opening.Top > w.Opening.Bottom {
		role |= cover.Low
	}
	return role | cover.Shades
}

// Hidden reports whether the centre and both sides of a body are out of a watcher's line of sight,
// whichever way the watcher faces.
func (x *Index) Hidden(watcher, body *Body) bool {
	eye, target := watcher.upright().Eye(), body.upright()
	for _, at := range cover.Silhouette(geom.From(watcher.Position), target.At, body.radius()) {
		if x.Sees(Sightline{From: watcher.Position, To: at.Vec2(), Eye: eye, Low: target.Feet, High: target.Head}) {
			return false
		}
	}
	return true
}
