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

// doom plays a minute of the Freedoom level with the most monsters on skill 4, all awake, on one core.
// The peer is real time, and both are in milliseconds.
func doom() error {
	const seconds, rounds = 60, 15
	fullest, monsters, err := fullestLevel()
	if err != nil {
		return err
	}
	worlds := make([]*sim2d.World, rounds)
	for i := range worlds {
		if worlds[i], err = awakeWorld(fullest); err != nil {
			return err
		}
	}
	millis := race(rounds, 1e6, func() {
		for worlds[0].Time() < seconds {
			worlds[0].Step()
		}
		worlds = worlds[1:]
	})
	note("%s has %d monsters", fullest.Name, monsters)
	report(fullest.Doom.Name, millis[0], seconds*1000)
	return nil
}

func fullestLevel() (fullest *level.Level, most int, err error) {
	for _, file := range []string{"freedoom1.wad", "freedoom2.wad"} {
		data, err := os.ReadFile(level.Find(file))
		if err != nil {
			return nil, 0, fmt.Errorf("%w; install Debian's freedoom package", err)
		}
		directory, err := wad.Parse(data)
		if err != nil {
			return nil, 0, err
		}
		for _, name := range directory.Maps() {
			l, err := level.LoadFile(file, level.Options{Map: name})
			if err != nil {
				return nil, 0, err
			}
			w, err := awakeWorld(l)
			if err != nil {
				return nil, 0, err
			}
			monsters := 0
			for _, body := range w.Bodies() {
				if body.Hostile(&w.Bodies()[0]) {
					monsters++
				}
			}
			if monsters > most {
				fullest, most = l, monsters
			}
		}
	}
	return fullest, most, nil
}

func awakeWorld(l *level.Level) (*sim2d.World, error) {
	s := scenario.Duel(l)
	s.Things, s.Keys = true, map[string]string{"skill": "4", "awake": "true"}
	run, err := s.Start(agents.Roster(), 1)
	if err != nil {
		return nil, err
	}
	return run.World, nil
}
