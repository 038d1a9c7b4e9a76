package grl

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

// A builtin that asks the percept takes one row. The random programs call this one too.
func init() {
	network.Rows = append(network.Rows, network.Row{
		Signature: "poll(at vec, on bool, site float) float", Needs: perception.NeedNoise,
		Go:    "p.Random(map[bool]uint64{true: 1}[%s.Finite() == (%s)] + map[bool]uint64{true: 2}[%s > 0])",
		Range: func(_, _, _ network.Span) network.Span { return network.Fraction },
		Ask: func(p *perception.Percept, at, on, site network.Value) network.Value {
			if onPoll != nil {
				onPoll()
			}
			return network.Number(p.Random(map[bool]uint64{true: 1}[at.Finite() == on.Holds()] + map[bool]uint64{true: 2}[site.X > 0]))
		},
	})
}

var onPoll func()

func TestAQuestionToThePerceptIsPutOnlyWhenNeeded(t *testing.T) {
	const lazy = `behavior b {
		let answer = poll(vec(1, 2), true, 3)
		vector: vec(if self.hurt then answer else 0, if self.hidden then sum(answer for a in allies) else 0)
		activation: 1
	}`
	polls := 0
	onPoll = func() { polls++ }
	defer func() { onPoll = nil }()

	b, p := instance(t, lazy), &perception.Percept{Allies: make([]perception.Ally, 3)}
	assert.Equal(t, perception.NeedSelf|perception.NeedHidden|perception.NeedAllies|perception.NeedNoise, b.Needs())
	b.Propose(p)
	assert.Zero(t, polls)
	p.Self.Hurt, p.Self.Hidden = true, true
	assert.Equal(t, p.Random(3), b.Propose(p).Vector.X())
	assert.Equal(t, 1, polls)
	assert.Zero(t, testing.AllocsPerRun(10, func() { b.Propose(p) }))
	assert.Contains(t, compile(t, lazy), "\tvar answer float64\n\tif p.Self.Hidden || p.Self.Hurt {\n")
}

func TestEveryToolReadsARow(t *testing.T) {
	const source = "behavior b { activation: poll(self.position, true, 0) - 1 }"
	program := mustLoad(t, source)
	require.Len(t, program.Warnings(), 1)
	assert.Contains(t, program.Warnings()[0].Message, "its activation is at most 0")

	dot, err := program.Graph(GraphOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{"poll(), self.position -> b"}, arrows(dot))

	account, err := watch(t, source, ".").WhyNot("b")
	require.NoError(t, err)
	assert.Regexp(t, `^poll\(self.position, true, 0\) = 0\.\d+ \{self.position = \(0, 0\)\}$`, outline(account.Reasons[0].Because))
}
