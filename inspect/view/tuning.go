package view

import (
	"fmt"
	"reflect"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception/geom"
)

// tuning is one set of sliders. The agents of one kind and team share it, if their parameters are equal.
type tuning struct {
	Agents []string `json:"agents"`
	Params []param  `json:"params"`
}

type param struct {
	Name  string `json:"name"`
	Value any    `json:"value"` // a float64, a bool, or one of the Choices

	Range   []float64 `json:"range,omitempty"` // its two ends
	Unit    string    `json:"unit,omitempty"`
	Choices []string  `json:"choices,omitempty"`
}

func tunings(w *frame.Frame) (all []tuning) {
	places := map[string]int{}
	for id, agent := range w.Agents {
		var params []param
		table := paramsOf(w.Brain(id))
		for i, port := range table.Ports {
			if p, ok := tunable(port, table.Field(i)); ok {
				params = append(params, p)
			}
		}
		if params == nil {
			continue
		}
		key := fmt.Sprintln(agent.Kind, w.Bodies[id].Team, params)
		if _, met := places[key]; !met {
			places[key], all = len(all), append(all, tuning{Params: params})
		}
		all[places[key]].Agents = append(all[places[key]].Agents, agent.Name)
	}
	return all
}

// tunable describes a parameter that the page has a control for.
func tunable(port settings.Port, value reflect.Value) (_ param, ok bool) {
	p := param{Name: port.Name, Value: value.Interface(), Unit: port.Unit, Choices: port.Values}
	if port.Low < port.High {
		p.Range = []float64{port.Low, port.High}
	}
	switch v := p.Value.(type) {
	case bool:
		return p, true
	case float64:
		return p, geom.Finite(v)
	}
	if ok = value.Kind() == reflect.Int && value.Int() >= 0 && value.Int() < int64(len(port.Values)); ok {
		p.Value = port.Values[value.Int()]
	}
	return p, ok
}

func paramsOf(brain behaviors.Behavior) settings.Table {
	if instance, interpreted := brain.(*grl.Instance); interpreted {
		return instance.ParamTable()
	}
	params, _ := settings.Generated(brain, "")
	return params
}
