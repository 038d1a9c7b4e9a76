package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/skulk-go/skulk/sim2d"
)

func init() { register("scale", scale) }

const (
	warmTicks, roundTicks = 30, 30
	twinVariable          = "SKULK_BENCH_TWIN"
)

// scale shows how the melee of crowd.go grows with agents and with workers.
func scale() error {
	if os.Getenv(twinVariable) != "" {
		return playTwin()
	}
	if err := scaleAgents(); err != nil {
		return err
	}
	return scaleWorkers()
}

func warmMelee(count, workers int) (*sim2d.World, error) {
	w, err := melee(count, workers)
	if err == nil {
		play(w, warmTicks)
	}
	return w, err
}

func play(w *sim2d.World, ticks int) {
	for range ticks {
		w.Step()
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func scaleAgents() error {
	const few, many, ticks, allowed = 1000, 100_000, 15, 6144
	small, err := warmMelee(few, 1)
	if err != nil {
		return err
	}
	large, err := warmMelee(many, 1)
	if err != nil {
		return err
	}
	times := race(4, ticks, func() { play(large, ticks) }, func() { play(small, ticks) })
	note("ns for an agent's tick among 100,000 and among 1,000, ratio")
	report("agents", times[0]/many, times[1]/few)

	full, empty := liveBytes(), sim2d.New(large.Level(), sim2d.Config{}) // the last use of large
	note("bytes for an agent and the most allowed, ratio")
	report("memory", (full-liveBytes())/many, allowed)
	runtime.KeepAlive([]any{small, empty})
	return nil
}

// scaleWorkers races two workers on one melee against two processes with a melee each, by the clock.
func scaleWorkers() error {
	shared, err := warmMelee(meleeAgents, 2)
	if err != nil {
		return err
	}
	own, err := warmMelee(meleeAgents, 1)
	if err != nil {
		return err
	}
	twin := exec.Command(os.Args[0], "scale")
	twin.Env, twin.Stderr = append(os.Environ(), twinVariable+"=1"), os.Stderr
	start, _ := twin.StdinPipe() // these fail only after Start
	done, _ := twin.StdoutPipe()
	if err := twin.Start(); err != nil {
		return err
	}
	var together, apart time.Duration
	const rounds = 8
	for round := -1; round < rounds; round++ { // the first waits for the twin to warm up
		began := time.Now()
		play(shared, roundTicks)
		middle := time.Now()
		if _, err := fmt.Fprintln(start); err != nil {
			return err
		}
		play(own, roundTicks)
		if _, err := io.ReadFull(done, make([]byte, 1)); err != nil {
			return fmt.Errorf("the second process: %w", err)
		}
		if round >= 0 {
			together, apart = together+middle.Sub(began), apart+time.Since(middle)
		}
	}
	note("ns by the clock for an agent's tick with two workers and with two processes, ratio")
	const ticks = rounds * roundTicks * meleeAgents
	report("workers", float64(together)/ticks, float64(apart)/(2*ticks))
	if err := start.Close(); err != nil {
		return err
	}
	return twin.Wait()
}

// playTwin plays a round for each line that it reads, and answers with one.
func playTwin() error {
	w, err := warmMelee(meleeAgents, 1)
	for orders := bufio.NewScanner(os.Stdin); err == nil && orders.Scan(); {
		play(w, roundTicks)
		_, err = fmt.Println()
	}
	return err
}
