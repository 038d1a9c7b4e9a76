package doom

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// room is one sector of a corridor that runs east from x = 0. Its line is the one on its west, which faces west.
type room struct {
	length, floor, ceiling int // the ceiling is 256 if left out
	shut                   bool
	tag                    int
	flags                  wad.LineFlags
	special, lineTag       int
	exit                   bool // it has a teleporter's exit in its middle
	unclosed               bool // it is the first or the last, and lacks its end wall
}

// corridor builds a WAD of rooms in a row, from y = -half to half.
func corridor(t testing.TB, half int, rooms ...room) *level.Level {
	const none = 0xFFFF
	var things, lines, sides, vertices, sectors []int
	x := 0
	for i, r := range rooms {
		south, north := 2*i, 2*i+1
		if i == 0 && !r.unclosed {
			lines = append(lines, south, north, 1, 0, 0, i, none)
		} else if i > 0 {
			lines = append(lines, north, south, int(r.flags|wad.TwoSided), r.special, r.lineTag, i-1, i)
		}
		lines = append(lines, north, north+2, 1, 0, 0, i, none, south+2, south, 1, 0, 0, i, none)
		if r.ceiling = cmp.Or(r.ceiling, 256); r.shut {
			r.ceiling = r.floor
		}
		if r.exit {
			things = append(things, x+r.length/2, 0, 90, teleportDestination, 7)
		}
		sides = slices.Concat(sides, make([]int, 14), []int{i})
		sectors = slices.Concat(sectors, []int{r.floor, r.ceiling}, make([]int, 10), []int{r.tag})
		vertices, x = append(vertices, x, -half, x, half), x+r.length
	}
	last := len(rooms)
	if vertices = append(vertices, x, -half, x, half); !rooms[last-1].unclosed {
		lines = append(lines, 2*last+1, 2*last, 1, 0, 0, last-1, none)
	}

	le := binary.LittleEndian
	var body, directory []byte
	names := []string{"E1M1", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"}
	for i, words := range [][]int{nil, things, lines, sides, vertices, sectors} {
		directory = le.AppendUint32(le.AppendUint32(directory, uint32(12+len(body))), uint32(2*len(words)))
		directory = append(directory, (names[i] + "\x00\x00\x00\x00")[:8]...)
		for _, word := range words {
			body = le.AppendUint16(body, uint16(word))
		}
	}
	data := slices.Concat(le.AppendUint32(le.AppendUint32([]byte("PWAD"), uint32(len(names))), uint32(12+len(body))), body, directory)
	l, err := level.Load(fstest.MapFS{"test.wad": {Data: data}}, "test.wad", level.Options{})
	require.NoError(t, err)
	return l
}

// puppets drives players that do only what a test makes them do.
type puppets struct{}

func (puppets) Think(*sim2d.World, int)                  {}
func (puppets) Act(*sim2d.World)                         {}
func (puppets) Explain(int, *behaviors.Explanation)      {}
func (puppets) AppendState(state []byte) ([]byte, error) { return state, nil }
func (puppets) LoadState(*sim2d.World, []byte) error     { return nil }

// stage is a world whose ticks are tics.
type stage struct {
	*sim2d.World
	t     testing.TB
	d     *driver
	notes []string
}

func newStage(t testing.TB, l *level.Level, seed uint64) *stage {
	w := sim2d.New(l, sim2d.Config{Seed: seed, Rate: ticRate, Workers: 1})
	return &stage{World: w, t: t, d: sim2d.DriverOf(w, newDriver)}
}

// rooms returns a stage in a corridor 1024 wide, which takes notes.
func rooms(t testing.TB, rooms ...room) *stage { return narrow(t, 512, rooms...) }

func narrow(t testing.TB, half int, rooms ...room) *stage {
	s := newStage(t, corridor(t, half, rooms...), 1)
	s.TakeNotes(true)
	return s
}

func hall(t testing.TB) *stage { return rooms(t, room{length: 4096}) }

// monster adds one that faces east. Each option is a param that is true, or "article".
func (s *stage) monster(kind string, x, y float64, options ...string) *actor {
	params := map[string]any{}
	for _, option := range options {
		if option == "article" {
			params["preset"] = option
		} else {
			params[option] = true
		}
	}
	i := slices.IndexFunc(bestiary, func(k *species) bool { return k.name == kind })
	spec := sim2d.Spec{Name: fmt.Sprint(kind, len(s.Bodies())), Kind: prefix + kind, Team: 1, At: mgl64.Vec2{x, y}, Params: params}
	require.NoError(s.t, bestiary[i].add(s.World, spec))
	return s.d.actors[len(s.d.actors)-1]
}

// player adds one that cannot be killed.
func (s *stage) player(x, y float64) *actor {
	id := s.Spawn(puppets{}, sim2d.Agent{Name: fmt.Sprint("player", len(s.Bodies())), Health: math.Inf(1)},
		perception.Body{Team: 2, Position: mgl64.Vec2{x, y}, Radius: 16, Height: 56})
	s.d.catchUp()
	return s.d.actors[id]
}

func (s *stage) run(tics int) {
	for range tics {
		s.Step()
		for _, note := range s.Notes() {
			s.notes = append(s.notes, note.Text)
		}
	}
}

// until runs up to the tic after which something holds, and returns how many that took.
func (s *stage) until(holds func() bool) (tics int) {
	s.t.Helper()
	for ; !holds(); tics++ {
		require.Less(s.t, tics, 20_000, "it never happened")
		s.run(1)
	}
	return tics
}

func (s *stage) untilState(m *actor, want state) int {
	s.t.Helper()
	return s.until(func() bool { return m.state == want })
}

func (s *stage) noted(prefix string) (count int) {
	for _, note := range s.notes {
		if strings.HasPrefix(note, prefix) {
			count++
		}
	}
	return count
}

func (s *stage) noise(by *actor) {
	s.Sound(perception.Sound{Position: s.d.body(by).Position, Range: 1, Source: s.d.body(by)})
}

func (s *stage) moveTo(a *actor, x, y float64) {
	s.Place(a.id, mgl64.Vec2{x, y})
	s.d.catchUp()
}

func (s *stage) damage(a *actor) float64 { return s.d.stats(a).DamageTaken }

// tough makes a monster survive anything.
func (s *stage) tough(m *actor) *actor {
	s.Agents()[m.id].Health, s.Agents()[m.id].MaxHealth = math.Inf(1), math.Inf(1)
	return m
}

// steps makes a monster try one step.
func (s *stage) steps(m *actor, h heading) bool {
	m.heading = h
	return s.d.step(m)
}

// attack starts an attack at once.
func (s *stage) attack(m, target *actor, melee bool) {
	m.target = target.id
	s.d.beginAttack(m, melee)
}

// freeze keeps a monster from looking or taking turns.
func freeze(m *actor) *actor {
	m.timer = math.MaxInt32
	return m
}

func point(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }
