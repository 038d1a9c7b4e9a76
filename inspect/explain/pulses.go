package explain

import (
	"fmt"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
)

const (
	lull  = 2 // seconds after a pulse, when the next is news again
	brief = 2 // turns, since two pulses may run together
)

// pulses keeps from the log an action that comes briefly again and again, as a call does, and counts it.
type pulses []pulse

type pulse struct {
	action behaviors.Action
	turns  int     // for which it has been on
	quiet  float64 // the time until which it is no news
	untold int
}

// sift takes the actions of one turn, and returns those that the log is to know of.
func (p *pulses) sift(actions behaviors.Action, now float64) behaviors.Action {
	unmet := actions
	for i := range *p {
		switch one := &(*p)[i]; {
		case actions&one.action != 0:
			if one.turns, unmet = one.turns+1, unmet&^one.action; one.turns <= brief && now < one.quiet {
				actions &^= one.action
			} else {
				one.quiet = 0
			}
		case one.turns > 0 && one.turns <= brief:
			if one.quiet > 0 {
				one.untold++
			}
			one.turns, one.quiet = 0, now+lull
		default:
			one.turns = 0
		}
	}
	for ; unmet != 0; unmet &= unmet - 1 {
		*p = append(*p, pulse{action: unmet & -unmet, turns: 1})
	}
	return actions
}

// flush words the counts since it was last called.
func (p pulses) flush() string {
	var counts []string
	for i, one := range p {
		if p[i].untold = 0; one.untold == 1 {
			counts = append(counts, fmt.Sprintf("%v came once more, briefly", one.action))
		} else if one.untold > 1 {
			counts = append(counts, fmt.Sprintf("%v came %d more times, briefly", one.action, one.untold))
		}
	}
	return strings.Join(counts, "; ")
}
