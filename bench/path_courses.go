//go:build detour

package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

// course is a level as plain walls, a body, and trips that the body can make.
type course struct {
	name   string
	level  *level.Level
	walls  []perception.Wall
	walker perception.Walker
	trips  []trip
}

type trip struct {
	from, to mgl64.Vec2
	shortest float64 // for the disc, or 0 if that is not known
}

func courses() (all []*course, err error) {
	for _, name := range []string{"dao/den312d", "mapf/room-64-64-16", "bgmaps/AR0011SR", "cities/Berlin_0_256"} {
		c, err := gridCourse(name)
		if err != nil {
			return nil, fmt.Errorf("%w; the Moving AI maps and their paths are in ../shared", err)
		}
		all = append(all, c)
	}
	c, err := doomCourse("freedoom2.wad", "MAP12")
	if err != nil {
		return nil, fmt.Errorf("%w; install Debian's freedoom package", err)
	}
	return append(all, c), nil
}

// newCourse keeps the walls that stop a standing body.
func newCourse(name string, l *level.Level, radius float64) *course {
	const standingMetres = 1.75
	c := &course{name: name, level: l, walker: perception.Walker{Radius: radius}}
	for _, w := range l.Walls {
		if perception.Walking(standingMetres*l.Metre, l.Step).Stops(&w) {
			c.walls = append(c.walls, perception.Wall{A: w.A, B: w.B})
		}
	}
	return c
}

// fits reports whether a body half as wide again can stand at a place, so that voxels leave room for it too.
func (c *course) fits(index *perception.Index, at mgl64.Vec2) bool {
	return c.level.Walkable(at) && index.Clear(at, at, 1.5*c.walker.Radius, perception.Filter{})
}

func gridCourse(name string) (*course, error) {
	const shared, radius = "../../shared/", 0.3
	l, err := level.LoadFile(shared+"levels/movingai/hog2/"+name+".map", level.Options{})
	if err != nil {
		return nil, err
	}
	c := newCourse(filepath.Base(name), l, radius)
	c.trips, err = readTrips(shared + "paths/" + c.name + ".csv")
	return c, err
}

func readTrips(name string) (trips []trip, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	header := []string{"x1", "y1", "x2", "y2", "point", "disc", "octile"}
	if len(rows) < 2 || !slices.Equal(rows[0], header) {
		return nil, fmt.Errorf("%s has no rows under the header %v", name, header)
	}
	v := make([]float64, len(header))
	for _, row := range rows[1:] {
		for i := range v {
			if v[i], err = strconv.ParseFloat(row[i], 64); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		trips = append(trips, trip{mgl64.Vec2(v[0:2]), mgl64.Vec2(v[2:4]), v[5]})
	}
	return trips, nil
}

// doomCourse draws trips for Doom's player. A body half as wide again can make them too, so that voxels close none.
func doomCourse(file, name string) (*course, error) {
	const radius, trips = 16, 100
	l, err := level.LoadFile(file, level.Options{Map: name})
	if err != nil {
		return nil, err
	}
	c, wide := newCourse(name, l, radius), perception.Walker{Radius: 1.5 * radius}
	index, random := perception.NewIndex(c.walls), rand.New(rand.NewPCG(5, 5))
	place := func() mgl64.Vec2 {
		between := func(axis int) float64 { return math.Round(l.Min[axis] + (l.Max[axis]-l.Min[axis])*random.Float64()) }
		for {
			if at := (mgl64.Vec2{between(0), between(1)}); c.fits(index, at) {
				return at
			}
		}
	}
	for len(c.trips) < trips {
		if t := (trip{from: place(), to: place()}); !math.IsInf(index.WalkingDistance(t.from, t.to, wide), 1) {
			c.trips = append(c.trips, t)
		}
	}
	return c, nil
}
