package perception

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// A save is the mark, a version byte, sensorState in little-endian order, and a CRC-32 of all that.
const (
	sensorMark    = "SKSE"
	sensorVersion = 1
)

// MarshalBinary saves the sensor's memory. The walls and the Config are not part of it.
func (s *Sensor) MarshalBinary() ([]byte, error) {
	state := s.state
	state.Refuge.Stale = state.Refuge.Held && s.wallsChanged() // another process counts its edits from elsewhere
	data, err := binary.Append(append([]byte(sensorMark), sensorVersion), binary.LittleEndian, &state)
	if err != nil {
		return nil, err
	}
	return pack.Seal(data), nil
}

// UnmarshalBinary restores what MarshalBinary saved. On an error the sensor is unchanged.
func (s *Sensor) UnmarshalBinary(data []byte) error {
	header, end := len(sensorMark)+1, len(data)-crc32.Size
	if end < header || string(data[:len(sensorMark)]) != sensorMark {
		return errors.New("perception: not a saved sensor; pass what Sensor.MarshalBinary returned")
	}
	damaged := errors.New("perception: the saved sensor is damaged; load an earlier save")
	if _, sound := pack.Unseal(data, sensorMark); !sound {
		return damaged
	}
	if version := data[header-1]; version != sensorVersion {
		return fmt.Errorf("perception: the saved sensor has version %d and this release reads %d; upgrade Skulk", version, sensorVersion)
	}
	var state sensorState
	if n, err := binary.Decode(data[header:end], binary.LittleEndian, &state); err != nil || header+n != end || !state.valid() {
		return damaged
	}
	if s.terrain == nil {
		s.setUp(nil, Config{})
	}
	s.state, s.edits = state, s.terrain.edits()
	return nil
}

// Reset makes the agent forget everything.
func (s *Sensor) Reset() { s.state = sensorState{} }

func (s *sensorState) valid() bool {
	return s.Threats.Count <= maxThreats && s.Gaze.AllyCount <= maxAllies && int(s.Hearing.Count) <= len(s.Hearing.Pending) && s.Refuge.Spot.Bends <= cover.MaxBends && s.Refuge.Spot.View <= cover.Blind
}
