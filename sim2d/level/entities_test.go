package level_test

import (
	"image/color"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/ldtk"
	"github.com/skulk-go/skulk/sim2d/level/tiled"
)

type props = layout.Properties

// places lists the entities that are not solid, by name or else by class.
func places(l *level.Level) map[string][]vec {
	found := map[string][]vec{}
	for _, e := range l.Entities {
		if name := e.Name; !e.Solid {
			if name == "" {
				name = e.Class
			}
			found[name] = append(found[name], e.At)
		}
	}
	return found
}

// soundEntities is what a fuzz target asks of them.
func soundEntities(t *testing.T, l *level.Level) {
	for _, e := range l.Entities {
		points := append([]vec{e.At, e.Size, {e.Angle}}, e.Points...)
		for name, value := range e.Properties {
			require.NotNil(t, value, name)
			points = append(points, e.Route(name)...)
			if other := e.Ref(name); other != nil {
				require.Contains(t, l.Entities, other)
			}
		}
		for _, p := range points {
			require.True(t, geom.From(p).Finite(), "%+v", e)
		}
	}
}

func heist(t testing.TB, edits ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, name := range []string{"heist.tiled-project", "maps/guard.tx", "maps/vault.tmx", "maps/vault.tmj"} {
		fsys[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(edits...).Replace(sample(t, "tiled/heist/"+name)))}
	}
	return fsys
}

func TestTiledEntities(t *testing.T) {
	gun := func(damage int) props {
		return props{"damage": damage, "range": 120.0, "flash": color.NRGBA{R: 255, G: 255, A: 255}}
	}
	sentry := &layout.Entity{ID: "2", Name: "sentry", Class: "Guard", Layer: "cast", At: vec{110, 32},
		Properties: props{"armed": true, "gun": gun(10), "mood": "calm", "speed": 45.0}}
	round := &layout.Entity{ID: "3", Name: "round", Layer: "cast", At: vec{30, 62}, Angle: math.Pi / 2, Points: []vec{{30, 62}, {30, 102}, {90, 102}}}
	coin := &layout.Entity{ID: "4", Class: "Coin", Layer: "cast", At: vec{118, 94}, Size: vec{16, 16},
		Points: []vec{{110, 86}, {126, 86}, {126, 102}, {110, 102}}, Closed: true, Properties: props{"worth": 5}}
	want := layout.Entities{
		{ID: "1", Name: "Olé", Class: "Guard", Layer: "cast", At: vec{30, 32}, Angle: -math.Pi / 2, Properties: props{
			"armed": false, "gun": gun(25), "mood": "calm", "speed": 45.0, "route": round, "says": "Halt!\nWho goes there?", "watches": []any{coin, sentry}}},
		sentry, round, coin,
		{ID: "5", Name: "exit", Layer: "cast", At: vec{140, 127}, Size: vec{20, 10}, Points: []vec{{130, 122}, {150, 122}, {150, 132}, {130, 132}}, Closed: true},
		{ID: "6", Name: "safe", Layer: "cast", At: vec{15, 137}, Size: vec{10, 10}, Points: []vec{{10, 132}, {20, 132}, {20, 142}, {10, 142}}, Closed: true,
			Solid: true, Properties: props{"solid": true}},
	}
	for _, name := range []string{"maps/vault.tmx", "maps/vault.tmj"} {
		for how, load := range map[string]func() (*level.Level, error){
			"slim": func() (*level.Level, error) { return tiled.Load(heist(t), name, tiled.Options{}) },
			"file": func() (*level.Level, error) { return level.LoadFile("testdata/tiled/heist/"+name, level.Options{}) },
			"shelf": func() (*level.Level, error) {
				return level.Load(files.NewShelf(files.OS), "testdata/tiled/heist/"+name, level.Options{})
			},
		} {
			l, err := load()
			require.NoError(t, err)
			assert.Equal(t, want, l.Entities, "%s, %s", name, how)
			assert.Len(t, l.Notes, 1)
		}
	}
}

func TestTiledOddProperties(t *testing.T) {
	for name, c := range map[string]struct {
		edits    []string
		property string
		want     any
		note     string
	}{
		"a number that is none":  {[]string{`value="45"`, `value="fast"`}, "speed", "fast", ""},
		"an int with a fraction": {[]string{`"float" value="45"`, `"int" value="4.5"`}, "speed", 4.5, ""},
		"a colour":               {[]string{`"float" value="45"`, `"color" value="#80102030"`}, "speed", color.NRGBA{16, 32, 48, 128}, ""},
		"no colour":              {[]string{`"float" value="45"`, `"color" value=""`}, "speed", nil, ""},
		"a deleted object":       {[]string{`"object" value="3"`, `"object" value="99"`}, "route", nil, ""},
		"two letter cases":       {[]string{`name="says"`, `name="Armed"`}, "armed", false, ""},
		"a name given twice":     {[]string{`name="says"`, `name="armed"`}, "armed", "Halt!\nWho goes there?", ""},
		"a damaged project":      {[]string{`"folders":`, ""}, "mood", nil, "did without the defaults of classes: heist.tiled-project: the project is damaged"},
		"a legacy encoding":      {[]string{"Halt!", "\xe9"}, "says", "\uFFFD\nWho goes there?", `cannot read all of the property "says", as this is not UTF-8`},
	} {
		t.Run(name, func(t *testing.T) {
			l, err := tiled.Load(heist(t, c.edits...), "maps/vault.tmx", tiled.Options{})
			require.NoError(t, err)
			assert.Equal(t, c.want, l.Entities[0].Properties[c.property])
			assert.Contains(t, l.Notes[len(l.Notes)-1], c.note)
		})
	}
}

func TestTiledEntitiesThatWouldFillMemory(t *testing.T) {
	_, err := tiled.Load(heist(t, `"type": "int", "value": 10`, `"type": "class", "propertyType": "Gun"`), "maps/vault.tmx", tiled.Options{})
	assert.ErrorContains(t, err, `maps/vault.tmx: layer "cast": object 2: the property "damage" nests more than 64 deep`)

	_, err = tiled.Load(heist(t, "<point/>", `<polyline points="`+strings.Repeat("0,0 ", 100_000)+`"/>`,
		`<object id="4"`, strings.Repeat(`<object template="guard.tx"/>`, 100)+`<object id="4"`), "maps/vault.tmx", tiled.Options{})
	assert.ErrorContains(t, err, "more than the limit of 10000000 points and properties")
}

func TestLDtkEntities(t *testing.T) {
	chest := &layout.Entity{ID: "c", Class: "Chest", Layer: "Cast", At: vec{54, 5}, Size: vec{8, 8},
		Points: []vec{{50, 1}, {58, 1}, {58, 9}, {50, 9}}, Closed: true, Solid: true, Properties: props{"height": 12}}
	l, err := ldtk.Load(os.DirFS("testdata"), "camp.ldtk", ldtk.Options{})
	require.NoError(t, err)
	assert.Equal(t, layout.Entities{{
		ID: "g", Class: "Guard", Layer: "Cast", At: vec{22, 17}, Size: vec{8, 16}, Points: []vec{{18, 9}, {26, 9}, {26, 25}, {18, 25}}, Closed: true,
		Properties: props{
			"life": 3, "speed": 2.0, "armed": true, "says": "Olé", "cloak": color.NRGBA{0xBE, 0x4A, 0x2F, 255}, "loot": []any{"Key", nil}, "rolls": []any{1, 6},
			"icon": props{"tilesetUid": 7, "x": 16, "y": 0, "w": 8, "h": 8}, "patrol": []any{vec{30, 13}, vec{46, 21}},
			"guards": chest, "chief": props{"entityIid": "007", "levelIid": "fort"},
		},
	}, chest}, l.Entities)
}

func TestDoomEntities(t *testing.T) {
	l, err := level.LoadFile("wad/testdata/rooms.wad", level.Options{})
	require.NoError(t, err)
	require.Len(t, l.Entities, 1)
	e, thing := l.Entities.OfClass("3001")[0], l.Doom.Things[0]
	assert.Equal(t, []any{"0", thing.At, thing.Flags&1 != 0, thing.Flags&8 != 0}, []any{e.ID, e.At, e.Properties["easy"], e.Properties["ambush"]})
	assert.InDelta(t, float64(thing.Angle)*math.Pi/180, e.Angle, 1e-9)
}

func TestASlimLoaderSaysWhatItLeavesOut(t *testing.T) {
	declared := `<?xml version="1.0" encoding="windows-1251"?>`
	cells := make([]byte, 64)
	cells[0] = 1
	for name, c := range map[string]struct{ data, want string }{
		"zlib":          {string(tmx("", ">", packedLayer("zlib", packed(t, "zlib", cells)))), ""},
		"plain letters": {declared + string(tmx("", ">", "")), ""},
		"zstd": {string(tmx("", ">", packedLayer("zstd", packed(t, "zstd", cells)))),
			`f: layer "a": this loader leaves out Zstandard; in the map's properties set the tile layer format to zlib or CSV, or call Load of sim2d/level, which reads it`},
		"an encoding": {declared + string(tmx("", ">", "<objectgroup name=\"\xd1\"/>")),
			`f:1: this loader leaves out the encoding "windows-1251"; save the file from Tiled, which writes UTF-8, or call Load of sim2d/level, which reads it`},
		"another format": {sample(t, "camp.ldtk"), "f: not a Tiled map; for other formats, call Load of sim2d/level"},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := fstest.MapFS{"f": {Data: []byte(c.data)}}
			full, err := level.Load(fsys, "f", level.Options{Solid: "none"})
			require.NoError(t, err)
			if slim, err := tiled.Load(fsys, "f", tiled.Options{Solid: "none"}); c.want != "" {
				assert.EqualError(t, err, c.want)
			} else {
				assert.Equal(t, full.Walls, slim.Walls)
			}
		})
	}
	_, err := ldtk.Load(heist(t), "maps/vault.tmj", ldtk.Options{})
	assert.EqualError(t, err, "maps/vault.tmj: not an LDtk project; for other formats, call Load of sim2d/level")
}

func FuzzTiledEntities(f *testing.F) {
	fsys := heist(f)
	used := []string{"maps/vault.tmx", "maps/guard.tx", "heist.tiled-project"}
	for place, name := range append(used, "maps/vault.tmj") {
		f.Add(fsys[name].Data, uint8(place))
	}
	f.Fuzz(func(t *testing.T, data []byte, place uint8) {
		file := fsys[used[int(place)%len(used)]]
		defer func(old []byte) { file.Data = old }(file.Data)
		file.Data = data
		l, err := tiled.Load(fsys, used[0], tiled.Options{Solid: "none"})
		if err != nil {
			require.Regexp(t, `^maps/vault.tmx:[^\n]+$`, err.Error())
			return
		}
		soundEntities(t, l)
	})
}
