package perception

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// Threat is a known enemy, as Config.Concern weighs it.
type Threat struct {
	Enemy
	Attended bool // it is Percept.Enemy so far
	Attacker bool // it is blamed for a wound in the last 3 s
}

// UsualConcern is the default of Config.Concern. It favors the near, those in sight and attackers. Another takes over
// from the one attended to only if it matters twice as much, so that nobody dithers.
func UsualConcern(self *Self, threat Threat) float64 {
	const grace = 0.5 // seconds for which one that has slipped from sight is waited for
	weight := 1.0
	switch {
	case !threat.Known && threat.Awareness > 0: // a glimpse
		weight = 1e-5 * threat.Awareness
	case threat.Visible && threat.Attacker:
		weight = 8
	case threat.Visible:
	case threat.Attacker:
		weight = 3
	case threat.Attended && threat.Age < grace:
		weight = 0.5
	default:
		weight = 0.001 / (1 + threat.Age)
	}
	if threat.Attended {
		weight *= 2
	}
	return weight / max(threat.Distance, 2*self.Radius)
}

const (
	grudge  = 3    // seconds for which a wound is held against an attacker
	aimedAt = 0.95 // the cosine of the angle within which an enemy's facing may mean a shot
)

// blame marks the likeliest attacker of an agent that is hurt: one that it has just heard, or else sees aiming at it.
// It reports whether there is one.
func (s *Sensor) blame() bool {
	var culprit *contact
	best := 0.0
	for i := range s.state.Enemies {
		c, signs := &s.state.Enemies[i], 0.0
		if aim := aiming(c.Body.At, c.Facing, s.state.Hearing.Ear); c.Visible && aim < aimedAt {
			continue
		} else if c.Visible {
			signs = aim
		}
		if c.heard {
			signs += 2
		}
		if signs > best {
			culprit, best = c, signs
		}
	}
	if culprit != nil {
		culprit.Menace, culprit.Glimpse, culprit.Doubt = grudge, false, 0
	}
	return culprit != nil
}

// aiming is 1 for a body that faces straight at a target.
func aiming(from, facing, target geom.Vec) float64 { return facing.Dot(target.Sub(from).Unit()) }

// attend puts the enemy of most concern first, and behind it the others that cover should hide from.
func (s *Sensor) attend() {
	known, at := s.state.Enemies, geom.From(s.percept.Self.Position)
	if len(known) == 1 {
		known[0].Chosen = true
		return
	}
	for i := range known {
		threat := Threat{Attended: known[i].Chosen, Attacker: known[i].Menace > 0}
		known[i].describe(&threat.Enemy, at)
		known[i].concern, known[i].Chosen = s.concern(&s.percept.Self, threat), false
	}
	for place := range min(len(known), cover.MaxThreats) {
		most := place
		for i := place + 1; i < len(known); i++ {
			if known[i].concern > known[most].concern {
				most = i
			}
		}
		known[place], known[most] = known[most], known[place]
		known[place].Chosen = place == 0
	}
}
