// Package points gives the marked places of a level names of their own.
package points

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Point is a place that a level's author marked.
type Point struct {
	Name string
	At   mgl64.Vec2
}

// Index returns the points by name. Those that share a name are numbered in order, as in "spawn_1" and "spawn_2",
// passing over any number whose name the author has used.
func Index(marked []Point) map[string]mgl64.Vec2 {
	uses, numbers := map[string]int{}, map[string]int{}
	for _, p := range marked {
		uses[p.Name]++
	}
	index := make(map[string]mgl64.Vec2, len(marked))
	for _, p := range marked {
		name := p.Name
		for uses[p.Name] > 1 && uses[name] > 0 {
			numbers[p.Name]++
			name = p.Name + "_" + strconv.Itoa(numbers[p.Name])
		}
		index[name] = p.At
	}
	return index
}
