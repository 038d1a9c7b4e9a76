package probe_test

import (
	"log"
	"os"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/probe"
)

// Each row is copied, with its result.
func Example() {
	field, err := level.New("room", 1)
	if err != nil {
		log.Fatal(err)
	}
	room, err := field.With(level.Room(mgl64.Vec2{10, 10}))
	if err != nil {
		log.Fatal(err)
	}
	if err := probe.Stock().Run("solid", room, strings.NewReader("x,y\n5,5\n12,5\n"), os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// x,y,result
	// 5,5,0
	// 12,5,1
}
