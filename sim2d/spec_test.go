package sim2d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d"
)

func TestASpecThatCannotBeMeantIsRefusedWhereItIsGiven(t *testing.T) {
	for says, spec := range map[string]sim2d.Spec{
		"At holds NaN":               {At: vec{1, math.NaN()}},
		"Radius holds +Inf":          {Radius: math.Inf(1)},
		"level units a second":       {Speed: -2},
		"give an angle in radians":   {FieldOfView: 120},
		"Route holds [+Inf 0]":       {Route: []vec{{1, 1}, {math.Inf(1), 0}}},
		"Health holds NaN; give hit": {Health: math.NaN()},
	} {
		w := room(t, sim2d.Config{})
		assert.Panics(t, func() { w.Add(spec, always{}) }, says)
		assert.ErrorContains(t, spec.Validate(), says)
		for name, kind := range agents.Roster() {
			assert.Error(t, kind.Add(w, spec), name)
		}
		assert.Empty(t, w.Bodies())
	}
	assert.Panics(t, func() { sim2d.New(nil, sim2d.Config{Rate: math.NaN()}) })
}
