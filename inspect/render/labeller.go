package render

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// labeller finds room on the map for labels, clear of the paths and of each other. It works in pixels.
type labeller struct{ taken []plot }

type plot struct{ centre, half geom.Vec }

// avoid keeps labels off a path, and off the bodies at its ends.
func (l *labeller) avoid(p *picture, path []pathPoint, bodySize float64) {
	for i, point := range path {
		size := 4.0
		if i == 0 || i == len(path)-1 {
			size = bodySize + 3
		} else if i%(1+len(path)/1000) != 0 {
			continue
		}
		x, y := p.camera.pixel(point.at)
		l.taken = append(l.taken, plot{geom.Vec{X: x, Y: y}, geom.Vec{X: size, Y: size}})
	}
}

// place returns the centre of the nearest free room for a label about a point.
func (l *labeller) place(x, y, width, height float64) geom.Vec {
	half := geom.Vec{X: width / 2, Y: height / 2}
	var room plot
	for try := range 12 * 8 {
		dir, gap := geom.Polar(float64(try%12)*math.Pi/6-math.Pi/2), float64(12+10*(try/12))
		room = plot{geom.Vec{X: x + dir.X*(half.X+gap), Y: y + dir.Y*(half.Y+gap)}, half}
		if l.free(room) {
			break
		}
	}
	l.taken = append(l.taken, room)
	return room.centre
}

func (l *labeller) free(room plot) bool {
	for _, other := range l.taken {
		if gap := room.centre.Sub(other.centre); math.Abs(gap.X) < room.half.X+other.half.X && math.Abs(gap.Y) < room.half.Y+other.half.Y {
			return false
		}
	}
	return math.Abs(room.centre.X-margin-mapWidth/2)+room.half.X < mapWidth/2 && math.Abs(room.centre.Y-titleHeight-mapHeight/2)+room.half.Y < mapHeight/2
}
