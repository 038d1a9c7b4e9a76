package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect/frame"
)

// Difference is where a simulation leaves its recording.
type Difference struct {
	Tick    int
	Time    float64 // seconds
	Agent   string  // empty if it is not about one
	Field   string  // such as "x", "leader" or "activation of hide"
	Was, Is string  // in the recording, and now
}

// Error names the tick, the agent and the field, with both values.
func (d *Difference) Error() string {
	what := d.Field
	if d.Agent != "" {
		what = d.Agent + "'s " + what
	}
	return fmt.Sprintf("differs at tick %d (%.6g s): %s was %s, is %s", d.Tick, d.Time, what, d.Was, d.Is)
}

// comparison keeps the first difference that it is shown.
type comparison struct {
	agent string
	found *Difference
}

// differ is an equality in which NaN is like any other value.
func differ[T comparable](was, is T) bool {
	isNumber := func(x T) bool { y := x; return x == y }
	return was != is && (isNumber(was) || isNumber(is))
}

func same[T comparable](c *comparison, field string, was, is T) {
	if c.found == nil && differ(was, is) {
		c.found = &Difference{Agent: c.agent, Field: field, Was: worded(was), Is: worded(is)}
	}
}

func worded(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 64)
	case string:
		return cmp.Or(value, "none")
	}
	return fmt.Sprintf("%+v", value)
}

// compare looks at every decision before any outcome, so that it names the one who shot and not the one who was hit.
func compare(was, is *still) *Difference {
	var c comparison
	bodies := min(len(was.poses), len(is.poses))
	for _, part := range [...]func(*comparison, *pose, *pose){(*comparison).decision, (*comparison).outcome} {
		for id := 0; id < bodies && c.found == nil; id++ {
			c.agent = was.poses[id].agent.Name
			part(&c, &was.poses[id], &is.poses[id])
		}
	}
	c.shots("shot", was, was.shots, is.shots)
	c.shots("projectile", was, was.flying, is.flying)
	c.agent = ""
	same(&c, "the number of bodies", len(was.poses), len(is.poses))
	same(&c, "the number of edited walls", len(was.walls), len(is.walls))
	for i := 0; i < len(was.walls) && c.found == nil; i++ {
		same(&c, "an edited wall", was.walls[i], is.walls[i])
	}
	return c.found
}

func (c *comparison) decision(was, is *pose) {
	same(c, "name", was.agent.Name, is.agent.Name)
	old, now := &was.agent.Explanation, &is.agent.Explanation
	if now.Leader != old.Leader {
		// A behavior that has no counterpart may have been split or merged, so it can give way to any leader.
		if i := slices.IndexFunc(old.Levels, named(old.Leader)); i < 0 || now.Leader == "" {
			same(c, "leader", old.Leader, now.Leader)
		} else if j := counterpart(old.Levels, now.Levels, i); j >= 0 && now.Levels[j].Name != now.Leader {
			same(c, "leader", old.Leader, now.Leader)
		}
	}
	for i, level := range old.Levels {
		if j := counterpart(old.Levels, now.Levels, i); j >= 0 && differ(level.Activation, now.Levels[j].Activation) {
			same(c, "activation of "+level.Name, level.Activation, now.Levels[j].Activation)
		}
	}
	same(c, "action", was.actions, is.actions)
	for _, fact := range was.facts {
		if j := slices.IndexFunc(is.facts, func(f frame.Fact) bool { return f.Name == fact.Name }); j >= 0 {
			same(c, fact.Name, fact.Value, is.facts[j].Value)
		}
	}
}

func named(name string) func(behaviors.Level) bool {
	return func(l behaviors.Level) bool { return l.Name == name }
}

// counterpart returns where a recorded behavior is now, or -1: under its name, or else renamed in its old place.
func counterpart(old, now []behaviors.Level, i int) int {
	if i < len(now) && now[i].Name == old[i].Name {
		return i
	}
	j := slices.IndexFunc(now, named(old[i].Name))
	if j < 0 && len(now) == len(old) && !slices.ContainsFunc(old, named(now[i].Name)) {
		return i
	}
	return j
}

func (c *comparison) outcome(was, is *pose) {
	a, b := &was.body, &is.body
	same(c, "x", a.Position[0], b.Position[0])
	same(c, "y", a.Position[1], b.Position[1])
	same(c, "facing", a.Facing, b.Facing)
	same(c, "health", was.agent.Health, is.agent.Health)
	same(c, "alive", !a.Dead, !b.Dead)
	same(c, "crouching", a.Crouching, b.Crouching)
	same(c, "height above zero", a.Feet, b.Feet)
	same(c, "radius", a.Radius, b.Radius)
	same(c, "height", a.Height, b.Height)
	same(c, "team", a.Team, b.Team)

	old, now := &was.agent.Stats, &is.agent.Stats
	same(c, "damage taken", old.DamageTaken, now.DamageTaken)
	same(c, "count of shots", old.Shots, now.Shots)
	same(c, "count of hits", old.Hits, now.Hits)
	same(c, "distance walked", old.Distance, now.Distance)
	same(c, "count of exposed ticks", old.Exposed, now.Exposed)
	same(c, "count of stuck ticks", old.Stuck, now.Stuck)
	same(c, "count of collisions", old.Collisions, now.Collisions)
}

func (c *comparison) shots(kind string, f *still, was, is []frame.Shot) {
	for i := range min(len(was), len(is)) {
		c.agent = f.poses[was[i].Shooter].agent.Name
		same(c, kind, was[i], is[i])
	}
	if c.agent = ""; len(was) != len(is) {
		same(c, "the number of "+kind+"s", len(was), len(is))
	}
}
