package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sort"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
)

// The high bits of a gid.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29 // on a hexagonal map, a turn of 60°
	turn120      = 1 << 28
	flipBits     = flipX | flipY | flipDiagonal | turn120
)

// anchors are where an object holds its tile, as a share of its size from the top left.
var anchors = map[string]geom.Vec{
	"topleft": vec(0, 0), "top": vec(0.5, 0), "topright": vec(1, 0),
	"left": vec(0, 0.5), "center": vec(0.5, 0.5), "right": vec(1, 0.5),
	"bottomleft": vec(0, 1), "bottom": vec(0.5, 1), "bottomright": vec(1, 1),
}

type tileset struct {
	*tilesetDoc
	tiles  map[uint32]*tile
	plain  tile    // any that the file does not describe
	grid   *layout // on which collision shapes are drawn
	unread error   // why its tiles are unknown
}

type tile struct {
	set        *tileset
	size       geom.Vec
	class      string
	properties properties
	shaped     bool      // it has collision shapes
	shapes     []*object // those of them that are not marked false
}

// palette is the tilesets of a map or a template, by rising first gid.
type palette []numbered

type numbered struct {
	first uint32
	*tileset
}

func (p palette) tile(gid uint32) (*tile, error) {
	gid &^= flipBits
	i := sort.Search(len(p), func(i int) bool { return p[i].first > gid }) - 1
	if i < 0 {
		return nil, fmt.Errorf("tile %d is in no tileset; add the missing tileset", gid)
	}
	return cmp.Or(p[i].tiles[gid-p[i].first], &p[i].plain), nil
}

var errTooManyBytes = fmt.Errorf("the tilesets and templates are over the limit of %d MiB; remove those not in use", maxBytes>>20)

// library reads each tileset and template once. Like Tiled, it goes on without one that it cannot read.
type library struct {
	Extras
	fsys      fs.FS
	bytes     int
	tilesets  map[string]*tileset
	templates map[string]*template
	survey    survey
	unread    []string // files
}

func (l *library) path(from, written string) (string, error) {
	if err := legible(written); err != nil {
		return "", err
	}
	if strings.ContainsFunc(written, func(r rune) bool { return r < ' ' }) {
		return "", fmt.Errorf("%s is not a path; %s", text.Quote(written), saveAgain)
	}
	return files.Beside(l.fsys, from, strings.ReplaceAll(written, `\`, "/")), nil
}

func (l *library) read(name, kind string, doc any) error {
	if !files.Unbounded(l.fsys) && !fs.ValidPath(name) {
		return fmt.Errorf("%s %s: lies outside the file system given; give one that starts in a higher folder", kind, name)
	}
	data, err := files.Read(l.fsys, name, maxBytes)
	if l.bytes += len(data); l.bytes > maxBytes {
		return errTooManyBytes
	}
	if err == nil {
		err = l.parse(name, data, kind, doc)
	}
	if err != nil {
		return fmt.Errorf("%s %w", kind, err)
	}
	return nil
}

// palette reads the tilesets that a file holds or names.
func (l *library) palette(from string, docs ...tilesetDoc) (palette, error) {
	p := make(palette, len(docs))
	for i := range docs {
		set, err := l.tileset(from, &docs[i])
		if err != nil {
			return nil, err
		}
		if p[i] = (numbered{uint32(docs[i].FirstGID), set}); p[i].first == 0 {
			return nil, fmt.Errorf("tileset %d has no firstgid; %s", i+1, saveAgain)
		}
	}
	slices.SortStableFunc(p, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return p, nil
}

func (l *library) tileset(from string, doc *tilesetDoc) (*tileset, error) {
	if doc.Source == "" || strings.HasPrefix(doc.Source, ":/") || strings.HasPrefix(doc.Source, "qrc:") { // these two are built into Tiled
		return l.newTileset(from, doc)
	}
	name, err := l.path(from, doc.Source)
	if err != nil || l.tilesets[name] != nil {
		return l.tilesets[name], err
	}
	doc = &tilesetDoc{}
	unread := l.read(name, tilesetFile, doc)
	if errors.Is(unread, errTooManyBytes) {
		return nil, unread
	}
	if unread != nil {
		doc, l.unread = &tilesetDoc{}, append(l.unread, name)
	}
	if l.tilesets[name], err = l.newTileset(name, doc); err != nil {
		return nil, fmt.Errorf("tileset %s: %w", name, err)
	}
	l.tilesets[name].unread = cmp.Or(unread, l.tilesets[name].unread)
	return l.tilesets[name], nil
}

func (l *library) newTileset(file string, doc *tilesetDoc) (*tileset, error) {
	set := &tileset{tilesetDoc: doc, tiles: map[uint32]*tile{}, grid: &layout{}}
	set.plain = tile{set: set, size: vec(doc.TileWidth, doc.TileHeight)}
	l.survey.add(byClass, string(doc.Class))
	if doc.Grid.Orientation == "isometric" {
		set.grid = isometricLayout(vec(doc.Grid.Width, doc.Grid.Height), 1)
	}
	for id, p := range doc.TileProperties {
		set.tiles[id] = &tile{set: set, size: set.plain.size, properties: p}
		l.survey.addProperties(byTileProperty, p)
	}
	for _, d := range doc.Tiles {
		t := &tile{set: set, class: string(cmp.Or(d.Type, d.Class)), properties: d.Properties, size: vec(
			cmp.Or(d.Width, d.XMLImage.Width, d.ImageWidth, doc.TileWidth),
			cmp.Or(d.Height, d.XMLImage.Height, d.ImageHeight, doc.TileHeight))}
		if t.properties == nil {
			t.properties = doc.TileProperties[uint32(d.ID)]
		}
		l.survey.addProperties(byTileProperty, d.Properties)
		l.survey.add(byClass, t.class)
		if err := cmp.Or(legible(t.class), l.addShapes(file, t, d.ObjectGroup.Objects, d.ObjectGroup.Properties)); err != nil {
			return nil, fmt.Errorf("tile %d: %w", d.ID, err)
		}
		set.tiles[uint32(d.ID)] = t
	}
	return set, nil
}

func (l *library) addShapes(file string, t *tile, docs []objectDoc, group properties) error {
	for i := range docs {
		shape, _, err := l.object(file, &docs[i])
		switch {
		case err != nil:
			return err
		case shape.unread != nil:
			t.set.unread = shape.unread
			continue
		case shape.gid != 0:
			return errors.New("a tile as a collision shape is not supported; draw a rectangle instead")
		case !shape.hasExtent():
			continue
		case !(min(t.size.X, t.size.Y) > 0):
			return fmt.Errorf("the size is %v by %v; give the tileset a tilewidth and a tileheight", t.size.X, t.size.Y)
		}
		shape.properties, t.shaped = append(shape.properties, group), true
		if _, denied := mark(shape.properties); !denied {
			t.shapes = append(t.shapes, shape)
		}
	}
	return nil
}

// scale returns how much the tile is stretched when drawn at a size.
func (t *tile) scale(size geom.Vec) geom.Vec {
	if t.size.X == 0 || t.size.Y == 0 {
		return vec(1, 1)
	}
	scale := vec(size.X/t.size.X, size.Y/t.size.Y)
	if t.set.FillMode == "preserve-aspect-fit" {
		return vec(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	return scale
}

func (t *tile) offset(size geom.Vec) geom.Vec {
	return times(vec(t.set.TileOffset.X, t.set.TileOffset.Y), t.scale(size))
}

// outline returns a collision shape as the tile is drawn at a size with a gid's flips, from the bottom left of its box.
func (t *tile) outline(shape *object, size geom.Vec, gid uint32, hexagonal bool) []geom.Vec {
	scale, centre, mirror, degrees := t.scale(size), t.size.Scale(0.5), vec(1, 1), 0.0
	if t.set.grid.isometric { // the grid's one cell lies at the foot of the tile
		centre.Y -= t.size.Y - t.set.grid.tile.Y
	}
	if gid&flipX != 0 {
		mirror.X = -1
	}
	if gid&flipY != 0 {
		mirror.Y = -1
	}
	swap := func(v geom.Vec) geom.Vec { return v }
	switch {
	case hexagonal:
		degrees = float64(60*(gid&flipDiagonal/flipDiagonal) + 120*(gid&turn120/turn120))
	case gid&flipDiagonal != 0:
		swap = func(v geom.Vec) geom.Vec { return vec(v.Y, v.X) }
	}
	turn, drawnCentre := clockwise(degrees), times(swap(size), vec(0.5, -0.5)).Add(t.offset(size))
	return moved(shape.outline(t.set.grid, max(scale.X, scale.Y)), func(p geom.Vec) geom.Vec {
		return times(swap(times(p.Sub(centre), scale)), mirror).Turn(turn).Add(drawnCentre)
	})
}
