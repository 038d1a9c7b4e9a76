package view

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"
)

// PollEvery is how often to poll a Watcher.
const PollEvery = 40 * time.Millisecond

// Watcher polls files by name, which works on any file system and however an editor saves.
type Watcher map[string]*watched

type watched struct {
	info     fs.FileInfo // nil while the file is missing
	changing bool        // it differed on the last poll
	stale    bool        // the run has an older version
}

// Add begins to watch those of some files that are new to it.
func (w Watcher) Add(names []string) {
	for _, name := range names {
		if w[name] == nil {
			info, _ := os.Stat(name)
			w[name] = &watched{info: info}
		}
	}
}

// KeepOnly watches the files that a new run has just read.
func (w Watcher) KeepOnly(names []string) {
	maps.DeleteFunc(w, func(name string, _ *watched) bool { return !slices.Contains(names, name) })
	w.Add(names)
	w.Settle(names)
}

// Settle says that the game now has some files as they are.
func (w Watcher) Settle(names []string) {
	for _, name := range names {
		w[name].stale = false
	}
}

// Poll reports whether a file has been saved: it has changed, and then stayed the same for one poll.
func (w Watcher) Poll() (saved bool) {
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

// Stale lists the files that have been saved since they were settled.
func (w Watcher) Stale() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w)), func(name string) bool { return !w[name].stale })
}
