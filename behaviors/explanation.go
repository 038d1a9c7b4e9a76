package behaviors

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skulk-go/skulk/behaviors/wiring"
)

// Explanation tells how active each behavior of a network was on one tick.
type Explanation struct {
	Leader string // the innermost leading behavior; empty if none was active

	// Levels is in the same order on every tick. Groups are not listed, and a wrapper such as avoid_walls is
	// listed only on a tick on which it is faulty.
	Levels []Level
}

// Level is the activation of one behavior.
type Level struct {
	Name       string // a behavior used twice is "name" and "name#2"
	Activation float64
	Faulty     bool // it proposed NaN or infinity, and so counted as idle
	ShutOut    bool // it is active, but had no say, because an if took its other arm
}

// Clear empties e and keeps its memory. An [Explainer] starts with it.
func (e *Explanation) Clear() { e.Leader, e.Levels = "", e.Levels[:0] }

// Add lists one behavior. An activation of NaN marks it as faulty.
func (e *Explanation) Add(name string, activation float64, leads bool) {
	level := Level{Name: name, Activation: activation}
	if math.IsNaN(activation) {
		level = Level{Name: name, Faulty: true}
	}
	e.Levels = append(e.Levels, level)
	if leads {
		e.Leader = name
	}
}

// ShutOut marks those that are active, of the levels from the first on.
func (e *Explanation) ShutOut(first int) {
	for i := first; i < len(e.Levels); i++ {
		e.Levels[i].ShutOut = e.Levels[i].Activation > 0
	}
}

// Include lists the levels of b, a part of the behavior that is being explained, and numbers the names that are
// taken. If b is not an [Explainer], it is one level, named by its Name method or else by its type.
func (e *Explanation) Include(b Behavior, activation float64, leads bool) {
	outer := *e
	e.Leader, e.Levels = "", e.Levels[len(e.Levels):] // b writes into the spare room
	explainer, explains := b.(Explainer)
	if explains {
		explainer.Explain(e)
	}
	if !explains || math.IsNaN(activation) && !slices.ContainsFunc(e.Levels, func(l Level) bool { return l.Faulty }) {
		e.Add(wiring.NameOf(b), activation, leads)
	}
	if leads {
		outer.Leader = e.Leader
	}
	for _, level := range e.Levels {
		name := unusedName(level.Name, outer.Levels)
		if leads && level.Name == e.Leader {
			outer.Leader = name
		}
		level.Name = name
		outer.Levels = append(outer.Levels, level)
	}
	*e = outer
}

type numberedName struct {
	base string
	n    int
}

// numberedNames keeps each "name#2" that was ever made, so that explaining allocates nothing once warm.
var numberedNames sync.Map

func unusedName(name string, levels []Level) string {
	key := numberedName{n: 1}
	key.base, _, _ = strings.Cut(name, "#")
	for _, level := range levels {
		if rest, ok := strings.CutPrefix(level.Name, key.base); ok && (rest == "" || rest[0] == '#') {
			key.n++
		}
	}
	if key.n == 1 {
		return name
	}
	numbered, ok := numberedNames.Load(key)
	if !ok {
		numbered, _ = numberedNames.LoadOrStore(key, key.base+"#"+strconv.Itoa(key.n))
	}
	return numbered.(string)
}
