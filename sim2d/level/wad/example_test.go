package wad_test

import (
	"fmt"
	"log"
	"os"

	"github.com/skulk-go/skulk/sim2d/level/wad"
)

// A WAD lists its maps, and reads one at a time.
func Example() {
	data, err := os.ReadFile("testdata/rooms.wad")
	if err != nil {
		log.Fatal(err)
	}
	file, err := wad.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	first, err := file.Map("MAP01")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Maps())
	for _, thing := range first.Things {
		fmt.Println("thing", thing.Type, "stands at height", first.Sectors[first.SectorAt(thing.At)].Floor)
	}
	// Output:
	// [MAP01 MAP02]
	// thing 3001 stands at height 8
}
