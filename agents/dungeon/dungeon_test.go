package dungeon_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

var creatures = []string{"mummy", "skeleton", "giggler", "screamer", "worm", "flying_eye", "vexirk", "black_flame"}

const tower = `level 0
#########
#a.+.b.>#
#.##.##.#
#t#x#?..#
#########
level 1
#########
#c.^.d.<#
#####.#u#
t = teleporter to u
`

func open(yaml string) (*scenario.Run, error) {
	crypt, err := os.ReadFile("../../examples/crypt.txt")
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(fstest.MapFS{
		"crypt.txt": {Data: crypt},
		"tower.txt": {Data: []byte(tower)},
		"bars.txt":  {Data: []byte("level 0, bars vexirc\n..\n")},
		"hall.txt":  {Data: []byte("#######\n#.....#\n#######\n")},
		"hall.map":  {Data: []byte("type octile\nheight 3\nwidth 7\nmap\n@@@@@@@\n@.....@\n@@@@@@@\n")},
	}, "s.yaml", []byte(yaml))
	if err != nil {
		return nil, err
	}
	return s.Start(agents.Roster(), 1)
}

func start(t testing.TB, yaml string) *scenario.Run {
	t.Helper()
	run, err := open(yaml)
	require.NoError(t, err)
	return run
}

func play(t *testing.T, yaml string) *scene.Take {
	t.Helper()
	return scene.Direct(t, start(t, yaml))
}

func TestM1TheClockTicksSixTimesASecondAtAnyRate(t *testing.T) {
	var first []any
	for _, rate := range []int{1, 6, 7, 35, 60, 144, 1000} {
		w := start(t, fmt.Sprintf("level: crypt.txt\nrate: %d\nagents: [{kind: dungeon/giggler, at: s}, {kind: dungeon/party, at: a, route: [m, a], loop: true}]", rate)).World
		for range 20 * rate {
			w.Step()
			require.True(t, slices.Contains(w.AppendFacts(nil, 0), sim2d.Fact{Name: "now", Value: 6 * w.Tick() / rate}), "tick %d at rate %d", w.Tick(), rate)
		}
		end := []any{w.AppendFacts(nil, 0), w.AppendFacts(nil, 1), w.Agents()[0].Stats.Distance}
		if first == nil {
			first = end
		}
		assert.Equal(t, first, end, "rate %d", rate)
	}
}

func TestEveryCreatureHurtsAndIsKilledOnAnyGrid(t *testing.T) {
	for _, level := range []string{"hall.txt", "hall.map", "{size: [7, 3]}", "{file: hall.txt, metre: 0.5}"} {
		for _, kind := range creatures {
			const fight = "level: %s\nduration: 12s\nrate: 12\nagents: [{name: c, kind: dungeon/%s, at: [2, 1]}, {name: p, kind: sentry, at: [3.5, 1.5], health: .inf, armed: %v}]\nexpect: [%s]"
			play(t, fmt.Sprintf(fight, level, kind, false, "p.damage_taken > 0, c.hits > 0"))
			if kind != "giggler" { // which may get away
				play(t, fmt.Sprintf(fight, level, kind, true, "c.alive == false"))
			}
		}
	}
}

func TestAMummyHuntsASentryAndBlocksAPatrol(t *testing.T) {
	mummy := play(t, `
level: {size: [20, 20]}
agents: [{name: m, kind: dungeon/mummy, at: [6, 10]}, {name: s, kind: sentry, at: [10, 10], armed: false, health: 50}]
expect: [s.alive == false]`).Of("m")
	assert.Equal(t, []string{"wander", "approach", "attack", "wander"}, mummy.Leaders())

	patrol := play(t, `
level: hall.txt
duration: 5s
agents: [{kind: dungeon/black_flame, at: [3, 1]}, {name: p, kind: patrol, at: [1.5, 1.5], route: [[5.5, 1.5]], armed: false}]`).Of("p")
	assert.Less(t, patrol.Last().X, 3.0)
}

func TestASkaarjAndCreaturesShareALevel(t *testing.T) {
	play(t, `
level: {size: [12, 8], walls: [box: [5, 1, 6, 3]]}
agents: [{name: s, kind: skaarj, at: [4.5, 5.5], health: .inf}, {kind: dungeon/flying_eye, count: 4}]
expect: [s.hits > 0, s.damage_taken > 0]`)
}

func TestCreaturesLeaveEachOtherAndTheirOwnTeamAlone(t *testing.T) {
	play(t, `
level: hall.txt
agents: [{name: a, kind: dungeon/mummy, team: x, at: [1, 1]}, {name: b, kind: dungeon/skeleton, team: x, at: [2, 1]}, {kind: sentry, team: x, at: [3.5, 1.5]}]
expect: [a.shots == 0, b.shots == 0]`)
	play(t, "level: hall.txt\nagents: [{name: a, kind: dungeon/mummy}, {name: b, kind: dungeon/skeleton}]\nexpect: [a.shots == 0, b.shots == 0, b.distance > 0]")
}

func TestThinWallsStopStepsAndStrikes(t *testing.T) {
	for _, x := range []float64{4, 4.1, 4.5, 4.9} {
		take := play(t, fmt.Sprintf(`
level: {size: [9, 3], walls: [line: [[%v, 0], [%[1]v, 3]]]}
rate: 6
duration: 120s
agents: [{name: c, kind: dungeon/giggler, at: [1, 1]}, {name: e, kind: dungeon/flying_eye, at: [2, 1]}, {name: p, kind: sentry, at: [%v, 1.5]}]
expect: [p.damage_taken == 0, c.distance > 20]`, x, x+0.41))
		assert.False(t, slices.ContainsFunc(slices.Concat(take.Of("c"), take.Of("e")), func(l scene.Line) bool { return l.X > x }))
	}
}

func cellsOf(lines scene.Lines) string {
	var visited []string
	for _, line := range lines {
		visited = append(visited, fmt.Sprint(line.Facts["level"], line.Facts["cell"]))
	}
	return strings.Join(slices.Compact(visited), " ")
}

func TestAPartyTakesDoorsStairsAndTeleporters(t *testing.T) {
	walk := func(keys string) string {
		return cellsOf(play(t, "level: tower.txt\nduration: 7s\nrate: 6\nagents: [{name: p, kind: dungeon/party, "+keys+"}]").Of("p"))
	}
	assert.Equal(t, "0(2,1) 0(3,1) 0(4,1) 0(5,1) 0(6,1) 1(7,1) 1(6,1) 1(5,1)", walk("at: a, route: [b, d]"))
	assert.Equal(t, "0(1,2) 1(7,2) 0(7,1) 0(7,2) 0(7,3) 0(6,3) 0(5,3)", walk("at: a, route: [t, [5, 3]]"))
	assert.Equal(t, "0(4,1) 0(5,1) 0(4,1) 0(5,1)", walk("at: b, route: [[4, 1], b], loop: true, params: {pause: 1.5s}"))
}

func TestADoorIsAWallToOthersUntilThePartyOpensIt(t *testing.T) {
	for shuts, want := range map[bool][]bool{false: {false, true}, true: {false, true, false}} {
		var passes []bool
		scene.Direct(t, start(t, fmt.Sprintf("level: tower.txt\nduration: 6s\nagents: [{kind: dungeon/party, at: a, route: [b], params: {shut_doors: %v}}]", shuts)), func(w *sim2d.World) {
			_, hit := w.Walls().RayCast(mgl64.Vec2{2.5, 1.5}, mgl64.Vec2{4.5, 1.5})
			passes = append(passes, !hit)
		})
		assert.Equal(t, want, slices.Compact(passes))
	}
}

func TestAPartyFightsWhileItPauses(t *testing.T) {
	play(t, `
level: hall.txt
duration: 20s
agents: [{name: c, kind: dungeon/mummy, at: [5, 1], facing: 180}, {name: p, kind: dungeon/party, at: [1, 1], route: [[2, 1], [1, 1]], params: {pause: 1min}}]
expect: [c.alive == false, p.distance == 1]`)
}

func TestM29AWarCryScaresAndWoundsDoNot(t *testing.T) {
	for cry, flees := range map[int]bool{0: false, 200: true} {
		leaders := play(t, fmt.Sprintf(`
level: hall.txt
duration: 10s
agents: [{name: c, kind: dungeon/skeleton, at: [2, 1]}, {kind: dungeon/party, at: [1, 1], params: {war_cry: %d}}]
expect: [c.damage_taken > 0]`, cry)).Of("c").Leaders()
		assert.Equal(t, flees, slices.Contains(leaders, "flee"))
	}
}

func notesOf(t *testing.T, run *scenario.Run, id int) string {
	var notes strings.Builder
	run.World.TakeNotes(true)
	scene.Direct(t, run, func(w *sim2d.World) {
		for _, note := range w.Notes() {
			if note.Agent == id {
				notes.WriteString(note.Text + "\n")
			}
		}
	})
	return notes.String()
}

func TestM31TheNotesTellOfTheRecordedMummy(t *testing.T) {
	s, err := scenario.Load("../../examples/mummy.yaml")
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	notes := notesOf(t, run, 1)
	assert.Contains(t, notes, `dungeon tick 281: type 37 (act), gap 0; at (7,0) on level 1, facing E, in wander
M8: off the party's level, it draws r(4) = 2, which is S
M10: tries S, to (7,1) on level 1: not possible (a wall)
M8: next delay = max(16 x level difference, 2 x T) = max(16 x 1, 2 x 17) = 34, so it queues type 37 at tick 315 with gap 0
`)
	assert.Equal(t, 7, strings.Count(notes, "type 37 (act)"))
}

func TestM28AShotIsAMissile(t *testing.T) {
	run := start(t, "level: hall.txt\nduration: 2s\nagents: [{kind: dungeon/worm, at: [5, 1]}, {kind: sentry, at: [1.5, 1.5]}]")
	assert.Contains(t, notesOf(t, run, 0), "type 30 (missile), gap 0")
}

// melee has every kind, and the imp and zombieman spawn bodies of their own.
func melee(seed int) string {
	yaml := fmt.Sprintf(`
level: crypt.txt
seed: %d
rate: 30
duration: 60s
agents:
  - {kind: dungeon/party, team: p, at: a, route: [m, k, t, z, a], loop: true, health: .inf, params: {war_cry: 14, shut_doors: true}}
  - {kind: skaarj, team: p, count: 3, health: 300}
  - {kind: doom/zombieman, team: c, count: 2}
`, seed)
	for _, kind := range creatures {
		yaml += "  - {kind: dungeon/" + kind + ", team: c, count: 3, params: {draws_m6: [0, 1, 2, 3]}}\n"
	}
	return yaml
}

func hash(t *testing.T, w *sim2d.World) string {
	sum, err := w.Hash()
	require.NoError(t, err)
	return sum
}

func TestALoadedWorldGoesOnAlike(t *testing.T) {
	first, used := start(t, melee(1)).World, start(t, melee(1)).World
	for range 1500 {
		used.Step()
	}
	for range 12 {
		state, err := first.AppendState(nil)
		require.NoError(t, err)
		fresh := start(t, melee(1)).World
		require.NoError(t, fresh.LoadState(state))
		require.NoError(t, used.LoadState(state))
		fresh.TakeNotes(true)
		for range 137 {
			first.Step()
			fresh.Step()
			used.Step()
		}
		require.Equal(t, hash(t, first), hash(t, fresh), "tick %d", first.Tick())
		require.Equal(t, hash(t, first), hash(t, used), "tick %d", first.Tick())
	}
}

func TestADamagedStateIsAnErrorOrPlaysOn(t *testing.T) {
	const yaml = "level: tower.txt\nrate: 6\nduration: 2s\nagents: [{kind: dungeon/party, at: a, route: [d]}, {kind: dungeon/giggler, at: b}, {kind: dungeon/worm, at: d}]"
	state, err := play(t, yaml).World.AppendState(nil)
	require.NoError(t, err)
	for size := 0; size < len(state); size += 7 {
		assert.Error(t, start(t, yaml).World.LoadState(state[:size]), "%d bytes", size)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		damaged, w := slices.Clone(state), start(t, yaml).World
		damaged[len(state)-1-random.IntN(220)] = byte(random.IntN(128))
		if w.LoadState(damaged) == nil {
			assert.NotPanics(t, func() {
				for range 30 {
					w.Step()
				}
			})
		}
	}
}

func TestNoTwoCreaturesShareACellOrStandInAWall(t *testing.T) {
	for seed := range 4 {
		run := start(t, melee(seed))
		require.NoError(t, run.Play(t.Context(), func(w *sim2d.World) error {
			taken := map[mgl64.Vec2]bool{}
			for id, body := range w.Bodies() {
				if strings.HasPrefix(w.Agents()[id].Kind, "dungeon/") && !body.Dead {
					if taken[body.Position] || w.Level().Solid(body.Position) {
						return fmt.Errorf("%s at %v on tick %d", w.Agents()[id].Name, body.Position, w.Tick())
					}
					taken[body.Position] = true
				}
			}
			return nil
		}))
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	w := start(t, strings.ReplaceAll(melee(1), "doom/zombieman", "sentry")).World
	steps := func() {
		for range 900 {
			w.Step()
		}
	}
	steps()
	steps() // until the doors have opened
	assert.Zero(t, testing.AllocsPerRun(1, steps))
}

func TestMistakesAreRefusedWithTheirPlace(t *testing.T) {
	for agent, want := range map[string]string{
		"dungeon/mummy, at: [0, 0]":                 "s.yaml:3:39: dungeon/mummy at [0.5, 0.5] is inside a wall or outside the level; move it to a free place, such as [1.5, 1.5]",
		"dungeon/mummy, at: [3, 1]":                 "cannot stand at cell (3,1) on level 0, which holds a door that is too far shut",
		"dungeon/mummy, at: [7, 1]":                 "which holds stairs",
		"dungeon/mummy, at: a, count: 2":            "is put on cell (1,1) on level 0, which is taken",
		"dungeon/mummy, route: [a]":                 `"route" has no effect`,
		"dungeon/mummy, sight: 9":                   `"sight" has no effect`,
		"dungeon/mummy, radius: 0.6":                "a radius of up to 0.5",
		"dungeon/mummy, params: {first_akt: 1}":     `did you mean "first_act"?`,
		"dungeon/mummy, params: {draws_m8: [1.5]}":  "write a list of whole numbers",
		"dungeon/party, at: a, route: [b, x]":       "finds no way from cell (5,1) on level 0 to cell (3,3) on level 0",
		"dungeon/party, at: a, route: [c]":          "finds no way from cell (1,1) on level 0 to cell (1,1) on level 1",
		"dungeon/party, at: a, route: [b, [0, 2]]":  "which is inside a wall",
		"dungeon/party, loop: true":                 "no route to loop",
		"dungeon/party, speed: 7":                   "a speed of up to 6",
		"dungeon/party, params: {invisible: 3}":     "write true or false",
		"dungeon/party, params: {pause: [1, 2, 3]}": "write a time",
	} {
		_, err := open("level: tower.txt\nagents:\n  - {kind:         " + agent + "}")
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "s.yaml:3:")
	}
	for level, want := range map[string]string{"bars.txt": `did you mean "vexirk"?`, "{size: [9000, 9000]}": "over the limit"} {
		_, err := open("level: " + level + "\nagents: [kind: dungeon/mummy]")
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkThousandCreatures(b *testing.B) {
	w := start(b, "level: {size: [100, 100]}\nrate: 6\nagents: [{kind: dungeon/skeleton, count: 1000}, {kind: dungeon/party, health: .inf, armed: false}]").World
	for b.Loop() {
		w.Step()
	}
}

func TestCreaturesWithNoTeamAreNotEachOthersEnemies(t *testing.T) {
	w := scene.Play(t, `
level: {size: [12, 8], walls: [{box: [8, 0, 9, 8]}]}
duration: 2s
agents:
  - {kind: dungeon/mummy, at: [2, 4]}
  - {kind: dungeon/party, at: [10, 4]}
  - {kind: dungeon/skeleton, at: [4, 4]}
  - {kind: dungeon/worm, at: [11, 1], team: deep}`).World
	bodies := w.Bodies()
	assert.Zero(t, w.Agents()[0].Stats.Exposed)
	assert.True(t, bodies[2].Hostile(&bodies[1]))
	assert.True(t, bodies[2].Hostile(&bodies[3]))
}
