package guard_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// at is a stage hand that does something once, at a time in seconds.
func at(seconds float64, do func(*sim2d.World)) func(*sim2d.World) {
	return func(w *sim2d.World) {
		if w.Tick() == int(seconds*w.Rate()) {
			do(w)
		}
	}
}

// first returns when a behavior first led.
func first(t *testing.T, lines scene.Lines, leader string) float64 {
	t.Helper()
	i := slices.IndexFunc(lines, func(l scene.Line) bool { return l.Leader == leader })
	require.NotEqual(t, -1, i, "%s never led, only %v", leader, lines.Leaders())
	return lines[i].Time
}

func TestARunnerMakesItGoAndLookAtOnce(t *testing.T) {
	for name, to := range map[string]string{"across": "[15, 29]", "away": "[39, 15]", "toward it": "[6, 15]"} {
		guard := scene.Play(t, `
level: {size: [40, 30]}
duration: 1s
agents:
  - {name: guard, kind: guard, at: [5, 15]}
  - {kind: patrol, armed: false, at: [15, 15], route: [`+to+`]}`).Of("guard")
		assert.LessOrEqual(t, first(t, guard, "go_and_look"), 0.3, name)
	}
}

type croucher struct{}

func (croucher) Propose(*perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Action: behaviors.Crouch, Activation: 1}
}

func TestOneThatCrouchesFarOffHasSeconds(t *testing.T) {
	guard := scene.Play(t, `
level: {size: [40, 30]}
duration: 10s
agents:
  - {name: guard, kind: guard, at: [5, 15]}
  - {kind: croucher, at: [30, 15]}`, scene.Brains{"croucher": func() behaviors.Behavior { return croucher{} }}).Of("guard")
	assert.Equal(t, []string{"rounds", "peer", "go_and_look", "fight"}, guard.Leaders())
	assert.Greater(t, first(t, guard, "go_and_look"), 4.0)
	assert.Greater(t, first(t, guard, "fight"), 7.0)
}

func TestTheStoryInTheDocs(t *testing.T) {
	guard := scene.PlayFile(t, "../../docs/stealth.yaml").Of("guard")
	assert.Equal(t, []string{"rounds", "peer", "go_and_look", "fight", "search", "fight"}, guard.Leaders())
}

// rooms has a hall with a room at each end, in earshot of each other, and a sealed cell at [21, 1.5].
const rooms = `
level:
  size: [42, 20]
  walls: [box: [13, 0, 13.5, 16], box: [28.5, 0, 29, 16], box: [19, 3, 23, 3.5], box: [19, 0, 19.5, 3], box: [22.5, 0, 23, 3]]
duration: 50s
agents:
  - {name: thief, kind: player, health: .inf, at: [21, 16]}
`

var escape = at(2, func(w *sim2d.World) { w.Place(0, vec{21, 1.5}) })

// visits lists the rooms whose doors a guard came to, in order.
func visits(guard scene.Lines) (doors []string) {
	for i := 1; i < len(guard); i++ {
		if guard[i].X < 14 && guard[i-1].X >= 14 {
			doors = append(doors, "west")
		}
		if guard[i].X > 28 && guard[i-1].X <= 28 {
			doors = append(doors, "east")
		}
	}
	return doors
}

func TestItSearchesEachPlaceOnceAndGoesBackToItsPost(t *testing.T) {
	guard := scene.Direct(t, scene.Start(t, rooms+`
  - {name: guard, kind: guard, at: [21, 8], facing: 90}
expect: [guard.stuck_s == 0]`), escape).Of("guard")
	assert.Equal(t, []string{"rounds", "peer", "go_and_look", "fight", "search", "rounds"}, guard.Leaders())
	assert.ElementsMatch(t, []string{"west", "east"}, visits(guard))
	assert.Less(t, guard.Last().From(vec{21, 8}), 0.1)
	assert.InDelta(t, 90, guard.Last().Facing, 1)
}

func TestItGoesBackToItsRoundWhenItsPatienceEnds(t *testing.T) {
	guard := scene.Direct(t, scene.Start(t, rooms+`
  - {name: guard, kind: guard, at: [21, 8], facing: 90, route: [[21, 12], [16, 6]], loop: true, params: {patience: 3s}}`), escape).Of("guard")
	round := guard.Between(5.1, 50)
	assert.Equal(t, []string{"rounds"}, round.Leaders())
	for _, stop := range []vec{{21, 12}, {16, 6}} {
		assert.True(t, slices.ContainsFunc(round.Between(35, 50), func(l scene.Line) bool { return l.From(stop) < 0.5 }))
	}
}

// A called look is not quite the caller's own, so now and then one goes to make sure of a strip along a wall.
func TestTwoGuardsSplitTheWork(t *testing.T) {
	const seeds = 8
	again := 0
	for seed := range seeds {
		take := scene.Direct(t, scene.Start(t, fmt.Sprint("seed: ", seed, rooms, `
  - {name: a, kind: guard, team: watch, at: [20, 8], facing: 90}
  - {name: b, kind: guard, team: watch, at: [22, 6], facing: 270}`)), escape)
		a, b := visits(take.Of("a")), visits(take.Of("b"))
		require.True(t, len(a) > 0 && len(b) > 0, "both search")
		assert.NotEqual(t, a[0], b[0])
		again += len(a) + len(b) - 2
	}
	assert.LessOrEqual(t, again, seeds/2, "with no calls, each would look into both rooms")
}

func TestItFollowsTheWayThatTheIntruderRan(t *testing.T) {
	for _, x := range []int{2, 40} {
		guard := scene.Play(t, fmt.Sprintf(`
level:
  size: [42, 24]
  walls: [box: [0, 14, 20, 14.5], box: [22, 14, 42, 14.5], box: [14, 17, 14.5, 24], box: [27.5, 17, 28, 24]]
duration: 12s
agents:
  - {name: guard, kind: guard, at: [21, 2], facing: 90, notice: 0.1s}
  - {kind: patrol, armed: false, health: .inf, speed: 8, at: [21, 16], route: [[%d, 22]]}`, x)).Of("guard")
		assert.Equal(t, "fight", guard.Last().Leader)
		assert.False(t, slices.ContainsFunc(guard, func(l scene.Line) bool { return (l.X-21)*float64(x-21) < -19 }), "it went the wrong way")
	}
}

func TestWhatAlarmsIt(t *testing.T) {
	const yard = `
level: {size: [30, 20], walls: [box: [20, 4, 21, 16]]}
duration: 60s
agents:
  - {name: guard, kind: guard, team: watch, at: [5, 10]}
  - {name: other, kind: player, at: [12, 10], team: `
	kill := func(w *sim2d.World) { w.Damage(1, sim2d.Nobody, 1000) }
	noise := func(place vec) func(*sim2d.World) {
		return func(w *sim2d.World) { w.Sound(perception.Sound{Position: place, Range: 100}) }
	}
	for name, c := range map[string]struct {
		team    string
		event   func(*sim2d.World)
		leaders []string
	}{
		"a corpse, once":           {"watch", kill, []string{"rounds", "search", "rounds"}},
		"a blow from nowhere":      {"watch", func(w *sim2d.World) { w.Damage(0, sim2d.Nobody, 1) }, []string{"rounds", "search", "rounds"}},
		"a noise":                  {"watch", noise(vec{25, 10}), []string{"rounds", "go_and_look", "look_round", "rounds"}},
		"a noise out of its reach": {"watch", noise(vec{5, 30}), []string{"rounds", "go_and_look", "look_round", "rounds"}},
		"not the intruder's death": {"thieves", kill, []string{"rounds", "peer", "go_and_look", "fight", "rounds"}},
	} {
		guard := scene.Direct(t, scene.Start(t, yard+c.team+"}"), at(3, c.event)).Of("guard")
		assert.Equal(t, c.leaders, guard.Leaders(), name)
		assert.Less(t, guard.Last().From(vec{5, 10}), 0.1, name)
	}
}

func TestACorpseLeadsItToTheKiller(t *testing.T) {
	take := scene.Direct(t, scene.Start(t, `
level: {size: [30, 20], walls: [box: [20, 4, 21, 16]]}
duration: 20s
agents:
  - {name: guard, kind: guard, team: watch, at: [5, 10]}
  - {name: victim, kind: guard, team: watch, at: [15, 10]}
  - {name: killer, kind: player, at: [23, 10], health: 20}
expect: [killer.alive == false]`), at(1, func(w *sim2d.World) { w.Damage(1, sim2d.Nobody, 1000) }))
	assert.Equal(t, "rounds", take.Of("guard").Last().Leader)
}

func TestTheKind(t *testing.T) {
	start := func(keys string) (*scenario.Run, error) {
		s, err := scenario.Parse(nil, "s.yaml", []byte("level: {size: [9, 9]}\nagents: [{kind: guard, "+keys+"}]"))
		require.NoError(t, err)
		return s.Start(agents.Roster(), 1)
	}
	for want, given := range map[[2]float64]sim2d.Spec{{1.5, 90}: {}, {1.5, 150}: {Params: map[string]any{"patience": 120.0}}, {3, 5}: {Notice: 3, Memory: 5}} {
		spec, err := agents.Roster()["guard"].Measure(given, nil)
		require.NoError(t, err)
		assert.Equal(t, want, [2]float64{spec.Notice, spec.Memory})
	}
	for keys, want := range map[string]string{"loop: true": "nothing to loop", "params: {patience: -100}": "from 1s to 600s"} {
		_, err := start(keys)
		assert.ErrorContains(t, err, want)
	}
}

func TestAWorldIsSavedInTheMiddleOfACall(t *testing.T) {
	const yaml = rooms + `
  - {kind: guard, team: watch, at: [20, 8], facing: 90}
  - {kind: guard, team: watch, at: [22, 6], facing: 270}`
	w, restored := scene.Start(t, yaml).World, scene.Start(t, yaml).World
	for w.Time() < 5 && !w.Agents()[1].Action.Has(callOut) {
		w.Step()
	}
	state, err := w.AppendState(nil)
	require.NoError(t, err)
	require.NoError(t, restored.LoadState(state))
	w.Step()
	restored.Step()
	assert.True(t, restored.Percept(2).Enemy.Known)
	assert.Equal(t, w.Percept(2).Enemy, restored.Percept(2).Enemy)
}

func TestTheArenaTakesTiming(t *testing.T) {
	arena, err := os.ReadFile("../../cmd/skulk/arenas/guard.yaml")
	require.NoError(t, err)
	strongroom := vec{36, 22}
	for wait, caught := range map[float64]bool{1: true, 43: false} {
		w, known := scene.Start(t, string(arena)).World, false
		setOff := at(wait, func(w *sim2d.World) {
			w.SetBrain(0, behaviors.NewFollowRoute([]vec{{8, 1}, {22, 1}, {38, 2}, {39, 16}, strongroom}))
		})
		for w.Time() < wait+20 && w.Bodies()[0].Position.Sub(strongroom).Len() > 1 {
			w.Step()
			setOff(w)
			known = known || w.Agents()[1].Action.Has(callOut) || w.Agents()[2].Action.Has(callOut) || w.Agents()[3].Action.Has(callOut)
		}
		assert.Equal(t, caught, known, "setting off after %g s", wait)
	}
}
