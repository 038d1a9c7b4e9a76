package view

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
)

// Tuning is one set of sliders. The agents of one kind and team share it, if their parameters are equal.
type Tuning struct {
	Agents []string `json:"agents"`
	Params []Param  `json:"params"`
}

// Param is a parameter that the page has a control for.
type Param struct {
	Name  string `json:"name"`
	Value any    `json:"value"` // a float64, a bool, or one of the Choices

	Range   []float64 `json:"range,omitempty"` // its two ends
	Unit    string    `json:"unit,omitempty"`
	Choices []string  `json:"choices,omitempty"`
}

// Tunings lists the sliders for the brains of a frame's bodies.
func Tunings(w *frame.Frame, brainOf func(index int) behaviors.Behavior) (all []Tuning) {
	places := map[string]int{}
	for id, agent := range w.Agents {
		var params []Param
		table := ParamsOf(brainOf(id))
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
			places[key], all = len(all), append(all, Tuning{Params: params})
		}
		all[places[key]].Agents = append(all[places[key]].Agents, agent.Name)
	}
	return all
}

func tunable(port settings.Port, value reflect.Value) (_ Param, ok bool) {
	p := Param{Name: port.Name, Value: value.Interface(), Unit: port.Unit, Choices: port.Values}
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

// Sharing returns the agents that share their sliders with one.
func Sharing(tunings []Tuning, agent string) ([]string, error) {
	for _, t := range tunings {
		if slices.Contains(t.Agents, agent) {
			return t.Agents, nil
		}
	}
	return nil, fmt.Errorf("no agent named %s has parameters", text.Quote(agent))
}

// ParamsOf returns the parameters of a compiled or an interpreted network. Any other brain has none.
func ParamsOf(brain behaviors.Behavior) settings.Table {
	if instance, interpreted := brain.(*grl.Instance); interpreted {
		return instance.ParamTable()
	}
	params, _ := settings.Generated(brain, "")
	return params
}
