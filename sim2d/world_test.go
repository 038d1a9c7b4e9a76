package sim2d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

type vec = mgl64.Vec2

// always is a brain that never changes its mind.
type always behaviors.Proposal

func (a always) Propose(*perception.Percept) behaviors.Proposal {
	a.Activation = 1
	return behaviors.Proposal(a)
}

// erratic runs in a new direction on every tick.
type erratic struct{}

func (erratic) Propose(p *perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Vector: vec{p.Random(1) - 0.4, p.Random(2) - 0.5}.Mul(4), Activation: 1}
}

func (erratic) Needs() perception.Needs { return perception.NeedSelf }

func room(t require.TestingT, config sim2d.Config, shapes ...level.Shape) *sim2d.World {
	field, err := level.New("room", 1)
	require.NoError(t, err)
	l, err := field.With(append(shapes, level.Room(vec{20, 20}))...)
	require.NoError(t, err)
	return sim2d.New(l, config)
}

func raised(shape level.Shape, height float64) level.Shape {
	shape.Height = height
	return shape
}

func run(w *sim2d.World, seconds float64) {
	for end := w.Time() + seconds; w.Time() < end-1e-9; {
		w.Step()
	}
}

func TestWalking(t *testing.T) {
	slab := func(x, height float64) level.Shape { return raised(level.Box(vec{x, 0}, vec{20, 20}), height) }
	for name, c := range map[string]struct {
		shapes       []level.Shape
		from, wish   vec
		want         vec
		feet         float64
		stuckAtLeast int
	}{
		"in the open":         {from: vec{2, 10}, wish: vec{0.5, 0}, want: vec{7, 10}},
		"no faster than top":  {from: vec{2, 10}, wish: vec{9, 0}, want: vec{12, 10}},
		"along a wall":        {from: vec{2, 1}, wish: vec{0.6, -0.8}, want: vec{8, 0.4}},
		"into a corner":       {from: vec{2, 1}, wish: vec{-0.6, -0.8}, want: vec{0.4, 0.4}, stuckAtLeast: 60},
		"up stairs":           {shapes: []level.Shape{slab(4, 0.3), slab(5, 0.6), slab(6, 0.9)}, from: vec{2, 10}, wish: vec{1, 0}, want: vec{12, 10}, feet: 0.9},
		"against a ledge":     {shapes: []level.Shape{slab(4, 0.5)}, from: vec{2, 10}, wish: vec{1, 0}, want: vec{3.6, 10}},
		"not off a ledge":     {shapes: []level.Shape{slab(4, 0.5)}, from: vec{8, 10}, wish: vec{-1, 0}, want: vec{4.4, 10}, feet: 0.5},
		"with NaN for a wish": {from: vec{2, 10}, wish: vec{math.NaN(), 1}, want: vec{2, 10}},
	} {
		w := room(t, sim2d.Config{}, c.shapes...)
		w.Add(sim2d.Spec{At: c.from}, always{Vector: c.wish})
		run(w, 2)
		body := w.Bodies()[0]
		assert.InDeltaSlice(t, c.want[:], body.Position[:], 1e-3, name)
		assert.InDelta(t, c.feet, body.Feet, 1e-9, name)
		assert.GreaterOrEqual(t, w.Agents()[0].Stats.Stuck, c.stuckAtLeast, name)
	}
}

func TestBodiesSlideRoundEachOther(t *testing.T) {
	w := room(t, sim2d.Config{})
	w.Add(sim2d.Spec{At: vec{2, 10.2}}, always{Vector: vec{1, 0}})
	w.Add(sim2d.Spec{At: vec{6, 10}}, always{})
	run(w, 2)
	assert.Greater(t, w.Bodies()[0].Position[0], 11.0)
	assert.InDelta(t, 10.8, w.Bodies()[0].Position[1], 0.02)
	assert.Equal(t, vec{6, 10}, w.Bodies()[1].Position)
}

func TestNothingPassesThroughAtAnySpeed(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		// A thin wall with a sharp pocket divides the room, and a crowd surges against it.
		pocket := vec{rapid.Float64Range(10, 19).Draw(t, "pocket"), 10}
		w := room(t, sim2d.Config{Seed: rapid.Uint64().Draw(t, "seed")}, level.Line(vec{10, 0}, vec{10, 9}, pocket, vec{10, 11}, vec{10, 20}))
		speed := 0.4 * 60 * rapid.Float64Range(0.1, 200).Draw(t, "radii a tick")
		for i := range 30 {
			w.Add(sim2d.Spec{At: vec{float64(5 + i%5), float64(7 + i/5)}, Speed: speed}, erratic{})
		}
		walking := perception.Walking(1.75, 0.4)
		for range 30 {
			w.Step()
			for i, body := range w.Bodies() {
				if !w.Walls().Clear(body.Position, body.Position, body.Radius, walking) {
					t.Fatalf("%d is in a wall at %v", i, body.Position)
				}
				if at := body.Position; at[0] < 0 || at[1] < 0 || at[1] > 20 || at[0] > 10+(pocket[0]-10)*max(0, 1-math.Abs(at[1]-10)) {
					t.Fatalf("%d got through to %v", i, at)
				}
				for j, other := range w.Bodies()[:i] {
					if other.Position.Sub(body.Position).Len() < 0.8 {
						t.Fatalf("%d overlaps %d", i, j)
					}
				}
			}
		}
	})
}

func TestFastBodiesDoNotSwapPlacesInACorridor(t *testing.T) {
	w := room(t, sim2d.Config{}, level.Box(vec{0, 1}, vec{20, 20}))
	w.Add(sim2d.Spec{At: vec{2, 0.5}, Speed: 1e5}, always{Vector: vec{1, 0}})
	w.Add(sim2d.Spec{At: vec{18, 0.45}, Speed: 1e5}, always{Vector: vec{-1, 0}})
	run(w, 1)
	assert.Greater(t, w.Bodies()[1].Position[0]-w.Bodies()[0].Position[0], 0.75)
}

func TestBodiesOnOnePointSpreadOut(t *testing.T) {
	w := room(t, sim2d.Config{})
	for range 20 {
		w.Add(sim2d.Spec{At: vec{10, 10}}, always{})
	}
	run(w, 5)
	for i, body := range w.Bodies() {
		for _, other := range w.Bodies()[:i] {
			assert.Greater(t, other.Position.Sub(body.Position).Len(), 0.79)
		}
	}
}

func TestBodiesAtRestPartWhenOneComesOntoAnother(t *testing.T) {
	for name, intrude := range map[string]func(w *sim2d.World){
		"placed":  func(w *sim2d.World) { w.Place(1, vec{10.2, 10}) },
		"added":   func(w *sim2d.World) { w.Add(sim2d.Spec{At: vec{10.2, 10}}, always{}) },
		"revived": func(w *sim2d.World) { w.Revive(2) },
		"grown":   func(w *sim2d.World) { w.Bodies()[1].Radius = 0.7 },
	} {
		w := room(t, sim2d.Config{})
		w.Add(sim2d.Spec{At: vec{10, 10}}, always{})
		w.Add(sim2d.Spec{At: vec{11, 10}}, always{})
		w.Remove(w.Add(sim2d.Spec{At: vec{10.1, 10}}, always{}))
		w.Add(sim2d.Spec{At: vec{2, 2}, Radius: 1}, always{})
		run(w, 0.2)
		require.Equal(t, vec{10, 10}, w.Bodies()[0].Position)
		intrude(w)
		run(w, 0.2)
		assert.Less(t, w.Bodies()[0].Position[0], 9.99, name)
	}
}

func TestADinDeafensOnlyThoseInIt(t *testing.T) {
	w := room(t, sim2d.Config{})
	w.Add(sim2d.Spec{At: vec{2, 2}}, always{})
	w.Add(sim2d.Spec{At: vec{17, 17}}, always{})
	var heard [2]int
	for range 60 {
		for range 40 {
			w.Sound(perception.Sound{Position: vec{18, 18}, Range: 3})
		}
		w.Sound(perception.Sound{Position: vec{3, 2}, Range: 3})
		w.Step()
		for id := range heard {
			if noise := w.Percept(id).Noise; noise.Heard && noise.Age == 0 {
				heard[id]++
			}
		}
	}
	assert.Equal(t, [2]int{60, 10}, heard)
}

func TestOddCallsDoNoHarm(t *testing.T) {
	w := room(t, sim2d.Config{})
	id := w.Add(sim2d.Spec{At: vec{5, 5}}, always{Vector: vec{1, 0}})
	w.Damage(id, sim2d.Nobody, math.NaN())
	w.Damage(id, sim2d.Nobody, -50)
	w.Bodies()[id].Neutral = true
	w.Step()
	assert.InDelta(t, 100, w.Agents()[id].Health, 0)
	assert.Equal(t, vec{5, 5}, w.Bodies()[id].Position)
	assert.Nil(t, w.Percept(sim2d.Nobody))
	assert.Nil(t, w.Brain(sim2d.Nobody))
}

func TestAWheeledBodyTurnsBeforeItDrives(t *testing.T) {
	w := room(t, sim2d.Config{})
	w.Add(sim2d.Spec{At: vec{10, 10}, Differential: true, TurnRate: math.Pi / 2}, always{Vector: vec{-1, 0}})
	run(w, 0.9)
	assert.Equal(t, vec{10, 10}, w.Bodies()[0].Position)
	run(w, 1.2)
	assert.Equal(t, vec{-1, 0}, w.Bodies()[0].Facing)
	assert.Less(t, w.Bodies()[0].Position[0], 8.0)
}

func TestShots(t *testing.T) {
	screen := level.Line(vec{7, 0}, vec{7, 20})
	for name, c := range map[string]struct {
		shapes      []level.Shape
		target      behaviors.Action
		unarmed     bool
		shots, hits int
	}{
		"in the open":          {shots: 10, hits: 10},
		"unarmed":              {unarmed: true},
		"at a wall":            {shapes: []level.Shape{screen}, shots: 10},
		"over a low wall":      {shapes: []level.Shape{raised(screen, 1.1)}, shots: 10, hits: 10},
		"at one that crouches": {shapes: []level.Shape{raised(screen, 1.1)}, target: behaviors.Crouch, shots: 10},
	} {
		for _, rate := range []float64{10, 35, 240} {
			w := room(t, sim2d.Config{Rate: rate}, c.shapes...)
			w.Add(sim2d.Spec{At: vec{3, 10}, Unarmed: c.unarmed}, always{Action: behaviors.Shoot})
			w.Add(sim2d.Spec{At: vec{8, 10}}, always{Action: c.target})
			run(w, 2.9)
			stats := w.Agents()[0].Stats
			assert.Equal(t, []int{c.shots, c.hits}, []int{stats.Shots, stats.Hits}, "%s at %v Hz", name, rate)
			assert.Equal(t, 100-5*float64(c.hits), w.Agents()[1].Health, name)
		}
	}
}

func TestTheDeadFireTheirLastShotAndThenBlockNothing(t *testing.T) {
	w := room(t, sim2d.Config{})
	w.Add(sim2d.Spec{At: vec{3, 10}, Health: 7}, always{Action: behaviors.Shoot})
	w.Add(sim2d.Spec{At: vec{5, 10}, Health: 7, Facing: math.Pi}, always{Action: behaviors.Shoot})
	run(w, 2)
	for id, agent := range w.Agents() {
		assert.True(t, w.Bodies()[id].Dead)
		assert.Equal(t, 2, agent.Stats.Shots)
		assert.Equal(t, 7.0, agent.Stats.DamageTaken)
	}
	walker := w.Add(sim2d.Spec{At: vec{1, 10}}, always{Vector: vec{1, 0}})
	run(w, 2)
	assert.InDelta(t, 11, w.Bodies()[walker].Position[0], 1e-9)
}

func TestNoLevelIsAnOpenField(t *testing.T) {
	w := sim2d.New(nil, sim2d.Config{})
	w.Step()
	assert.Zero(t, w.Walls().Len())
	assert.False(t, w.Level().Solid(vec{1e3, -1e3}))
}

func TestAHeapThinsOutAndStaysInItsRoom(t *testing.T) {
	w := room(t, sim2d.Config{})
	for range 300 {
		w.Add(sim2d.Spec{At: vec{3, 3}}, always{})
	}
	run(w, 10)
	onThePoint := 0
	for _, body := range w.Bodies() {
		assert.True(t, w.Level().Walkable(body.Position))
		if body.Position.Sub(vec{3, 3}).Len() < 1 {
			onThePoint++
		}
	}
	assert.Less(t, onThePoint, 30)
}

func TestAFarsightedGiantSeesACrowdAndIsStoppedByIt(t *testing.T) {
	w := sim2d.New(nil, sim2d.Config{})
	for i := range 100 {
		w.Add(sim2d.Spec{Team: 1, At: vec{float64(i % 10), float64(i / 10)}}, always{})
	}
	giant := w.Add(sim2d.Spec{Team: 2, At: vec{-500, 5}, Radius: 100, Speed: 2000, Sight: 1000}, always{Vector: vec{1, 0}})
	run(w, 1)
	assert.InDelta(t, -100.4, w.Bodies()[giant].Position[0], 0.1)
	assert.Equal(t, w.Tick(), w.Agents()[99].Stats.Exposed)
}

// BenchmarkAwkwardCrowds gives the time of a tick for each agent, which should hardly grow with their number.
func BenchmarkAwkwardCrowds(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		side := math.Sqrt(float64(4 * count))
		spread := fmt.Sprintf("{kind: skaarj, count: %d, health: .inf}", count/2)
		for name, text := range map[string]string{
			"spread":    fmt.Sprintf("level: {size: [%g, %[1]g]}, agents: [%s, %[2]s]", side, spread),
			"giant":     fmt.Sprintf("level: {size: [%g, %g]}, agents: [%s, %[3]s, {kind: rusher, at: [%g, %[4]g], radius: %g, sight: 900, speed: 300}]", 1.2*side, side, spread, side/2, side/5),
			"heap":      fmt.Sprintf("level: {size: [90, 90]}, agents: [{kind: skaarj, count: %d, at: [40, 40]}, {kind: sentry, at: [60, 40], health: .inf}]", count),
			"two heaps": fmt.Sprintf("level: {size: [90, 90], walls: [line: [[45, 0], [45, 90]]]}, agents: [{kind: skaarj, count: %d, at: [40, 40]}, {kind: skaarj, count: %[1]d, at: [50, 40]}]", count/2),
			"melee":     fmt.Sprintf("level: {size: [90, 90]}, agents: [{kind: skaarj, count: %d, at: [40, 40], health: .inf}, {kind: skaarj, count: %[1]d, at: [40, 40], health: .inf}]", count/2),
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				const ticks = 120
				for b.Loop() {
					run(scene.Start(b, "{"+text+"}").World, ticks/60)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count*ticks), "ns/agent-tick")
			})
		}
	}
}
