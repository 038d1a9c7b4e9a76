// Package scenario reads and plays scenario files: a level, the agents in it, and what to expect of them.
// docs/scenarios.md describes the format.
//
// [Load] or [Parse] gives a [Scenario], and [Scenario.With] changes its agents. [Scenario.Start] gives a [Run], which
// is played past any number of observers and ends in a [Summary]. To add agents from code, use package sim2d itself.
package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

// version is that of the format. It rises only if a file of the last one would come to mean something else.
const version = 1

// What a scenario gets for the keys that it leaves out.
const (
	defaultSeed     = 1
	defaultDuration = 30 // seconds
	defaultRate     = 60 // ticks per second
)

const (
	maxAgents = 100_000
	maxRate   = 1000
)

// Scenario is a scenario file, checked as far as that can be done without knowing the kinds of agent.
// Its fields may be changed before it starts.
type Scenario struct {
	Name     string // the file's name without its folder
	FS       fs.FS  // where its .grl files are found
	Level    *level.Level
	Seed     uint64
	Duration float64 // seconds
	Rate     int     // ticks per second

	Things bool // fill the level with its own things, and put "player" at its start
	// Replace gives the kind, or the path in FS of the .grl file, that takes the place of each other kind.
	// The part of a kind's name after its slash will do.
	Replace map[string]string
	// Keys are those of the roster's clans, with their values as written. Start refuses any other.
	Keys map[string]string

	given     map[string]yamltree.Pair // by key
	ownKeys   []string                 // that the file could have had, whatever the roster
	agents    []agent
	expect    []expectation
	timetable *timetable
	source    Source
	duel      bool // its two agents are placed by the seed so that they see each other

	metreAssumed bool // the file does not say what the level's units are
}

// Load reads the scenario at a path of the operating system, and its level.
func Load(path string) (*Scenario, error) {
	data, err := files.Read(files.OS, path, yamltree.MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(files.OS, path, data)
}

// Parse reads a scenario from data, as if it were the file of that name in fsys, where it finds the files that the
// scenario names. An error is one line that starts with name:line:column.
func Parse(fsys fs.FS, name string, data []byte) (*Scenario, error) {
	if level.Recognize(data) {
		return nil, fmt.Errorf(`%s:1:1: this is a level, not a scenario; name it in a scenario's "level" key`, name)
	}
	return parse(fsys, name, data)
}

func parse(fsys fs.FS, name string, data []byte) (*Scenario, error) {
	root, err := yamltree.Parse(name, data)
	if err != nil {
		return nil, err
	}
	r := &reader{fsys: fsys, shelf: files.NewShelf(fsys), name: name}
	s := r.scenario(value{Node: root, r: r, what: "the scenario"})
	if r.err != nil {
		return nil, r.err
	}
	r.shelf.Kept[files.Key(name)] = data
	s.source = Source{File: files.Key(name), Files: r.shelf.Kept}
	return s, nil
}

func (r *reader) scenario(root value) *Scenario {
	s := &Scenario{Name: filepath.Base(r.name), FS: r.fsys, Seed: defaultSeed, Duration: defaultDuration, Rate: defaultRate}
	var place, expect, turns value
	root.checkVersion()
	readers := fields{
		"version":  func(value) {},
		"level":    func(v value) { place = v },
		"seed":     func(v value) { s.Seed = v.seed() },
		"duration": func(v value) { s.Duration = v.duration() },
		"rate":     func(v value) { s.Rate = v.whole(maxRate) },
		"agents":   func(v value) { s.agents = r.agents(v) },
		"schedule": func(v value) { turns = v },
		"expect":   func(v value) { expect = v },
		"things":   func(v value) { s.Things = v.boolean() },
		"replace":  func(v value) { s.Replace = v.replacements() },
	}
	s.ownKeys = s.keepOtherKeys(root, readers)
	s.given = root.fields(`keys such as "level:" and "agents:"`, readers)
	if expect.Node != nil {
		s.expect = expectations(expect, s.entries())
	}
	if place.Node == nil {
		root.failf(`the scenario has no level; add "level: FILE" or "level: {size: [40, 30]}"`)
	}
	if r.err == nil { // last, because it can take a while
		s.Level = r.level(place)
		s.metreAssumed = !r.metreGiven
	}
	if r.err == nil && turns.Node != nil {
		s.timetable = turns.timetable(s.Level)
	}
	r.lookUpPoints(s.Level)
	return s
}

// checkVersion comes before the other keys, which a later version may have changed.
func (v value) checkVersion() {
	for _, pair := range v.Pairs {
		if !strings.EqualFold(pair.Key.Text, "version") {
			continue
		}
		written := v.child(pair.Value, "version")
		switch n, ok := text.Number(written.Text); {
		case ok && n >= version+1:
			written.failf("the scenario is of version %s, and this release reads version %d; get a newer release", written.Text, version)
		case n != version:
			written.want(strconv.Itoa(version) + ", or leave it out")
		}
	}
}

// check refuses what code, or a damaged recording, has made of the fields.
func (s *Scenario) check() error {
	switch {
	case s.Level == nil:
		return errors.New("the scenario has no level; get one from Load, Parse, Open or Duel")
	case s.Rate < 1 || s.Rate > maxRate:
		return fmt.Errorf("%s: the rate is %d; choose from 1 to %d", s.Name, s.Rate, maxRate)
	case !(s.Duration > 0 && s.Duration <= text.MaxDuration):
		return fmt.Errorf("%s: the duration is %g s; choose one above 0 and up to %d", s.Name, s.Duration, text.MaxDuration)
	}
	return nil
}

func (v value) seed() uint64 {
	seed, err := strconv.ParseUint(v.Text, 10, 64)
	if err != nil {
		v.want("a whole number, 0 or more, of up to 19 digits")
	}
	return seed
}

func (v value) duration() float64 {
	seconds, err := text.Duration(v.scalar("a time such as 30s"))
	v.check(err)
	return seconds
}
