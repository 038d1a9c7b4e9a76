package skulk

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/skulk-go/skulk/"

// layers run from the top. A package may import from its own layer and those after it.
var layers = []string{"examples", "cmd", "agents", "sim2d", "inspect", "internal/palette", "inspect/frame", "grl", "schedule", "arbiter", "behaviors", "layout", "sim2d/level/cells", "internal/plan", "perception", "internal", "perception/geom"}

func goList(t *testing.T, args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// layerOf returns the layer whose folder holds a package most closely, or -1.
func layerOf(path string) int {
	layer := -1
	for i, folder := range layers {
		if strings.HasPrefix(path+"/", module+folder+"/") && (layer < 0 || len(folder) > len(layers[layer])) {
			layer = i
		}
	}
	return layer
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	for _, line := range goList(t, "-f", "{{.ImportPath}} {{join .Imports ` `}}", "./...") {
		paths := strings.Fields(line)
		if strings.HasPrefix(paths[0], module) {
			assert.NotEqual(t, -1, layerOf(paths[0]), "%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) {
				assert.GreaterOrEqual(t, layerOf(imported), layerOf(paths[0]), "%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestInternalHoldsOnlyWhatIsShared(t *testing.T) {
	importers := goList(t, "-f", "{{join .Imports ` `}} {{join .TestImports ` `}} {{join .XTestImports ` `}}", "./...")
	for _, path := range goList(t, "./internal/...") {
		users := 0
		for _, imports := range importers {
			if slices.Contains(strings.Fields(imports), path) {
				users++
			}
		}
		assert.Greater(t, users, 1, "%s belongs with its user", path)
	}
}

func TestALoaderLinksOnlyItsFormat(t *testing.T) {
	shared := []string{"source", "grid", "loose", "cells"}
	for _, format := range []string{"tiled", "ldtk"} {
		for _, path := range goList(t, "-deps", "./sim2d/level/"+format) {
			if reader, ok := strings.CutPrefix(path, module+"sim2d/"); ok {
				assert.Contains(t, append(shared, format), reader[strings.LastIndex(reader, "/")+1:], "%s links %s", format, path)
			}
			assert.NotRegexp(t, `yaml|klauspost|htmlindex|charmap|^crypto|^net|^math/big|image/(png|jpeg|gif|tiff)`, path, format)
		}
	}
	assert.NotContains(t, goList(t, "-deps", "./sim2d/level/ldtk"), "encoding/xml")
}

func TestTheCoreLinksLittle(t *testing.T) {
	modules := goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./perception", "./behaviors", "./arbiter", "./schedule", "./layout/...", "./agents/skaarj", "./agents/guard")
	assert.Subset(t, []string{"github.com/skulk-go/skulk", "github.com/go-gl/mathgl", "golang.org/x/image", "golang.org/x/sys"}, modules)
}

func TestTheToolsNeedNoSimulatorAndTheCoreNoTools(t *testing.T) {
	for _, path := range goList(t, "-deps", "./inspect/...") {
		assert.NotRegexp(t, `/sim2d($|/[^l])|/agents`, path)
	}
	for _, path := range goList(t, "-deps", "./perception", "./behaviors", "./arbiter", "./schedule", "./agents/skaarj", "./agents/guard", "./agents/soldier", "./sim2d/level/tiled") {
		assert.NotRegexp(t, `/inspect|/grl|^net`, path)
	}
}
