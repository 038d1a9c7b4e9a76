package wad_test

import (
	"fmt"
	"log"
	"os"

	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

// A WAD lists its maps, and reads one at a time.
func Example() {
	data, err := os.ReadFile(level.Find("freedoom1.wad"))
	if err != nil {
		log.Fatal(err)
	}
	file, err := wad.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	first, err := file.Map(file.Maps()[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(first.Name, "has", len(first.Sectors), "sectors")
}
