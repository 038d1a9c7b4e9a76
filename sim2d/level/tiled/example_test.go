package tiled_test

import (
	"fmt"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/sim2d/level/tiled"
)

// A game finds its cast among a map's entities.
func Example() {
	assets := os.DirFS("../testdata/tiled/heist") // or an embed.FS
	l, err := tiled.Load(assets, "maps/vault.tmx", tiled.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, guard := range l.Entities.OfClass("Guard") {
		fmt.Println(guard.At, guard.Float("speed", 30), guard.Bool("armed", false), guard.Route("route"))
	}
	fmt.Println("escaped:", l.Entities.Named("exit").Contains(mgl64.Vec2{135, 125}))
	// Output:
	// [30 32] 45 false [[30 62] [30 102] [90 102]]
	// [110 32] 45 true []
	// escaped: true
}
