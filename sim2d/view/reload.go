package view

import (
	"fmt"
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
	if saved := s.watcher.Poll(); !saved && (s.problem == "" || start.Before(s.retry)) {
		return
	}
	switch stale := s.watcher.Stale(); {
	case len(stale) == 0:
		return
	case slices.ContainsFunc(stale, func(name string) bool { return !strings.EqualFold(path.Ext(name), ".grl") }):
		news := "restarted with " + baseNames(stale)
		if params := s.fight.overruled(); params != "" {
			news += "; the files' values replace the sliders' for " + params
		}
		s.report(news, s.restart(nil))
	default:
		s.report(s.swap(stale))
	}
	s.retry = time.Now().Add(max(retryAfter, 20*time.Since(start)))
	s.announce()
}

// swap leaves out a file with a mistake if nothing uses it any more. That stays stale, in case it is used again.
func (s *session) swap(names []string) (news string, err error) {
	if err = s.fight.run.Swap(names...); err != nil {
		if trial, failure := startFight(s.Live, nil); failure == nil {
			if names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(trial.files(), name) }); len(names) == 0 {
				return "", nil
			}
			err = s.fight.run.Swap(names...)
			if err != nil && len(s.fight.tuned) > 0 { // the files are sound
				err = fmt.Errorf("%w\nmove that slider, or press Reset to drop the sliders' values", err)
			}
		}
	}
	if err != nil {
		return "", err
	}
	s.watcher.Add(s.fight.files())
	s.watcher.Settle(names)
	if news = "swapped in " + baseNames(names); s.fight.overruled() != "" {
		news += "; sliders overrule " + s.fight.overruled() + " until Reset"
	}
	return news, nil
}

func baseNames(paths []string) string {
	var names []string
	for _, name := range paths {
		names = append(names, path.Base(name))
	}
	return strings.Join(names, ", ")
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
