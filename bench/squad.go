package main

import (
	"fmt"

	"github.com/skulk-go/skulk/bench/duel"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("squad", squad) }

// squad prints how soldiers do together, and skaarj beside them. It times nothing.
func squad() error {
	levels, roster, err := arenas()
	if err != nil {
		return err
	}
	fmt.Println("| Kind | Four flank a camper | Friendly hits | Stuck for over 1 s |\n|---|---|---|---|")
	for _, kind := range []string{"soldier", "skaarj"} {
		var fours, all duel.Squads
		err := eachFight(levels, func(l *level.Level, seed uint64) (*duel.Duel, error) {
			return duel.StageSquad(l, roster, seed, kind, 4, duel.Opponents[0])
		}, fours.Add)
		if err != nil {
			return err
		}
		err = eachFight(levels, func(l *level.Level, seed uint64) (*duel.Duel, error) {
			return duel.StageSquad(l, roster, seed, kind, 3+int(seed%4), duel.Opponents[seed%3])
		}, all.Add)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s of %d fights | %d of %d shots | %s of %d agents |\n", kind,
			percent(fours.Flanked, fours.Flankable), fours.Flankable, all.FriendlyHits, all.Shots, percent(all.Stuck, all.Agents), all.Agents)
	}
	return nil
}
