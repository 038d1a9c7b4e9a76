package view

import (
	"context"
	"fmt"
	"time"

	show "github.com/skulk-go/skulk/inspect/view"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Live runs a scenario in real time for a browser, and reloads its files when they are saved.
type Live struct {
	Open   func() (*scenario.Scenario, error) // called at the start, and again for each restart
	Roster sim2d.Roster
	With   []string // .grl files that stand in, as for Run.Swap
	Port   int      // on 127.0.0.1; 0 for any that is free

	Ready func(url string)  // unless nil, is told the page's address, which holds the secret that every request needs
	Log   func(line string) // unless nil, is told of each reload and of each error in one
}

// Serve serves until the context ends. The run goes on only while a page is open, and takes no notice of its duration.
func (l Live) Serve(ctx context.Context) error {
	s, err := newSession(l)
	if err != nil {
		return err
	}
	server, err := show.Serve(l.Port, &s.feed, s)
	if err != nil {
		return err
	}
	defer server.Close()
	if l.Ready != nil {
		l.Ready(server.URL)
	}

	beats, polls := time.NewTicker(time.Second/120), time.NewTicker(show.PollEvery)
	defer beats.Stop()
	defer polls.Stop()
	for last := time.Now(); err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case err = <-server.Failed:
		case <-polls.C:
			s.reload()
		case <-beats.C:
			now := time.Now()
			s.advance(now.Sub(last))
			last = now
		}
	}
	return fmt.Errorf("the server has failed: %w", err)
}
