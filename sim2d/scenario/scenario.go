// Package scenario reads scenario files: a level, the agents in it, and what to expect of them.
package scenario

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

// What a scenario gets for the keys that it leaves out.
const (
	DefaultSeed     = 1
	DefaultDuration = 30 // seconds
	DefaultRate     = 60 // ticks per second
)

const (
	maxAgents   = 100_000
	maxDuration = 24 * 60 * 60 // seconds
	maxRate     = 1000
)

// Scenario is a scenario file, checked as far as that can be done without knowing the kinds of agent.
type Scenario struct {
	Name     string // the file's name without its folder
	FS       fs.FS  // where Agent.File is found
	Level    *level.Level
	Seed     uint64
	Duration float64 // seconds
	Rate     int     // ticks per second
	Agents   []Agent
	Expect   []Expectation
	Doom     Doom

	timetable *timetable
	source    Source
	duel      bool // its two agents are placed by the seed so that they see each other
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

// ParseDuration reads the length of a run, such as 30, 30s, 250ms or 1m30s, and returns it in seconds.
func ParseDuration(s string) (float64, error) {
	seconds, ok := parseTime(s)
	if !ok || seconds <= 0 || seconds > maxDuration {
		return 0, fmt.Errorf("the duration is %s; write a time above 0 and up to 24h, such as 30s", text.Quote(s))
	}
	return seconds, nil
}

func (r *reader) scenario(root value) *Scenario {
	s := &Scenario{Name: filepath.Base(r.name), FS: r.fsys, Seed: DefaultSeed, Duration: DefaultDuration, Rate: DefaultRate}
	var place, expect, turns value
	s.Doom.given = root.fields(`keys such as "level:" and "agents:"`, fields{
		"level":    func(v value) { place = v },
		"seed":     func(v value) { s.Seed = v.seed() },
		"duration": func(v value) { s.Duration = v.duration() },
		"rate":     func(v value) { s.Rate = v.whole(maxRate) },
		"agents":   func(v value) { s.Agents = r.agents(v) },
		"schedule": func(v value) { turns = v },
		"expect":   func(v value) { expect = v },

		"things":  func(v value) { s.Doom.Things = v.boolean() },
		"skill":   func(v value) { s.Doom.Skill = v.whole(nightmare) },
		"fast":    func(v value) { s.Doom.Fast = v.boolean() },
		"awake":   func(v value) { s.Doom.Awake = v.boolean() },
		"preset":  func(v value) { s.Doom.Preset = v.preset() },
		"replace": func(v value) { s.Doom.Replace = v.replacements() },
	})
	if expect.Node != nil {
		s.Expect = expectations(expect, s.entries())
	}
	if place.Node == nil {
		root.failf(`the scenario has no level; add "level: FILE" or "level: {size: [40, 30]}"`)
	}
	if r.err == nil { // last, because it can take a while
		s.Level = r.level(place)
	}
	if r.err == nil && turns.Node != nil {
		s.timetable = turns.timetable(s.Level)
	}
	r.lookUpPoints(s.Level)
	return s
}

func (v value) seed() uint64 {
	seed, err := strconv.ParseUint(v.Text, 10, 64)
	if err != nil {
		v.want("a whole number, 0 or more, of up to 19 digits")
	}
	return seed
}

func (v value) duration() float64 {
	seconds, err := ParseDuration(v.scalar("a time such as 30s"))
	v.check(err)
	return seconds
}
