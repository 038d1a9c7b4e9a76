package soak

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

var (
	wanted    = flag.Float64("agent-minutes", 600, "how much to play, counting only the living")
	firstSeed = flag.Uint64("first-seed", 1, "of the scenarios")
)

const (
	runTicks   = 2000    // at most; a short slice makes shorter runs, so as to make more
	checkEvery = 7       // ticks
	slack      = 1 << 20 // bytes by which memory may grow in the second half of a run, for spawned bodies and spare room
	chartRoom  = 4 << 20 // and for each agent that is still learning the level
)

func TestRandomScenariosStaySound(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates hours")
	}
	levels, doom := realLevels(t)
	played, runs, crowded, seed := 0.0, 0, 0, *firstSeed
	for ; played < *wanted; seed++ {
		yaml := randomScenario(seed, levels, doom, int(min(max(*wanted/4, 60), runTicks)))
		run, err := start(yaml)
		if err != nil && strings.Contains(err.Error(), "found no room") {
			crowded++
			continue
		}
		require.NoError(t, err, yaml)
		minutes, err := play(run)
		if err != nil {
			t.Errorf("%v\n%s", err, yaml)
		}
		if played, runs = played+minutes, runs+1; runs%50 == 0 {
			t.Logf("seed %d: %.0f agent-minutes", seed, played)
		}
	}
	t.Logf("%.0f agent-minutes in %d runs, up to seed %d; %d more had no room for their agents", played, runs, seed-1, crowded)
}

// start places the agents once, and takes their places for routes and goals.
func start(yaml string) (run *scenario.Run, err error) {
	route, goal := "", "[0, 0]"
	for _, text := range []string{strings.NewReplacer("kind: patrol", "kind: sentry", ", loop: true, route: ROUTE", "").Replace(yaml), yaml} {
		s, err := scenario.Parse(files.OS, "soak.yaml", []byte(strings.NewReplacer("ROUTE", "["+route+"]", "GOAL", goal).Replace(text)))
		if err != nil {
			return nil, err
		}
		if run, err = s.Start(agents.Roster(), 1); err != nil || !strings.Contains(yaml, "ROUTE") && !strings.Contains(yaml, "GOAL") {
			return run, err
		}
		for id, body := range run.World.Bodies() {
			if run.World.Brain(id) != nil && len(route) < 100 {
				goal = fmt.Sprintf("[%f, %f]", body.Position[0], body.Position[1])
				route += goal + ","
			}
		}
	}
	return run, nil
}

func play(run *scenario.Run) (agentMinutes float64, err error) {
	w := run.World
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("tick %d: panic: %v", w.Tick(), problem)
		}
	}()
	c, works := newChecker(w), newWorks(w)
	var halfway uint64
	for w.Tick() < run.Ticks && err == nil {
		if w.Step(); w.Tick()%checkEvery == 0 {
			works.move()
			var living int
			living, err = c.check()
			agentMinutes += float64(living) * checkEvery * w.Dt() / 60
		}
		if w.Tick() == run.Ticks/2 {
			halfway = liveBytes()
		}
	}
	if now := liveBytes(); err == nil && now > halfway+slack+chartRoom*mapless(w) {
		err = fmt.Errorf("memory grew from %d to %d bytes", halfway, now)
	}
	runtime.KeepAlive(run)
	return agentMinutes, err
}

func mapless(w *sim2d.World) (count uint64) {
	for id := range w.Bodies() {
		if p := w.Percept(id); p != nil && p.Chart() != nil {
			count++
		}
	}
	return count
}

// works are a door that opens and shuts and a wall that turns, beside each of the first few bodies, in every third world.
type works struct {
	w      *sim2d.World
	places []geom.Vec
	ids    []perception.WallID
}

func newWorks(w *sim2d.World) *works {
	k := &works{w: w}
	for id := 0; w.Seed()%3 == 0 && id < min(len(w.Bodies()), 4); id++ {
		k.places, k.ids = append(k.places, geom.From(w.Bodies()[id].Position)), append(k.ids, w.Walls().Add(perception.Wall{}))
	}
	return k
}

func (k *works) move() {
	metre, seconds := k.w.Level().Metre, k.w.Time()
	for i, place := range k.places {
		hub, floor := place.Add(geom.Vec{X: 2 * metre}), k.w.Walls().Floor(place.Vec2())
		arm := geom.Polar(float64(i%2) * seconds).Left().Scale(1.5 * metre)
		wall := perception.Wall{A: hub.Sub(arm).Vec2(), B: hub.Add(arm).Vec2(), LeftFloor: floor, RightFloor: floor, Door: i%2 == 0}
		if wall.Door && int(seconds/3)%2 == 1 {
			wall.Opening = perception.Opening{Bottom: floor, Top: floor + 3*metre}
		}
		k.w.Walls().Set(k.ids[i], wall)
	}
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

type checker struct {
	w       *sim2d.World
	fixed   *perception.Index // the walls that never open
	excused map[int]bool      // the bodies that a level itself put in a wall
}

func newChecker(w *sim2d.World) *checker {
	var fixed []perception.Wall
	for id, wall := range w.Level().Walls {
		if line := w.Level().DoomLine(perception.WallID(id)); line >= 0 && w.Level().Doom.Lines[line].Back < 0 ||
			line < 0 && wall.Opening == (perception.Opening{}) && wall.Material == perception.Solid {
			fixed = append(fixed, perception.Wall{A: wall.A, B: wall.B})
		}
	}
	c := &checker{w: w, fixed: perception.NewIndex(fixed), excused: map[int]bool{}}
	for id := range w.Bodies() {
		c.excused[id] = c.inWall(id)
	}
	return c
}

// inWall takes a body as a disc, which also lies inside the square of a Doom monster.
func (c *checker) inWall(id int) bool {
	body, l := &c.w.Bodies()[id], c.w.Level()
	if c.w.Brain(id) != nil && c.w.Walls().Edits() == 0 {
		return l.Solid(body.Position) || !c.w.Walls().Clear(body.Position, body.Position, 0.99*body.Radius, perception.Walking(body.Height, l.Step))
	}
	return l.Doom == nil && l.Solid(body.Position) && !l.Low(body.Position) ||
		!c.fixed.Clear(body.Position, body.Position, 0.99*body.Radius, perception.Filter{})
}

func (c *checker) check() (living int, err error) {
	for id := range c.w.Bodies() {
		body, agent := &c.w.Bodies()[id], &c.w.Agents()[id]
		if body.Dead || body.Neutral {
			continue
		}
		living++
		sound := geom.From(body.Position).Finite() && geom.From(body.Facing).Finite() && geom.From(body.Velocity).Finite() &&
			geom.Finite(body.Feet) && agent.Health > 0
		for _, level := range agent.Explanation.Levels {
			sound = sound && !level.Faulty && geom.Finite(level.Activation)
		}
		switch {
		case !sound:
			return living, fmt.Errorf("tick %d: %s holds a bad number: %+v %+v", c.w.Tick(), agent.Name, *body, agent.Explanation)
		case !c.excused[id] && c.inWall(id):
			return living, fmt.Errorf("tick %d: %s (%s) is in a wall at %v", c.w.Tick(), agent.Name, agent.Kind, body.Position)
		}
	}
	return living, nil
}
