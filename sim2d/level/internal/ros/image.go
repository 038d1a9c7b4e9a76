package ros

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/tiff"

	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	transparent = -1
	// Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels. No other format does better.
	maxPixelsPerByte = 8 * 1032
)

var errCutOff = errors.New("the image is cut off; copy or save it again")

// picture is an image in shades from 0 to white, with row 0 at the top. Shades stay whole numbers, so that
// an occupancy is rounded only once.
type picture struct {
	width, height, white int
	blur                 int                // how far lossy compression moves a grey, of 255
	shade                func(x, y int) int // or transparent
}

// codec is a format that a library reads.
type codec struct {
	signatures []string
	config     func(io.Reader) (image.Config, error)
	decode     func(io.Reader) (image.Image, error)
	blur       int
}

var codecs = []codec{
	{[]string{"\x89PNG\r\n\x1a\n"}, png.DecodeConfig, png.Decode, 0},
	{[]string{"BM"}, gobmp.DecodeConfig, gobmp.Decode, 0},
	{[]string{"\xff\xd8\xff"}, jpeg.DecodeConfig, jpeg.Decode, 30},
	{[]string{"GIF87a", "GIF89a"}, gif.DecodeConfig, gif.Decode, 0},
	{[]string{"II*\x00", "MM\x00*"}, tiff.DecodeConfig, tiff.Decode, 0},
}

var netpbmSignature = regexp.MustCompile(`^P[1-6][\s#]`)

func codecOf(data []byte) int {
	return slices.IndexFunc(codecs, func(c codec) bool {
		return slices.ContainsFunc(c.signatures, func(s string) bool { return bytes.HasPrefix(data, []byte(s)) })
	})
}

// IsImage reports whether data starts as an image does. Text can start with "BM", but has no zero byte.
func IsImage(data []byte) bool {
	return netpbmSignature.Match(data) || codecOf(data) >= 0 && bytes.IndexByte(data, 0) >= 0
}

func decode(data []byte) (picture, error) {
	if netpbmSignature.Match(data) {
		return decodeNetpbm(data)
	}
	if i := codecOf(data); i >= 0 {
		return codecs[i].read(data)
	}
	return picture{}, errors.New("not a PGM, PPM, PBM, PNG, BMP, JPEG, GIF or TIFF image; convert it to one of them")
}

func checkSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("the image is %d by %d pixels; save it again", width, height)
	case width > grid.MaxCells/height:
		return fmt.Errorf("%d by %d pixels is over the limit of %d; crop the map or lower its resolution", width, height, grid.MaxCells)
	}
	return nil
}

func (c codec) read(data []byte) (picture, error) {
	size, err := c.config(bytes.NewReader(data))
	if err != nil {
		return picture{}, damaged(err)
	}
	if err := checkSize(size.Width, size.Height); err != nil {
		return picture{}, err
	}
	if size.Width*size.Height/maxPixelsPerByte > len(data) {
		return picture{}, errCutOff
	}
	decoded, err := c.decode(bytes.NewReader(data))
	if err != nil {
		return picture{}, damaged(err)
	}
	return picture{size.Width, size.Height, math.MaxUint16, c.blur, shades(decoded)}, nil
}

// shades reads the usual kinds of image directly, which is several times as quick.
func shades(decoded image.Image) func(x, y int) int {
	switch m := decoded.(type) {
	case *image.Gray:
		return func(x, y int) int { return int(m.Pix[y*m.Stride+x]) * 0x101 }
	case *image.Paletted:
		byIndex := slices.Repeat([]int{transparent}, 256)
		for i, c := range m.Palette[:min(len(m.Palette), 256)] {
			byIndex[i] = shadeOf(color.RGBA64Model.Convert(c).(color.RGBA64))
		}
		return func(x, y int) int {
			if !image.Pt(x, y).In(m.Rect) { // a GIF's frame can be smaller than its screen
				return transparent
			}
			return byIndex[m.Pix[m.PixOffset(x, y)]]
		}
	}
	pixels := decoded.(image.RGBA64Image) // as every image of the standard library is
	return func(x, y int) int { return shadeOf(pixels.RGBA64At(x, y)) }
}

func shadeOf(c color.RGBA64) int {
	if c.A != math.MaxUint16 {
		return transparent
	}
	return luma(int(c.R), int(c.G), int(c.B))
}

// luma weighs colours by Rec. 601, as Nav2's GraphicsMagick does.
func luma(r, g, b int) int { return (299*r + 587*g + 114*b + 500) / 1000 }

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errCutOff
	}
	return fmt.Errorf("the image is damaged, cut off or of a rare kind (%w); copy it again, or save it as PNG", err)
}
