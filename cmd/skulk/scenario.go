package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/sim2d/scenario"
)

// scenarioFlags go wherever a scenario is played.
type scenarioFlags struct {
	levelFlags
	doomFlags
}

type seedFlag struct {
	Seed *uint64 `placeholder:"N" help:"The seed, in place of the scenario's."`
}

func (f *scenarioFlags) checkFile(file string) error {
	switch {
	case file == "" && f.levelFlags != (levelFlags{}):
		return errors.New("--map, --solid and --metre need a level file")
	case strings.EqualFold(filepath.Ext(file), ".skr"):
		return fmt.Errorf("%s is a recording, so use skulk replay", file)
	}
	return nil
}

// load opens a file, or without one the built-in scenario. It keeps the seed for nil, and the duration for 0.
func (f *scenarioFlags) load(file string, builtIn func() (*scenario.Scenario, error), seed *uint64, length duration) (s *scenario.Scenario, err error) {
	if file == "" {
		s, err = builtIn()
	} else {
		s, err = scenario.Open(file, f.options())
	}
	if err != nil {
		return nil, err
	}
	if seed != nil {
		s.Seed = *seed
	}
	if length > 0 {
		s.Duration = float64(length)
	}
	f.override(s)
	return s, nil
}
