package record

import (
	"errors"

	"github.com/skulk-go/skulk/behaviors"
	tape "github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

// stage puts recorded frames into a world, for any observer to look at. It is the driver of all its bodies,
// but the world never steps.
type stage struct{ *tape.Playback }

func (s *stage) show(w *sim2d.World, tick int) error {
	f, err := s.Seek(tick)
	if err != nil {
		return err
	}
	for id := range f.Bodies {
		if id == len(w.Bodies()) {
			w.Spawn(s, sim2d.Agent{}, perception.Body{})
		}
		w.Bodies()[id] = f.Bodies[id]
		w.Agents()[id].Set(&f.Agents[id])
	}
	w.Show(tick, f.Shots)
	return nil
}

func (*stage) Think(*sim2d.World, int)                  {}
func (*stage) Act(*sim2d.World)                         {}
func (*stage) Explain(int, *behaviors.Explanation)      {}
func (*stage) AppendState(state []byte) ([]byte, error) { return state, nil }

func (*stage) LoadState(*sim2d.World, []byte) error {
	return errors.New("a playback has no state to load; seek in it")
}
