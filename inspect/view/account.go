package view

import (
	"encoding/binary"
	"path"
	"strconv"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/explain"
)

// account is a report as a page shows it: why the leader led, and why each other behavior did not.
type account struct {
	Tick    int      `json:"tick"`
	Leader  string   `json:"leader"`
	Sensed  string   `json:"sensed,omitempty"`
	Lines   []string `json:"lines,omitempty"` // on its plans and queries
	Answers []answer `json:"answers"`
	Picks   []pick   `json:"picks,omitempty"`
}

// answer is a behavior, its outcome, and the number of a node that has its gist and its comment, over its reasons.
type answer [3]any

// node is a line, a remark on it, and then the numbers of the nodes under it.
type node []any

// forest numbers the reasons of many accounts, which have most of them in common.
type forest struct {
	numbers map[string]int
	fresh   []node // those that the page has yet to be sent
	key     []byte
}

// account returns nil for a report that has no reasons to give.
func (f *forest) account(r *explain.Report) *account {
	if r.Opaque {
		return nil
	}
	a := &account{Tick: r.Tick, Leader: r.Leader, Sensed: r.Sensed, Picks: picks(r.Queries)}
	for _, b := range r.Behaviors {
		asked := r.Account
		if b.Name != r.Leader {
			asked = asked.WhyNot(b.Name)
		}
		if !b.Wrapper || b.Name == r.Leader { // it has no bar
			a.Answers = append(a.Answers, answer{b.Name, b.Outcome, f.number(asked.Gist(), b.About, asked.Reasons)})
		}
	}
	for _, plan := range r.Plans {
		a.Lines = append(a.Lines, plan.String())
	}
	for _, query := range r.Queries {
		a.Lines = append(a.Lines, query.String())
	}
	return a
}

func (f *forest) number(line, remark string, because []why.Reason) int {
	under := make([]int, len(because))
	for i, r := range because {
		place := ""
		if r.File != "" {
			place = path.Base(r.File) + ":" + strconv.Itoa(r.Line)
		}
		under[i] = f.number(r.String(), place, r.Because)
	}
	f.key = append(append(append(append(f.key[:0], line...), 0), remark...), 0)
	for _, number := range under {
		f.key = binary.AppendUvarint(f.key, uint64(number))
	}
	number, met := f.numbers[string(f.key)]
	if met {
		return number
	}
	if f.numbers == nil {
		f.numbers = map[string]int{}
	}
	made := node{line, remark}
	for _, number := range under {
		made = append(made, number)
	}
	number = len(f.numbers)
	f.numbers[string(f.key)], f.fresh = number, append(f.fresh, made)
	return number
}

// take returns the nodes that are new since it was last called.
func (f *forest) take() (fresh []node) {
	fresh, f.fresh = f.fresh, nil
	return fresh
}
