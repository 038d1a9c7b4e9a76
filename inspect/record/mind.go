package record

import (
	"encoding/json"
	"reflect"
	"unique"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
)

// Mind is a brain as it was after its latest thought, with what it knew then. From that it can be explained without the
// game, so the tools read a game's brains this way whether it is running or recorded. The zero Mind is that of an unwatched body.
type Mind struct {
	Rested bool // it did not think on this tick

	dossier   string // as JSON, by which brains that are alike share one
	snapshot  perception.Snapshot
	testimony []uint64
	numbered  string // the dossier to which a writer gave this number
	number    int

	// These are made when they are asked for.
	percept    *perception.Percept
	understudy *grl.Understudy
	cast       string // the dossier of the understudy
	recalled   bool
}

// Describe tells the mind what its brain is made of.
func (m *Mind) Describe(d grl.Dossier) {
	described, _ := json.Marshal(d)                    // it is plain data
	m.dossier = unique.Make(string(described)).Value() // so that a crowd shares one text
}

// Take notes a thought of the witness's brain.
func (m *Mind) Take(w *grl.Witness, p *perception.Percept, proposal behaviors.Proposal) {
	m.snapshot.Take(p)
	m.testimony, m.percept, m.recalled, m.Rested = w.AppendTestimony(m.testimony[:0], proposal), nil, false, false
}

// Percept returns what the brain knew, or nil.
func (m *Mind) Percept(walls *perception.Index) *perception.Percept {
	if m.percept == nil && m.dossier != "" {
		m.percept, _ = m.snapshot.Percept(walls)
	}
	return m.percept
}

// Brain returns the same stand-in for as long as the brain is the same. It is nil if this release cannot read the source.
func (m *Mind) Brain() behaviors.Behavior {
	if m.cast != m.dossier {
		var d grl.Dossier
		if m.cast, m.understudy, m.recalled = m.dossier, nil, false; json.Unmarshal([]byte(m.dossier), &d) == nil {
			m.understudy, _ = grl.NewUnderstudy(d)
		}
	}
	if m.understudy != nil && !m.recalled && m.understudy.Recall(m.testimony) != nil {
		m.understudy = nil
	}
	if m.recalled = true; m.understudy == nil {
		return nil
	}
	return m.understudy
}

// mindRows is one body's part of a frame in a MIND chunk. Each list has a row, so that a change of its length moves no other.
type mindRows struct {
	id, dossier        int // the body's, in its game; the number of a BRAI chunk from 1, or 0
	rested             bool
	percept, testimony []uint64
}

// mindsFields writes or reads a frame.
func mindsFields(r *rows, minds *[]mindRows) {
	count := len(*minds)
	r.row(0, func() { r.ints(&count) })
	if r.reading {
		*minds = (*minds)[:min(max(count, 0), len(*minds))]
	}
	for i := 0; i < count && !r.damaged; i++ {
		if i == len(*minds) {
			*minds = append(*minds, mindRows{})
		}
		m := &(*minds)[i]
		r.row(1+3*i, func() {
			r.ints(&m.id, &m.dossier)
			r.flags(&m.rested)
		})
		r.row(2+3*i, func() { r.words(&m.percept) })
		r.row(3+3*i, func() { r.words(&m.testimony) })
	}
}

func (m *mindRows) store(id int, mind *Mind) {
	m.id, m.dossier, m.rested, m.percept, m.testimony = id, mind.number, mind.Rested, m.percept[:0], mind.testimony
	if m.dossier > 0 {
		m.percept = pack.AppendWords(m.percept, reflect.ValueOf(&mind.snapshot).Elem())
	}
}

func (m *mindRows) load(mind *Mind, dossier string, shape *pack.Shape) error {
	mind.Rested, mind.dossier, mind.testimony, mind.percept, mind.recalled = m.rested, dossier, m.testimony, nil, false
	if dossier == "" {
		return nil
	}
	_, err := pack.LoadWords(m.percept, *shape, reflect.ValueOf(&mind.snapshot).Elem())
	return err
}
