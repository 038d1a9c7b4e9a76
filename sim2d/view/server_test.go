package view

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestServingNothingIsRefused(t *testing.T) {
	assert.ErrorContains(t, Live{}.Serve(t.Context()), "set Live.Open")
}

// Whatever a page has asked, the fight goes on, and can be shown and recorded.
func FuzzRequests(f *testing.F) {
	f.Add(`[{"step":true},{"speed":2,"paused":false},{"restart":true},{"reset":true}]`, "tick=1&agent=hunter&not=hide")
	f.Add(`[{"steer":{"vector":[1,0],"face":[0,1],"actions":["shoot"]}},{"step":true}]`, "tick=2&agent=me")
	f.Add(`[{"steer":{"vector":[1e308,-1e308],"face":[1e308,1e308]}},{"step":true}]`, "tick=2&agent=me")
	f.Add(`[{"agent":"walker","param":"pace","value":1e308},{"step":true}]`, "tick=2&agent=walker&not=walker")
	f.Add(`[{"agent":"hunter","param":"patience","value":-1},{"agent":"walker","param":"keen","value":false}]`, "tick=x")
	live := Live{Roster: agents.Roster(), Open: func() (*scenario.Scenario, error) {
		return scenario.Parse(fstest.MapFS{"walker.grl": {Data: []byte(walker)}}, "yard.yaml", []byte(yard))
	}}
	f.Fuzz(func(t *testing.T, orders, query string) {
		s, err := newSession(live)
		require.NoError(t, err)
		ask := func(method, path, body string) *httptest.ResponseRecorder {
			request, response := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
			request.URL.RawQuery = query
			s.feed.Routes(s).ServeHTTP(response, request)
			return response
		}
		answers := []int{http.StatusOK, http.StatusBadRequest}
		require.Contains(t, answers, ask("POST", "/orders", orders).Code)
		require.Contains(t, answers, ask("GET", "/why", "").Code)
		for _, response := range []*httptest.ResponseRecorder{ask("POST", "/orders", `[{"step":true}]`), ask("GET", "/recording", "")} {
			require.Equal(t, http.StatusOK, response.Code, response.Body)
		}
		gone, stop := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer stop()
		events := httptest.NewRecorder()
		s.feed.Routes(s).ServeHTTP(events, httptest.NewRequestWithContext(gone, "GET", "/events", nil))
		require.NotContains(t, events.Body.String(), "json: unsupported value")
	})
}
