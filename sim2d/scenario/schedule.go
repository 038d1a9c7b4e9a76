package scenario

import (
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/schedule"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	defaultNear    = 32  // metres, which is as far as an agent sees
	defaultFar     = 3   // times near
	defaultLongest = 0.5 // seconds
)

// timetable is a scenario's "schedule".
type timetable struct {
	schedule.Scheduler
	around []*yamltree.Node
}

func (v value) timetable(l *level.Level) *timetable {
	t := &timetable{Scheduler: schedule.Scheduler{Near: defaultNear * l.Metre, Longest: defaultLongest}}
	var far value
	v.fields(`keys, as in "{around: player, near: 20}"`, fields{
		"around": func(v value) {
			if t.around = v.Items; v.Kind != yamltree.List {
				v.scalar("an agent's name, or a list of names")
				t.around = []*yamltree.Node{v.Node}
			}
		},
		"near":    func(v value) { t.Near = v.number(0, level.MaxCoordinate) },
		"far":     func(v value) { far = v },
		"longest": func(v value) { t.Longest = v.duration() },
		"budget":  func(v value) { t.Budget = v.whole(maxAgents) },
	})
	if t.Far = defaultFar * t.Near; far.Node != nil {
		t.Far = far.number(t.Near, defaultFar*level.MaxCoordinate)
	}
	if len(t.around) == 0 {
		v.failf(`the schedule does not say whom to measure from; add "around: NAME"`)
	}
	return t
}

// apply gives a run a scheduler of its own.
func (t *timetable) apply(r *Run) error {
	if t == nil {
		return nil
	}
	around := make([]int, len(t.around))
	for i, name := range t.around {
		place, err := r.find(name.Text)
		if err != nil {
			return name.Errorf("%w", err)
		}
		around[i] = r.cast[place].id
	}
	r.World.Schedule(new(t.Scheduler), around...)
	return nil
}
