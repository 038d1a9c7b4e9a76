package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	poseCount = 10_000
	clearance = 8 // of a pose from any wall
	fanRays   = 64
	reach     = 1024 // of a ray or a line of sight
)

// workload is plain walls, and poses spread evenly over the free space between them, in random order.
type workload struct {
	name  string
	walls []perception.Wall
	index *perception.Index
	poses []pose
}

type pose struct{ at, facing mgl64.Vec2 }

func workloads() ([]*workload, error) {
	e1m1, err := freedoom("freedoom1.wad", "E1M1")
	if err != nil {
		return nil, err
	}
	map12, err := freedoom("freedoom2.wad", "MAP12")
	if err != nil {
		return nil, err
	}
	return []*workload{e1m1, map12, arena()}, nil
}

// freedoom is the one-sided lines of a Freedoom map.
func freedoom(file, name string) (*workload, error) {
	if _, err := os.Stat(level.Find(file)); err != nil {
		return nil, fmt.Errorf("%s is missing: install Debian's freedoom package", file)
	}
	l, err := level.LoadFile(file, level.Options{Map: name})
	if err != nil {
		return nil, err
	}
	var walls []perception.Wall
	for _, line := range l.Doom.Lines {
		if line.Back == wad.NoSector {
			walls = append(walls, perception.Wall{A: line.A, B: line.B})
		}
	}
	return newWorkload(name, walls, l.Min, l.Max, l.Solid), nil
}

// box is a turned rectangle.
type box struct{ centre, axis, half geom.Vec }

func (b box) corners() (corners []mgl64.Vec2) {
	for _, corner := range []geom.Vec{b.half, {X: -b.half.X, Y: b.half.Y}, b.half.Neg(), {X: b.half.X, Y: -b.half.Y}} {
		corners = append(corners, corner.Turn(b.axis).Add(b.centre).Vec2())
	}
	return corners
}

// scatter spreads turned boxes over a square. Their sides are 16 to 64 units, and they may overlap.
func scatter(count int, size float64) (boxes []box) {
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) geom.Vec {
		return geom.Vec{X: low + (high-low)*random.Float64(), Y: low + (high-low)*random.Float64()}
	}
	for range count {
		boxes = append(boxes, box{between(0, size), geom.Polar(2 * math.Pi * random.Float64()), between(8, 32)})
	}
	return boxes
}

const arenaSize, arenaBoxes = 4096, 1000

// arena is a square with boxes in it.
func arena() *workload {
	const size = arenaSize
	boxes := append([]box{{geom.Vec{X: size / 2, Y: size / 2}, geom.Vec{X: 1}, geom.Vec{X: size / 2, Y: size / 2}}}, scatter(arenaBoxes, size)...)
	var walls []perception.Wall
	for _, b := range boxes {
		corners := b.corners()
		for i := range corners {
			walls = append(walls, perception.Wall{A: corners[i], B: corners[(i+1)%len(corners)]})
		}
	}
	return newWorkload("Arena", walls, mgl64.Vec2{}, mgl64.Vec2{size, size}, func(at mgl64.Vec2) bool {
		for _, b := range boxes[1:] {
			if p := geom.From(at).Sub(b.centre); math.Abs(b.axis.Dot(p)) < b.half.X && math.Abs(b.axis.Cross(p)) < b.half.Y {
				return true
			}
		}
		return false
	})
}

func newWorkload(name string, walls []perception.Wall, low, high mgl64.Vec2, solid func(mgl64.Vec2) bool) *workload {
	w := &workload{name: name, walls: walls, index: perception.NewIndex(walls)}
	random := rand.New(rand.NewPCG(2, 2))
	// Rounded to float32, so that a peer gets the very same point.
	between := func(low, high float64) float64 { return float64(float32(low + (high-low)*random.Float64())) }
	for len(w.poses) < poseCount {
		at := mgl64.Vec2{between(low[0], high[0]), between(low[1], high[1])}
		if w.index.Clear(at, at, clearance, perception.Filter{}) && !solid(at) {
			w.poses = append(w.poses, pose{at, geom.Polar(2 * math.Pi * random.Float64()).Vec2()})
		}
	}
	return w
}
