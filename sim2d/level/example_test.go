package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/sim2d/level"
)

// A level can come from any file system, such as an embed.FS.
func Example() {
	assets := fstest.MapFS{"hall.txt": {Data: []byte("#####\n#a.=#\n#####\n")}}
	l, err := level.Load(assets, "hall.txt", level.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(l.Points["a"], l.Solid(mgl64.Vec2{0.5, 0.5}), l.Low(mgl64.Vec2{3.5, 1.5}))
	// Output:
	// [1.5 1.5] true true
}
