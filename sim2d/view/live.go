package view

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"time"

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
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: l.Port})
	if err != nil {
		return fmt.Errorf("cannot serve the page: %w; choose another port", err)
	}
	token := rand.Text()
	server := &http.Server{Handler: guard(listener.Addr().(*net.TCPAddr).Port, token, s.routes()), ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	if l.Ready != nil {
		l.Ready("http://" + listener.Addr().String() + "/" + token + "/")
	}

	beats, polls := time.NewTicker(time.Second/120), time.NewTicker(pollEvery)
	defer beats.Stop()
	defer polls.Stop()
	for last := time.Now(); err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case err = <-failed:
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
