package view

import (
	"path"
	"slices"
	"strings"
	"time"
)

const retryAfter = time.Second

// reload swaps in the networks that have been saved, or restarts if anything else has.
func (s *session) reload() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	start := time.Now()
	saved, stale := s.watcher.Poll(), s.watcher.Stale()
	if len(stale) == 0 || !saved && start.Before(s.retry) {
		return
	}
	var names []string
	for _, name := range stale {
		names = append(names, path.Base(name))
	}
	if slices.ContainsFunc(stale, func(name string) bool { return !strings.EqualFold(path.Ext(name), ".grl") }) {
		s.report("restarted with "+strings.Join(names, ", "), s.restart(nil))
	} else {
		news, err := "swapped in "+strings.Join(names, ", "), s.swap(stale)
		if params := s.fight.overruled(); len(params) > 0 {
			news += "; sliders overrule " + strings.Join(params, ", ") + " until Reset"
		}
		s.report(news, err)
	}
	s.retry = time.Now().Add(max(retryAfter, 20*time.Since(start)))
	s.announce()
}

func (s *session) swap(names []string) error {
	err := s.fight.run.Swap(names...)
	if err == nil {
		s.watcher.Add(s.fight.files())
		s.watcher.Settle()
	}
	return err
}

// report notes how a reload went.
func (s *session) report(news string, err error) {
	line := news
	switch {
	case err == nil:
		s.problem, s.news, s.edition = "", news, s.edition+1
	case err.Error() == s.problem:
		return
	default:
		s.problem, line = err.Error(), err.Error()
	}
	if s.Log != nil && line != "" {
		s.Log(line)
	}
}
