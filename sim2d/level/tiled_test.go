package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d/level"
)

// depot returns the files of the sample map, each with the same edits.
func depot(t testing.TB, edits ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, name := range []string{"maps/depot.tmx", "maps/depot.tmj", "parts/blocks.tsx", "parts/blocks.tsj", "parts/crate.tj"} {
		fsys[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(edits...).Replace(sample(t, "tiled/"+name)))}
	}
	return fsys
}

// tmx returns a map of 4 by 4 cells of 10 pixels, unless attributes say otherwise.
func tmx(attributes, tileset, layers string) []byte {
	for _, usual := range []string{`orientation="orthogonal"`, `width="4"`, `height="4"`, `tilewidth="10"`, `tileheight="10"`} {
		if key, _, _ := strings.Cut(usual, `"`); !strings.Contains(" "+attributes, " "+key) {
			attributes += " " + usual
		}
	}
	return fmt.Appendf(nil, `<map %s><tileset firstgid="1" tilewidth="10" tileheight="10" %s</tileset>%s</map>`, attributes, tileset, layers)
}

func csvLayer(attributes, cells string) string {
	return `<layer name="a" ` + attributes + `><data encoding="csv">` + cells + `</data></layer>`
}

func packed(t testing.TB, compression string, raw []byte) string {
	var b bytes.Buffer
	w := base64.NewEncoder(base64.StdEncoding, &b)
	outer := w
	switch compression {
	case "zlib":
		w = zlib.NewWriter(w)
	case "gzip":
		w = gzip.NewWriter(w)
	case "zstd":
		w, _ = zstd.NewWriter(w)
	}
	_, err := w.Write(raw)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	require.NoError(t, outer.Close())
	return b.String()
}

func packedLayer(compression, data string) string {
	return fmt.Sprintf("<layer name=\"a\"><data encoding=\"base64\" compression=%q>\n %s\n</data></layer>", compression, data)
}

func TestTiledTakesWhatIsMarked(t *testing.T) {
	for _, name := range []string{"maps/depot.tmx", "maps/depot.tmj"} {
		for _, fsys := range []fstest.MapFS{depot(t), depot(t, "\n", "\r\n", "<?xml", "\uFEFF<?xml", "UTF-8", "windows-1252", "../parts/b", `..\parts\b`)} {
			l, err := level.Load(fsys, name, level.Options{})
			require.NoError(t, err)
			assert.Equal(t, "###..... ..#..... ....==.. ........ =.......", sketch(l, 10))
			assert.True(t, l.Solid(vec{79, 2}))
			assert.Equal(t, []any{10.0, 4.0, true, vec{80, 50}}, []any{l.Metre, l.Step, l.YDown, l.Max})
			assert.Equal(t, map[string][]vec{"pit": {{65, 40}}, "spawn": {{15, 25}, {35, 35}}}, places(l))
			assert.Equal(t, []string{name + ": took as solid 4 cells by the tile property collides, 1 cell by the tiles' collision shapes, " +
				"1 cell by the property height, 1 object by the object property solid; choose otherwise with --solid"}, l.Notes)
		}
	}
}

func TestTiledRules(t *testing.T) {
	for rule, want := range map[string]string{
		"tileprop=Collides":               "###..... ..#..... ........ ........ ........",
		"gid=3|4":                         ".......# ........ ........ ........ =.......",
		"gid=3|4;shapes":                  "........ ........ ........ ........ =.......",
		"layer = Ground ; gid=3":          ".......# ........ ........ ........ ........",
		"layer=Props":                     "........ ........ ....==.. ......#. ......#.",
		"shapes":                          "........ ........ ........ ......#. ......#.",
		"objprop=solid":                   "........ ........ ....==.. ........ ........",
		"objprop=solid=false":             "........ ........ ........ ......#. ......#.",
		"class=Hazard|gid=3":              ".......# ........ ........ ......#. ......#.",
		"layer=Things;name=crate|nothing": "........ ........ ....==.. ........ ........",
		"none":                            "........ ........ ........ ........ ........",
	} {
		for _, name := range []string{"maps/depot.tmx", "maps/depot.tmj"} {
			l, err := level.Load(depot(t), name, level.Options{Solid: rule})
			require.NoError(t, err, rule)
			assert.Equal(t, want, sketch(l, 10), rule)
		}
	}
}

func TestTiledNotes(t *testing.T) {
	for _, c := range [][4]string{
		{"name=crate|pot", "", "", `the map has no name="pot" (did you mean "pit"?)`},
		{"gid=2", "", "", "have a height but are not solid"},
		{"", `value="11"`, `value="1.1"`, "a height of 1.1 pixels is no more than a step (4)"},
		{"", `x="30"`, `x="300"`, "left out 1 solid object beyond the edge"},
		{"", "</group>", `<objectgroup name="Collisions"><object width="5" height="5"/></objectgroup></group>`, `--solid "layer=Collisions"`},
	} {
		l, err := level.Load(depot(t, c[1], c[2]), "maps/depot.tmx", level.Options{Solid: c[0]})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(l.Notes, "\n"), c[3])
	}
}

func TestTiledEncodings(t *testing.T) {
	raw, err := binary.Append(nil, binary.LittleEndian, []uint32{0, 0xF0000001, 0, 7, 0x80000000, 0})
	require.NoError(t, err)
	asJSON := func(layer string) []byte {
		return []byte(`{"width":3,"height":2,"tilewidth":10,"tileheight":10,"orientation":"orthogonal","tilesets":[{"firstgid":1,
			"tileproperties":{"0":{"solid":true},"6":{"solid":"true"}},"tiles":{"6":{"type":"old"}}}],"layers":[{"type":"tilelayer",` + layer + `}]}`)
	}
	asXML := func(layer string) []byte {
		return tmx(`width="3" height="2"`, ">", `<group><properties><property name="collidable" value="true"/></properties>`+layer+`</group>`)
	}
	maps := [][]byte{
		asXML(csvLayer("", "0,4026531841,0,\n7,2147483648,0")),
		asXML(`<layer><data><tile/><tile gid="1"/><tile/><tile gid="7"/><tile gid="0"/><tile/></data></layer>`),
		asJSON(`"data":[0,4026531841,0,7,0,0]`),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := packed(t, compression, raw)
		maps = append(maps, asXML(packedLayer(compression, data)), asJSON(fmt.Sprintf(`"encoding":"base64","compression":%q,"data":%q`, compression, data)))
	}
	for _, data := range maps {
		l, err := load(data, level.Options{})
		require.NoError(t, err, "%s", data)
		assert.Equal(t, ".#. #..", sketch(l, 10), "%s", data)
	}
}

func TestTiledReadsAsTheEditorDoes(t *testing.T) {
	const (
		no    = `<properties><property name="collides" value="false"/></properties>`
		yes   = `<properties><property name="solid" value="true"/></properties>`
		parts = `><tile id="0"><objectgroup><object width="5" height="10"/><object x="5" width="5" height="10">` + no + `</object></objectgroup></tile>` +
			`<tile id="1"><objectgroup><object width="5" height="10">` + no + `</object></objectgroup></tile>`
	)
	row := func(tileset, layers string) []byte { return tmx(`height="1"`, tileset, layers) }
	without := func(layers string) []byte {
		return bytes.Replace(row(">", layers), []byte("<tileset "), []byte(`<tileset source="lost.tsx" `), 1)
	}
	object := func(attributes string) string {
		return `<objectgroup name="o"><object ` + attributes + `/></objectgroup>`
	}
	declared := func(encoding, name string) []byte {
		return append([]byte(`<?xml version="1.0" encoding="`+encoding+`"?>`), bytes.Replace(row(">", csvLayer("", "0,1,0,0")), []byte(`"a"`), []byte(`"`+name+`"`), 1)...)
	}
	for name, c := range map[string]struct {
		data       []byte
		rule, want string
	}{
		"half a size":          {row(">", object(`template="t.tx" x="10" width="3"`)), "", "..####.."},
		"an empty name":        {row(">", object(`template="t.tx" name="" width="0" height="0"`)), "name=box", "####...."},
		"a shape marked false": {row(parts, csvLayer("", "1,2,0,0")), "", "#......."},
		"and under a rule":     {row(parts, csvLayer("", "1,2,3,0")), "layer=a;shapes", "#...##.."},
		"the nearest mark":     {row(">", "<group>"+yes+csvLayer("", "1,0,0,0")+strings.Replace(csvLayer("", "0,0,0,1"), "<data", no+"<data", 1)+"</group>"), "", "##......"},
		"a tile's class":       {row(`><tile id="1" class="Rock"/>`, csvLayer("", "1,2,1,0")), "class=Rock", "..##...."},
		"a group's class":      {row(">", `<group class="Rock">`+csvLayer("", "1,0,0,0")+"</group>"), "class=Rock", "##......"},
		"no tileset, a rule":   {without(csvLayer("", "1,2,0,0")), "gid=2", "..##...."},
		"no tileset, a mark":   {without("<group>" + yes + csvLayer("", "1,0,0,0") + "</group>"), "", "##......"},
		"no template":          {row(">", csvLayer("", "1,0,0,0")+object(`template="lost.tx"`)), "layer=a", "##......"},
		"a larger layer":       {row(">", csvLayer(`width="5" height="1"`, "0,1,0,0,1")), "layer=a", "..##...."},
		"empty layers":         {row(">", `<layer name="a"/>`+csvLayer("", "")+`<layer name="a"><data><tile gid="1"/></data></layer>`), "layer=a", "##......"},
		"unknown things":       {row(`objectalignment="odd">`, `<extra name="x"/>`+csvLayer(`width="4.0"`, "1,,0,0")), "layer=a", "##......"},
		"no base64 padding":    {row(">", packedLayer("", "AQAAAAAAAAAAAAAAAAAAAA")), "layer=a", "##......"},
		"Shift JIS":            {declared("Shift_JIS", "\x95\xc7"), "layer=壁", "..##...."},
		"Cyrillic":             {declared("windows-1251", "\xd1\xf2\xe5\xed\xe0"), "layer=Стена", "..##...."},
		"loose JSON": {[]byte(`{"orientation":"orthogonal","infinite":0,"width":4.0,"height":"1","tilewidth":10,"tileheight":10,"tilesets":[{"firstgid":"1"}],
			"layers":[{"type":"tilelayer","name":7,"offsetx":"0","data":[1.0,"0",-2147483647,0]}]}`), "layer=7", "##..##.."},
	} {
		fsys := fstest.MapFS{"f": {Data: c.data}, "t.tx": {Data: []byte(`<template><object name="box" width="20" height="10">` + yes + `</object></template>`)}}
		l, err := level.Load(fsys, "f", level.Options{Solid: c.rule})
		if assert.NoError(t, err, name) {
			assert.Equal(t, c.want+" "+c.want, sketch(l, 5), name)
		}
	}
	for rule, data := range map[string][]byte{
		"": without(csvLayer("", "1,0,0,0")), "class=Rock": without(csvLayer("", "1,0,0,0")),
		"layer=a;shapes": without(csvLayer("", "1,0,0,0")), "layer=o": without(object(`gid="1"`)),
	} {
		_, err := load(data, level.Options{Solid: rule})
		assert.ErrorContains(t, err, "lost.tsx: no such file", rule)
	}
	_, err := load(declared("UTF-8", "\x95\xc7"), level.Options{})
	assert.ErrorContains(t, err, "save the file as UTF-8")
}

func TestTiledRecognition(t *testing.T) {
	for content, want := range map[string]bool{
		`<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd"><!-- a --><map wid`: true,
		`{"height": 3, "layers": [{"da`:                                          true,
		`<svg/>`:                                                                 false,
		`{"seed": 1, "level": {"layers": 1}, "agents": []}`:                      false,
		`{level: a.tmx, agents: []}`:                                             false,
	} {
		assert.Equal(t, want, level.Recognize([]byte(content)), content)
	}
}

func TestTiledErrorsInFiles(t *testing.T) {
	for _, c := range []struct{ name, rule, from, to, want string }{
		{"maps/depot.tmx", "", "blocks.tsx", "block.tsx", `maps/depot.tmx: tileset parts/block.tsx: no such file; did you mean "blocks.tsx"?`},
		{"maps/depot.tmx", "", "../parts/b", "../../b", "tileset ../blocks.tsx: lies outside the file system"},
		{"maps/depot.tmx", "", "../parts/blocks.tsx", "depot.tmx", "maps/depot.tmx: not a Tiled tileset"},
		{"maps/depot.tmx", "", "crate.tj", "gone.tx", `layer "Things": object 1: template parts/gone.tx: no such file`},
		{"maps/depot.tmx", "", "</tileset>", "", "tileset parts/blocks.tsx:27: the file is cut off"},
		{"maps/depot.tmx", "", `<object id="1" x="0"`, `<object template="crate.tj"`, "tile 2: a tile as a collision shape is not supported"},
		{"maps/depot.tmx", "", `firstgid="1"`, `firstgid="2"`, "cell (3, 0): tile 1 is in no tileset"},
		{"maps/depot.tmx", "", `"orthogonal"`, `"round"`, `the orientation "round" is not supported`},
		{"maps/depot.tmx", "", `"csv"`, `"hex"`, `the encoding "hex" is not supported`},
		{"maps/depot.tmx", "", `width="8"`, `width="-8"`, "the map's size is -8 by 5"},
		{"maps/depot.tmx", "", `width="8"`, `width="wide"`, `depot.tmx:2: "wide" is not a valid value`},
		{"maps/depot.tmx", "", `width="8"`, `width="2000000000"`, "over the limit"},
		{"maps/depot.tmx", "", `width="8"`, `width="9"`, "the data ends after 40 of 9 by 5 cells"},
		{"maps/depot.tmx", "", `tilewidth="10"`, `tilewidth="0"`, "the tile size is 0 by 10"},
		{"maps/depot.tmx", "", "4,1", "-4,1", `cell 33 is "-4"`},
		{"maps/depot.tmx", "", "10,4", "10;4", `the corner "10;4" is not x,y`},
		{"maps/depot.tmx", "", `x="30"`, `x="NaN"`, "object 1: a position or size is out of range"},
		{"maps/depot.tmx", "", "1.1m", "tall", `the height is "tall"`},
		{"maps/depot.tmj", "", `"width": 8 }`, "", "the file is cut off"},
		{"maps/depot.tmj", "", `"width": 8`, `"width": 8.5`, `"width" cannot be "8.5"`},
		{"maps/depot.tmj", "", `"objectgroup", "v`, `"voxels", "v`, `layers of the type "voxels" are not supported`},
		{"maps/depot.tmj", "layer=ground", "", "", `selects nothing; the map has no layer="ground" (did you mean "Ground"?)`},
		{"maps/depot.tmj", "layr=Ground", "", "", `did you mean "layer"?`},
		{"maps/depot.tmj", "Ground", "", "", `try --solid "tileprop=collides"; the map has tileprop="collides", "height"; name="crate", "pit"`},
		{"maps/depot.tmj", "gid=x", "", "", "not a tile's number"},
		{"maps/depot.tmj", "gid=1|2|3|4", `"height", "type": "float"`, `"h"`, "all of the map is solid"},
		{"parts/blocks.tsx", "", "", "", "only part of a level"},
		{"parts/crate.tj", "", "", "", "only part of a level"},
	} {
		_, err := level.Load(depot(t, c.from, c.to), c.name, level.Options{Solid: c.rule})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestTiledErrorsInCells(t *testing.T) {
	bomb, sound := make([]byte, 8<<20), packed(t, "zlib", make([]byte, 64))
	far := `<chunk x="%d" y="%[1]d" width="1" height="1">1</chunk>`
	for _, c := range [][3]string{
		{"", csvLayer("", "1"+strings.Repeat(",0", 15)), `nothing is marked as solid; try --solid "layer=a"`},
		{"", packedLayer("zlib", packed(t, "zlib", bomb)), `layer "a": the data holds more than 4 by 4 cells`},
		{"", packedLayer("gzip", packed(t, "gzip", bomb)), "the data holds more than 4 by 4 cells"},
		{"", packedLayer("zstd", packed(t, "zstd", bomb)), "the data holds more than 4 by 4 cells"},
		{"", packedLayer("zlib", sound[:len(sound)-4]), "the zlib data is cut off"},
		{"", packedLayer("gzip", sound), "the gzip data is damaged"},
		{"", packedLayer("lzma", sound), `the compression "lzma" is not supported`},
		{"", packedLayer("", "!"), "the base64 data is damaged"},
		{"", strings.Repeat("<group>", 65) + strings.Repeat("</group>", 65), "groups nest more than 64 deep"},
		{`infinite="1"`, csvLayer("", ""), "the infinite map is empty"},
		{`infinite="1"`, csvLayer("", `<chunk width="99999" height="99999"/>`), "chunk at (0, 0): the layers together have more than the limit"},
		{`infinite="1"`, csvLayer("", fmt.Sprintf(far, 0)+fmt.Sprintf(far, 99999)), "spans 100000 by 100000 cells"},
	} {
		_, err := load(tmx(c[0], ">", c[1]), level.Options{})
		assert.ErrorContains(t, err, c[2])
	}
}

func TestTiledCutAnywhereIsAnError(t *testing.T) {
	fsys := depot(t)
	for name, file := range depot(t) {
		whole, from := bytes.TrimSpace(file.Data), "maps/depot.tmj"
		if strings.HasSuffix(name, "x") {
			from = "maps/depot.tmx"
		}
		for size := 0; size < len(whole); size += 3 {
			fsys[name].Data = whole[:size]
			_, err := level.Load(fsys, from, level.Options{})
			require.ErrorContains(t, err, name, "%d bytes", size)
		}
		fsys[name].Data = whole
	}
}

func FuzzTiled(f *testing.F) {
	fsys := depot(f)
	used := []string{"maps/depot.tmx", "parts/blocks.tsx", "parts/crate.tj"}
	for name, place := range map[string]uint8{used[0]: 0, "maps/depot.tmj": 0, used[1]: 1, "parts/blocks.tsj": 1, used[2]: 2} {
		f.Add(fsys[name].Data, "", place)
	}
	f.Add([]byte(`<template><object width="4" height="4"><ellipse/></object></template>`), "shapes", uint8(2))
	for _, attributes := range []string{`orientation="isometric"`, `orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="4"`} {
		f.Add(tmx(attributes+` infinite="1"`, wedge, csvLayer(`offsetx="3"`, `<chunk x="-1" y="0" width="2" height="1">1,536870913</chunk>`)+
			`<objectgroup><object gid="1" rotation="9"/><object width="8" height="5"><capsule/></object></objectgroup>`), "shapes", uint8(0))
	}
	f.Add(tmx("", ">", packedLayer("zstd", packed(f, "zstd", make([]byte, 64)))), "layer=a|gid=1", uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, rule string, place uint8) {
		file := fsys[used[int(place)%len(used)]]
		defer func(old []byte) { file.Data = old }(file.Data)
		file.Data = data
		l, err := level.Load(fsys, "maps/depot.tmx", level.Options{Solid: rule})
		if err != nil {
			require.Regexp(t, `^maps/depot.tmx:[^\n]+$`, err.Error())
			return
		}
		require.True(t, l.Solid(l.Max.Add(vec{1, 1})))
		soundEntities(t, l)
		for _, wall := range l.Walls {
			require.Less(t, wall.A.Len()+wall.B.Len(), 1e9)
		}
	})
}
