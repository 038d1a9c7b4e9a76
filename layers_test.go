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
var layers = []string{"cmd", "agents", "sim2d", "grl", "schedule", "arbiter", "behaviors", "perception"}

func goList(t *testing.T, args ...string) []string {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// layerOf returns -1 for the standard library, other modules and internal helpers.
func layerOf(path string) int {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
	return slices.Index(layers, folder)
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	for _, line := range goList(t, "-f", "{{.ImportPath}} {{join .Imports ` `}}", "./...") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if layerOf(imported) >= 0 {
				assert.GreaterOrEqual(t, layerOf(imported), layerOf(paths[0]), "%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestTheCoreLinksLittle(t *testing.T) {
	modules := goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./perception", "./behaviors", "./arbiter", "./schedule", "./agents/skaarj")
	assert.Subset(t, []string{"github.com/skulk-go/skulk", "github.com/go-gl/mathgl", "golang.org/x/image", "golang.org/x/sys"}, modules)
}
