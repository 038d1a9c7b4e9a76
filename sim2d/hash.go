package sim2d

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

// Hash sums up the whole state: the tick, every body, and every memory and timer behind it.
// Two runs with equal hashes go on alike.
func (w *World) Hash() (string, error) {
	sum := sha256.New()
	state := binary.LittleEndian.AppendUint64(nil, uint64(w.tick))
	for id := range w.bodies {
		b, a := &w.bodies[id], &w.agents[id]
		for _, field := range []any{int64(b.Team), b.Position, b.Velocity, b.Facing, b.Feet, b.Crouching, b.Dead, b.Claim, a.Health, a.hurt} {
			state, _ = binary.Append(state, binary.LittleEndian, field) // each has a fixed size, so this cannot fail
		}
		var err error
		if state, err = a.driver.AppendState(state, id); err != nil {
			return "", fmt.Errorf("saving %s: %w", a.Name, err)
		}
		sum.Write(state)
		state = state[:0]
	}
	sum.Write(state)
	return hex.EncodeToString(sum.Sum(nil)[:8]), nil
}
