// Package why holds the account of one decision, as plain data and as text. A grl.Witness gives such accounts.
package why

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
)

// Account tells how a brain came to one proposal. It marshals to JSON.
type Account struct {
	Leader  string     `json:"leader"` // empty if no behavior was active
	Vector  mgl64.Vec2 `json:"vector"` // the sum of each behavior's Share times its Vector
	Face    mgl64.Vec2 `json:"face"`
	Actions []string   `json:"actions,omitempty"`

	Behaviors []Behavior `json:"behaviors"` // in the same order on every tick

	Plans   []Plan  `json:"plans,omitempty"`   // those that run, the outer ones first
	Queries []Query `json:"queries,omitempty"` // the picks that worked on this tick

	// Not names the behavior that was asked about, if any. Reasons then tell what held it back.
	// Otherwise they tell what made the leader active, and what set off each action.
	Not     string   `json:"not,omitempty"`
	Reasons []Reason `json:"reasons,omitempty"`

	// Opaque marks an agent with no source to read. Only Leader and each Name, Activation and Outcome are then known.
	Opaque bool `json:"opaque,omitempty"`
}

// Subject returns the behavior that was asked about, or else the leader. It is nil if that is not listed.
func (a *Account) Subject() *Behavior {
	if i := slices.IndexFunc(a.Behaviors, func(b Behavior) bool { return b.Name == cmp.Or(a.Not, a.Leader) }); i >= 0 {
		return &a.Behaviors[i]
	}
	return nil
}

// WhyNot returns the account of the same decision that tells what held a behavior back.
func (a Account) WhyNot(behavior string) *Account {
	if a.Not, a.Reasons = behavior, nil; a.Subject() != nil {
		a.Reasons = a.Subject().Obstacles
	}
	return &a
}

// Behavior is what one behavior wanted, and what came of it.
type Behavior struct {
	Name       string     `json:"name"`
	Activation float64    `json:"activation"`
	Share      float64    `json:"share"`  // the weight of its Vector in the result
	Vector     mgl64.Vec2 `json:"vector"` // zero while it is inactive
	Actions    []string   `json:"actions,omitempty"`
	Outcome    string     `json:"outcome"` // "leads", or why it does not

	About     string   `json:"about,omitempty"`    // the first sentence of its comment
	Step      string   `json:"step,omitempty"`     // of a plan, in which it runs: "step 2 of slam"
	ShutOut   bool     `json:"shut_out,omitempty"` // it is active, but an if took its other arm
	Obstacles []Reason `json:"-"`                  // what held it back, which [Account.WhyNot] gives as the reasons

	// Wrapper marks one, such as avoid_walls, that alters another's proposal. Its Vector is the change that it made.
	Wrapper bool `json:"wrapper,omitempty"`
}

// Plan is where a plan is.
type Plan struct {
	Name    string  `json:"name"`
	Step    int     `json:"step"`             // from 1; 0 on a tick on which all its steps end at once
	Doing   string  `json:"doing,omitempty"`  // as the source spells it: "charge()", or "wait"
	Seconds float64 `json:"seconds"`          // that the step has had, with this tick unless it pauses
	Ending  string  `json:"ending,omitempty"` // "until enemy.distance < 2", "for 1s", or empty if it never ends

	// Overruled means that it was active and had no say. It then pauses if it Resumes, and otherwise starts over.
	Overruled bool `json:"overruled,omitempty"`
	Resumes   bool `json:"resumes,omitempty"`
}

// Query is a pick's answer, and how each of its candidates would fare now.
type Query struct {
	Name  string     `json:"name"` // of the signal that holds the answer
	File  string     `json:"file"`
	Line  int        `json:"line"`
	Found bool       `json:"found"`
	Point mgl64.Vec2 `json:"point"`
	Score float64    `json:"score"`

	Tests      []Test      `json:"tests,omitempty"` // in the order in which they are asked
	Candidates []Candidate `json:"candidates,omitempty"`
}

// Test is one part of a pick's condition.
type Test struct {
	Condition string `json:"condition"`
	Removed   int    `json:"removed"` // of the candidates that had passed the tests before it
}

// Candidate is a point that a pick could have chosen.
type Candidate struct {
	At     mgl64.Vec2 `json:"at"`
	Failed int        `json:"failed,omitempty"` // the number of the test that removed it, from 1, or 0
	Score  float64    `json:"score"`            // 0 unless it passed
}

// Passed counts the candidates that no test removed.
func (q Query) Passed() (count int) {
	for _, c := range q.Candidates {
		if c.Failed == 0 {
			count++
		}
	}
	return count
}

// Reason is one signal that decided something, with the signals that decided it in turn.
// One with no Value is a heading for those under it.
type Reason struct {
	Signal string `json:"signal"`          // as the source spells it: "true_time(self.hidden)"
	Value  string `json:"value,omitempty"` // with its unit: "1.2s"
	Is     string `json:"is,omitempty"`    // the test that it passed: "> 0.15s"
	Needs  string `json:"needs,omitempty"` // what it would have had to be: "> 2.4s"
	Note   string `json:"note,omitempty"`  // "latched 0.4s ago"
	Says   string `json:"says,omitempty"`  // it and all under it, as a clause of a sentence: "no enemy is in view"
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`

	Because []Reason `json:"because,omitempty"`
}

// Outline gives the opaque account that activations alone allow.
func Outline(e *behaviors.Explanation) *Account {
	a := &Account{Leader: e.Leader, Opaque: true, Behaviors: []Behavior{}}
	for _, level := range e.Levels {
		b := Behavior{Name: level.Name, Activation: level.Activation, ShutOut: level.ShutOut, Outcome: "active"}
		switch {
		case level.Faulty:
			b.Outcome = "faulty: it proposed NaN or infinity"
		case level.Name == e.Leader:
			b.Outcome = "leads"
		case level.Activation == 0:
			b.Outcome = "inactive"
		case level.ShutOut:
			b.Outcome = "shut out by an if"
		}
		a.Behaviors = append(a.Behaviors, b)
	}
	return a
}
