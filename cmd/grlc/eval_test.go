package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/sheet"
)

const everyType = `use "steering"
input ammo float
input goal vec
input route []vec
input ranges []float
input orders action
action reload

behavior _go(pace float) {
    vector:     pace*(goal + route[ammo]) + sum(r.dir for r in rays) + sum(a.position for a in allies)
    action:     orders
    activation: smooth(min(r for r in ranges else 0.5), 1s)
}

behavior all(pace = 1, bold = true) = avoid_walls(blend(_go(pace), if bold then wander() else idle))
`

func FuzzEval(f *testing.F) {
	f.Add("ammo,goal.x,route.0.x,route[1].y,ranges.0,orders,bold,dt\n1,2,3,4,0.5,shoot+reload,true,0.1\n0,0,,,,,0,0\n")
	f.Add("\uFEFFenemy.id;rays.1.distance;allies.0.position.x;Pace;self.radius\r\n3;1,5;2;1e308;0,4\r\n")
	program, err := grl.LoadWith("all.grl", func(string) ([]byte, error) { return []byte(everyType), nil })
	require.NoError(f, err)
	network, err := program.Network("")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, csv string) {
		var results []byte
		table, err := sheet.Read("stdin", strings.NewReader(csv))
		if err == nil {
			results, _, err = evalCommand{Dt: 0.1}.play(network, table)
		}
		if err != nil {
			require.Regexp(t, `^stdin:\d+: [^\n]+$`, err.Error())
			return
		}
		require.Equal(t, len(table.Rows)+1, bytes.Count(results, []byte("\n")))
		require.NotRegexp(t, "NaN|Inf", string(results))
	})
}
