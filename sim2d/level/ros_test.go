package level_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	rosHeader = "image: m.pgm\nresolution: 0.5\norigin: [-1, 2., 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	rosImage  = "P2\n# greys\n3 2\n255\n0 205 254\n254 100 255\n"
	packedBMP = "BM\x46\x00\x00\x00\x00\x00\x00\x00\x3e\x00\x00\x00" + // 3 by 1, run-length encoded
		"\x28\x00\x00\x00\x03\x00\x00\x00\x01\x00\x00\x00\x01\x00\x08\x00\x01\x00\x00\x00\x08\x00\x00\x00" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00" +
		"\x00\x00\x00\x00\xff\xff\xff\x00" + "\x02\x01\x01\x00\x00\x00\x00\x01"
	rosSketch = ".#. ##." // the image's last row comes first
)

func loadROS(header, pixels, rule string) (*level.Level, error) {
	return level.Load(fstest.MapFS{"f": {Data: []byte(header)}, "m.pgm": {Data: []byte(pixels)}}, "f", level.Options{Solid: rule})
}

func rosWith(edits ...string) string { return strings.NewReplacer(edits...).Replace(rosHeader) }

func pngOf(t testing.TB, colours ...color.Color) string {
	picture := image.NewNRGBA(image.Rect(0, 0, len(colours), 1))
	for x, c := range colours {
		picture.Set(x, 0, c)
	}
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, picture))
	return out.String()
}

func TestROSOccupancy(t *testing.T) {
	colours := pngOf(t, color.White, color.NRGBA{255, 255, 255, 254}, color.NRGBA{255, 255, 0, 255}, color.Black)
	for name, c := range map[string]struct{ header, pixels, rule, want, note string }{
		"unknown is solid":       {rosHeader, rosImage, "", rosSketch, "unknown occupancy"},
		"a rule":                 {rosHeader, rosImage, "Occupancy > 0.65", "... #..", ""},
		"a rule with equality":   {rosHeader, rosImage, "occupancy>=1", "... #..", ""},
		"205 at 0.25":            {rosWith("0.196", "0.25"), rosImage, "", rosSketch, "unexplored"},
		"only 205 at 0.5":        {rosWith("0.196", "0.5"), "P2 3 1 255 204 205 206", "", ".#.", "unexplored"},
		"205 in 16 bits":         {rosWith("0.196", "0.25"), "P2 2 1 65535 52685 65535", "", "#.", "unexplored"},
		"205 negated":            {rosWith("0.196", "0.25", "negate: 0", "negate: y"), "P2 3 1 255 49 50 255", "", ".##", "unexplored"},
		"205 with a rule":        {rosWith("0.196", "0.25"), "P2 2 1 255 205 0", "occupancy>0.65", ".#", ""},
		"raw is known":           {rosWith("0.196", "0.9") + "mode: raw", "P2 3 1 255 0 40 70", "", "..#", ""},
		"bytes after the pixels": {rosHeader, "P5 2 1 255\n\xff\x00junk", "", ".#", ""},
		"a bitmap":               {rosHeader, "P4 3 2\n\x80\x20", "", "..# #..", ""},
		"a plain bitmap":         {rosHeader, "P1 3 1\n01 0", "", ".#.", ""},
		"a pixmap":               {rosHeader, "P6 2 1 255\n\xff\xff\x00\x00\x00\xff", "", ".#", ""},
		"a packed BMP":           {rosHeader, packedBMP, "", "..#", ""},
		"a garbled comment":      {"# \x83\x7d\n" + rosHeader, rosImage, "", rosSketch, "unknown"},
		"at the free threshold":  {rosWith("0.196", "0.2"), "P2 2 1 10 8 7", "", ".#", "unknown"},
		"negate":                 {rosWith("negate: 0", "negate: true"), rosImage, "", "### .##", "unknown"},
		"scale":                  {rosHeader + "mode: scale", rosImage, "", "... ##.", "unknown"},
		"raw":                    {rosHeader + "mode: raw", "P2 4 1 255 0 19 100 255", "", "..##", "unknown"},
		"raw with a rule":        {rosHeader + "mode: RAW", "P2 4 1 255 0 66 100 255", "occupancy>0.65", ".##.", ""},
		"pixels like spaces":     {rosHeader, "P5\n# a\n3 1 # b\n32\n\n \t", "", "#.#", ""},
		"a header in CRLF":       {rosHeader, "P5\r\n2 1\r\n255\r\n\xff\x00", "", ".#", ""},
		"two bytes a pixel":      {rosHeader, "P5 2 1 65535\n\xff\x00\x00\xff", "", ".#", ""},
		"colour and alpha":       {rosHeader, colours, "", ".#.#", "unknown"},
		"alpha with a rule":      {rosHeader, colours, "occupancy>0.1", "..##", ""},
		"as typed on Windows":    {"\uFEFF" + rosWith("\n", "\r\n", "m.pgm", `.\m.pgm`) + "saved_by: me", rosImage, "", rosSketch, "unknown"},
		"indented":               {"  " + rosWith("\n", "\n  "), rosImage, "", rosSketch, "unknown"},
		"in flow style":          {"{" + rosWith("\n", ", ") + "}", rosImage, "", rosSketch, "unknown"},
		"with a key of ours":     {rosHeader + "level: 2\n", rosImage, "", rosSketch, "unknown"},
	} {
		l, err := loadROS(c.header, c.pixels, c.rule)
		if assert.NoError(t, err, name) {
			assert.Equal(t, c.want, sketch(l, 0.5), name)
			assert.Equal(t, c.note == "", l.Notes == nil, name)
			assert.Contains(t, strings.Join(l.Notes, "\n"), c.note, name)
		}
	}
}

func TestROSImageFormats(t *testing.T) {
	picture := image.NewPaletted(image.Rect(0, 0, 3, 1), color.Palette{color.Gray{254}, color.Gray{205}, color.Black})
	picture.Pix = []uint8{0, 1, 2}
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"BMP":  bmp.Encode,
		"GIF":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"JPEG": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 90}) },
		"TIFF": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
	} {
		var out bytes.Buffer
		require.NoError(t, encode(&out, picture))
		l, err := loadROS(rosWith("0.196", "0.25"), out.String(), "")
		require.NoError(t, err, name)
		assert.Equal(t, ".##", sketch(l, 0.5), name)
		_, err = load(out.Bytes(), level.Options{})
		assert.ErrorContains(t, err, "name the ROS map's .yaml file", name)
	}
}

func TestROSFrame(t *testing.T) {
	l, err := loadROS(rosHeader, rosImage, "")
	require.NoError(t, err)
	assert.Equal(t, []any{vec{-1, 2}, vec{0.5, 3}, 1.0, false}, []any{l.Min, l.Max, l.Metre, l.YDown})

	l, err = loadROS(rosWith("2., 0", "2, 1.5707963267948966"), rosImage, "")
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{-2, 2, -1, 3.5}, append(l.Min[:], l.Max[:]...), 1e-9)
	assert.Equal(t, "#. ## ..", sketch(l, 0.5))
}

func TestAScenarioIsNoROSMap(t *testing.T) {
	for _, content := range []string{
		"level: map.yaml\norigin: [0, 0]", "agents:\n- kind: a.grl\n  params:\n    free_thresh: 1", "# image: a.pgm\nseed: 1",
		"level: a.map\nagents:\n- kind: a.grl\n  params:\n    resolution: 1\n    free_thresh: 1",
	} {
		assert.False(t, level.Recognize([]byte(content)), content)
	}
}

func TestROSErrors(t *testing.T) {
	white := pngOf(t, color.White)
	for _, c := range []struct{ header, pixels, rule, want string }{
		{rosWith("resolution", "resolution_m"), rosImage, "", `f:2:1: unknown key "resolution_m"; did you mean "resolution"?`},
		{rosWith("negate: 0\n", ""), rosImage, "", `has no negate; add a line such as "negate: 0"`},
		{rosWith("0.5", "0"), rosImage, "", `f:2:13: resolution is "0"`},
		{rosWith("0.5", "0,5"), rosImage, "", `f:2:13: resolution is "0,5"`},
		{rosWith(", 0]", "]"), rosImage, "", "write [x, y, yaw]"},
		{rosWith(", 0]", ", .nan]"), rosImage, "", "the origin's yaw"},
		{rosWith("negate: 0", "negate: maybe"), rosImage, "", "write 0 or 1"},
		{rosWith("0.65", "65"), rosImage, "", "from 0 to 1"},
		{rosWith("0.65", "0.1", "0.196", "0.9"), rosImage, "", "f:6:14: free_thresh 0.9 is above occupied_thresh 0.1"},
		{rosWith("m.pgm", "\xe9.pgm"), rosImage, "", "save the file as UTF-8"},
		{rosHeader, packedBMP[:30], "", "cut off"},
		{rosHeader + "mode: binary", rosImage, "", "trinary, scale or raw"},
		{rosHeader + "Negate: 1", rosImage, "", "f:7:1: "},
		{rosWith("m.pgm", "n.pgm"), rosImage, "", `f:1:8: n.pgm: no such file; did you mean "m.pgm"?`},
		{rosWith("m.pgm", "/robot/m.pgm"), rosImage, "", `write "image: m.pgm"`},
		{rosHeader, rosImage, "chars=#", "does not apply to a ROS map"},
		{rosHeader, "P2 1 1 255 0", "", "no pixel is free; all are occupied"},
		{rosHeader, "RIFF", "", "m.pgm: not a PGM"},
		{rosHeader, "P5 2 2 255\n\xff\xff\xff", "", "m.pgm: the image is cut off"},
		{rosHeader, "P2 2 2 255\n255 255 255", "", "cut off"},
		{rosHeader, "P5 0 1 255\n", "", "0 by 1 pixels"},
		{rosHeader, "P5 99999 99999 255\n", "", "over the limit"},
		{rosHeader, "P5 -1 1 255\n", "", `the width is "-1"`},
		{rosHeader, "P2 1 1 0 0", "", "the greatest grey is 0"},
		{rosHeader, "P2 1 1 9 10", "", "above the greatest grey"},
		{rosHeader, white[:len(white)-20], "", "cut off"},
		{rosImage, "", "", "name the ROS map's .yaml file"},
	} {
		_, err := loadROS(c.header, c.pixels, c.rule)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzROS(f *testing.F) {
	for _, pixels := range []string{rosImage, packedBMP, "P4 3 2\n\x80\x20", "P1 2 1 01", "P3 1 1 9 9 9 9"} {
		f.Add(rosHeader, pixels)
	}
	f.Add(rosWith("2., 0", "2, 3.14")+"mode: raw", "P5 2 1 65535\n\xff\x00\x00\xff")
	f.Add(rosHeader, pngOf(f, color.White, color.Black))
	f.Fuzz(func(t *testing.T, header, pixels string) {
		l, err := loadROS(header, pixels, "")
		soundOrExplained(t, l, err)
	})
}
