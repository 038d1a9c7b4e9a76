package perception

// Allies share out roles as they do spots: each shows what it holds on its Body, and the others see that a tick later.

import "slices"

// Roles are those that an agent holds or asks for, by a hash of their names. Zero is none.
type Roles [3]uint16

const (
	roleRadii = 100 // within which allies share a role
	rolePause = 0.1 // seconds between two tries for a free role, on average, so that all who wait have a like chance
	siteRole  = 1<<61 + 1<<16
)

// allyRole is one that an ally has. A senior ally keeps it from an agent that has it too.
type allyRole struct {
	role   uint16
	senior bool
}

func roleNamed(name string) uint16 {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return max(uint16(hash^hash>>16), 1)
}

// Role asks for a role that only one of some allies may have at a time, and reports whether the agent has it. It gets a
// free one within some tenths of a second, and keeps it while it asks on every tick. It needs NeedClaims, and can have three.
func (p *Percept) Role(name string) bool {
	t := p.tactics
	if t == nil || !t.social { // it knows of no allies
		return true
	}
	role := roleNamed(name)
	had := slices.Contains(t.roles[:], role)
	if slices.ContainsFunc(t.taken, func(other allyRole) bool { return other.role == role && (other.senior || !had) }) {
		return false
	}
	if p.sensor != nil && (had || float64(p.Random(siteRole+uint64(role))*rolePause) < p.Dt) {
		p.sensor.state.Roles.add(role)
	}
	return had
}

func (r *Roles) add(role uint16) {
	if free := slices.Index(r[:], 0); free >= 0 && !slices.Contains(r[:], role) {
		r[free] = role
	}
}

func (t *tactics) mindRoles(ally *Body, senior bool) {
	for _, role := range ally.Claim.Roles {
		if other := (allyRole{role, senior}); role != 0 && len(t.taken) < cap(t.taken) && !slices.Contains(t.taken, other) {
			t.taken = append(t.taken, other)
		}
	}
}
