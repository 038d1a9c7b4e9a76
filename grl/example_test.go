package grl_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/perception"
)

var mod = fstest.MapFS{"gunner.grl": {Data: []byte(`
input ammo float
action reload

behavior fire { action: shoot; activation: if ammo > 0 then 0.8 else 0 }
behavior reload(after float) { action: reload; activation: if true_time(ammo == 0) > after then 1 else 0 }
behavior gunner(delay = 1s) = highest(fire(), reload(delay))
`)}}

// A game can load a behavior while it runs, with no Go toolchain.
func ExampleProgram_Network() {
	program, err := grl.LoadWith("gunner.grl", mod.ReadFile) // or grl.Load(path)
	if err != nil {
		log.Fatal(err)
	}
	network, err := program.Network("gunner") // once, for all agents
	if err != nil {
		log.Fatal(err)
	}
	gunner, err := network.New(map[string]any{"delay": 0.1}) // for each agent
	if err != nil {
		log.Fatal(err)
	}
	ammo, err := grl.Input[float64](gunner, "ammo")
	if err != nil {
		log.Fatal(err)
	}

	var why behaviors.Explanation
	for _, *ammo = range []float64{1, 0, 0} {
		move := gunner.Propose(&perception.Percept{Dt: 0.1})
		gunner.Explain(&why)
		fmt.Printf("%v %q\n", move.Action, why.Leader)
	}
	// Output:
	// shoot "fire"
	// none ""
	// reload "reload"
}
