package main

import (
	"fmt"
	"strconv"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// doomFlags stand for the scenario's keys of the same names.
type doomFlags struct {
	Things  bool              `help:"Fill a Doom level with its own monsters, and put the player at its start."`
	Skill   skill             `placeholder:"N" help:"Doom's skill, from 1 to 5 (Nightmare); 3 by default."`
	Fast    bool              `help:"Doom's fast monsters."`
	Awake   bool              `help:"Doom's monsters start awake."`
	Preset  *string           `enum:"engine,article" placeholder:"NAME" help:"Whose rules Doom's monsters follow: engine, or article for DoomWiki's."`
	Replace map[string]string `mapsep:"," placeholder:"KIND=KIND" help:"Swap one kind for another, such as imp=skaarj."`
}

type skill int

func (s *skill) UnmarshalText(written []byte) error {
	n, err := strconv.Atoi(string(written))
	if err != nil || n < 1 || n > 5 {
		return fmt.Errorf("%s is no skill; write a whole number from 1 to 5", text.Quote(string(written)))
	}
	*s = skill(n)
	return nil
}

func (f *doomFlags) override(s *scenario.Scenario) {
	s.Things = s.Things || f.Things
	if len(f.Replace) > 0 {
		s.Replace, s.FS = f.Replace, files.OS
	}
	if s.Keys == nil {
		s.Keys = map[string]string{}
	}
	if f.Skill != 0 {
		s.Keys["skill"] = fmt.Sprint(f.Skill)
	}
	if f.Fast {
		s.Keys["fast"] = "true"
	}
	if f.Awake {
		s.Keys["awake"] = "true"
	}
	if f.Preset != nil {
		s.Keys["preset"] = *f.Preset
	}
}

// doomNotes explains why monsters did nothing in a run.
func doomNotes(s *scenario.Scenario, w *sim2d.World) []string {
	monsters, woken := 0, 0
	for id, agent := range w.Agents() {
		for _, fact := range w.AppendFacts(nil, id) {
			if fact.Name != "woke_by" {
				continue
			}
			if monsters++; fact.Value != "" {
				woken++
			}
			if !s.Things && agent.Stats.Stuck > 0 && agent.Stats.Distance == 0 { // a level cages some of its own on purpose
				return []string{agent.Name + " never found a free step; Doom's bodies are squares, so move it until its corners are clear of walls and bodies"}
			}
		}
	}
	if s.Things && monsters > 0 && woken == 0 {
		return []string{"no monster saw or heard the player; add --awake, or move the player in a scenario"}
	}
	return nil
}
