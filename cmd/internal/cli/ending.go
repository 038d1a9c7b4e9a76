package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/skulk-go/skulk/internal/atomicfile"
)

// bySignal plus a signal's number is the status that a shell gives a program that the signal ended.
const bySignal = 128

// ErrInterrupted is in the error of a command that a signal has cut short.
var ErrInterrupted = errors.New("interrupted")

// windDown ends the context of Interruptible, while there is one.
var windDown atomic.Pointer[context.CancelFunc]

// Interruptible returns a context that Ctrl-C, SIGTERM or SIGHUP ends, in place of the program.
func Interruptible() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	windDown.Store(&cancel)
	return ctx, func() {
		windDown.Store(nil)
		cancel()
	}
}

// Run runs a command, and after an error ends the program. No signal that can be caught leaves a temporary file.
func Run(command *kong.Context) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // so that a write to a closed pipe returns its error
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGABRT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go answer(signals)

	err := command.Run()
	if err == nil {
		return
	}
	if errors.Is(err, syscall.EPIPE) {
		os.Exit(bySignal + int(syscall.SIGPIPE))
	}
	fmt.Fprintln(os.Stderr, err)
	if errors.Is(err, ErrInterrupted) {
		os.Exit(bySignal + int(syscall.SIGINT))
	}
	os.Exit(badInput)
}

// answer lets the first signal wind a command down, and a second end it. A closing terminal sends SIGHUP twice.
func answer(signals <-chan os.Signal) {
	asked := false
	for s := range signals {
		cancel := windDown.Load()
		if cancel == nil || s == syscall.SIGQUIT || s == syscall.SIGABRT || asked && s != syscall.SIGHUP {
			dieOf(s.(syscall.Signal))
		}
		asked = true
		(*cancel)()
	}
}

// dieOf ends the program as the signal would have, so that a shell's loop stops too.
func dieOf(s syscall.Signal) {
	atomicfile.Abandon()
	signal.Reset(s)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // for it to arrive
	}
	os.Exit(bySignal + int(s))
}
