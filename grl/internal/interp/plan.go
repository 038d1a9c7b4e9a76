package interp

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// hearing is where something lies that is to learn whether its voice was in the result.
type hearing struct {
	offset uintptr
	voice  uint32
}

// stage is one step of a plan.
type stage struct {
	steps    []step
	proposal signal
	slots    [][2]uintptr // where each begins and ends in the state
}

func (c *compiler) plan(n *network.Node, at int) step {
	args, voice := c.args(n), n.Plan.Voice
	c.plans = append(c.plans, hearing{c.slotAt[n.Plan.Heard], voice})
	stages := make([]stage, len(n.Plan.Steps))
	for i, step := range n.Plan.Steps {
		stages[i] = stage{steps: c.inStep[step], proposal: args[network.PlanFirst+i]}
		for _, slot := range step.Slots {
			stages[i].slots = append(stages[i].slots, [2]uintptr{c.slotAt[slot], c.slotAt[slot] + slot.Type.Go.Size()})
		}
	}
	return func(m *Machine) {
		number := args[network.PlanStep](m).X
		if !(number >= 1 && number <= float64(len(stages)) && number == float64(int(number))) {
			return
		}
		s := &stages[int(number)-1]
		if args[network.PlanBegins](m).Holds() {
			for _, slot := range s.slots {
				copy(m.before[slot[0]:], m.program.initial[slot[0]:slot[1]])
				copy(m.state[slot[0]:], m.program.initial[slot[0]:slot[1]])
			}
		}
		for _, step := range s.steps {
			step(m)
		}
		m.wishes[at] = *wishOf(s.proposal(m))
		m.wishes[at].Speak(voice)
	}
}

// Overrule tells the plans that the last proposal had no say.
func (m *Machine) Overrule() { m.tell(0, true) }

// tell lets each plan and each behavior that is a parameter know whether it is among some voices.
func (m *Machine) tell(voices uint32, all bool) {
	for _, plan := range m.program.plans {
		*field[bool](start(m.state), plan.offset) = voices&plan.voice != 0
	}
	for _, guest := range m.program.guests {
		if all || guest.voice&^voices != 0 {
			wiring.Overrule(*field[behaviors.Behavior](m.ports, guest.offset))
		}
	}
}
