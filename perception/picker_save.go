package perception

import (
	"errors"
	"fmt"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception/geom"
)

// A saved picker has the form of a saved sensor.
const (
	pickerMark    = "SKPK"
	pickerVersion = 1
)

// MarshalBinary saves the picker. Equal pickers give equal bytes.
func (k *Picker) MarshalBinary() ([]byte, error) {
	return pack.Seal(pack.AppendKeyed(append([]byte(pickerMark), pickerVersion), &k.state)), nil
}

// UnmarshalBinary restores what MarshalBinary saved. On an error the picker is unchanged.
func (k *Picker) UnmarshalBinary(data []byte) error {
	if len(data) < len(pickerMark) || string(data[:len(pickerMark)]) != pickerMark {
		return errors.New("perception: not a saved picker; pass what Picker.MarshalBinary returned")
	}
	body, sound := pack.Unseal(data, pickerMark)
	sound = sound && len(body) > 0
	if sound && body[0] != pickerVersion {
		return fmt.Errorf("perception: the saved picker has version %d and this release reads up to %d; upgrade Skulk", body[0], pickerVersion)
	}
	var saved pickerState
	if !sound || pack.LoadKeyed(body[1:], &saved) != nil || !saved.valid() {
		return errors.New("perception: the saved picker is damaged; load an earlier save")
	}
	k.state = saved
	return nil
}

func (s *pickerState) valid() bool {
	pass := &s.Pass
	return s.Held.valid() && pass.Best.valid() && pass.First >= 0 && pass.Done >= 0 && pass.Done <= 2*window &&
		pass.Step >= 0 && geom.Finite(pass.Step) && s.Rest >= 0 && s.Rest <= longestRest && s.Waited >= 0 && s.Waited <= longestHush
}

func (m *mark) valid() bool { return m.At.Finite() && m.Index >= 0 }
