package scenario

import (
	"maps"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

// Source is all that it takes to start a run again where its files are not. Recordings hold it as JSON.
type Source struct {
	Name    string            // the Scenario's
	File    string            // the scenario or the level, among Files; empty for a Scenario that was made in code
	Options level.Options     // for a level
	Files   map[string][]byte `json:"-"` // each file that was read, by its path with slashes; of a WAD, only the one map

	// These are the Scenario's at its start, whatever its file says.
	Seed     uint64
	Duration float64
	Rate     int
	Things   bool              `json:",omitempty"`
	Replace  map[string]string `json:",omitempty"`
	Keys     map[string]string `json:",omitempty"`

	Settings []string `json:",omitempty"` // from Scenario.With, each with "params." or "inputs." where it needs one

	// Unchecked lets params be of any unit and outside their ranges, as the release that first ran it may have.
	Unchecked bool `json:",omitempty"`
}

// Source returns what the run was started from. It misses changes that code made to a Scenario's Level.
func (r *Run) Source() Source {
	if r.scenario == nil {
		return Source{}
	}
	s, source := r.scenario, r.scenario.source
	source.Name, source.Seed, source.Duration, source.Rate = s.Name, s.Seed, s.Duration, s.Rate
	source.Things, source.Replace, source.Keys = s.Things, s.Replace, s.Keys
	source.Files = maps.Clone(r.programs)
	maps.Copy(source.Files, s.source.Files)
	return source
}

// Open reads the scenario again, from Files alone. It drops the expectations, which were of the first run.
func (source Source) Open() (*Scenario, error) {
	shelf := &files.Shelf{Kept: source.Files}
	s, err := open(shelf, source.File, source.Options)
	if err != nil {
		return nil, err
	}
	s.FS, s.Name, s.Seed, s.Duration, s.Rate = shelf, source.Name, source.Seed, source.Duration, source.Rate
	s.Things, s.Replace, s.Keys, s.expect = source.Things, source.Replace, source.Keys, nil
	s.source.Unchecked = source.Unchecked
	s, _, err = s.with(source.Settings, nil)
	return s, err
}

// loadLevel loads the file at a path through a shelf, and leaves it there under a name.
func loadLevel(shelf *files.Shelf, name, path string, options level.Options) (*level.Level, error) {
	l, err := level.Load(shelf, path, options)
	if err != nil || l.Doom == nil {
		return l, err
	}
	whole, err := wad.Parse(shelf.Kept[files.Key(path)])
	if err != nil {
		return nil, err
	}
	delete(shelf.Kept, files.Key(path))
	shelf.Kept[files.Key(name)], err = whole.Extract(l.Doom.Name)
	return l, err
}
