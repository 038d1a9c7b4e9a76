package probe

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	standingMetres = 1.75
	eyeLevel       = 0.75 // of the height
)

func solid(l *level.Level) (Answer, error) {
	return func(v []float64) (string, error) { return bit(l.Solid(mgl64.Vec2(v))), nil }, nil
}

func sight(l *level.Level) (Answer, error) {
	walls, height := perception.NewIndex(l.Walls), float64(standingMetres*l.Metre)
	return func(v []float64) (string, error) {
		line := perception.Sightline{From: mgl64.Vec2(v[0:2]), To: mgl64.Vec2(v[2:4])}
		if heights := v[4:]; len(heights) > 0 {
			line.Eye, line.Low, line.High = heights[0], heights[1], heights[2]
		} else {
			line.Eye, line.Low = walls.Floor(line.From)+float64(eyeLevel*height), walls.Floor(line.To)
			line.High = line.Low + height
		}
		if line.Low > line.High {
			return "", fmt.Errorf("zlo (%v) is above zhi (%v); swap them", line.Low, line.High)
		}
		return bit(walls.Sees(line)), nil
	}, nil
}
