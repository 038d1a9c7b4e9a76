package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

const (
	curveTolerance                   = 0.25  // pixels between a curve and its sides
	minQuarterSides, maxQuarterSides = 3, 64 // in a quarter turn
)

// object is an object with its template merged in.
type object struct {
	figure
	id          int
	name, class string
	at, size    geom.Vec
	rotation    float64 // degrees clockwise about at
	gid         uint32
	tile        *tile
	properties  heritage
	unread      error // why its template is unknown
}

type template struct {
	templateDoc
	file    string
	unread  error
	palette palette // read when a map's object first needs it, so that files cannot refer to each other in a ring
}

func (l *library) template(from, written string) (*template, error) {
	name, err := l.path(from, written)
	if err != nil || l.templates[name] != nil {
		return l.templates[name], err
	}
	t := &template{file: name}
	if t.unread = l.read(name, templateFile, &t.templateDoc); errors.Is(t.unread, errTooManyBytes) {
		return nil, t.unread
	}
	if t.unread == nil && t.Object == nil {
		t.unread = fmt.Errorf("template %s: holds no object; %s", name, saveAgain)
	}
	if t.unread != nil {
		t.Object, l.unread = &objectDoc{}, append(l.unread, name)
	}
	l.templates[name] = t
	l.survey.addProperties(byObjectProperty, t.Object.Properties)
	return t, nil
}

// object merges an object of a file with its template, which it also returns. It leaves the tile unset.
func (l *library) object(file string, doc *objectDoc) (o *object, t *template, err error) {
	base, size := &objectDoc{}, vec(doc.Width, doc.Height)
	var unread error
	if doc.Template != "" {
		if t, err = l.template(file, doc.Template); err != nil {
			return nil, nil, err
		}
		if base, unread = t.Object, t.unread; size.X <= 0 || size.Y <= 0 { // Tiled takes a size whole or not at all
			size = vec(base.Width, base.Height)
		}
	}
	return &object{
		figure:     cmp.Or(doc.figure, base.figure),
		id:         int(doc.ID),
		name:       string(cmp.Or(doc.Name, base.Name)),
		class:      string(cmp.Or(doc.Type, doc.Class, base.Type, base.Class)),
		at:         vec(doc.X, doc.Y),
		size:       size,
		rotation:   float64(*cmp.Or(doc.Rotation, base.Rotation, new(loose.Float))),
		gid:        uint32(cmp.Or(doc.GID, base.GID)),
		properties: heritage{doc.Properties, base.Properties},
		unread:     unread,
	}, t, nil
}

// mapObject is object with the tile, from which it takes a class, a size and properties that it lacks.
func (l *library) mapObject(file string, doc *objectDoc, tiles palette) (*object, error) {
	o, t, err := l.object(file, doc)
	if err != nil || o.gid&^flipBits == 0 {
		return o, err
	}
	if doc.GID == 0 {
		if t.palette == nil && t.Tileset != nil {
			if t.palette, err = l.palette(t.file, *t.Tileset); err != nil {
				return nil, fmt.Errorf("template %s: %w", t.file, err)
			}
		}
		tiles = t.palette
	}
	if o.tile, err = tiles.tile(o.gid); err != nil {
		return nil, err
	}
	o.class = cmp.Or(o.class, o.tile.class)
	o.size = vec(cmp.Or(o.size.X, o.tile.size.X), cmp.Or(o.size.Y, o.tile.size.Y))
	o.properties = append(o.properties, o.tile.properties)
	return o, nil
}

func (o *object) corners() *corners { return cmp.Or(o.Polygon, o.Polyline) }

// hasExtent reports whether the object can be a wall, thick or thin.
func (o *object) hasExtent() bool {
	if c := o.corners(); c != nil {
		return len(c.points) > 1
	}
	return !bool(o.Point || o.Text) && o.size != geom.Vec{}
}

func (o *object) form() plan.Form {
	if o.Polyline != nil || o.Polygon == nil && (o.size.X == 0 || o.size.Y == 0) {
		return plan.Line
	}
	return plan.Polygon
}

// placement returns the function from the object's own coordinates, which start at its top left, to its layer's pixels.
func (o *object) placement(l *layout) func(geom.Vec) geom.Vec {
	pivot, turn := l.project(o.at), clockwise(o.rotation)
	if o.tile == nil {
		return func(p geom.Vec) geom.Vec { return l.project(o.at.Add(p)).Sub(pivot).Turn(turn).Add(pivot) }
	}
	anchor, ok := anchors[o.tile.set.ObjectAlignment]
	switch {
	case !ok && l.isometric:
		anchor = anchors["bottom"]
	case !ok:
		anchor = anchors["bottomleft"]
	}
	return func(p geom.Vec) geom.Vec { return p.Sub(times(anchor, o.size)).Turn(turn).Add(pivot) }
}

// outline returns the object's corners in its layer's pixels. Curves are fine enough to be enlarged by zoom.
func (o *object) outline(l *layout, zoom float64) []geom.Vec {
	points, half := rectangle(plan.Box{Max: o.size}), o.size.Scale(0.5)
	switch {
	case o.tile != nil:
		points = moved(points, o.tile.offset(o.size).Add)
	case o.corners() != nil:
		points = o.corners().points
	case bool(o.Ellipse):
		points = rounded(o.size, half, zoom)
	case bool(o.Capsule):
		points = rounded(o.size, vec(min(half.X, half.Y), min(half.X, half.Y)), zoom)
	}
	return moved(points, o.placement(l))
}

// spot returns where an agent would stand for the object: its middle, or where a line starts or an isometric tile stands.
func (o *object) spot(l *layout) geom.Vec {
	at := o.size.Scale(0.5)
	switch {
	case bool(o.Point), o.tile != nil && l.isometric, o.corners() != nil && !o.hasExtent():
		return l.project(o.at)
	case o.tile != nil:
		at = at.Add(o.tile.offset(o.size))
	case o.Polygon != nil:
		at = o.Polygon.middle
	case o.Polyline != nil:
		at = o.Polyline.points[0]
	}
	return o.placement(l)(at)
}

// rounded returns a box from (0, 0) whose corners are quarters of an ellipse.
func rounded(size, radii geom.Vec, zoom float64) []geom.Vec {
	sides := minQuarterSides
	if wanted := math.Pi / 4 * math.Sqrt(math.Abs(max(radii.X, radii.Y)*zoom)/(2*curveTolerance)); wanted > minQuarterSides {
		sides = int(math.Ceil(min(wanted, maxQuarterSides)))
	}
	far := size.Sub(radii)
	var points []geom.Vec
	for quarter, centre := range []geom.Vec{far, vec(radii.X, far.Y), radii, vec(far.X, radii.Y)} {
		for i := range sides + 1 {
			points = append(points, centre.Add(times(radii, clockwise(float64(90*(quarter*sides+i))/float64(sides)))))
		}
	}
	return points
}

// clockwise returns the turn by an angle where y points down. Right angles are exact.
func clockwise(degrees float64) geom.Vec {
	if math.Mod(degrees, 90) == 0 {
		return [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[int(math.Mod(degrees, 360)/90)&3]
	}
	return geom.Polar(degrees * math.Pi / 180)
}
