package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// Sound is a noise made in the world.
type Sound struct {
	Position mgl64.Vec2
	Range    float64 // how far it carries in the open, in level units; half as far past a wall
	Source   *Body   // who made it, or nil; an agent ignores its own side, and follows a known enemy by ear

	// Call makes it a call to the Source's allies, and is the enemy that the Source knows of, or the zero Enemy.
	// One in range is told of that as by Sensor.Tell, and learns where the Source is looking.
	Call *Enemy
}

// muffling is the share of a sound's range that is left where walls block the straight line.
const muffling = 0.5

// hearing holds the sounds since the last tick, and the last one that was heard.
type hearing struct {
	Pending [4]sound
	Ear     geom.Vec // where the agent was on the last tick
	Team    int64    // and on which side
	At      geom.Vec
	Age     float64
	Heard   bool
	Count   uint8 // of Pending
}

type sound struct {
	At        geom.Vec
	Range     float64
	ID, Team  int64
	HasSource bool
}

// Hear offers the agent a sound. The next Sense decides whether it was heard. Of many sounds in one tick,
// the four that are loudest to the agent count.
func (s *Sensor) Hear(made Sound) {
	h, next := &s.state.Hearing, sound{At: geom.From(made.Position), Range: made.Range}
	if made.Source != nil {
		if h.Team != 0 && h.Team == int64(made.Source.Team) {
			if made.Call != nil {
				s.hearCall(made)
			}
			return // or its own side's fire would drown out the enemy's
		}
		next.ID, next.Team, next.HasSource = int64(made.Source.ID), int64(made.Source.Team), true
	}
	if int(h.Count) < len(h.Pending) {
		h.Pending[h.Count] = next
		h.Count++
		return
	}
	for i := range h.Pending { // each swap leaves the fainter one in next
		if next.loudness(h.Ear) > h.Pending[i].loudness(h.Ear) {
			h.Pending[i], next = next, h.Pending[i]
		}
	}
}

func (s *Sensor) hearCall(call Sound) {
	s.ready()
	body, made := s.percept.body(), sound{At: geom.From(call.Position), Range: call.Range}
	if body.At = s.state.Hearing.Ear; s.muffled(body.Standing(body.At), &made) >= 1 && geom.From(call.Source.Position).Finite() {
		s.Tell(*call.Call)
		s.state.Looks.note(call.Source, call.Source.radius())
	}
}

// loudness is 1 or more within range.
func (n *sound) loudness(ear geom.Vec) float64 { return n.Range / n.At.Dist(ear) }

// listen takes in the sounds that reach the agent. It follows a known enemy by ear, and if it is wounded it also
// learns of a new one that way.
func (s *Sensor) listen(self *Body) {
	h, known, dt := &s.state.Hearing, &s.state.Enemies, s.percept.Dt
	h.Age += dt
	h.Ear, h.Team = geom.From(self.Position), int64(self.Team)
	loudest := 0.0
	for i := range h.Pending[:h.Count] {
		n := &h.Pending[i]
		loudness := s.loudness(self, n)
		if !(loudness >= 1) {
			continue
		}
		if loudness > loudest {
			loudest, h.Heard, h.At, h.Age = loudness, true, n.At, 0
		}
		if !n.HasSource {
			continue
		}
		source := Body{ID: int(n.ID), Position: n.At.Vec2()}
		enemy := known.like(&source, func(*contact) bool { return true })
		if enemy == nil && self.Hurt {
			enemy = s.learnOf(&source, true)
		}
		if enemy != nil {
			enemy.Body, enemy.Age, enemy.heard = enemy.Body.MovedTo(n.At, s.ground), 0, true
		}
	}
	h.Count, h.Heard = 0, h.Heard && h.Age <= s.memory
	noise := &s.percept.Noise
	if *noise = (Noise{}); h.Heard {
		noise.Heard, noise.Age = true, h.Age
		put(&noise.Position, h.At)
	}
}

// loudness returns how loud a sound is to the agent, walls counted.
func (s *Sensor) loudness(self *Body, n *sound) float64 {
	source := Body{ID: int(n.ID), Team: int(n.Team), Position: n.At.Vec2()}
	if n.HasSource && (source.is(self) || !self.Hostile(&source)) {
		return 0
	}
	return s.muffled(self.upright(), n)
}

func (s *Sensor) muffled(ears ground.Upright, n *sound) float64 {
	loudness := n.loudness(ears.At)
	if loudness >= 1 && loudness*muffling < 1 { // only here do walls decide
		floor := s.terrain.Floor(n.At)
		if !s.terrain.Sees(ears.At, ears.Eye(), ground.Upright{At: n.At, Feet: floor, Head: floor + s.height}) {
			loudness *= muffling
		}
	}
	return loudness
}
