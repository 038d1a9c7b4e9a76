package sim2d

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// Driver moves the bodies of one family of agents.
type Driver interface {
	// Think decides for one living body that is not neutral. It runs on any goroutine, and may write only that body's own state.
	Think(w *World, id int)
	// Act carries out what all its bodies decided.
	Act(w *World)
	// Explain tells how a body came to its last decision.
	Explain(id int, e *behaviors.Explanation)

	// AppendState appends everything that the driver's future depends on, and that the world does not hold.
	AppendState(state []byte) ([]byte, error)
	// LoadState restores that, and any walls that the driver edits. The world has restored its bodies already.
	LoadState(w *World, state []byte) error
}

// Listener is a Driver that is told at once what others do to its bodies.
type Listener interface {
	// Hurt follows each Damage to one of its bodies, also one that kills.
	Hurt(w *World, victim, attacker int, amount float64)
	// Hear follows each Sound.
	Hear(w *World, sound perception.Sound)
}

// Describer is a Driver whose bodies have more to show in a trace than activations.
type Describer interface {
	AppendFacts(facts []Fact, id int) []Fact
}

// Perceiver is a Driver that can tell what its bodies knew on the last tick. It may return nil.
type Perceiver interface {
	Percept(id int) *perception.Percept
}

// Recaller is a Driver that can stand in for the brains of its bodies, as one that plays a recording back does.
type Recaller interface {
	Brain(id int) behaviors.Behavior
	Rested(id int) bool
}

// Planner is a Driver that can tell which points a body means to walk through.
type Planner interface {
	AppendWay(points []mgl64.Vec2, id int) []mgl64.Vec2
}

// Launcher is a Driver whose shots take time to land.
type Launcher interface {
	AppendProjectiles(flying []Shot) []Shot
}

// DriverOf returns the world's driver of some type. If there is none yet, it adds the one that create returns.
func DriverOf[D Driver](w *World, create func(*World) D) D {
	for _, driver := range w.drivers {
		if d, ok := driver.(D); ok {
			return d
		}
	}
	d := create(w)
	w.enlist(d)
	return d
}

// AppendFacts appends what an agent's driver has to say of it, if anything.
func (w *World) AppendFacts(facts []Fact, id int) []Fact {
	if d, ok := w.seats[id].driver.(Describer); ok {
		return d.AppendFacts(facts, id)
	}
	return facts
}

// AppendWay appends the points that a living agent meant to walk through on the last tick, if it had planned a way.
// It may cost a search, and changes no result.
func (w *World) AppendWay(points []mgl64.Vec2, id int) []mgl64.Vec2 {
	if d, ok := w.seats[id].driver.(Planner); ok && !w.bodies[id].Dead {
		return d.AppendWay(points, id)
	}
	return points
}

// AppendProjectiles appends the shots that are in flight. Each has come as far as its To.
func (w *World) AppendProjectiles(flying []Shot) []Shot {
	for _, driver := range w.drivers {
		if launcher, ok := driver.(Launcher); ok {
			flying = launcher.AppendProjectiles(flying)
		}
	}
	return flying
}

// TakeNotes turns the drivers' notes on or off. They change no result.
func (w *World) TakeNotes(on bool) { w.noting = on }

// TakingNotes reports whether notes are on. Ask before calling Notef, whose arguments may allocate.
func (w *World) TakingNotes() bool { return w.noting }

// Notef adds a note on an agent. Call it from Act or a Listener, and never from Think.
func (w *World) Notef(id int, format string, args ...any) {
	if w.noting {
		w.notes = append(w.notes, Note{Agent: id, Text: fmt.Sprintf(format, args...)})
	}
}

// Notes returns the notes of the last tick, in order.
func (w *World) Notes() []Note { return w.notes }
