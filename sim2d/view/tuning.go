package view

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// tuning is one set of sliders. The agents of one kind and team share it, if their parameters are equal.
type tuning struct {
	Agents []string `json:"agents"`
	Params []param  `json:"params"`
}

type param struct {
	Name  string `json:"name"`
	Value any    `json:"value"` // a float64 or a bool
}

func tunings(w *sim2d.World) (all []tuning) {
	places := map[string]int{}
	for id, agent := range w.Agents() {
		var params []param
		for name, value := range paramsOf(w.Brain(id)) {
			number, isNumber := value.(float64)
			if _, isFlag := value.(bool); isFlag || isNumber && geom.Finite(number) {
				params = append(params, param{name, value})
			}
		}
		if params == nil {
			continue
		}
		key := fmt.Sprintln(agent.Kind, w.Bodies()[id].Team, params)
		if _, met := places[key]; !met {
			places[key], all = len(all), append(all, tuning{Params: params})
		}
		all[places[key]].Agents = append(all[places[key]].Agents, agent.Name)
	}
	return all
}

func paramsOf(brain behaviors.Behavior) iter.Seq2[string, any] {
	if instance, interpreted := brain.(*grl.Instance); interpreted {
		return instance.Params()
	}
	return func(yield func(string, any) bool) {
		names, values := settings.Generated(reflect.Indirect(reflect.ValueOf(brain)))
		for i, name := range names {
			if !yield(name, values[i].Interface()) {
				return
			}
		}
	}
}
