package grl

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

func TestAPickHoldsItsAnswerUntilItFailsOrAnotherIsClearlyBetter(t *testing.T) {
	type item struct {
		At    mgl64.Vec2
		Worth float64
	}
	b := instance(t, `record item { at vec; worth float }
		input items []item
		behavior b {
			let best = pick(i.at for i in items if i.worth > 0 by i.worth)
			vector: best.point; face: vec(best.score, 0); activation: if best.found then 1 else 0
		}`)
	items, err := Input[[]item](b, "items")
	require.NoError(t, err)
	for tick, c := range []struct{ first, second, want, score float64 }{
		{0, 0, 0, 0}, {5, 4, 10, 5}, {5, 5.2, 10, 5}, {4.9, 5.2, 10, 4.9}, {5, 7, 20, 7}, {5, 0, 10, 5}, {-1, 0, 0, 0},
	} {
		*items = []item{{mgl64.Vec2{10, 0}, c.first}, {mgl64.Vec2{20, 0}, c.second}}
		move := b.Propose(&perception.Percept{Dt: 0.1})
		assert.Equal(t, [2]float64{c.want, c.score}, [2]float64{move.Vector[0], move.Face[0]}, tick)
	}
}

func TestAPickTakesItsStickAsWritten(t *testing.T) {
	for options, want := range map[string]float64{"": 10, ", stick: 1": 10, ", stick: 0.1": 20, ", stick: 0": 20, ", stick: slack": 20} {
		b := instance(t, `input ps []vec
			behavior b(slack = 0) { vector: pick(p for p in ps by p.y`+options+`).point; activation: 1 }`)
		var move mgl64.Vec2
		for _, rival := range []float64{4.9, 5.2} {
			require.NoError(t, b.SetInput("ps", []mgl64.Vec2{{10, 5}, {20, rival}}))
			move = b.Propose(&perception.Percept{Dt: 0.1}).Vector
		}
		assert.Equal(t, want, move[0], options)
	}
}

// polls counts the costly questions that one tick of a network asks, of ten points at x = 1 to 10.
func polls(t *testing.T, body string, p perception.Percept) (count int) {
	b := instance(t, "input ps []vec\nfunc dear(p vec) = poll(p, true, 0)\nbehavior b {\n"+body+"\n}")
	var points []mgl64.Vec2
	for x := range 10 {
		points = append(points, mgl64.Vec2{float64(x + 1), 0})
	}
	require.NoError(t, b.SetInput("ps", points))
	onPoll = func() { count++ }
	defer func() { onPoll = nil }()
	b.Propose(&p)
	return count
}

func TestAPickAsksAsLittleAsItCan(t *testing.T) {
	for query, want := range map[string]int{
		"if dear(p) > 2 && p.x > 7":                              3,
		"if dear(p) >= 0 by p.x":                                 1,
		"if dear(p) >= 0 by -walk(self.position, p)":             1,
		"if dear(p) >= 0 by ramp(walk(self.position, p), 99, 0)": 1,
		"by 2*p.x + dear(p)":                                     1,
		"by (2*p.x - dear(p)) / (1 + dt)":                        1,
		"by sin(9*dear(p)) + p.x/99":                             10,
	} {
		assert.Equal(t, want, polls(t, "activation: pick(p for p in ps "+query+").score", perception.Percept{}), query)
	}
}

func TestAPickWorksOnlyWhileItsAnswerIsRead(t *testing.T) {
	for use, lazy := range map[string]bool{
		"activation: if self.hurt && post.found then 1 else 0; vector: post.point":               true,
		"let far = length(post.point); activation: if !self.hurt then 0 else far":                true,
		"vector: post.point; let on = self.hurt || self.hidden; activation: if on then 1 else 0": true,
		"activation: if post.found && self.hurt then 1 else 0":                                   false,
		"activation: if self.hurt then true_time(post.found) else 0":                             false,
	} {
		var calm, hurt perception.Percept
		hurt.Self.Hurt = true
		body := "let post = pick(p for p in ps if dear(p) >= 0)\n" + use
		assert.Positive(t, polls(t, body, hurt), use)
		assert.Equal(t, lazy, polls(t, body, calm) == 0, use)
	}
}

func TestAPickSleepsWhileATestThatIsTheSameForAllFails(t *testing.T) {
	const body = "activation: true_time(pick(p for p in ps if dear(p) >= 0 && self.hurt).found)"
	assert.Zero(t, polls(t, body, perception.Percept{}))
	assert.Positive(t, polls(t, body, perception.Percept{Self: perception.Self{Hurt: true}}))

	account, err := watch(t, "behavior b { let post = pick(p for p in spots(self.position, 1) if self.hurt); activation: if post.found then 1 else 0 }", ".").WhyNot("b")
	require.NoError(t, err)
	assert.Contains(t, outline(account.Reasons), "self.hurt = false")
}

// tickBeside runs one tick of an agent whose ally holds a spot.
func tickBeside(t *testing.T, source string, held mgl64.Vec2) (*perception.Sensor, *Witness) {
	t.Helper()
	b := instance(t, "input ps []vec\n"+source)
	require.NoError(t, b.SetInput("ps", []mgl64.Vec2{{10, 0}, {20, 0}, {30, 0}}))
	witness, err := NewWitness(b)
	require.NoError(t, err)
	senses := perception.NewSensor(perception.NewIndex(nil), perception.Config{Needs: b.Needs()})
	ally := perception.Body{ID: 1, Team: 1, Position: mgl64.Vec2{0, 2}, Claim: perception.Claim{Held: true, Point: held}}
	p := senses.Sense(perception.Body{ID: 2, Team: 1}, []perception.Body{ally}, 0.1)
	b.Propose(p)
	require.NoError(t, witness.Observe(p))
	return senses, witness
}

func TestAPickTellsWhatAlliesHold(t *testing.T) {
	_, witness := tickBeside(t, "behavior b { let post = pick(p for p in ps if p.x < 15, claim: true); activation: if post.found then 1 else 0 }", mgl64.Vec2{10, 0})
	account, err := witness.WhyNot("b")
	require.NoError(t, err)
	assert.Equal(t, "post has found nothing; 0 of 3 candidates pass\n  p.x < 15 removed 2\n  claim: true removed 1", account.Queries[0].String())
	assert.Contains(t, outline(account.Reasons), "claim: true removed 1")
}

func TestTheFirstPickWithAnAnswerMakesTheClaim(t *testing.T) {
	senses, _ := tickBeside(t, `behavior _go(x float) {
			let post = pick(p for p in ps if p.x == x, claim: true)
			vector: post.point; activation: if post.found then 1 else 0
		}
		behavior b = priority(_go(10), _go(20), _go(30))`, mgl64.Vec2{10, 0})
	assert.Equal(t, mgl64.Vec2{20, 0}, senses.Claim().Point)
}

const sniper = `use "steering"
behavior snipe() {
	let post = pick(p for p in spots(enemy.position, 25) if length(p - enemy.position) > 15 && sees(p, enemy.position) by -walk(self.position, p))

	vector:     way_to(post.point, post.found)
	activation: if enemy.known && post.found then 0.6 else 0
}`

func TestASniperFindsItsPostAndSaysHow(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{-4, -9}, B: mgl64.Vec2{-4, 9}}, {A: mgl64.Vec2{-4, 3}, B: mgl64.Vec2{6, 3}}})
	b := instance(t, sniper)
	witness, err := NewWitness(b)
	require.NoError(t, err)
	senses, self := perception.NewSensor(walls, perception.Config{Needs: b.Needs()}), perception.Body{ID: 1}
	enemy := []perception.Body{{ID: 2, Position: mgl64.Vec2{5, 0}}}
	tick := func() *perception.Percept {
		p := senses.Sense(self, enemy, 0.05)
		self.Position = self.Position.Add(b.Propose(p).Vector.Mul(5 * 0.05))
		return p
	}
	for range 150 {
		require.NoError(t, witness.Observe(tick()))
	}
	assert.InDelta(t, 16, self.Position.Sub(enemy[0].Position).Len(), 1)
	assert.True(t, walls.Sees(self.Sightline(&enemy[0])))

	query := witness.Why().Queries[0]
	assert.Equal(t, len(query.Candidates), query.Passed()+query.Tests[0].Removed+query.Tests[1].Removed)
	assert.Regexp(t, `^post is \(.*\n  length\(p - enemy.position\) > 15 removed [1-9]\d+\n  sees\(p, enemy.position\) removed [1-9]\d+$`, query.String())
	assert.Zero(t, testing.AllocsPerRun(50, func() { tick() }))
}
