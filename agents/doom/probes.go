package doom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/agents/doom/internal/doommap"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/probe"
)

// Probes returns the probes "step" and "sound", which answer by the monsters' rules.
func Probes() probe.Questions {
	return probe.Questions{
		"step":  {Columns: []string{"x", "y", "radius", "height", "tox", "toy"}, Prepare: probeStep},
		"sound": {Columns: []string{"x", "y"}, Prepare: probeSound},
	}
}

func probeStep(l *level.Level) (probe.Answer, error) {
	m := doommap.New(l, perception.NewIndex(l.Walls))
	return func(v []float64) (string, error) {
		from, to, radius, height := geom.Vec{X: v[0], Y: v[1]}, geom.Vec{X: v[4], Y: v[5]}, v[2], v[3]
		if radius <= 0 || height <= 0 {
			return "", fmt.Errorf("the radius is %v and the height %v; make both above 0", radius, height)
		}
		feet, there := m.Stand(from.Div(m.Unit), radius/m.Unit).Floor, m.Stand(to.Div(m.Unit), radius/m.Unit)
		buried := there.Open && !l.Walkable(to.Vec2())
		if buried || m.Stops(there, feet, height/m.Unit) != doommap.None {
			return "0", nil
		}
		return "1", nil
	}, nil
}

func probeSound(l *level.Level) (probe.Answer, error) {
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
