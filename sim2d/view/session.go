package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skulk-go/skulk/grl/why"
	show "github.com/skulk-go/skulk/inspect/view"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const (
	maxSpeed = 16
	maxLag   = 50 * time.Millisecond // a run that falls farther behind goes slower, and does not catch up
)

// session is a Live in progress. The methods that the server and the clock call take the lock.
type session struct {
	Live
	mutex sync.Mutex
	fight *fight
	feed  show.Feed

	paused bool
	speed  float64
	owed   float64 // ticks

	watcher show.Watcher
	retry   time.Time // when to try a failed reload again, in case the fault is in a file that is not watched yet
	problem string
	news    string
	edition int // counts the reloads
}

func newSession(l Live) (*session, error) {
	if l.Open == nil {
		return nil, errors.New("there is nothing to serve; set Live.Open, as to scenario.Demo")
	}
	s := &session{Live: l, speed: 1, watcher: show.Watcher{}}
	if err := s.restart(nil); err != nil {
		return nil, err
	}
	s.announce()
	return s, nil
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
	s.watcher.KeepOnly(f.files())
	s.feed.Begin(f.camera, f.title)
	return nil
}

func (s *session) announce() {
	f := s.fight
	s.feed.Announce(show.Status{Paused: s.paused, Speed: s.speed, Player: f.player, Problem: s.problem, News: s.news, Edition: s.edition,
		Tunings: f.tunings(), Tuned: len(f.tuned) > 0})
}

// advance runs the ticks that some real time is worth.
func (s *session) advance(passed time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.feed.Watched() && !s.paused && s.fight.player != "" {
		s.paused = true
		s.announce()
	}
	if s.paused || !s.feed.Watched() {
		return
	}
	w, start := s.fight.run.World, time.Now()
	for s.owed += min(passed, maxLag).Seconds() * s.speed * w.Rate(); s.owed >= 1; s.owed-- {
		if err := s.fight.step(); err != nil {
			s.paused, s.problem = true, err.Error()
			s.announce()
			return
		}
		s.feed.Pace(s.speed)
		if time.Since(start) > maxLag {
			s.owed = 1
		}
	}
}

func (s *session) Obey(orders []show.Order) (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i := 0; i < len(orders) && err == nil; i++ {
		err = s.carryOut(orders[i])
	}
	if slices.ContainsFunc(orders, func(o show.Order) bool { return o.Steer == nil }) {
		s.feed.Show()
		s.announce()
	}
	return err
}

func (s *session) carryOut(o show.Order) error {
	if o.Speed < 0 || o.Speed > maxSpeed {
		return fmt.Errorf("the speed is %g; choose one above 0 and up to %d", o.Speed, maxSpeed)
	}
	if o.Reset || o.Restart {
		if err := s.again(o.Reset); err != nil {
			return err
		}
	}
	if s.speed = cmp.Or(o.Speed, s.speed); o.Paused != nil {
		s.paused = *o.Paused
	}
	switch {
	case o.Step:
		defer s.feed.Show()
		return s.fight.step()
	case o.Steer != nil:
		return s.fight.steer((*scenario.Steering)(o.Steer))
	case o.Param != "":
		return s.fight.tune(o.Agent, o.Param, o.Value)
	}
	return nil
}

// again restarts at the page's wish, with the sliders' values unless it is to reset them.
func (s *session) again(reset bool) error {
	news, tuned := "", slices.SortedFunc(maps.Values(s.fight.tuned), func(a, b scenario.Event) int {
		return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.Param, b.Param))
	})
	if reset {
		news, tuned = "restarted with the files' values", nil
	}
	err := s.restart(tuned)
	if err == nil && s.fight.dropped != nil {
		news = "restarted without the sliders that no longer fit: " + strings.Join(s.fight.dropped, ", ")
	}
	if s.report(news, err); err != nil {
		return errors.New("cannot restart while a file has a mistake; mend it, and save it")
	}
	return nil
}

func (s *session) Queries(agent string) []why.Query {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.fight.follower.Queries(slices.IndexFunc(s.fight.run.World.Agents(), func(a sim2d.Agent) bool { return a.Name == agent }))
}

func (s *session) Record(ctx context.Context, out io.Writer) error {
	past, err := s.moment()
	if err != nil {
		return err
	}
	return past.record(ctx, out)
}

// Why asks the live run if that will do, and otherwise its history.
func (s *session) Why(ctx context.Context, tick int, agent string) (report *explain.Report, err error) {
	s.mutex.Lock()
	if f := s.fight; tick == f.run.World.Tick() {
		report, _ = f.follower.Why(agent, "") // the agent may be none that it follows
	}
	s.mutex.Unlock()
	if report != nil {
		return report, nil
	}
	past, err := s.moment()
	if err != nil {
		return nil, err
	}
	return past.why(ctx, tick, agent)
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
