package probe

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

func cover(l *level.Level) (Answer, error) {
	walls := perception.NewIndex(l.Walls)
	return func(v []float64) (string, error) {
		radius, reach := v[4], v[5]
		if radius <= 0 || reach < 0 {
			return "", fmt.Errorf("radius is %v and range is %v; write a radius above 0 and a range of 0 or more", radius, reach)
		}
		body := func(at []float64) perception.Body {
			return perception.Body{Position: mgl64.Vec2(at), Radius: radius, Height: standingMetres * l.Metre, Feet: walls.Floor(mgl64.Vec2(at))}
		}
		agent := body(v[0:2])
		if reach == 0 || l.Solid(agent.Position) {
			return "", nil
		}
		return points(perception.SearchCover(walls, perception.Config{CoverRange: reach, Step: l.Step}, agent, body(v[2:4])).Way), nil
	}, nil
}
