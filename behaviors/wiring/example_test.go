package wiring_test

import (
	"fmt"

	"github.com/skulk-go/skulk/behaviors/wiring"
)

// Generated code settles each wish, and hands them to an arbiter.
func Example() {
	walk, run := wiring.Wish{Activation: 0.3}, wiring.Wish{Activation: 2}
	walk.Settle(1)
	run.Settle(2)
	var result wiring.Wish
	result.Highest(0, nil, &walk, &run)
	fmt.Println(result.Leader, result.Activation)
	// Output:
	// 2 1
}
