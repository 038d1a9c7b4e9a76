package perception

import (
	"encoding/binary"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// version1 is the first format of a sensor's state: these fields in order, little-endian.
type version1 struct {
	Ticks      uint64
	EnemyCount uint8
	Enemies    [3]struct {
		ID         int64
		Index      int32
		At         geom.Vec
		Feet, Head float64
		Velocity   geom.Vec
		Age        float64
		Visible    bool
	}

	GlancePause              float64
	InSight, Missing, Hidden bool
	AllyCount                uint8
	Allies                   [8]struct {
		Position, Velocity [2]float64
		Distance           float64
	}

	Sounds [4]struct {
		At        geom.Vec
		Range     float64
		ID, Team  int64
		HasSource bool
	}
	Ear        geom.Vec
	Team       int64
	NoiseAt    geom.Vec
	NoiseAge   float64
	Heard      bool
	SoundCount uint8

	Spot                 geom.Vec
	Bends                [5]geom.Vec
	Door, Peek           geom.Vec
	View, BendCount      uint8
	Low                  bool
	Pause, Rest, Nearest float64
	Against              [3]geom.Vec
	Flanked              float64
	Held, Stale          bool
	Seen                 uint8
	Fresh, Pressed       bool

	Haunter int64
	Haunts  [6]struct {
		At   geom.Vec
		Left float64
	}
}

// loadVersion1 gives bodies the facing and health that it did not hold: +x, and whole.
func (s *state) loadVersion1(data []byte) (sound bool) {
	var old version1
	if n, err := binary.Decode(data, binary.LittleEndian, &old); err != nil || n != len(data) || int(old.EnemyCount) > len(old.Enemies) {
		return false
	}
	s.Ticks = old.Ticks
	for i, e := range old.Enemies[:old.EnemyCount] {
		s.Enemies = append(s.Enemies, contact{
			ID: int(e.ID), Index: int(e.Index), Body: ground.Upright{At: e.At, Feet: e.Feet, Head: e.Head}, Velocity: e.Velocity,
			Facing: geom.Vec{X: 1}, Health: 1, Age: e.Age, Visible: e.Visible, Missing: i == 0 && old.Missing, Chosen: i == 0,
		})
	}
	s.Gaze = gaze{Pause: old.GlancePause, Hidden: old.Hidden, AllyCount: old.AllyCount}
	for i, a := range old.Allies {
		s.Gaze.Allies[i] = Ally{Position: a.Position, Velocity: a.Velocity, Facing: [2]float64{1, 0}, Health: 1, Distance: a.Distance}
	}
	s.Hearing = hearing{Ear: old.Ear, Team: old.Team, At: old.NoiseAt, Age: old.NoiseAge, Heard: old.Heard, Count: old.SoundCount}
	for i, made := range old.Sounds {
		s.Hearing.Pending[i] = made
	}
	s.Shelter = shelter{Stale: old.Stale, Fresh: old.Fresh, Pressed: old.Pressed, Refuge: cover.Refuge{
		Spot:   cover.Spot{Way: route.Way{End: old.Spot, Left: old.BendCount}, Door: old.Door, Peek: old.Peek, View: cover.View(old.View), Low: old.Low},
		Haunts: cover.Haunts{Enemy: old.Haunter, Places: old.Haunts},
		Held:   old.Held, Pause: old.Pause, Rest: old.Rest, Nearest: old.Nearest, Against: old.Against[0].Add(old.Against[1]).Add(old.Against[2]), Seen: old.Seen, Flanked: old.Flanked,
	}}
	copy(s.Shelter.Spot.Bends[:], old.Bends[:])
	return true
}
