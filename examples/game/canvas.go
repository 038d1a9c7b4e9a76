package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// canvas draws shapes with Ebitengine. Its four exported methods make it an inspect.Canvas.
type canvas struct{ image *ebiten.Image }

func (c canvas) Line(from, to vec, colour color.NRGBA) { c.stroke(from, to, 1.5, colour) }

func (c canvas) Circle(centre vec, radius float64, colour color.NRGBA) {
	vector.StrokeCircle(c.image, float32(centre[0]), float32(centre[1]), float32(radius), 1.5, colour, false)
}

func (c canvas) Polygon(points []vec, colour color.NRGBA) {
	var path vector.Path
	for _, p := range points {
		path.LineTo(float32(p[0]), float32(p[1]))
	}
	var options vector.DrawPathOptions
	options.ColorScale.ScaleWithColor(colour)
	vector.FillPath(c.image, &path, nil, &options)
}

func (c canvas) Text(at vec, text string, colour color.NRGBA) {
	c.write(at.Add(vec{0, 28}), text, 1, colour) // below a body that stands there
}

func (c canvas) stroke(from, to vec, width float32, colour color.NRGBA) {
	vector.StrokeLine(c.image, float32(from[0]), float32(from[1]), float32(to[0]), float32(to[1]), width, colour, false)
}

func (c canvas) disc(centre vec, radius float64, colour color.NRGBA) {
	vector.FillCircle(c.image, float32(centre[0]), float32(centre[1]), float32(radius), colour, false)
}

func (c canvas) box(centre, size vec, colour color.NRGBA) {
	corner := centre.Sub(size.Mul(0.5))
	vector.FillRect(c.image, float32(corner[0]), float32(corner[1]), float32(size[0]), float32(size[1]), colour, false)
}

// lettered holds a picture of each text, since Ebitengine's own font comes in only one size and colour.
var lettered = map[string]*ebiten.Image{}

func (c canvas) write(centre vec, text string, scale float64, colour color.NRGBA) {
	const letterWidth, letterHeight = 6, 16 // pixels
	if lettered[text] == nil {
		lettered[text] = ebiten.NewImage(letterWidth*len(text)+2, letterHeight)
		ebitenutil.DebugPrint(lettered[text], text)
	}
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(-letterWidth/2*float64(len(text)), -letterHeight/2)
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(centre.Elem())
	options.ColorScale.ScaleWithColor(colour)
	c.image.DrawImage(lettered[text], &options)
}
