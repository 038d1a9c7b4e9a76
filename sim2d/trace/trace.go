// Package trace writes a run as JSON Lines: one object for each agent on each tick.
package trace

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// Line is one agent at the end of one tick, with the decision that it made on that tick.
type Line struct {
	Tick        int                `json:"tick"` // from 1
	Time        float64            `json:"time"` // seconds
	Agent       string             `json:"agent"`
	X           float64            `json:"x"`
	Y           float64            `json:"y"`
	Facing      float64            `json:"facing"` // degrees from +x toward +y, -180 to 180
	Health      *float64           `json:"health"` // null for an agent that cannot be killed
	Action      []string           `json:"action"`
	Leader      string             `json:"leader"` // empty if no behavior was active
	Activations map[string]float64 `json:"activations"`
	Faulty      []string           `json:"faulty,omitempty"` // the behaviors that proposed NaN or infinity
	Facts       map[string]any     `json:"facts,omitempty"`  // of an agent that is a state machine, such as its target
}

// To returns a function that writes the lines of a world's last tick. Neutral bodies have none.
// If agents are named, no others have any.
func To(out io.Writer, agents ...string) func(*sim2d.World) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return func(w *sim2d.World) error {
		for id := range w.Agents() {
			if w.Bodies()[id].Neutral || len(agents) > 0 && !slices.Contains(agents, w.Agents()[id].Name) {
				continue
			}
			if err := encoder.Encode(line(w, id)); err != nil {
				return err
			}
		}
		return nil
	}
}

func line(w *sim2d.World, id int) Line {
	agent, body := &w.Agents()[id], &w.Bodies()[id]
	l := Line{
		Tick: w.Tick(), Time: w.Time(), Agent: agent.Name,
		X: body.Position[0], Y: body.Position[1], Facing: geom.From(body.Facing).Angle() * 180 / math.Pi,
		Action: agent.Action.AppendNames([]string{}), Leader: agent.Explanation.Leader, Activations: map[string]float64{},
	}
	if !math.IsInf(agent.Health, 1) {
		l.Health = &agent.Health
	}
	for _, level := range agent.Explanation.Levels {
		l.Activations[level.Name] = level.Activation
		if level.Faulty {
			l.Faulty = append(l.Faulty, level.Name)
		}
	}
	for _, fact := range w.AppendFacts(nil, id) {
		if l.Facts == nil {
			l.Facts = map[string]any{}
		}
		l.Facts[fact.Name] = fact.Value
	}
	return l
}
