// Package render draws a run of the simulator, by way of [draw], which has the details.
//
// Call [Film.Observe] after every tick, and then [Film.Image].
package render

import (
	"image"
	"io"

	draw "github.com/skulk-go/skulk/inspect/render"
	"github.com/skulk-go/skulk/sim2d"
)

// Film keeps what a picture needs of a run. The zero Film is ready to use.
type Film draw.Film

// Observe notes a world's last tick. It is a scenario.Observer.
func (f *Film) Observe(w *sim2d.World) error { return (*draw.Film)(f).Observe(w.Frame()) }

// Image draws all that the film has seen, under a title.
func (f *Film) Image(title string) image.Image { return (*draw.Film)(f).Image(title) }

// EncodePNG writes Image as a PNG.
func (f *Film) EncodePNG(out io.Writer, title string) error {
	return (*draw.Film)(f).EncodePNG(out, title)
}

// Animation keeps what a GIF needs of a run. The zero Animation is ready to use.
type Animation struct{ draw.Animation }

// Observe notes a world's last tick. It is a scenario.Observer.
func (a *Animation) Observe(w *sim2d.World) error { return a.Animation.Observe(w.Frame()) }
