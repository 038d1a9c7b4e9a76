package view

import (
	"bytes"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

const maxOrderBytes = 1 << 20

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

func (s *session) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = writeHTML(w, "skulk watch", nil) // it fails only if the browser has gone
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
func (s *session) serveEvents(w http.ResponseWriter, r *http.Request) {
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

func (s *session) serveOrders(w http.ResponseWriter, r *http.Request) error {
	var orders []order
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxOrderBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&orders); err != nil {
		return fmt.Errorf("cannot read the orders: %w", err)
	}
	return s.obey(orders)
}

func (s *session) serveWhy(w http.ResponseWriter, r *http.Request) error {
	tick, _ := strconv.Atoi(r.FormValue("tick")) // why refuses 0
	report, err := s.why(r.Context(), tick, r.FormValue("agent"), r.FormValue("not"))
	if err != nil {
		return err
	}
	return serveJSON(w, newAnswer(report))
}

func (s *session) servePicks(w http.ResponseWriter, r *http.Request) error {
	return serveJSON(w, s.picks(r.FormValue("agent")))
}

func serveJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

func (s *session) serveRecording(w http.ResponseWriter, r *http.Request) error {
	var recording bytes.Buffer
	past, err := s.moment()
	if err == nil {
		err = past.record(r.Context(), &recording)
	}
	if err == nil {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = recording.WriteTo(w)
	}
	return err
}
