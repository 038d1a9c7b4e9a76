package std_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/skulk-go/skulk/behaviors/std"
)

// The stock files are what "use" finds.
func Example() {
	names, err := fs.Glob(std.Files, "*.grl")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(names)
	// Output:
	// [combat.grl signals.grl steering.grl]
}
