package ldtk_test

import (
	"fmt"
	"log"
	"os"

	"github.com/skulk-go/skulk/sim2d/level/ldtk"
)

// A game finds its cast among a level's entities, with points in pixels.
func Example() {
	assets := os.DirFS("../testdata") // or an embed.FS
	l, err := ldtk.Load(assets, "camp.ldtk", ldtk.Options{Map: "Camp"})
	if err != nil {
		log.Fatal(err)
	}
	for _, guard := range l.Entities.OfClass("Guard") {
		fmt.Println(guard.At, guard.Int("life", 1), guard.Route("patrol"), guard.Ref("guards").Class)
	}
	// Output:
	// [22 17] 3 [[30 13] [46 21]] Chest
}
