package render

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
)

const (
	lastDelay   = 150 // hundredths of a second, before it loops
	paletteLook = 12  // frames from which the colours are chosen
	unchanged   = 0   // the palette's transparent entry
)

// writeGIF writes each frame as the pixels that differ from the one before. Draw may reuse its image.
func writeGIF(out io.Writer, frames int, draw func(frame int) *image.RGBA) error {
	colours, nearest := commonColours(frames, draw), map[color.RGBA]uint8{}
	var all gif.GIF
	var before []byte
	for frame := range frames {
		now := draw(frame)
		size := now.Rect.Size()
		changes, changed := image.NewPaletted(image.Rectangle{Max: size}, colours), image.Rectangle{}
		for y := range size.Y {
			row := y * now.Stride
			if before != nil && bytes.Equal(now.Pix[row:][:4*size.X], before[row:][:4*size.X]) {
				continue
			}
			for x := range size.X {
				pixel := [4]byte(now.Pix[row+4*x:])
				if before != nil && pixel == [4]byte(before[row+4*x:]) {
					continue
				}
				c := color.RGBA{pixel[0], pixel[1], pixel[2], 255}
				if nearest[c] == unchanged {
					nearest[c] = uint8(1 + colours[1:].Index(c))
				}
				changes.SetColorIndex(x, y, nearest[c])
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if changed.Empty() {
			changed = image.Rect(0, 0, 1, 1)
		}
		before = append(before[:0], now.Pix...)
		all.Image, all.Delay = append(all.Image, changes.SubImage(changed).(*image.Paletted)), append(all.Delay, stillDelay)
		all.Config = image.Config{ColorModel: colours, Width: size.X, Height: size.Y}
	}
	all.Delay[frames-1] = lastDelay
	return gif.EncodeAll(out, &all)
}

// commonColours picks the commonest colours of some frames, and passes over those that are much like one that it has.
func commonColours(frames int, draw func(frame int) *image.RGBA) color.Palette {
	counts := map[uint32]int{}
	for frame := frames - 1; frame >= 0; frame -= 1 + frames/paletteLook {
		picture := draw(frame)
		for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y += 2 {
			for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
				c := picture.RGBAAt(x, y)
				counts[uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B)]++
			}
		}
	}
	colours := color.Palette{unchanged: color.NRGBA{}}
	for _, hex := range slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		c := rgb(hex)
		alike := func(other color.Color) bool {
			o, gap := other.(color.NRGBA), func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
			return max(gap(c.R, o.R), gap(c.G, o.G), gap(c.B, o.B)) < 10
		}
		if len(colours) < 256 && !slices.ContainsFunc(colours[1:], alike) {
			colours = append(colours, c)
		}
	}
	return colours
}
