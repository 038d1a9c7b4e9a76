package record

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/inspect/explain"
	tape "github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

// versionOne is never to be written again: it stands for the files that people have.
func versionOne(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/version1.skr")
	require.NoError(t, err)
	return file
}

func TestVersionOneOpensAndDraws(t *testing.T) {
	r := read(t, versionOne(t))
	p, seen := playBack(t, r), witness{}
	var film render.Film
	require.NoError(t, p.Play(t.Context(), film.Observe, seen.observe))

	path := sha256.New()
	p = playBack(t, r)
	for tick := range r.Ticks {
		require.NoError(t, p.Seek(t.Context(), tick+1))
		for id, agent := range p.World.Agents() {
			fmt.Fprintln(path, agent.Name, p.World.Bodies()[id].Position, p.World.Bodies()[id].Facing, agent.Health, agent.Action, agent.Explanation.Leader)
		}
	}
	assert.Equal(t, "f47336fc92cdea74", fmt.Sprintf("%.8x", path.Sum(nil)))
	s := summary(t, p)
	assert.Equal(t, "c4b43e4bc82b16fe", s.Hash)
	assert.Len(t, s.Agents, 5)
	assert.Positive(t, s.Agents[0].Led["hide"])
	assert.Contains(t, seen[420].trace, `"facts":{"beats":-420,"mood":"busy","old":true}`)
	assert.Len(t, seen[200].walls, len(seen[199].walls)+1)
	assert.True(t, p.World.Level().Low([2]float64{20, 9}))

	picture, colours := film.Image(r.Name), map[any]bool{}
	for x := range picture.Bounds().Dx() {
		colours[picture.At(x, 300)] = true
	}
	assert.Greater(t, len(colours), 10)
}

// The keys of the JSON chunks are the names of fields, so to rename one would lose what old files hold.
func TestVersionOneHasNoKeyThatIsGone(t *testing.T) {
	values := map[string]any{"HEAD": new(tape.Head), tagSource: new(storedSource), tagEvents: new([][]scenario.Event), tagSteering: new([][]scenario.Event)}
	for _, p := range split(t, versionOne(t)) {
		if value := values[p.tag]; value != nil {
			decoder := json.NewDecoder(bytes.NewReader(p.content))
			decoder.DisallowUnknownFields()
			assert.NoError(t, decoder.Decode(value), p.tag)
		}
	}
	assert.Equal(t, "fight.yaml", values[tagSource].(*storedSource).File)
}

func TestChunksThatWouldFillMemoryAreRefused(t *testing.T) {
	pieces := split(t, versionOne(t))
	_, err := Read("f.skr", bytes.NewReader(join(t, slices.Insert(slices.Clone(pieces), 1, pieces[1]))))
	assert.ErrorContains(t, err, "damaged", "two levels")

	pieces[0].content = slices.Concat([]byte(`{"list":[`), bytes.Repeat([]byte("0,"), maxJSONValues), []byte("0],"), pieces[0].content[1:])
	_, err = Read("f.skr", bytes.NewReader(join(t, pieces)))
	assert.ErrorContains(t, err, "damaged")
}

// The figures of docs/recording.md.
const (
	magic         = "\x89SKR\r\n\x1a\n"
	headerSize    = 20
	maxJSONValues = 1 << 22
	spanTicks     = 300
)

// piece is a chunk with its content.
type piece struct {
	tag          string
	tick, offset int
	content      []byte
}

func split(t testing.TB, file []byte) (pieces []piece) {
	for offset := len(magic); offset < len(file); {
		word := func(i int) int { return int(binary.LittleEndian.Uint32(file[offset+4*i:])) }
		content, err := io.ReadAll(flate.NewReader(bytes.NewReader(file[offset+headerSize:][:word(2)])))
		require.NoError(t, err)
		pieces, offset = append(pieces, piece{string(file[offset:][:4]), word(1), offset, content}), offset+headerSize+word(2)
	}
	return pieces
}

func join(t testing.TB, pieces []piece) []byte {
	file := []byte(magic)
	deflater, _ := flate.NewWriter(nil, 1)
	for _, p := range pieces {
		var stored bytes.Buffer
		deflater.Reset(&stored)
		_, err := deflater.Write(p.content)
		require.NoError(t, errors.Join(err, deflater.Close()))
		header, _ := binary.Append([]byte(p.tag), binary.LittleEndian, []uint32{uint32(p.tick), uint32(stored.Len()), crc32.ChecksumIEEE(stored.Bytes())})
		file = slices.Concat(file, binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(header)), stored.Bytes())
	}
	return file
}

func TestACutFileIsGoodUpToItsLastCheckpoint(t *testing.T) {
	file := versionOne(t)
	var ends []int
	for size := 0; size < len(file); size += 7 {
		r, err := Read("f.skr", bytes.NewReader(file[:size]))
		if err != nil {
			require.Regexp(t, "^f.skr: (not a recording|the recording ends before its first checkpoint)", err)
			require.Empty(t, ends)
			continue
		}
		require.True(t, r.CutShort)
		if !slices.Contains(ends, r.Ticks) {
			ends = append(ends, r.Ticks)
			require.NoError(t, playBack(t, r).Play(t.Context()))
		}
	}
	assert.Equal(t, []int{300, 420}, ends)
}

func TestAnyChangedByteIsReported(t *testing.T) {
	file := versionOne(t)
	var places []int
	for _, p := range split(t, file) {
		for i := range headerSize + 2 {
			places = append(places, min(p.offset+i, len(file)-1))
		}
	}
	for i := 0; i < len(file); i += 101 {
		places = append(places, i)
	}
	for _, i := range places {
		file[i] ^= 0x10
		_, err := Read("f.skr", bytes.NewReader(file))
		require.ErrorContains(t, err, "damaged", "byte %d", i)
		file[i] ^= 0x10
	}
}

func TestLaterFormats(t *testing.T) {
	pieces := split(t, versionOne(t))
	pieces[0].content = bytes.Replace(pieces[0].content, []byte("{"), []byte(`{"novelty":[1],`), 1)
	pieces[1].content = append(pieces[1].content, "\x00after an empty list of floors"...)
	pieces = slices.Insert(pieces, len(pieces)-2, piece{tag: "NEXT", tick: -5, content: []byte("unknown")})
	later := playBack(t, read(t, join(t, pieces)))
	require.NoError(t, later.Play(t.Context()))
	assert.Equal(t, read(t, versionOne(t)).Level.Walls, later.World.Level().Walls)
	assert.Nil(t, later.World.Level().Dungeon)

	pieces[0].content = []byte(`{"rate":"of another type","version":3}`)
	_, err := Read("f.skr", bytes.NewReader(join(t, pieces)))
	assert.EqualError(t, err, "f.skr: the recording has format version 3, and this release reads up to 2; upgrade Skulk")
}

func TestACheckpointFromOtherCodeIsPassedOver(t *testing.T) {
	file := film(t, start(t, fight))
	for name, change := range map[string]func([]byte) []byte{
		"fewer fields": func(state []byte) []byte { return state[:len(state)-8] },
		"more fields":  func(state []byte) []byte { return append(state, 1, 2, 3) },
		"other values": func(state []byte) []byte { state[20]++; return state },
	} {
		pieces := split(t, file)
		for i := range pieces {
			if pieces[i].tag == tagState {
				pieces[i].content = change(pieces[i].content)
			}
		}
		p, err := read(t, join(t, pieces)).Replay(roster(), 1)
		require.NoError(t, err, name)
		require.NoError(t, p.Seek(t.Context(), spanTicks+1), name)
		assert.Zero(t, p.CheckedFrom, name)
		assert.Nil(t, p.Difference, name)
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestAWriterReportsWhatItCannotRecord(t *testing.T) {
	size := len(film(t, start(t, fight)))
	for _, room := range []int{0, size / 2, size - 1} {
		run := start(t, fight)
		w, err := NewWriter(&fullDisk{room}, run)
		require.NoError(t, err)
		_ = run.Play(t.Context(), w.Observe)
		assert.ErrorIs(t, w.Close(), errFull)
	}
	run := start(t, fight)
	w, err := NewWriter(io.Discard, run)
	require.NoError(t, err)
	run.Step()
	assert.ErrorContains(t, run.Play(t.Context(), w.Observe), "missed a tick")
	_, err = NewWriter(io.Discard, run)
	assert.ErrorContains(t, err, "has begun")
}

// FuzzRead gives one chunk other content under a good checksum, and also reads the bytes as a whole file.
func FuzzRead(f *testing.F) {
	pieces := split(f, film(f, start(f, fight[:len(fight)-1]+"\nrate: 1")))
	for i, p := range pieces {
		f.Add(uint8(i), p.content)
	}
	f.Add(uint8(0), join(f, pieces))
	f.Fuzz(func(t *testing.T, i uint8, content []byte) {
		changed := slices.Clone(pieces)
		changed[int(i)%len(changed)].content = content
		for _, file := range [][]byte{content, join(t, changed)} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if r, err := Read("f.skr", bytes.NewReader(file)); err == nil {
				if p, err := r.Playback(); err == nil && p.Play(t.Context(), trace.To(io.Discard), new(render.Film).Observe) == nil {
					_, _ = p.Summary()
					p.World.Level().Solid([2]float64{1, 1})
				}
			}
			runtime.ReadMemStats(&after)
			require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16<<20+5000*len(content)))
		}
	})
}

// aGame was recorded by package inspect, and is never to be written again either.
func aGame(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/game.skr")
	require.NoError(t, err)
	return file
}

func whyIn(file []byte, tick int, agent string) (*explain.Report, error) {
	r, err := tape.Read("game.skr", bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return explain.At(r.Playback(perception.NewIndex(r.Level.Walls)).Seek, r.First, r.Rate, tick, agent, "")
}

func TestAStoredGameIsExplainedFromItsOwnSource(t *testing.T) {
	for agent, want := range map[string]string{"skaarj31": "std/combat.grl:", "guard32": "guard.grl:", "soldier33": "soldier.grl:", "also34": "std/combat.grl:"} {
		report, err := whyIn(aGame(t), 20, agent)
		require.NoError(t, err)
		assert.Contains(t, report.Account.Full(), want, agent)
	}
}

func FuzzGame(f *testing.F) {
	pieces := split(f, aGame(f))
	for i, p := range pieces {
		f.Add(uint8(i), uint32(len(p.content)/2), []byte{1, 2})
	}
	f.Fuzz(func(t *testing.T, i uint8, at uint32, patch []byte) {
		changed := slices.Clone(pieces)
		p := &changed[int(i)%len(changed)]
		p.content = slices.Clone(p.content)
		copy(p.content[int(at)%(len(p.content)+1):], patch)
		file := join(t, changed)
		for _, agent := range []string{"skaarj31", "also34"} {
			if report, err := whyIn(file, 20, agent); err == nil {
				require.NotEmpty(t, report.String())
			}
		}
	})
}

func TestTheFirstReleasesKeysAreMigrated(t *testing.T) {
	var stored storedSource
	require.NoError(t, json.Unmarshal([]byte(`{"Doom":{"Things":true,"Skill":4,"Fast":false,"Awake":true,"Preset":"","Replace":{"imp":"a.grl"}}}`), &stored))
	assert.Equal(t, scenario.Source{Things: true, Replace: map[string]string{"imp": "a.grl"}, Keys: map[string]string{"skill": "4", "awake": "true"}}, stored.migrated())
}
