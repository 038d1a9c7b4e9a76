package main

import (
	"fmt"
	"time"
)

func init() { register("sixty", sixty) }

// sixty finds how many skaarj two workers keep at 60 ticks a second, by the clock, over ten seconds of the melee.
func sixty() error {
	const rate, ticks, step = 60, 600, 100
	for count := 5000; count > 0; {
		w, err := melee(count, 2)
		if err != nil {
			return err
		}
		began := time.Now()
		play(w, ticks)
		reached := ticks / time.Since(began).Seconds()
		note("  %d agents: %.1f ticks a second", count, reached)
		next := int(float64(count)*reached/rate) / step * step
		if reached >= rate && next < count+2*step {
			fmt.Println("agents", count)
			break
		}
		count = next
	}
	return nil
}
