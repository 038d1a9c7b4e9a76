// Package render draws a run as one picture: the level with each agent's path, a legend, and below them the
// activations over time.
//
// Call [Film.Observe] after every tick, and then [Film.Image].
package render

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// A film's memory is bounded, whatever the length of the run and the size of the crowd.
const (
	maxPathPoints = 1 << 21 // of all agents together; past it, every other one is dropped
	maxMoments    = 1 << 13 // of a timeline; likewise
	maxShots      = 2000
	maxRefuges    = 200
	maxFeatured   = 8 // the agents that may get a timeline: the first ones,
	maxLatecomers = 4 // and the first state machines to wake
)

// Film keeps what a picture needs of a run. The zero Film is ready to use.
type Film struct {
	Lead string // the agent that the picture is to be about, if not the one that did the most different things
	// Queries are drawn with their candidates, coloured by score.
	Queries []why.Query

	start     float64 // seconds, before the first tick that it saw
	nextLook  float64 // at the planned ways, in seconds
	world     *frame.Frame
	tracks    []track
	shots     []frame.Shot
	cast      []int // the bodies that are not neutral
	featured  []int
	census    tally
	points    int
	pathSkips int // a path keeps one tick in 1<<pathSkips
	timeSkips int
}

// track is one agent's part of a film.
type track struct {
	facing  geom.Vec // at the start
	path    []pathPoint
	moments []moment
	refuges []refuge
	plans   []plan
	exposed int // its count of exposed ticks, as of the last tick
	shots   int

	described bool   // it is a state machine, and has facts
	asleepAs  string // its first state, if it had yet to wake
}

type pathPoint struct {
	at     geom.Vec
	leader string
	jumped bool // to get here
}

// moment is a tick of a timeline, or several merged.
type moment struct {
	time                    float64 // at its end, in seconds
	at                      geom.Vec
	levels                  []behaviors.Level
	facts                   []frame.Fact
	leader                  string
	exposed, fired, wasHurt bool
}

// refuge is a spot of cover that an agent chose.
type refuge struct {
	spot   geom.Vec
	self   perception.Body // when it chose
	threat perception.Body // when it got there
	foe    int             // the index of that, or Nobody
	used   int             // ticks spent hidden there
}

// Observe notes a world's last tick. It never fails; it returns an error as the other tools do.
func (f *Film) Observe(w *frame.Frame) error {
	if f.world == nil {
		f.start = float64(max(w.Tick-1, 0)) / w.Rate
	}
	f.world = w
	for id := len(f.tracks); id < len(w.Bodies); id++ {
		f.addTrack(id)
	}
	for _, id := range f.cast {
		if w.Tick%(1<<f.pathSkips) == 0 {
			f.notePath(id)
		}
		f.featureIfWoken(id)
	}
	looks := w.Time() >= f.nextLook
	if looks {
		f.nextLook = w.Time() + planPause
	}
	for _, id := range f.featured {
		f.noteMoment(id)
		if f.noteRefuge(id); looks {
			f.notePlan(id)
		}
	}
	f.takeCensus()
	f.shots = append(f.shots, w.Shots[:min(len(w.Shots), maxShots-len(f.shots))]...)
	f.thin()
	return nil
}

func (f *Film) addTrack(id int) {
	w, body := f.world, &f.world.Bodies[id]
	start, facing := body.Position, body.Facing
	if p := w.Percept(id); p != nil {
		start, facing = p.Self.Position, p.Self.Facing
	}
	facts := w.AppendFacts(nil, id)
	t := track{facing: geom.From(facing), path: []pathPoint{{at: geom.From(start)}}, described: len(facts) > 0}
	if factOf(facts, factCause) == "" {
		t.asleepAs = w.Agents[id].Explanation.Leader
	}
	if stats := &w.Agents[id].Stats; w.Tick > 1 { // what it did before the film began is not on it
		t.exposed, t.shots = stats.Exposed, stats.Shots
	}
	f.tracks = append(f.tracks, t)
	if body.Neutral {
		return
	}
	if f.cast = append(f.cast, id); len(f.cast) <= maxFeatured || f.Lead != "" && w.Agents[id].Name == f.Lead {
		f.feature(id, "")
	}
}

// feature starts an agent's timeline. Until this tick it was in some one state, or not there.
func (f *Film) feature(id int, state string) {
	f.featured = append(f.featured, id)
	if t := &f.tracks[id]; len(f.tracks[f.featured[0]].moments) > 0 {
		t.moments = []moment{{time: f.world.Time() - f.world.Dt(), at: t.path[0].at, leader: state}}
		if state != "" {
			t.moments[0].levels = []behaviors.Level{{Name: state, Activation: 1}}
		}
	}
}

func (f *Film) featureIfWoken(id int) {
	t := &f.tracks[id]
	if t.asleepAs != "" && len(f.featured) < maxFeatured+maxLatecomers && f.world.Agents[id].Explanation.Leader != t.asleepAs && !slices.Contains(f.featured, id) {
		f.feature(id, t.asleepAs)
	}
}

func (f *Film) notePath(id int) {
	t, at := &f.tracks[id], geom.From(f.world.Bodies[id].Position)
	if last := t.path[len(t.path)-1].at; last != at {
		body, seconds := &f.world.Bodies[id], f.world.Dt()*float64(int(1)<<f.pathSkips)
		jumped := at.Dist(last) > 4*body.Radius+20*body.Speed*seconds || changesPanel(f.world.Level.Dungeon, last, at)
		t.path = append(t.path, pathPoint{at, f.world.Agents[id].Explanation.Leader, jumped})
		f.points++
	}
}

func (f *Film) noteMoment(id int) {
	t, agent := &f.tracks[id], &f.world.Agents[id]
	if len(t.moments) == 0 || (f.world.Tick-1)%(1<<f.timeSkips) == 0 {
		t.moments = append(t.moments, moment{
			at:     geom.From(f.world.Bodies[id].Position),
			levels: slices.Clone(agent.Explanation.Levels),
			leader: agent.Explanation.Leader,
		})
		if agent.Health > 0 {
			t.moments[len(t.moments)-1].facts = f.world.AppendFacts(nil, id)
		}
	}
	t.moments[len(t.moments)-1].absorb(moment{
		time:    f.world.Time(),
		exposed: agent.Stats.Exposed > t.exposed,
		fired:   agent.Stats.Shots > t.shots,
		wasHurt: slices.ContainsFunc(f.world.Shots, func(s frame.Shot) bool { return s.Victim == id }),
	})
	t.exposed, t.shots = agent.Stats.Exposed, agent.Stats.Shots
}

// absorb extends a moment over a later one.
func (m *moment) absorb(later moment) {
	m.time, m.exposed, m.fired, m.wasHurt = later.time, m.exposed || later.exposed, m.fired || later.fired, m.wasHurt || later.wasHurt
}

func (f *Film) noteRefuge(id int) {
	t, p, bodies := &f.tracks[id], f.world.Percept(id), f.world.Bodies
	if p == nil || !p.Cover.Found || bodies[id].Dead {
		return
	}
	spot := geom.From(p.Cover.Point)
	if n := len(t.refuges); n == 0 || t.refuges[n-1].spot != spot && n < maxRefuges {
		t.refuges = append(t.refuges, refuge{spot: spot, self: bodies[id]})
	}
	last := &t.refuges[len(t.refuges)-1]
	if last.used == 0 {
		last.foe = f.world.Enemy(id)
		if last.threat = bodies[id]; last.foe != frame.Nobody { // else it is taken to be as tall as the agent
			last.threat = bodies[last.foe]
		}
		last.threat.Position, last.threat.Feet = p.Enemy.Position, f.world.Walls.Floor(p.Enemy.Position)
	}
	if p.Self.Hidden && last.spot.Dist(geom.From(p.Self.Position)) < p.Self.Radius {
		last.used++
	}
}

// thin halves whatever has outgrown its bound.
func (f *Film) thin() {
	if f.points > maxPathPoints {
		f.points, f.pathSkips = f.points/2, f.pathSkips+1
		for id := range f.tracks {
			t := &f.tracks[id]
			t.path = halved(t.path, func(p *pathPoint, later pathPoint) { p.jumped = p.jumped || later.jumped })
		}
	}
	if len(f.featured) > 0 && len(f.tracks[f.featured[0]].moments) > maxMoments {
		f.timeSkips++
		for id := range f.tracks {
			f.tracks[id].moments = halved(f.tracks[id].moments, (*moment).absorb)
		}
	}
}

// halved merges each pair of items into the first of the two.
func halved[T any](items []T, merge func(*T, T)) []T {
	for i, item := range items {
		if i%2 == 0 {
			items[i/2] = item
		} else {
			merge(&items[i/2], item)
		}
	}
	return items[:(len(items)+1)/2]
}
