package view

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/explain"
)

const maxOrderBytes = 1 << 20

// Host is the game behind a live page. Its methods are called on the server's goroutines.
type Host interface {
	// Obey carries out orders, up to the first that is wrong.
	Obey(orders []Order) error
	// Why reports on an agent at a tick.
	Why(ctx context.Context, tick int, agent string) (*explain.Report, error)
	// Queries gives the picks of an agent on the latest tick.
	Queries(agent string) []why.Query
	// Record writes a recording of the run so far.
	Record(ctx context.Context, out io.Writer) error
}

// Order is what a page wants done.
type Order struct {
	Restart bool      `json:"restart"`
	Reset   bool      `json:"reset"` // restart, with the files' values in place of the sliders'
	Paused  *bool     `json:"paused"`
	Step    bool      `json:"step"`
	Speed   float64   `json:"speed"`
	Steer   *Steering `json:"steer"`

	Agent string `json:"agent"` // with those that it shares its sliders with
	Param string `json:"param"`
	Value any    `json:"value"`
}

// Steering is what the player's keys and mouse ask for.
type Steering struct {
	Vector  mgl64.Vec2 `json:"vector"`
	Face    mgl64.Vec2 `json:"face"`
	Actions []string   `json:"actions"`
}

// Server serves a live page on 127.0.0.1.
type Server struct {
	URL    string       // which holds the secret that every request needs
	Failed <-chan error // tells why it has stopped

	http *http.Server
}

// Serve begins to serve a feed on a port, or on any that is free for 0.
func Serve(port int, feed *Feed, host Host) (*Server, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, fmt.Errorf("cannot serve the page: %w; choose another port", err)
	}
	token, failed := rand.Text(), make(chan error, 1)
	server := &http.Server{Handler: guard(listener.Addr().(*net.TCPAddr).Port, token, feed.Routes(host)), ReadHeaderTimeout: 10 * time.Second}
	go func() { failed <- server.Serve(listener) }()
	return &Server{"http://" + listener.Addr().String() + "/" + token + "/", failed, server}, nil
}

// Close stops the server, and drops its pages.
func (s *Server) Close() error { return s.http.Close() }

// guard serves next under /token/, which keeps out the machine's other users. It keeps other sites out too: they could
// reach the server under a name of their own, by DNS rebinding, or send it requests, which then carry their Origin.
func guard(port int, token string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+token, next)
	hosts := []string{fmt.Sprint("127.0.0.1:", port), fmt.Sprint("localhost:", port)}
	if port == 80 {
		hosts = append(hosts, "127.0.0.1", "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given, route, slashed := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		foreign := slices.ContainsFunc(r.Header.Values("Origin"), func(origin string) bool { return origin != "http://"+r.Host })
		if site := r.Header.Get("Sec-Fetch-Site"); route != "" && (site == "cross-site" || site == "same-site") {
			foreign = true // an image or a script, which has no Origin
		}
		if foreign || !slices.Contains(hosts, r.Host) || subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 0 {
			http.Error(w, "this server answers only its own page; open the whole address that it printed", http.StatusForbidden)
			return
		}
		if !slashed { // the page's addresses are relative
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
			return
		}
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// routes answer a page.
type routes struct {
	*Feed
	host Host
}

// Routes returns what a Server serves behind its guards.
func (f *Feed) Routes(host Host) http.Handler {
	s, mux := &routes{f, host}, http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = writeHTML(w, "Skulk", nil) // it fails only if the browser has gone
	})
	mux.HandleFunc("GET /events", s.serveEvents)
	mux.Handle("POST /orders", fallible(s.serveOrders))
	mux.Handle("GET /why", fallible(s.serveWhy))
	mux.Handle("GET /picks", fallible(s.servePicks))
	mux.Handle("GET /recording", fallible(s.serveRecording))
	return mux
}

// fallible is a handler that may refuse, before it has written anything.
type fallible func(http.ResponseWriter, *http.Request) error

func (f fallible) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := f(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

// serveEvents streams messages as server-sent events.
func (s *routes) serveEvents(w http.ResponseWriter, r *http.Request) {
	viewer := s.join()
	defer s.leave(viewer)
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		select {
		case <-r.Context().Done():
			return
		case line, open := <-viewer:
			if !open {
				return
			}
			if _, err := fmt.Fprintf(w, "data: %s\n\n", line); err != nil || len(viewer) == 0 && http.NewResponseController(w).Flush() != nil {
				return
			}
		}
	}
}

func (s *routes) serveOrders(w http.ResponseWriter, r *http.Request) error {
	var orders []Order
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxOrderBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&orders); err != nil {
		return fmt.Errorf("cannot read the orders: %w", err)
	}
	return s.host.Obey(orders)
}

func (s *routes) serveWhy(w http.ResponseWriter, r *http.Request) error {
	tick, _ := strconv.Atoi(r.FormValue("tick")) // why refuses 0
	report, err := s.host.Why(r.Context(), tick, r.FormValue("agent"))
	if err != nil {
		return err
	}
	var reasons forest
	return serveJSON(w, map[string]any{"account": reasons.account(report), "nodes": reasons.take()})
}

func (s *routes) servePicks(w http.ResponseWriter, r *http.Request) error {
	return serveJSON(w, picks(s.host.Queries(r.FormValue("agent"))))
}

func serveJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

func (s *routes) serveRecording(w http.ResponseWriter, r *http.Request) error {
	var recording bytes.Buffer
	err := s.host.Record(r.Context(), &recording)
	if err == nil {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = recording.WriteTo(w)
	}
	return err
}
