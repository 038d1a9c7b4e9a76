package settings

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

type mood int

type network struct {
	Caution  float64 `range:"0..1"`
	Patience float64 `range:"0..60" unit:"time"`
	Turn     float64 `range:"-1.5707963267948966..1.5707963267948966" unit:"angle"`
	Delay    float64 `unit:"time"`
	Free     float64
	Manner   mood `values:"calm wary Wary"`
	In       struct{ Ammo float64 }
}

func TestWhatAPortTakes(t *testing.T) {
	for _, test := range []struct {
		name        string
		value, want any // a string is the error
	}{
		{"caution", 1, 1.0},
		{"caution", "0", 0.0},
		{"caution", Unchecked(50), 50.0},
		{"caution", 50, "caution cannot be 50; write a number from 0 to 1"},
		{"caution", math.NaN(), "caution cannot be NaN; write a number from 0 to 1"},
		{"caution", "1s", "caution cannot be 1s, which is a time; write a number from 0 to 1"},
		{"caution", "", `caution cannot be ""; write a number from 0 to 1`},
		{"patience", "250ms", 0.25},
		{"patience", 2.0, 2.0},
		{"patience", -5, "patience cannot be -5; write a time from 0s to 60s"},
		{"patience", "30deg", "patience cannot be 30deg, which is an angle; write a time from 0s to 60s"},
		{"patience", time.Second, "patience cannot be 1s; write a number, not a time.Duration"},
		{"turn", "90deg", math.Pi / 2},
		{"turn", 45, "turn cannot be 45; write an angle from -90deg to 90deg"},
		{"delay", -1e9, -1e9},
		{"delay", "1deg", "delay cannot be 1deg, which is an angle; write a time such as 2s"},
		{"free", "180deg", math.Pi},
		{"free", "-2s", -2.0},
		{"free", nil, "free cannot be <nil>; write a number"},
		{"manner", "CALM", mood(0)},
		{"manner", "Wary", mood(2)},
		{"manner", mood(1), mood(1)},
		{"manner", "WARY", `manner cannot be WARY; did you mean "wary"? The choices are calm, wary, Wary`},
		{"manner", 3, "manner cannot be 3; write one of calm, wary, Wary"},
		{"manner", 1.0, "manner cannot be 1; write one of calm, wary, Wary"},
		{"ammo", 1, `it has "ammo" among its inputs, not its params; set it there`},
	} {
		var n network
		params, _ := Generated(&n, "it")
		err := params.Set(test.name, test.value)
		if problem, refused := test.want.(string); refused {
			assert.EqualError(t, err, problem)
			assert.True(t, reflect.ValueOf(n).IsZero(), problem)
		} else if i, _ := params.Index(test.name); assert.NoError(t, err) {
			assert.Equal(t, test.want, params.Field(i).Interface(), test.name)
		}
	}
}
