package dungeon

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
)

const maxTicks = 24 * 60 * 60 * ticksPerSecond

// drawingRules are the rules that draw numbers.
var drawingRules = [...]int{5, 6, 8, 9, 11, 12, 13, 14, 19, 21, 22, 23, 24, 26, 27, 28, 29}

// A scenario checks these for their units, which are gone by the time that the kinds see them.
var (
	creatureNumbers = []settings.Port{{Name: "first_act", Type: reflect.TypeFor[float64](), High: maxTicks}}
	partyNumbers    = []settings.Port{
		{Name: "war_cry", Type: reflect.TypeFor[float64](), High: math.MaxUint8},
		{Name: "pause", Type: reflect.TypeFor[float64](), High: maxTicks / ticksPerSecond, Unit: text.TimeUnit},
	}
)

// param is one of a kind's params.
type param struct {
	form string // for messages
	set  func(value any) (ok bool)
}

func setParams(spec sim2d.Spec, params map[string]param) error {
	for _, name := range slices.Sorted(maps.Keys(spec.Params)) {
		p, known := params[name]
		if !known {
			return refuse("params."+name, "a %s has no param %s; %s", spec.Kind, text.Quote(name), spell.Remedy(name, slices.Sorted(maps.Keys(params))))
		}
		if !p.set(spec.Params[name]) {
			return refuse("params."+name, "%s is %v; write %s", name, spec.Params[name], p.form)
		}
	}
	return nil
}

func flag(into *bool) param {
	return param{"true or false", func(value any) (ok bool) {
		*into, ok = value.(bool)
		return ok
	}}
}

func isWhole(x float64, most int) bool { return x >= 0 && x <= float64(most) && x == math.Floor(x) }

func whole(into *int, most int) param {
	return param{fmt.Sprint("a whole number from 0 to ", most), func(value any) bool {
		x, ok := value.(float64)
		*into = int(x)
		return ok && isWhole(x, most)
	}}
}

func seconds(ticks *int) param {
	return param{"a time from 0 to 24h, such as 2s", func(value any) bool {
		x, ok := value.(float64)
		x = math.Round(x * ticksPerSecond)
		*ticks = int(x)
		return ok && isWhole(x, maxTicks)
	}}
}

func (c *creature) drawsFor(rule int) param {
	return param{"a list of whole numbers from 0 to 255", func(value any) bool {
		var draws []float64
		switch value := value.(type) {
		case float64:
			draws = []float64{value}
		case mgl64.Vec2:
			draws = value[:]
		case []float64:
			draws = value
		default:
			return false
		}
		for _, x := range draws {
			c.fixed = append(c.fixed, fixedDraw{rule, int(x)})
		}
		return !slices.ContainsFunc(draws, func(x float64) bool { return !isWhole(x, math.MaxUint8) })
	}}
}

func (c *creature) configure(spec sim2d.Spec) error {
	params := map[string]param{"first_act": whole(&c.firstAct, maxTicks)}
	for _, rule := range drawingRules {
		params[fmt.Sprint("draws_m", rule)] = c.drawsFor(rule)
	}
	return setParams(spec, params)
}

func (p *party) configure(spec sim2d.Spec) error {
	return setParams(spec, map[string]param{
		"invisible":  flag(&p.invisible),
		"shut_doors": flag(&p.walker.shutsDoors),
		"war_cry":    whole(&p.walker.warCry, math.MaxUint8),
		"pause":      seconds(&p.walker.pause),
	})
}
