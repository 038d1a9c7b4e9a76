package view

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
)

// pose is one body at the end of a tick, with what it knew and wanted. A frame holds only the fields that changed.
type pose struct {
	Who       who       `json:"who"`
	At        []float64 `json:"at"`
	Feet      float64   `json:"feet"`
	Facing    int       `json:"facing"` // degrees
	Health    float64   `json:"health"`
	Dead      bool      `json:"dead"`
	Crouching bool      `json:"crouching"`
	Score     [2]int    `json:"score"` // hits and shots

	Hidden  bool      `json:"hidden"`
	Enemy   int       `json:"enemy"`   // the ID of the one that it knows of, or -1
	Belief  []float64 `json:"belief"`  // where it takes that one to be, while it cannot see it
	Sees    bool      `json:"sees"`    // its enemy
	Cover   []float64 `json:"cover"`   // the spot, and then the next point on the way if that is known
	Way     []float64 `json:"way"`     // the points that it means to walk through
	Actions []string  `json:"actions"` // sorted

	Leader    string      `json:"leader"`
	Behaviors []string    `json:"behaviors"`
	Levels    []int       `json:"levels"`  // the activation of each behavior, in percent
	Vectors   []int       `json:"vectors"` // x, y and share of each, in percent; nil if unknown
	ShutOut   []string    `json:"shutOut"` // the behaviors that are active under an arm that an if did not take
	Why       *account    `json:"why"`     // the latest since its leader took over; a live page asks for its own
	Facts     [][2]string `json:"facts"`
	Notes     []string    `json:"notes"` // on its latest decision

	senses
}

// who is the part of a pose that seldom changes.
type who struct {
	Name      string  `json:"name"`
	Kind      string  `json:"kind"`
	Team      int     `json:"team"`
	Neutral   bool    `json:"neutral"`
	Radius    float64 `json:"radius"`
	Height    float64 `json:"height"`
	MaxHealth float64 `json:"maxHealth"` // 0 if it cannot be killed
	Sight     float64 `json:"sight"`
	Field     float64 `json:"field"` // of view, in radians; 0 if unknown
}

func identify(w *frame.Frame, id int) who {
	body, agent, g := &w.Bodies[id], &w.Agents[id], levelGrain(w)
	o := who{Name: agent.Name, Kind: agent.Kind, Team: body.Team, Neutral: body.Neutral, Radius: g.round(body.Radius),
		Height: g.round(body.Height), Sight: g.round(agent.Sight)}
	if !math.IsInf(agent.MaxHealth, 1) {
		o.MaxHealth = agent.MaxHealth
	}
	if knew := w.Percept(id); knew != nil {
		o.Field = grain(1000).round(knew.FieldOfView())
	}
	return o
}

// takePose takes all but the notes, the senses and the account. Wishes may be nil.
func takePose(w *frame.Frame, id int, wishes []why.Behavior) pose {
	body, agent := &w.Bodies[id], &w.Agents[id]
	g := grainFor(body.Radius)
	p := pose{
		Who: identify(w, id), At: g.points(body.Position), Feet: g.round(body.Feet),
		Facing: int(math.Round(math.Atan2(body.Facing[1], body.Facing[0]) * 180 / math.Pi)),
		Health: grain(10).round(agent.Health), Dead: body.Dead, Crouching: body.Crouching, Score: [2]int{agent.Stats.Hits, agent.Stats.Shots},
		Enemy: frame.Nobody, Way: g.points(w.AppendWay(nil, id)...), Actions: agent.Action.AppendNames(nil), Leader: agent.Explanation.Leader,
	}
	if knew := w.Percept(id); knew != nil && !body.Dead {
		p.Enemy = w.Enemy(id)
		p.learn(knew, g, w.Brain(id) != nil)
	}
	p.list(agent.Explanation.Levels, wishes)
	for _, fact := range w.AppendFacts(nil, id) {
		p.Facts = append(p.Facts, [2]string{fact.Name, fmt.Sprint(fact.Value)})
	}
	return p
}

// learn copies from a percept. Unless it is whole, it is a stored one, whose only points are those that go with cover.
func (p *pose) learn(knew *perception.Percept, g grain, whole bool) {
	p.Hidden, p.Sees = knew.Self.Hidden, knew.Enemy.Visible
	if knew.Enemy.Known && !p.Sees && (whole || knew.Cover.Found) {
		p.Belief = g.points(knew.Enemy.Position)
	}
	if knew.Cover.Found {
		p.Cover = g.points(knew.Cover.Point)
	}
	if knew.Cover.Found && whole {
		p.Cover = append(p.Cover, g.points(knew.Cover.Next)...)
	}
}

// inherit takes over what an earlier pose knew of the same leader and this one does not. It also takes the way if no point
// has moved by much, as the end does on every tick of a chase.
func (p *pose) inherit(earlier *pose) {
	if p.Leader == earlier.Leader && !p.Dead && slices.Equal(p.Behaviors, earlier.Behaviors) {
		if p.Why = cmp.Or(p.Why, earlier.Why); p.Vectors == nil {
			p.Vectors = earlier.Vectors
		}
	}
	if slices.EqualFunc(p.Way, earlier.Way, func(a, b float64) bool { return math.Abs(a-b) < p.Who.Radius }) {
		p.Way = earlier.Way
	}
}

func (p *pose) list(levels []behaviors.Level, wishes []why.Behavior) {
	percent := func(x float64) int { return int(min(max(grain(1).round(100*x), -1e4), 1e4)) }
	p.Behaviors, p.Levels = slices.Grow(p.Behaviors, len(levels)), slices.Grow(p.Levels, len(levels))
	for _, level := range levels {
		p.Behaviors, p.Levels = append(p.Behaviors, level.Name), append(p.Levels, percent(level.Activation))
		if level.ShutOut {
			p.ShutOut = append(p.ShutOut, level.Name)
		}
		if i := slices.IndexFunc(wishes, func(b why.Behavior) bool { return b.Name == level.Name }); i >= 0 {
			p.Vectors = append(p.Vectors, percent(wishes[i].Vector[0]), percent(wishes[i].Vector[1]), percent(wishes[i].Share))
		} else if wishes != nil {
			p.Vectors = append(p.Vectors, 0, 0, 0)
		}
	}
}

var poseFields = slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[pose]()), func(f reflect.StructField) bool { return f.Anonymous })

// since returns the fields that differ from an earlier pose's, by their JSON names. If that is nil, all differ.
func (p *pose) since(earlier *pose) map[string]any {
	changes, now, was := map[string]any{}, reflect.ValueOf(p).Elem(), reflect.ValueOf(earlier).Elem()
	for i := range poseFields {
		index := poseFields[i].Index
		if field := now.FieldByIndex(index); earlier == nil || !equal(field, was.FieldByIndex(index)) {
			changes[poseFields[i].Tag.Get("json")] = field.Interface()
		}
	}
	return changes
}

// equal compares two fields of poses, several times as fast as reflect.DeepEqual.
func equal(a, b reflect.Value) bool {
	if a.Kind() != reflect.Slice && a.Kind() != reflect.Struct {
		return a.Equal(b)
	}
	if a.Kind() == reflect.Slice && a.Len() == b.Len() && (a.Len() == 0 || a.Pointer() == b.Pointer()) {
		return a.IsNil() == b.IsNil()
	}
	switch x, y := a.Addr().Interface(), b.Addr().Interface(); x := x.(type) {
	case *[]float64:
		return slices.Equal(*x, *y.(*[]float64))
	case *[]int:
		return slices.Equal(*x, *y.(*[]int))
	case *[]string:
		return slices.Equal(*x, *y.(*[]string))
	case *who:
		return *x == *y.(*who)
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
