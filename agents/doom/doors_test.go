package doom

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/sparring"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

// doorway returns two rooms, with a door from x = 256 on. Both its faces have its special, or only the west one.
func doorway(t *testing.T, door room, bothFaces bool) *sim2d.World {
	door.shut = true
	l := corridor(t, 64, room{length: 256}, door, room{length: 256})
	for i, line := range l.Doom.Lines {
		if bothFaces && line.Front == 1 && line.Back == 2 {
			l.Doom.Lines[i] = wad.Line{A: line.B, B: line.A, Front: 2, Back: 1, Flags: line.Flags, Special: door.special}
		}
	}
	w := sim2d.New(l, sim2d.Config{Workers: 1})
	furnish(w)
	return w
}

// reaches reports whether the first body gets to an x within some seconds.
func reaches(w *sim2d.World, x, seconds float64) bool {
	for end := w.Time() + seconds; w.Time() < end; w.Step() {
		if w.Bodies()[0].Position.Sub(mgl64.Vec2{x, 0}).Len() < 16 {
			return true
		}
	}
	return false
}

func isShut(w *sim2d.World) bool { return sim2d.DriverOf(w, newDriver).land.Sectors[1].Ceiling == 0 }

// hand is a brain that does what a test sets.
type hand struct{ behaviors.Proposal }

func (h *hand) Propose(*perception.Percept) behaviors.Proposal {
	h.Activation = 1
	return h.Proposal
}

func TestAPatrolOpensTheDoorsThatNeedNoKey(t *testing.T) {
	for name, c := range map[string]struct {
		door          room
		passes, stays bool
	}{
		"plain":          {door: room{special: pushDoor}, passes: true},
		"fast":           {door: room{special: fastDoor}, passes: true},
		"secret":         {door: room{special: pushDoor, flags: wad.Secret}, passes: true},
		"once":           {door: room{special: pushDoorOnce}, passes: true, stays: true},
		"fast, once":     {door: room{special: fastDoorOnce}, passes: true, stays: true},
		"locked":         {door: room{special: 26}},
		"locked, once":   {door: room{special: firstKeyDoor}},
		"remote":         {door: room{tag: 1}},
		"barred":         {door: room{special: pushDoor, flags: wad.Impassable}},
		"up a high step": {door: room{special: pushDoor, floor: 32}},
	} {
		c.door.length = 16
		w := doorway(t, c.door, true)
		w.Add(sim2d.Spec{At: mgl64.Vec2{64, 0}}, sparring.NewPatrol([]mgl64.Vec2{{480, 0}}))
		assert.Equal(t, c.passes, reaches(w, 480, 5), name)
		reaches(w, -100, 15)
		assert.Less(t, w.Agents()[0].Stats.Stuck, 56/doorSpeed*60/ticRate, "%s: it waits only while a door rises", name)
		if c.passes {
			assert.Equal(t, c.stays, !isShut(w), name)
		}
	}
}

func TestADoorThatHasShutIsOpenedAgain(t *testing.T) {
	w := doorway(t, room{length: 16, special: pushDoor}, true)
	patrol := sparring.NewPatrol([]mgl64.Vec2{{500, 0}, {30, 0}})
	patrol.Loop = true
	w.Add(sim2d.Spec{At: mgl64.Vec2{64, 0}, Speed: 32}, patrol)
	for _, x := range []float64{500, 30, 500} {
		assert.True(t, reaches(w, x, 20))
		reaches(w, -100, 5)
		assert.True(t, isShut(w))
	}
}

func TestADoorOpensToTheActionOrATouchAndOnlyAtItsHandle(t *testing.T) {
	for name, c := range map[string]struct {
		x      float64
		action behaviors.Action
		opens  bool
	}{
		"at it": {230, open, true}, "with another action": {230, behaviors.Crouch, false}, "touching it": {243, 0, true}, "from afar": {200, open, false}, "from behind": {278, open, false},
	} {
		for wait := range 3 { // not every tick has a tic
			w, brain := doorway(t, room{length: 8, special: pushDoor}, false), &hand{}
			w.Add(sim2d.Spec{At: mgl64.Vec2{c.x, 0}}, brain)
			for tick := range 30 {
				if brain.Action = 0; tick == wait {
					brain.Action = c.action
				}
				w.Step()
			}
			assert.Equal(t, c.opens, !isShut(w), name)
		}
	}
}

func TestADoorNeitherCrushesNorTraps(t *testing.T) {
	for _, length := range []int{8, 128} {
		w, brain := doorway(t, room{length: length, special: pushDoor}, true), &hand{behaviors.Proposal{Vector: mgl64.Vec2{1, 0}, Action: open}}
		w.Add(sim2d.Spec{At: mgl64.Vec2{64, 0}}, brain)
		assert.True(t, reaches(w, float64(256+16+length/2), 5))
		brain.Proposal = behaviors.Proposal{}
		for range 60 * 30 {
			w.Step()
			if sim2d.DriverOf(w, newDriver).land.Sectors[1].Ceiling < w.Bodies()[0].Height {
				t.Fatal("it came down on the body")
			}
		}
		brain.Vector = mgl64.Vec2{1, 0}
		assert.True(t, reaches(w, 480, 2))
		assert.Zero(t, w.Agents()[0].Stats.DamageTaken)
	}
}
