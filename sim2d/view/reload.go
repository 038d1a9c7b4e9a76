package view

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	pollEvery  = 40 * time.Millisecond
	retryAfter = time.Second
)

// watcher polls files by name, which works on any file system and however an editor saves.
type watcher map[string]*watched

type watched struct {
	info     fs.FileInfo // nil while the file is missing
	changing bool        // it differed on the last poll
	stale    bool        // the run has an older version
}

// add begins to watch those of some files that are new to it.
func (w watcher) add(names []string) {
	for _, name := range names {
		if w[name] == nil {
			info, _ := os.Stat(name)
			w[name] = &watched{info: info}
		}
	}
}

// keepOnly watches the files that a new run has just read.
func (w watcher) keepOnly(names []string) {
	maps.DeleteFunc(w, func(name string, _ *watched) bool { return !slices.Contains(names, name) })
	w.add(names)
	w.settle()
}

func (w watcher) settle() {
	for _, file := range w {
		file.stale = false
	}
}

// poll reports whether a file has been saved: it has changed, and then stayed the same for one poll.
func (w watcher) poll() (saved bool) {
	for name, file := range w {
		was := file.info
		file.info, _ = os.Stat(name)
		is := file.info
		same := was == nil && is == nil || was != nil && is != nil && os.SameFile(was, is) && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime())
		if file.changing && same && is != nil {
			file.stale, saved = true, true
		}
		file.changing = !same
	}
	return saved
}

func (w watcher) stale() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w)), func(name string) bool { return !w[name].stale })
}

// reload swaps in the networks that have been saved, or restarts if anything else has.
func (s *session) reload() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	start := time.Now()
	saved, stale := s.watcher.poll(), s.watcher.stale()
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
	s.broadcast(s.status())
}

func (s *session) swap(names []string) error {
	err := s.fight.run.Swap(names...)
	if err == nil {
		s.watcher.add(s.fight.files())
		s.watcher.settle()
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
