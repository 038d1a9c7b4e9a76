package view

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const (
	maxSpeed       = 16
	maxLag         = 50 * time.Millisecond // a run that falls farther behind goes slower, and does not catch up
	posesPerSecond = 6000                  // to a page; a crowd gets fewer frames
	backlog        = 1024                  // messages; a page that falls farther behind is dropped, and connects again
)

// session is a Live in progress. The methods that the server and the clock call take the lock.
type session struct {
	Live
	mutex   sync.Mutex
	fight   *fight
	viewers map[chan []byte]bool

	paused bool
	speed  float64
	owed   float64 // ticks

	watcher watcher
	retry   time.Time // when to try a failed reload again, in case the fault is in a file that is not watched yet
	problem string
	news    string
	edition int // counts the reloads
}

// status is what a page shows around the frames.
type status struct {
	Paused  bool     `json:"paused"`
	Speed   float64  `json:"speed"`
	Player  string   `json:"player"`
	Problem string   `json:"problem"`
	News    string   `json:"news"`
	Edition int      `json:"edition"`
	Tunings []tuning `json:"tunings"`
	Tuned   bool     `json:"tuned"` // a slider has been moved
}

// order is what a page wants done.
type order struct {
	Restart bool               `json:"restart"`
	Reset   bool               `json:"reset"` // restart, with the files' values in place of the sliders'
	Paused  *bool              `json:"paused"`
	Step    bool               `json:"step"`
	Speed   float64            `json:"speed"`
	Steer   *scenario.Steering `json:"steer"`

	Agent string `json:"agent"` // with those that it shares its sliders with
	Param string `json:"param"`
	Value any    `json:"value"`
}

func newSession(l Live) (*session, error) {
	if l.Open == nil {
		return nil, errors.New("there is nothing to serve; set Live.Open, as to scenario.Demo")
	}
	s := &session{Live: l, speed: 1, viewers: map[chan []byte]bool{}, watcher: watcher{}}
	return s, s.restart(nil)
}

// restart reads all the files again, and sets those of some parameters that still exist. After an error the old run goes on.
func (s *session) restart(tuned []scenario.Event) error {
	f, err := startFight(s.Live, tuned)
	if err != nil {
		return err
	}
	if s.fight == nil || f.player != "" { // a player needs to get ready
		s.paused = f.player != ""
	}
	s.fight = f
	s.watcher.keepOnly(f.files())
	s.broadcast(f.opening()...)
	return nil
}

func (s *session) status() []byte {
	f := s.fight
	return encode(message{Status: &status{s.paused, s.speed, f.player, s.problem, s.news, s.edition, tunings(f.run.World), len(f.tuned) > 0}})
}

// join adds a page, which starts with the latest frames.
func (s *session) join() chan []byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.show()
	opening := append(s.fight.opening(), s.status())
	viewer := make(chan []byte, len(opening)+backlog)
	for _, line := range opening {
		viewer <- line
	}
	s.viewers[viewer] = true
	return viewer
}

func (s *session) leave(viewer chan []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if delete(s.viewers, viewer); len(s.viewers) == 0 && s.fight.player != "" {
		s.paused = true
	}
}

func encode(m message) []byte {
	line, err := json.Marshal(m)
	if err != nil {
		return encode(message{Status: &status{Paused: true, Speed: 1, Problem: err.Error()}})
	}
	return line
}

func (s *session) broadcast(lines ...[]byte) {
	for _, line := range lines {
		for viewer := range s.viewers {
			select {
			case viewer <- line:
			default:
				close(viewer)
				delete(s.viewers, viewer)
			}
		}
	}
}

// show sends a frame, unless the pages have the last tick already.
func (s *session) show() {
	if c := s.fight.camera; c.world.Tick() > c.tick {
		s.broadcast(s.fight.reel.take(c))
	}
}

// advance runs the ticks that some real time is worth.
func (s *session) advance(passed time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.paused || len(s.viewers) == 0 {
		return
	}
	w, start := s.fight.run.World, time.Now()
	stride := int(s.speed*w.Rate()) * max(len(w.Bodies()), posesPerSecond/60) / posesPerSecond
	for s.owed += min(passed, maxLag).Seconds() * s.speed * w.Rate(); s.owed >= 1; s.owed-- {
		if err := s.fight.step(); err != nil {
			s.paused, s.problem = true, err.Error()
			s.broadcast(s.status())
			return
		}
		if w.Tick()-s.fight.camera.tick >= stride {
			s.show()
		}
		if time.Since(start) > maxLag {
			s.owed = 1
		}
	}
}

// obey carries out orders, up to the first that is wrong.
func (s *session) obey(orders []order) (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i := 0; i < len(orders) && err == nil; i++ {
		err = s.carryOut(orders[i])
	}
	if slices.ContainsFunc(orders, func(o order) bool { return o.Steer == nil }) {
		s.show()
		s.broadcast(s.status())
	}
	return err
}

func (s *session) carryOut(o order) error {
	if o.Speed < 0 || o.Speed > maxSpeed {
		return fmt.Errorf("the speed is %g; choose one above 0 and up to %d", o.Speed, maxSpeed)
	}
	if o.Reset {
		s.report("restarted with the files' values", s.restart(nil))
	}
	if o.Restart {
		tuned := slices.Collect(maps.Values(s.fight.tuned))
		slices.SortFunc(tuned, func(a, b scenario.Event) int {
			return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.Param, b.Param))
		})
		s.report("", s.restart(tuned))
	}
	if s.speed = cmp.Or(o.Speed, s.speed); o.Paused != nil {
		s.paused = *o.Paused
	}
	switch {
	case o.Step:
		defer s.show()
		return s.fight.step()
	case o.Steer != nil:
		return s.fight.steer(o.Steer)
	case o.Param != "":
		return s.fight.tune(o.Agent, o.Param, o.Value)
	}
	return nil
}

// why asks the live run if that will do, and otherwise its history.
func (s *session) why(ctx context.Context, tick int, agent, not string) (report *explain.Report, err error) {
	s.mutex.Lock()
	if c := s.fight.camera; tick == c.world.Tick() {
		report, _ = c.follower.Why(agent, not) // the agent may be none that it follows
	}
	s.mutex.Unlock()
	if report != nil {
		return report, nil
	}
	past, err := s.moment()
	if err != nil {
		return nil, err
	}
	return past.why(ctx, tick, agent, not)
}

// moment returns the fight so far, which can be run again without the lock.
func (s *session) moment() (history, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.fight.run.World
	hash, err := w.Hash()
	if err != nil {
		return history{}, err
	}
	return history{s.fight.run.Source(), s.Roster, slices.Clip(s.fight.events), w.Tick(), hash}, nil
}
