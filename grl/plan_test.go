package grl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// Each of a, b and c tells in its vector how many ticks it has run. The interrupter x is active while the agent is hurt.
const steps = `func count() { state n = 0; n += 1; return n }
behavior _a { vector: vec(count(), 0); activation: 0.5 }
behavior _b { vector: vec(count(), 0); activation: 0.5 }
behavior _c { vector: vec(count(), 0); activation: 0.5 }
behavior _x(urge = 0.9) { vector: vec(9, 0); activation: if self.hurt then urge else 0 }
behavior _slow(wish proposal) { vector: wish.vector; activation: wish.activation }
`

// perform plays a story of ticks of 0.1 s, in which v is a sight of the enemy and ! a wound. It returns each tick's leader
// and count.
func perform(b interface {
	behaviors.Behavior
	behaviors.Explainer
}, story string) string {
	var told []string
	for _, letter := range story {
		p := perception.Percept{Dt: 0.1}
		p.Enemy.Visible, p.Self.Hurt = letter == 'v', letter == '!'
		if move := b.Propose(&p); move.Activation == 0 {
			told = append(told, "-")
		} else {
			told = append(told, explain(b).Leader[:1]+string(rune('0'+int(move.Vector[0]+0.5))))
		}
	}
	return strings.Join(told, " ")
}

func TestWhatPlansDo(t *testing.T) {
	const two = "plan _p { do _a() for 300ms; do _b() for 200ms }\n"
	for name, c := range map[string]struct{ source, story, want string }{
		"times, and the first after the last": {two + "behavior m = _p()", ".......", "a1 a2 a3 b1 b2 a1 a2"},
		"a condition ends a step on its tick": {"plan m { wait until enemy.visible; do _a() until self.hurt; do _b() for 0.1 }", ".v.!..v", "- a1 a2 b1 - - a1"},
		"one that holds at once is skipped":   {"plan m { do _a() for 0.1; do _b() until enemy.visible; do _c() for 0.1 }", ".v..", "a1 c1 a1 b1"},
		"all end at once":                     {"plan m { do _a() until enemy.visible; do _b() until enemy.visible }", ".vv..", "a1 - - a1 a2"},
		"one step starts afresh":              {"plan m { do _a() for 0.2 }", ".....", "a1 a2 a1 a2 a1"},
		"whichever comes first":               {"plan m { do _a() for 0.3 until enemy.visible; do _b() for 0.1 }", ".v....", "a1 b1 a1 a2 a3 b1"},
		"no time, and no end":                 {"plan m { do _a() for 0; do _b() for 0.1; do _c() }", "....", "b1 c1 c2 c3"},
		"a time is taken when a step begins":  {"plan m { do _a() for if enemy.visible then 0.3 else 0.1; wait for 0.1 }", "v.....", "a1 a2 a3 - a1 -"},
		"a let runs all the time":             {"plan m(t = 0.2) { let on = _a(); wait for t; do on for t }", ".....", "- - a3 a4 -"},
		"a shared timer starts afresh too": {`behavior _t { vector: vec(10*true_time(true), 0); activation: 1 }
			plan m { wait until true_time(true) > 0.2; do _t() }`, "....", "- - t1 t2"},
		"plans nest": {two + "plan m { do _p() for 0.4; do _c() for 0.1 }", "..........", "a1 a2 a3 b1 c1 a1 a2 a3 b1 c1"},

		"outranked, it starts over":    {two + "behavior m = highest(_p(), _x())", "....!!...", "a1 a2 a3 b1 x9 x9 a1 a2 a3"},
		"by a priority":                {two + "behavior m = priority(_x(0.1), _p())", "..!..", "a1 a2 x9 a1 a2"},
		"by an if":                     {two + "behavior m = if self.hurt then _x() else _p()", "..!..", "a1 a2 x9 a1 a2"},
		"in an outer group":            {two + "behavior m = highest(_slow(also(_p())), _x())", "..!..", "a1 a2 x9 a1 a2"},
		"beyond a blend's margin":      {two + "behavior m = blend(_p(), _x())", "..!..", "a1 a2 x9 a1 a2"},
		"but not within it":            {two + "behavior m = blend(_p(), _x(0.6))", "..!..", "a1 a2 x7 b1 b2"},
		"nor beside another":           {two + "behavior m = also(_x(), _p())", "..!..", "a0 a0 x9 b0 b0"},
		"nor while it waits":           {"plan _p { wait for 0.3; do _a() }\nbehavior m = highest(_p(), _x())", ".!!..", "- x9 x9 a1 a2"},
		"a behavior may build on one":  {two + "behavior m { let p = _p(); vector: p.vector; activation: p.activation }", "....", "a1 a2 a3 b1"},
		"one that resumes waits":       {strings.Replace(two, "{", "resumes {", 1) + "behavior m = highest(_p(), _x())", "....!!!..", "a1 a2 a3 b1 x9 x9 x9 b5 a1"},
		"and so do its step's endings": {"plan _p resumes { do _a() until self.hurt && true_time(self.hurt) > 0.1; do _b() }\nbehavior m = highest(_p(), _x())", ".!!!.", "a1 x9 x9 x9 a5"},
	} {
		assert.Equal(t, c.want, perform(instance(t, steps+c.source), c.story), name)
	}
}

func TestAPlanLearnsFromGoThatItHadNoSay(t *testing.T) {
	plan := func() behaviors.Behavior { return instance(t, steps+"plan m { do _a() for 0.3; do _b() for 0.2 }") }
	interrupter := func() behaviors.Behavior { return instance(t, steps+"behavior m = _x()") }
	host, err := prepare(t, steps+"behavior m(guest proposal) = highest(guest, _x())").New(map[string]any{"guest": plan()})
	require.NoError(t, err)
	assert.Equal(t, "a1 a2 x9 a1 a2 a3 b1", perform(host, "..!...."))
	assert.Equal(t, "a1 a2 x9 a1 a2 a3 b1", perform(arbiter.Highest(plan(), interrupter()), "..!...."))
	assert.Equal(t, "a1 a2 x9 a1 a2 a3 b1", perform(arbiter.Blend(arbiter.Also(behaviors.NewGiveWay(plan())), interrupter()), "..!...."))
}

func TestAPlanGoesOnAfterAnEdit(t *testing.T) {
	before := instance(t, steps+"plan m { do _a() for 0.1; do _b() for 0.3; do _c() for 1s }")
	perform(before, "...")
	save, err := before.MarshalBinary()
	require.NoError(t, err)
	for source, want := range map[string]string{"plan m { do _a() for 1s; do _b() for 0.4 }": "b3 b4 a1", "plan m { do _c() }": "c1 c2 c3"} {
		after := instance(t, steps+source)
		require.NoError(t, after.UnmarshalBinary(save))
		assert.Equal(t, want, perform(after, "..."))
	}
}

func TestAPlanTellsWhereItIs(t *testing.T) {
	const source = steps + "plan slam { do _a() for 0.1; do _b() until enemy.distance < 2; do _c() for 1s }"
	witness := watch(t, source, ".....")
	assert.Contains(t, witness.Why().String(), "\nslam is at step 2, _b, for 0.4 s, until enemy.distance < 2\n")
	account, err := witness.WhyNot("c")
	require.NoError(t, err)
	assert.Equal(t, "waits for step 3 of slam: enemy.distance is 12, not under 2", account.Behaviors[2].Outcome)
	assert.Contains(t, outline(account.Reasons), "{enemy.distance = 12, needs < 2}")

	dot, err := mustLoad(t, source).Graph(GraphOptions{})
	require.NoError(t, err)
	assert.Contains(t, string(dot), "1. _a() for 0.1<br/>2. _b() until enemy.distance &lt; 2<br/>3. _c() for 1s")
}

func TestAPlanTellsThatItHasNoSay(t *testing.T) {
	const body = "{ do _a() for 0.1; do _b() for 1s; do _c() }\nbehavior m = if self.hurt then _x() else _p()"
	for _, c := range []struct{ plan, story, want string }{
		{"plan _p", "...!", "_p has no say at step 2, _b, and so starts over"},
		{"plan _p", "...!!", "_p has no say at step 1, _a, and so starts over"},
		{"plan _p resumes", "...!!", "_p has no say, and so is paused at step 2, _b, for 0.2 s of 1s"},
		{"plan _p resumes", "...!!.", "_p is at step 2, _b, for 0.3 s of 1s"},
	} {
		account, err := watch(t, steps+c.plan+body, c.story).WhyNot("c")
		require.NoError(t, err)
		assert.Equal(t, c.want, account.Plans[0].String())
		assert.Contains(t, outline(account.Reasons), c.want)
	}
	waiting := watch(t, steps+"plan _p { wait for 1s; do _a() }\nbehavior m = highest(_p(), _x())", ".!")
	assert.Equal(t, "_p is at step 1, wait, for 0.2 s of 1s", waiting.Why().Plans[0].String())
}

func TestTheNewWordsAreNotReserved(t *testing.T) {
	mustLoad(t, `func pick(plan, record float, do = 1) = plan + record*do
		func sees(spots = 1) = spots
		behavior enum { state wait = 0; state until = 0; let resumes = pick(1, 2); wait += resumes; until = sees(); activation: wait + until }
		plan plan { state wait = 0; wait += 1; let do = wait; wait for do }`)
}
