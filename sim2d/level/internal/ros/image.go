package ros

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"regexp"

	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	transparent = -1
	// Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
	maxPixelsPerPNGByte = 8 * 1032
)

var (
	pngSignature = []byte("\x89PNG\r\n\x1a\n")
	pgmSignature = regexp.MustCompile(`^P[25]\s*[\s#]`)
	errCutOff    = errors.New("the image is cut off; copy or save it again")
)

// picture is an image in shades from 0 to white, with row 0 at the top. Shades stay whole numbers, so that
// an occupancy is rounded only once.
type picture struct {
	width, height, white int
	shade                func(x, y int) int // or transparent
}

// IsImage reports whether data starts as a PGM or PNG image does.
func IsImage(data []byte) bool {
	return bytes.HasPrefix(data, pngSignature) || pgmSignature.Match(data)
}

func decode(data []byte) (picture, error) {
	switch {
	case bytes.HasPrefix(data, pngSignature):
		return decodePNG(data)
	case pgmSignature.Match(data):
		return decodePGM(data)
	}
	return picture{}, errors.New("not a PGM (P2 or P5) or PNG image; convert it to one of them")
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

func decodePNG(data []byte) (picture, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture{}, damaged(err)
	}
	if err := checkSize(size.Width, size.Height); err != nil {
		return picture{}, err
	}
	if size.Width*size.Height/maxPixelsPerPNGByte > len(data) {
		return picture{}, errCutOff
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return picture{}, damaged(err)
	}
	pixels := decoded.(image.RGBA64Image) // as every image of the standard library is
	return picture{size.Width, size.Height, 3 * math.MaxUint16, func(x, y int) int {
		c := pixels.RGBA64At(x, y)
		if c.A != math.MaxUint16 {
			return transparent
		}
		return int(c.R) + int(c.G) + int(c.B)
	}}, nil
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return fmt.Errorf("the image is damaged or cut off (%w); copy or save it again", err)
}
