package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/skulk-go/skulk/bench/duel"
)

func init() { register("fight", fight) }

// The first hundred seeds are for trying changes, so that these stay unseen.
const (
	firstFightSeed = 101
	fightsPerLevel = 30
)

// fight prints how the skaarj does in duels on real levels, as a Markdown table. It times nothing.
func fight() error {
	levels, _, err := arenas()
	if err != nil {
		return err
	}
	rows := [][]string{{"Against"}, {"---"}, {"duels"}}
	for _, criterion := range duel.Criteria {
		rows = append(rows, []string{criterion.Name})
	}
	rows = append(rows, []string{"all five"}, []string{"duels with lasting cover"}, []string{"all five, in those"},
		[]string{"mean share hidden"}, []string{"damage, as a share of the rusher's"})

	for _, opponent := range duel.Opponents {
		var table duel.Table
		for _, l := range levels {
			if err := table.Add(l, opponent, firstFightSeed, fightsPerLevel); err != nil {
				return err
			}
		}
		note("%s: %d duels fell short\n%s", opponent.Name, len(table.Failures), strings.Join(table.Failures, "\n"))
		cells := []string{opponent.Name, "---", fmt.Sprint(table.Duels)}
		for _, met := range table.Met {
			cells = append(cells, percent(met, table.Duels))
		}
		cells = append(cells, percent(table.Believable, table.Duels), fmt.Sprint(table.Lasting), percent(table.BelievableIfLasting, table.Lasting),
			percent(table.HiddenShare, float64(table.Duels)), percent(table.Damage, table.RusherDamage))
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 0, ' ', 0)
	for _, row := range rows {
		fmt.Fprintf(out, "| %s \t|\n", strings.Join(row, " \t| "))
	}
	return out.Flush()
}
