package record

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
)

// Playback makes frames of a recording, and is their Minds. Of the simulator's bodies it has no brains, and of each
// percept only Self.Hidden, the enemy's ID, Known and Visible, and any cover's point with the enemy's position.
type Playback struct {
	reel   Reel
	frame  frame.Frame
	gists  []perception.Percept
	edited []wallEdit // as the frame has them

	// Of a game:
	minds    []Mind
	stored   []mindRows
	rows     rows
	span     int
	tick     int
	dossiers map[int]string
}

// Playback returns one that shows nothing until its first Seek. Walls is an index of the recording's level, which it then edits.
func (r *Recording) Playback(walls *perception.Index) *Playback {
	p := &Playback{reel: Reel{recording: r}, dossiers: map[int]string{}}
	p.frame = frame.Frame{Level: r.Level, Walls: walls, Seed: r.Seed, Rate: r.Rate, Minds: p}
	return p
}

// Seek brings its frame to the end of a tick. The next one is the quickest. Going back may give the frame other Walls.
func (p *Playback) Seek(tick int) (*frame.Frame, error) {
	f, reel := &p.frame, &p.reel
	if err := reel.turnTo(tick); err != nil {
		return nil, err
	}
	if tick < f.Tick && len(p.edited) > 0 { // an index cannot take back a removal
		f.Walls, p.edited = perception.NewIndex(f.Level.Walls), nil
	}
	if tick >= f.Tick && len(reel.poses) < len(f.Bodies) || !p.showWalls() {
		return nil, reel.damaged(tagTrack)
	}
	known := len(f.Bodies)
	f.Tick, f.Shots = tick, reel.shots
	f.Bodies, f.Agents, p.gists = resized(f.Bodies, len(reel.poses)), resized(f.Agents, len(reel.poses)), resized(p.gists, len(reel.poses))
	for id := range reel.poses {
		if id >= known {
			f.Bodies[id] = reel.poses[id].body
		}
		if err := p.show(id); err != nil {
			return nil, reel.recording.Named(err)
		}
	}
	if reel.recording.OfGame() {
		return f, p.showMinds()
	}
	return f, nil
}

func (p *Playback) show(id int) error {
	pose, body, agent, knew := &p.reel.poses[id], &p.frame.Bodies[id], &p.frame.Agents[id], &p.gists[id]
	*knew = pose.percept
	knew.Self.ID, knew.Self.Position, knew.Self.Facing, knew.Self.Radius = id, body.Position, body.Facing, body.Radius

	*body = pose.body
	body.ID, body.Health = id, 1
	body.Velocity = body.Position.Sub(knew.Self.Position).Mul(p.frame.Rate)
	if !math.IsInf(pose.agent.MaxHealth, 1) {
		body.Health = pose.agent.Health / pose.agent.MaxHealth
	}
	agent.Set(&pose.agent)
	for name := range strings.FieldsFuncSeq(pose.actions, func(c rune) bool { return c == '+' }) {
		action, err := behaviors.NewAction(name)
		if err != nil {
			return err
		}
		agent.Action |= action
	}
	return nil
}

func (p *Playback) showWalls() (ok bool) {
	if slices.Equal(p.edited, p.reel.walls) {
		return true
	}
	walls, built := p.frame.Walls, p.frame.Level.Walls
	for _, e := range p.edited {
		if _, still := slices.BinarySearchFunc(p.reel.walls, e.id, func(e wallEdit, id int) int { return e.id - id }); !still {
			if e.id >= len(built) {
				return false
			}
			walls.Set(perception.WallID(e.id), built[e.id])
		}
	}
	for _, e := range p.reel.walls {
		switch {
		case e.id < 0 || e.id > walls.Len():
			return false
		case e.id == walls.Len():
			walls.Add(e.wall)
		}
		if walls.Set(perception.WallID(e.id), e.wall); e.removed {
			walls.Remove(perception.WallID(e.id))
		}
	}
	p.edited = append(p.edited[:0], p.reel.walls...)
	return true
}

// showMinds reads on in the span's MIND chunk.
func (p *Playback) showMinds() error {
	reel, r := &p.reel, p.reel.recording
	if !p.rows.reading || p.span != reel.span || p.tick > reel.tick {
		content, err := r.Content(r.Spans[reel.span].Chunks[tagMinds], maxChunkBytes)
		if err != nil {
			return r.Named(err)
		}
		p.span, p.tick, p.rows = reel.span, r.Spans[reel.span].First-1, rows{data: content, reading: true}
	}
	for ; p.tick < reel.tick && !p.rows.damaged; p.tick++ {
		mindsFields(&p.rows, &p.stored)
	}
	if p.rows.damaged || len(p.stored) != len(reel.poses) {
		return reel.damaged(tagMinds)
	}
	p.minds = resized(p.minds, len(p.stored))
	for id := range p.stored {
		dossier, err := p.dossier(p.stored[id].dossier)
		if p.frame.Bodies[id].ID = p.stored[id].id; err != nil || p.stored[id].load(&p.minds[id], dossier, r.Percept) != nil {
			return reel.damaged(tagMinds)
		}
	}
	return nil
}

func (p *Playback) dossier(number int) (string, error) {
	chunks := p.reel.recording.Chunks(tagDossier)
	if number < 0 || number > len(chunks) {
		return "", p.reel.damaged(tagMinds)
	}
	if _, read := p.dossiers[number]; !read && number > 0 {
		content, err := p.reel.recording.Content(chunks[number-1], maxChunkBytes)
		if err != nil || tooManyValues(content) {
			return "", chunks[number-1].Damaged()
		}
		p.dossiers[number] = string(content)
	}
	return p.dossiers[number], nil
}

// Percept returns what a body knew, or nil.
func (p *Playback) Percept(id int) *perception.Percept {
	switch {
	case id < len(p.minds):
		return p.minds[id].Percept(p.frame.Walls)
	case p.reel.poses[id].perceive:
		return &p.gists[id]
	}
	return nil
}

// Brain returns the stand-in for a watched brain of a game, or nil.
func (p *Playback) Brain(id int) behaviors.Behavior {
	if id < len(p.minds) && p.Percept(id) != nil {
		return p.minds[id].Brain()
	}
	return nil
}

// Rested reports whether such a brain did not think on the tick.
func (p *Playback) Rested(id int) bool { return id < len(p.minds) && p.minds[id].Rested }

// AppendWay appends the points that a body meant to walk through.
func (p *Playback) AppendWay(points []mgl64.Vec2, id int) []mgl64.Vec2 {
	for _, at := range slices.Backward(p.reel.poses[id].way) {
		points = append(points, at)
	}
	return points
}

// AppendFacts appends those of a body.
func (p *Playback) AppendFacts(facts []frame.Fact, id int) []frame.Fact {
	return append(facts, p.reel.poses[id].facts...)
}

// AppendProjectiles appends the shots that were in flight.
func (p *Playback) AppendProjectiles(flying []frame.Shot) []frame.Shot {
	return append(flying, p.reel.flying...)
}
