// Package inspect brings Skulk's tools to a game of your own: the live page, recordings, pictures and debug drawing.
//
// Give an [Inspector] the walls once. On each frame call [Inspector.Watch] for each brain that has just thought, and then
// [Inspector.Frame] with all the bodies. It only reads what it is given, so it changes no result until you move a slider or
// save a file. Call its methods from the game's goroutine. Those of a nil Inspector do nothing.
package inspect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/inspect/render"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

// Config sets up an Inspector. A field left at zero takes its default.
type Config struct {
	// Level is the one that the walls came from. It gives the tools its name, its scale, its ground and which way is up.
	Level *layout.Level
	// Rate is the frames in a second, by which the tools tell the time; 60.
	Rate float64
	// Sources holds the .grl files that your own compiled behaviors came from. Without them those give only their activations.
	Sources fs.FS
	// Name names a body when it first appears. Where it is nil or gives "", a body has the name of its brain or its item, with its ID.
	Name func(body *perception.Body) string

	// Keep is how much of the past is held in memory, for the page and for WriteRecording and WritePicture; two minutes.
	Keep time.Duration
	// Record, unless nil, is given a recording of the whole game as it goes. Call Close at the end.
	Record io.Writer

	// Log is told once of each thing that goes wrong, and of each reload; the standard logger.
	Log func(line string)
}

// Inspector watches one game, in one level.
type Inspector struct {
	config   Config
	programs []*grl.Program
	cast     cast
	follower *explain.Follower // nil until something needs vectors
	live     *live             // nil until Serve
	queries  map[int]picked    // by body, for Draw
	logged   map[string]bool

	mutex    sync.Mutex // for the recorder, which the server reads
	recorder *record.Writer
}

// New returns an inspector for a game among some walls. The game may edit them between frames.
func New(walls *perception.Index, config Config) (*Inspector, error) {
	config.Rate, config.Keep = cmp.Or(config.Rate, 60), cmp.Or(config.Keep, 2*time.Minute)
	switch {
	case walls == nil:
		return nil, errors.New("inspect: the walls are nil; give a perception.Index, if only an empty one")
	case !(config.Rate >= 1e-3 && config.Rate <= 1e6):
		return nil, fmt.Errorf("inspect: Config.Rate is %g; give frames a second, such as 60", config.Rate)
	case config.Keep < time.Millisecond:
		return nil, fmt.Errorf("inspect: Config.Keep is %v; give a time with its unit, such as 30 * time.Second", config.Keep)
	}
	if config.Log == nil {
		config.Log = func(line string) { log.Print("inspect: ", line) }
	}
	level, err := levelOf(walls, config.Level)
	if err != nil {
		return nil, fmt.Errorf("inspect: %w", err)
	}
	in := &Inspector{config: config, logged: map[string]bool{}, queries: map[int]picked{}}
	in.cast.begin(level, walls, config.Rate, config.Name)
	if in.programs, err = load(config.Sources); err != nil {
		return nil, err
	}
	if in.recorder, err = record.NewWriter(config.Record, &in.cast.Frame, record.Head{Name: level.Name}, in.cast.mind); err != nil {
		return nil, fmt.Errorf("inspect: %w", err)
	}
	in.recorder.Keep = int(math.Ceil(min(config.Keep.Seconds()*config.Rate, math.MaxInt32)))
	return in, nil
}

// levelOf fills in what a level that was made by hand leaves out, and makes one of the walls if there is none or the
// game uses only some of its walls.
func levelOf(walls *perception.Index, given *layout.Level) (*layout.Level, error) {
	given = cmp.Or(given, &layout.Level{})
	if given.Metre > 0 && given.Min != given.Max && len(given.Walls) <= walls.Len() {
		return given, nil
	}
	level := layout.Level{Name: cmp.Or(given.Name, "game"), Min: given.Min, Max: given.Max, Metre: given.Metre, Step: given.Step, YDown: given.YDown}
	for id := range walls.Len() {
		wall := *walls.Wall(perception.WallID(id))
		if !placed(wall.A) || !placed(wall.B) {
			return nil, fmt.Errorf("wall %d runs from %v to %v; give it finite ends", id, wall.A, wall.B)
		}
		level.Walls = append(level.Walls, wall)
	}
	return level.With()
}

func load(sources fs.FS) (programs []*grl.Program, _ error) {
	if sources == nil {
		return nil, nil
	}
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".") // as are .git, an editor's locks and macOS's "._" files
		switch {
		case err == nil && hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir() || path.Ext(name) != ".grl":
			return err
		}
		program, err := grl.LoadWith(name, func(used string) ([]byte, error) { return fs.ReadFile(sources, path.Clean(filepath.ToSlash(used))) })
		programs = append(programs, program)
		return err
	})
	if err == nil && programs == nil {
		err = errors.New("inspect: Config.Sources holds no .grl file; give the folder that has them, or leave it nil")
	}
	return programs, err
}

// Watch notes what a brain has just proposed from a percept. Call it before the brain's inputs or the sensor change.
// The brain is taken for that of the body which has the percept's ID and is nearest to where it was sensed.
func (in *Inspector) Watch(brain behaviors.Behavior, percept *perception.Percept, proposal behaviors.Proposal) {
	if in == nil || brain == nil || percept == nil {
		return
	}
	a := in.cast.agentOf(brain, percept)
	if a.witness == nil {
		var err error
		if a.witness, err = grl.NewWitness(brain, in.programs...); err != nil {
			in.note(err)
			a.witness, _ = grl.NewWitness(unread{brain})
		}
		a.mind.Describe(a.witness.Dossier())
	}
	a.think(brain, percept, proposal)
}

// unread hides all of a brain but its activations.
type unread struct{ behaviors.Behavior }

func (u unread) Explain(e *behaviors.Explanation) {
	e.Clear()
	e.Include(u.Behavior, 0, true)
}

// Shot notes a shot on this frame, from a body to a point. The victim is nil for a miss.
func (in *Inspector) Shot(shooter, victim *perception.Body, to mgl64.Vec2) {
	if in != nil && shooter != nil {
		in.cast.shoot(shooter, victim, to)
	}
}

// Frame ends a frame. Bodies are all that the game has now, in any order, and each is known from frame to frame by its team and ID.
func (in *Inspector) Frame(bodies []perception.Body) {
	if in == nil {
		return
	}
	in.note(in.cast.advance(bodies))
	in.mutex.Lock()
	in.note(in.recorder.Observe(&in.cast.Frame))
	in.mutex.Unlock()
	if in.follower != nil {
		in.note(in.follower.Observe(&in.cast.Frame))
	}
	if in.live != nil {
		in.live.frame()
	}
}

// follow begins to run a twin beside each watched brain.
func (in *Inspector) follow() {
	if in.follower == nil {
		var err error
		in.follower, err = explain.Follow(&in.cast.Frame)
		in.note(err)
	}
}

func (in *Inspector) note(err error) {
	if err != nil && !in.logged[err.Error()] {
		in.logged[err.Error()] = true
		in.config.Log(err.Error())
	}
}

// WriteRecording writes what has been kept, for skulk replay and skulk why. The game can go on.
func (in *Inspector) WriteRecording(out io.Writer) error {
	if in == nil {
		return nil
	}
	excerpt, err := in.excerpt(0)
	if err == nil {
		_, err = out.Write(excerpt)
	}
	return err
}

// WritePicture draws what has been kept as a PNG: the paths, and the activations of one agent.
func (in *Inspector) WritePicture(out io.Writer) error {
	if in == nil {
		return nil
	}
	recording, playback, err := in.past(0)
	var film render.Film
	for tick := recording.First + 1; err == nil && tick <= recording.Ticks; tick++ {
		var f *frame.Frame
		if f, err = playback.Seek(tick); err == nil {
			err = film.Observe(f)
		}
	}
	if err != nil {
		return err
	}
	return film.EncodePNG(out, recording.Name)
}

func (in *Inspector) excerpt(from int) ([]byte, error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.recorder.Excerpt(from)
}

// past plays back what has been kept from some tick on. It shares nothing with the game, so any goroutine may use it.
func (in *Inspector) past(from int) (*record.Recording, *record.Playback, error) {
	excerpt, err := in.excerpt(from)
	if err != nil {
		return &record.Recording{}, nil, err
	}
	recording, err := record.Read("what was kept", bytes.NewReader(excerpt))
	if err != nil {
		return &record.Recording{}, nil, err
	}
	return recording, recording.Playback(perception.NewIndex(recording.Level.Walls)), nil
}

// Close stops the page, and ends Config.Record's recording without closing its file. It returns any error in recording.
func (in *Inspector) Close() (err error) {
	if in == nil {
		return nil
	}
	if in.live != nil {
		err, in.live = in.live.server.Close(), nil
	}
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return errors.Join(in.recorder.Close(), err)
}
