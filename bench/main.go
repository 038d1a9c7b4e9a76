// Command bench measures Skulk against its peers. Run it as "bench/run NAME".
//
// A benchmark is the file NAME.go, which registers itself in a one-line init. If it needs a C library, its build
// line names that library's tag, so that the others build without it. It prints one line for each workload with
// report, and all else with note.
package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

var benchmarks = map[string]func() error{}

func register(name string, run func() error) { benchmarks[name] = run }

func main() {
	if len(os.Args) != 2 || benchmarks[os.Args[1]] == nil {
		note("usage: bench/run NAME")
		os.Exit(2)
	}
	if err := benchmarks[os.Args[1]](); err != nil {
		note("bench: %v", err)
		os.Exit(1)
	}
}

// report prints the result of one workload. Ours and peer are costs in the same unit.
func report(workload string, ours, peer float64) {
	fmt.Printf("%s %.1f %.1f %.2f\n", workload, ours, peer, peer/ours)
}

func note(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// race runs the contestants in turn, round after round, so that a busy spell of the machine falls on all of them.
// It returns the best round of each, in nanoseconds of this thread's processor time for each of its operations.
func race(rounds, operations int, contestants ...func()) []float64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	runtime.GC()
	times := make([][]float64, len(contestants))
	for range rounds {
		for i, run := range contestants {
			times[i] = append(times[i], timed(run)/float64(operations))
		}
	}
	best := make([]float64, len(contestants))
	for i := range best {
		best[i] = slices.Min(times[i])
	}
	return best
}

// timed returns the nanoseconds of processor time that a function takes. The caller locks its thread.
func timed(run func()) float64 {
	start := threadTime()
	run()
	return float64(threadTime() - start)
}

func threadTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		panic(err) // every supported system has this clock
	}
	return time.Duration(now.Nano())
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
