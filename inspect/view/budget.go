package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/inspect/frame"
)

// What a page holds is bounded, so that it is small, and costs little more than its run.
const (
	allPoses    = 12_000 // frames times bodies, up to which every tick is kept
	easyStride  = 6      // ticks to a frame, between which the page can glide unnoticed
	maxPoses    = 80_000
	pageSenses  = 20   // a second, of all agents together, within
	maxSenses   = 800  // renewals of sight and rays
	maxGlances  = 800  // renewals of vectors, each of which takes a tick of an interpreted twin
	maxAsides   = 60   // accounts for a change in which behaviors are active
	maxAccounts = 4000 // and for a change of leader
)

// budget spreads those bounds over a run, and chooses whom to look into on each tick.
type budget struct {
	world         *frame.Frame
	first, ticks  int
	stride        int // ticks to a frame
	glance, aside int // the least ticks between two of each, for one agent

	agents   map[int]*attention
	accounts int
	framed   bool  // this tick gets a frame
	asked    []int // the agents that get an account of it
}

// attention is how an agent stood when it was last looked into.
type attention struct {
	glanced, accounted int // ticks
	leader             string
	active, told       uint64 // a bit for each behavior, at those two ticks
	velocity           mgl64.Vec2
}

func newBudget(f *frame.Frame, last, followed int) *budget {
	b := &budget{world: f, first: f.Tick, ticks: max(last-f.Tick, 0), agents: map[int]*attention{}}
	poses := b.ticks * len(f.Bodies)
	b.stride = max(min(1+poses/allPoses, easyStride), (poses+maxPoses-1)/maxPoses)
	b.glance, b.aside = max(b.ticks*followed/maxGlances, 1), max(b.ticks*followed/maxAsides, 1)
	return b
}

// heeds is for explain.Follower.Heeds.
func (b *budget) heeds(id int) bool {
	if b.agents[id] == nil {
		b.agents[id] = new(attention)
	}
	a, tick, body, now := b.agents[id], b.world.Tick, &b.world.Bodies[id], &b.world.Agents[id].Explanation
	turned := now.Leader != a.leader || a.accounted == 0
	if !turned && !b.framed {
		return false
	}
	var active uint64
	for i, level := range now.Levels {
		if level.Activation > 0 && !level.ShutOut {
			active ^= 1 << (i % 64)
		}
	}
	switch stirred := active != a.active || body.Velocity.Sub(a.velocity).Len() > body.Speed/20; {
	case (turned || active != a.told && tick-a.accounted >= b.aside) && b.affords():
		a.leader, a.told, a.accounted = now.Leader, active, tick
		b.accounts, b.asked = b.accounts+1, append(b.asked, id)
	case turned:
		a.accounted = 0 // it gets one when there is room
		return false
	case tick-a.glanced < b.glance || !stirred && tick-a.glanced < 4*b.glance:
		return false
	}
	a.glanced, a.active, a.velocity = tick, active, body.Velocity
	return true
}

// affords reports whether there is room for an account. A quarter of them may come at once, and the rest as the run goes on.
func (b *budget) affords() bool {
	return b.ticks == 0 || b.accounts < maxAccounts/4+maxAccounts*3/4*(b.world.Tick-b.first)/b.ticks
}
