package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// generate is kept off the start of a line, where "go generate ./..." would run it here.
const generate = "//go:generate go tool grlc build "

const game = `
-- shared.grl --
input ammo float
action reload
func empty() = true_time(ammo == 0) > 0
behavior _wait { activation: 0.1 }
-- guard.grl --
use "./shared.grl"
behavior _refill { action: reload; activation: if empty() then 1 else 0 }
behavior guard = highest(_refill(), _wait())
-- sniper.grl --
use "./shared.grl"
behavior _refill { action: reload | crouch; activation: if empty() then 1 else 0 }
behavior sniper = highest(_refill(), _wait())
-- main.go --
package main

import (
	"fmt"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

` + generate + `guard.grl
` + generate + `sniper.grl

func main() {
	percept, reload := &perception.Percept{Dt: 0.1}, behaviors.MustAction("reload")
	guard, sniper := NewGuard(), NewSniper()
	fmt.Println(guard.Propose(percept).Action == reload, sniper.Propose(percept).Action == reload|behaviors.Crouch)
	guard.In.Ammo = 3
	fmt.Println(guard.Propose(percept).Activation)
}
`

func TestGoGenerateInAModuleOfItsOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	const module = "github.com/skulk-go/skulk"
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		return string(data)
	}

	// The game requires what this module does, so that the module cache has all of it.
	dir := t.TempDir()
	require.NoError(t, txtar.Write(txtar.Parse([]byte(game+
		"-- go.sum --\n"+read("go.sum")+
		"-- go.mod --\n"+strings.Replace(read("go.mod"), module, "game", 1)+
		"require "+module+" v0.0.0\nreplace "+module+" => "+strconv.Quote(root)+"\ntool "+module+"/cmd/grlc\n")), dir))
	var output []byte
	for _, verb := range []string{"generate", "vet", "run"} {
		command := exec.Command("go", verb, ".")
		command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
		output, err = command.CombinedOutput()
		require.NoError(t, err, "go %s: %s", verb, output)
	}
	assert.Equal(t, "true true\n0.1\n", string(output))
}
