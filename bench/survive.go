package main

import (
	"fmt"

	"github.com/skulk-go/skulk/bench/duel"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("survive", survive) }

// survive prints how the skaarj does in duels to the death, and when it is outnumbered. It times nothing.
func survive() error {
	levels, roster, err := arenas()
	if err != nil {
		return err
	}
	fmt.Println("| Against | Duels | Wins | Dies | Fires from within 1 m of its last outing |\n|---|---|---|---|---|")
	row := func(name string, t duel.Tally) {
		fmt.Printf("| %s | %d | %s | %s | %s |\n", name, t.Duels, percent(t.Wins, t.Duels), percent(t.Deaths, t.Duels), percent(t.Repeats, t.Outings))
	}
	for i, rivals := range [][]duel.Rival{duel.Standing, duel.Moving} {
		var all duel.Tally
		for _, rival := range rivals {
			var t duel.Tally
			stage := func(l *level.Level, seed uint64) (*duel.Duel, error) { return duel.StageMortal(l, roster, seed, rival) }
			if err := eachFight(levels, stage, t.Add); err != nil {
				return err
			}
			row(rival.Name, t)
			all = duel.Tally{Duels: all.Duels + t.Duels, Wins: all.Wins + t.Wins, Deaths: all.Deaths + t.Deaths, Outings: all.Outings + t.Outings, Repeats: all.Repeats + t.Repeats}
		}
		row([]string{"all that stand", "all that move"}[i], all)
	}

	var fights, exposed int
	err = eachFight(levels, duel.StageOutnumbered, func(d *duel.Duel) error {
		mostly, err := duel.MostlyExposed(d)
		if fights++; mostly {
			exposed++
			note("mostly exposed: %s, seed %d", d.Level.Name, d.Seed)
		}
		return err
	})
	fmt.Printf("\nAgainst 2 to 4 sentries, where a spot hides it from all, it is mostly exposed in %s of %d fights.\n", percent(exposed, fights), fights)
	return err
}
