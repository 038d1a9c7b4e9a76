package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/sim2d/scenario"
)

// opening is how each command that plays a scenario is told which.
type opening struct {
	File string `arg:"" optional:"" name:"scenario-or-level" help:"A scenario (YAML), or a level on which a skaarj meets a sentry. Without one, ${builtIn}."`

	levelFlags
	doomFlags
}

type seedFlag struct {
	Seed *uint64 `placeholder:"N" help:"The seed, in place of the scenario's."`
}

func (f *opening) checkFile() error {
	switch {
	case f.File == "" && f.levelFlags != (levelFlags{}):
		return errors.New("--map, --solid and --metre need a level file")
	case strings.EqualFold(filepath.Ext(f.File), ".skr"):
		return fmt.Errorf("%s is a recording, so use skulk replay", f.File)
	}
	return nil
}

// load opens the file, or without one the built-in scenario. It keeps the seed for nil, and the duration for 0.
func (f *opening) load(builtIn func() (*scenario.Scenario, error), seed *uint64, length duration) (s *scenario.Scenario, err error) {
	if f.File == "" {
		s, err = builtIn()
	} else {
		s, err = scenario.Open(f.File, f.options())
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
