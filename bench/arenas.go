package main

import (
	"fmt"

	"github.com/skulk-go/skulk/bench/duel"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// arenas returns the levels on which agents are judged, and the kinds that they may meet there.
func arenas() ([]*level.Level, sim2d.Roster, error) {
	levels, err := duel.Levels("../../shared/levels/movingai/hog2", "/usr/share/games/doom")
	if err != nil {
		return nil, nil, fmt.Errorf("%w; the levels are Debian's freedoom package and the Moving AI maps in ../shared", err)
	}
	roster, err := duel.Rivals("../../shared/play/opponents.grl")
	return levels, roster, err
}

// eachFight plays the fight of each level and seed that has one.
func eachFight(levels []*level.Level, stage func(*level.Level, uint64) (*duel.Duel, error), play func(*duel.Duel) error) error {
	for _, l := range levels {
		for seed := range uint64(fightsPerLevel) {
			d, err := stage(l, firstFightSeed+seed)
			if d != nil {
				err = play(d)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func percent[N int | float64](part, whole N) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}
