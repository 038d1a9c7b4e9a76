package cells_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// A level that is a dungeon tells what each cell holds.
func Example() {
	assets := fstest.MapFS{"crypt.txt": {Data: []byte("level 0\n#####\n#a+.#\n#####\n")}}
	l, err := level.Load(assets, "crypt.txt", level.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(l.Dungeon.Tile(cells.Cell{X: 2, Y: 1}).Kind == cells.Door)
	// Output:
	// true
}
