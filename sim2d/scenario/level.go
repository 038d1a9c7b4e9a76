package scenario

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

func (r *reader) level(v value) *level.Level {
	if v.Kind == yamltree.Scalar {
		return r.levelFile(v, level.Options{})
	}
	var (
		file    value
		options level.Options
		shapes  []level.Shape
	)
	given := v.fields(`a file's name, or keys such as "size: [40, 30]"`, fields{
		"file":  func(v value) { file = v },
		"map":   func(v value) { options.Map = v.scalar("the name of a map, such as E1M1") },
		"solid": func(v value) { options.Solid = v.scalar("a rule, such as chars=@OT") },
		"metre": func(v value) { options.Metre = v.positive() },
		"size":  func(v value) { shapes = append(shapes, v.room()) },
		"walls": func(v value) {
			for _, wall := range v.list("a wall", `a list, with "- " before each wall`) {
				shapes = append(shapes, wall.shape())
			}
		},
	})
	r.metreGiven = options.Metre != 0
	var base *level.Level
	if file.Node != nil {
		base = r.levelFile(file, options)
	} else {
		base = r.field(v, given, options.Metre)
	}
	if r.err != nil {
		return nil
	}
	l, err := base.With(shapes...)
	v.check(err)
	return l
}

// field returns the empty level of a scenario that names no file.
func (r *reader) field(v value, given map[string]yamltree.Pair, metre float64) *level.Level {
	for _, key := range []string{"map", "solid"} {
		if pair, ok := given[key]; ok {
			r.fail(pair.Key.Errorf(`%s applies to a level file; add "file:", or remove it`, key))
		}
	}
	if given["size"].Key == nil && given["walls"].Key == nil {
		v.failf(`the level is empty; give it a "file", a "size" or "walls"`)
	}
	l, err := level.New(filepath.Base(r.name), metre)
	v.check(err)
	return l
}

func (r *reader) levelFile(v value, options level.Options) *level.Level {
	name := v.scalar("the name of a level file")
	if r.fsys == nil {
		v.failf("%s cannot be read without a file system; pass one to Parse", name)
	}
	if r.err != nil {
		return nil
	}
	path := r.beside(name)
	if _, err := fs.Stat(r.fsys, path); errors.Is(err, fs.ErrNotExist) && r.fsys == files.OS {
		if installed := level.Find(name); installed != name {
			path = installed
		}
	}
	l, err := loadLevel(r.shelf, r.beside(name), path, options)
	v.check(err)
	return l
}

// beside resolves a path that the scenario names, which may have been typed on Windows.
func (r *reader) beside(name string) string {
	return files.Beside(r.fsys, r.name, strings.ReplaceAll(name, `\`, "/"))
}

func (v value) room() level.Shape {
	size := v.point("[width, height]")
	if size[0] <= 0 || size[1] <= 0 {
		v.failf("the size is %v by %v; make both above 0", size[0], size[1])
	}
	return level.Room(size)
}

func (v value) shape() level.Shape {
	var (
		shape  level.Shape
		height float64
		forms  int
	)
	v.fields(`"box:", "polygon:" or "line:" and its points`, fields{
		"box": func(v value) {
			c := v.coordinates(4, "[x0, y0, x1, y1]")
			shape, forms = level.Box(mgl64.Vec2(c[:2]), mgl64.Vec2(c[2:])), forms+1
		},
		"polygon": func(v value) { shape, forms = level.Polygon(v.points()...), forms+1 },
		"line":    func(v value) { shape, forms = level.Line(v.points()...), forms+1 },
		"height": func(v value) {
			if !isInfinity(v.Text) {
				height = v.positive()
			}
		},
	})
	if forms != 1 {
		v.failf(`a wall has %d shapes; give each one box, polygon or line, and start each with "- "`, forms)
	}
	shape.Height = height
	v.check(shape.Validate())
	return shape
}
