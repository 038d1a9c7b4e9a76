package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/doommap"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

func step(l *level.Level) (answer, error) {
	m := doommap.New(l, perception.NewIndex(l.Walls))
	return func(v []float64) (string, error) {
		from, to, radius, height := geom.Vec{X: v[0], Y: v[1]}, geom.Vec{X: v[4], Y: v[5]}, v[2], v[3]
		if radius <= 0 || height <= 0 {
			return "", fmt.Errorf("the radius is %v and the height %v; make both above 0", radius, height)
		}
		feet, there := m.Stand(from.Div(m.Unit), radius/m.Unit).Floor, m.Stand(to.Div(m.Unit), radius/m.Unit)
		buried := there.Open && !l.Walkable(to.Vec2())
		return bit(!buried && m.Stops(there, feet, height/m.Unit) == doommap.None), nil
	}, nil
}

func sound(l *level.Level) (answer, error) {
	if l.Doom == nil {
		return nil, fmt.Errorf("%s has no sectors for a sound to reach; name a Doom level", l.Name)
	}
	m := doommap.New(l, perception.NewIndex(l.Walls))
	return func(v []float64) (string, error) {
		reached := m.Noise(m.SectorAt(geom.Vec{X: v[0], Y: v[1]}))
		slices.Sort(reached)
		return strings.Trim(fmt.Sprint(reached), "[]"), nil
	}, nil
}
