package sim2d

import "github.com/skulk-go/skulk/inspect/frame"

// Nobody stands in place of the ID of a body.
const Nobody = frame.Nobody

// The simulator keeps these as the tools read them. A body's ID is its index there.
type (
	// Agent is what the world knows of a body beyond what others can sense.
	Agent = frame.Agent
	// Stats is what an agent has done so far.
	Stats = frame.Stats
	// Shot is the flight of one bullet or projectile.
	Shot = frame.Shot
	// Fact is one part of an agent's state.
	Fact = frame.Fact
	// Note is one line of a driver's account of a decision.
	Note = frame.Note
)

// Frame returns the world as the tools of package inspect see it. It is the same frame each time, brought up to date.
func (w *World) Frame() *frame.Frame {
	w.frame = frame.Frame{Level: w.level, Walls: w.walls, Seed: w.config.Seed, Rate: w.config.Rate, Tick: w.tick,
		Bodies: w.bodies, Agents: w.agents, Shots: w.shots, Notes: w.notes, Minds: w}
	return &w.frame
}
