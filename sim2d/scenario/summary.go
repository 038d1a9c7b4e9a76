package scenario

import (
	"errors"
	"maps"
	"slices"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

// Summary is the outcome of a run, as "skulk run --json" prints it.
type Summary struct {
	Seed   uint64   `json:"seed"`
	Ticks  int      `json:"ticks"`
	Hash   string   `json:"hash"`   // of the whole final state
	Wall   float64  `json:"wall_s"` // seconds spent ticking
	Agents []Result `json:"agents"`
}

// Result is what one agent did. Times are in seconds; sim2d.Stats defines each figure.
type Result struct {
	Name        string             `json:"name"`
	Kind        string             `json:"kind"`
	Alive       bool               `json:"alive"`
	Gone        bool               `json:"gone,omitempty"` // it has left a game
	DamageTaken float64            `json:"damage_taken"`
	Shots       int                `json:"shots"`
	Hits        int                `json:"hits"`
	Distance    float64            `json:"distance"`
	Exposed     float64            `json:"exposed_s"`
	Stuck       float64            `json:"stuck_s"`
	Collisions  int                `json:"collisions"`
	Led         map[string]float64 `json:"led_s"`
}

// Summary sums up the run so far. It leaves out items and scenery.
func (r *Run) Summary() (*Summary, error) {
	hash, err := r.World.Hash()
	if err != nil {
		return nil, err
	}
	s := &Summary{Seed: r.World.Seed(), Ticks: r.World.Tick(), Hash: hash, Wall: r.ticking.Seconds(), Agents: []Result{}}
	now := r.World.Frame()
	for id := range now.Agents {
		if now.TookPart(id) {
			result := r.result(id)
			result.Gone = now.Gone(id)
			s.Agents = append(s.Agents, result)
		}
	}
	return s, nil
}

func (r *Run) result(id int) Result {
	agent, rate := &r.World.Agents()[id], r.World.Rate()
	stats := &agent.Stats
	result := Result{
		Name: agent.Name, Kind: agent.Kind, Alive: !r.World.Bodies()[id].Dead,
		DamageTaken: stats.DamageTaken, Shots: stats.Shots, Hits: stats.Hits, Distance: stats.Distance,
		Exposed: float64(stats.Exposed) / rate, Stuck: float64(stats.Stuck) / rate, Collisions: stats.Collisions, Led: map[string]float64{},
	}
	for _, lead := range stats.Led {
		result.Led[lead.Behavior] = float64(lead.Ticks) / rate
	}
	return result
}

func (r *Run) resultOf(name string) Result { return r.result(r.cast[r.places[name]].id) }

// Check returns an error with a line for each of the scenario's expectations that does not hold.
func (r *Run) Check() error {
	if r.scenario == nil {
		return nil
	}
	var failures []error
	for i := range r.scenario.expect {
		e := &r.scenario.expect[i]
		got := r.resultOf(e.Agent)
		failures = append(failures, e.judge(map[string]any{
			"name": got.Name, "kind": got.Kind, "alive": got.Alive,
			"damage_taken": got.DamageTaken, "shots": got.Shots, "hits": got.Hits, "distance": got.Distance,
			"exposed_s": got.Exposed, "stuck_s": got.Stuck, "collisions": got.Collisions, "led_s": got.Led[e.Behavior],
		}[e.Field]))
	}
	return errors.Join(failures...)
}

func (r *Run) checkBehaviorNames() error {
	for i := range r.scenario.expect {
		e := &r.scenario.expect[i]
		led := r.resultOf(e.Agent).Led
		if _, has := led[e.Behavior]; e.Behavior != "" && !has {
			return e.Errorf("%s has no behavior %s; %s", e.Agent, text.Quote(e.Behavior), spell.Remedy(e.Behavior, slices.Collect(maps.Keys(led))))
		}
	}
	return nil
}
