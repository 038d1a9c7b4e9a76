package scenario

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/sim2d/level"
)

func TestAFileThatIsNoScenarioIsNotBlamedForItsYAML(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.tmj", `// exported` + "\n" + `{"layers":[]}`, `a.tmj:1: damaged, cut off or not a Tiled map, as it starts with "// exported`},
		{"a.TMJ", `{"width":4,"til`, "cut off"},
		{"a.json", `x{"tilewidth":8}`, "a Tiled map"},
		{"a.json", `x{"jsonVersion":"1.5.3"}`, "an LDtk project"},
		{"a.tmx", "<!DOCTYPE html><html>404</html>", "a Tiled map"},
		{"a.wad", "", "a.wad: the file is empty"},
		{"a.ldtk", "version https://git-lfs.github.com/spec/v1\nsize 123\n", "git lfs pull"},
		{"a.grl", "behavior b() = wander()", `as an agent's "kind:"`},
		{"a.json", `{"levels": "a.tmj"}`, `did you mean "level"?`},
	} {
		_, err := open(fstest.MapFS{c.name: {Data: []byte(c.content)}}, c.name, level.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}
