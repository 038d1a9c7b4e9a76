package perception

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// A save is the mark, a version byte, the state as pack.AppendKeyed writes it, and a CRC-32 of all that. A field that
// a save lacks is zero, so adding one needs no new version; renaming one does.
const (
	sensorMark    = "SKSE"
	sensorVersion = 2
)

// MarshalBinary saves the sensor's memory. The walls and the Config are not part of it.
func (s *Sensor) MarshalBinary() ([]byte, error) {
	s.ready()
	saved := s.state
	moved := s.terrain.edits() != s.edits // another process counts its edits from elsewhere
	saved.Shelter.Stale = saved.Shelter.Held && (saved.Shelter.Stale || moved)
	if w := s.percept.ways; w != nil {
		for _, j := range w.journeys {
			j.Stale = j.Stale || moved && s.chart == nil
			saved.Journeys = append(saved.Journeys, j)
		}
	}
	if s.chart != nil {
		saved.Chart = s.chart.survey
	}
	return pack.Seal(pack.AppendKeyed(append([]byte(sensorMark), sensorVersion), &saved)), nil
}

// UnmarshalBinary restores what MarshalBinary saved, in this release or an earlier one. On an error the sensor is unchanged.
func (s *Sensor) UnmarshalBinary(data []byte) error {
	if len(data) <= len(sensorMark)+crc32.Size || string(data[:len(sensorMark)]) != sensorMark {
		return errors.New("perception: not a saved sensor; pass what Sensor.MarshalBinary returned")
	}
	body, sound := pack.Unseal(data, sensorMark)
	var saved state
	switch {
	case !sound:
	case body[0] == 1:
		sound = saved.loadVersion1(body[1:])
	case body[0] == sensorVersion:
		sound = pack.LoadKeyed(body[1:], &saved) == nil
	default:
		return fmt.Errorf("perception: the saved sensor has version %d and this release reads up to %d; upgrade Skulk", body[0], sensorVersion)
	}
	if !sound || !saved.valid() {
		return errors.New("perception: the saved sensor is damaged; load an earlier save")
	}
	s.restore(&saved)
	return nil
}

// Reset makes the agent forget everything.
func (s *Sensor) Reset() { s.restore(&state{}) }

// restore keeps the sensor's own lists, and as much as they have room for.
func (s *Sensor) restore(saved *state) {
	s.ready()
	fill := func(own, with contacts) contacts { return refill(own, with[:min(len(with), cap(own))]) }
	saved.Enemies, saved.Things = fill(s.state.Enemies, saved.Enemies), fill(s.state.Things, saved.Things)
	saved.Looks = append(s.state.Looks[:0], saved.Looks[:min(len(saved.Looks), cap(s.state.Looks))]...)
	if w := s.percept.ways; w != nil {
		w.journeys = append(w.journeys[:0], saved.Journeys...)
	}
	if s.chart != nil {
		s.chart.restore(saved.Chart)
	}
	saved.Journeys, saved.Chart = nil, survey{}
	s.state, s.edits = *saved, s.terrain.edits()
}

func (s *state) valid() bool {
	spot := &s.Shelter.Spot
	return s.Gaze.AllyCount <= maxAllies && int(s.Hearing.Count) <= len(s.Hearing.Pending) && spot.Left <= route.MaxBends && spot.View <= cover.Blind && s.Chart.valid() &&
		!slices.ContainsFunc(s.Journeys, func(j journey) bool { return j.Left > route.MaxBends })
}
