package level_test

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/sim2d/level"
)

var offeredFlag = regexp.MustCompile(`--solid (?:"([^"]*)"|'([^']*)')`)

// offered returns the rule that a message offers.
func offered(message string) string {
	if parts := offeredFlag.FindStringSubmatch(message); parts != nil {
		return parts[1] + parts[2]
	}
	return ""
}

func TestAdviceWorksWhenFollowed(t *testing.T) {
	named := func(name, cells string) string { return strings.Replace(csvLayer("", cells), `"a"`, `"`+name+`"`, 1) }
	row := func(layers string) string { return string(tmx(`height="1"`, ">", layers)) }
	intGrid := func(name, cells string) string {
		return `{"__identifier":"` + name + `","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[` + cells + `]}`
	}
	ldtk := func(layers ...string) string {
		return `{"identifier":"L","pxWid":16,"pxHei":8,"layerInstances":[` + strings.Join(layers, ",") + `]}`
	}
	for _, c := range []struct{ content, rule, want string }{
		{row(named("Floor", "5,5,9,5")), "", "gid=9"},
		{row(named("Floor", "5,5,9,5")), "layer=Floor", "gid=9"},
		{row(named("Floor", "5,5,5,5")), "", "none"},
		{row(named("Floor", "5,5,5,5") + named("Walls", "0,0,0,0") + named("Trees", "1,0,0,0")), "", "layer=Trees"},
		{row(named("a;b", "1,0,0,0")), "", "gid=1"},
		{row(named("$walls", "1,0,0,0")), "", "layer=$walls"},
		{ldtk(intGrid("Walls", "1,1"), intGrid("Rocks", "0,3")), "", "intgrid Rocks=3"},
		{ldtk(intGrid("Walls", "1,1")), "", "none"},
		{ldtk(), "", "none"},
		{"8888\n8998\n8888", "", "chars=8"},
		{rosHeader, "", "occupancy>0.65"},
	} {
		fsys := fstest.MapFS{"f": {Data: []byte(c.content)}, "m.pgm": {Data: []byte("P2 2 1 255 205 0")}}
		_, err := level.Load(fsys, "f", level.Options{Solid: c.rule})
		require.Error(t, err, c.content)
		assert.Equal(t, c.want, offered(err.Error()), c.content)
		_, err = level.Load(fsys, "f", level.Options{Solid: c.want})
		assert.NoError(t, err, c.content)
	}
}

func TestAdviceWorksOnRealLevels(t *testing.T) {
	followed := 0
	require.NoError(t, filepath.WalkDir(fixture.Shared(t, "levels"), func(path string, _ fs.DirEntry, err error) error {
		if !slices.Contains([]string{".tmx", ".tmj", ".ldtk", ".ldtkl", ".yaml"}, filepath.Ext(path)) {
			return err
		}
		l, err := level.LoadFile(path, level.Options{})
		var rule string
		if err != nil {
			rule = offered(err.Error())
			require.NotEmpty(t, rule, err)
		} else if rule = offered(strings.Join(l.Notes, "\n")); rule == "" {
			return nil
		}
		followed++
		_, err = level.LoadFile(path, level.Options{Solid: rule})
		return err
	}))
	assert.Greater(t, followed, 10)
}
