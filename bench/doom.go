package main

import (
	"fmt"
	"os"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/wad"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func init() { register("doom", doom) }

// doom plays a minute of each Freedoom level on one core, with the monsters of skill 4 all awake. The peer is real time.
// It reports the level with the most monsters and the slowest one, in milliseconds.
func doom() error {
	const seconds, rounds = 60, 3
	type result struct {
		name     string
		monsters int
		millis   float64
	}
	var fullest, slowest result
	for _, file := range []string{"freedoom1.wad", "freedoom2.wad"} {
		data, err := os.ReadFile(level.Find(file))
		if err != nil {
			return fmt.Errorf("%w; install Debian's freedoom package", err)
		}
		directory, err := wad.Parse(data)
		if err != nil {
			return err
		}
		for _, name := range directory.Maps() {
			worlds, err := awakeWorlds(file, name, rounds)
			if err != nil {
				return err
			}
			r := result{name: name}
			for _, body := range worlds[0].Bodies()[1:] {
				if !body.Neutral {
					r.monsters++
				}
			}
			r.millis = race(rounds, 1e6, func() {
				for worlds[0].Time() < seconds {
					worlds[0].Step()
				}
				worlds = worlds[1:]
			})[0]
			note("%s: %d monsters, %.0f ms", name, r.monsters, r.millis)
			if r.monsters > fullest.monsters {
				fullest = r
			}
			if r.millis > slowest.millis {
				slowest = r
			}
		}
	}
	report("fullest_"+fullest.name, fullest.millis, seconds*1000)
	report("slowest_"+slowest.name, slowest.millis, seconds*1000)
	return nil
}

func awakeWorlds(file, name string, count int) (worlds []*sim2d.World, err error) {
	l, err := level.LoadFile(file, level.Options{Map: name})
	if err != nil {
		return nil, err
	}
	s := scenario.Duel(l)
	s.Doom = scenario.Doom{Things: true, Skill: 4, Awake: true}
	for range count {
		run, err := s.Start(agents.Roster(), 1)
		if err != nil {
			return nil, err
		}
		worlds = append(worlds, run.World)
	}
	return worlds, nil
}
