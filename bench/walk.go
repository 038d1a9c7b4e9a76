//go:build detour

package main

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

func init() { register("walk", walk) }

// walk races a whole tick of a walking agent, with its path, avoidance and movement, against DetourCrowd's.
func walk() error {
	note("workload, ns for an agent's tick with Skulk and with DetourCrowd, ratio")
	for _, crowd := range []struct {
		course  func() (*course, error)
		seconds float64
	}{
		{across, 120},
		{func() (*course, error) { return throughDoor("door-2m", 2) }, 120},
		{func() (*course, error) { return throughDoor("door-1m", 1) }, 120},
		{inTown, 60},
	} {
		c, err := crowd.course()
		if err != nil {
			return err
		}
		raceWalkers(c, crowd.seconds)
	}
	return nil
}

// walkers are a crowd under way.
type walkers interface {
	step()
	place(bodies []perception.Body)
	dismiss()
}

type crowdSetting struct {
	name   string
	avoids bool // or else bodies only push each other apart, and pass through in a press
	start  func() walkers
}

// raceWalkers gives one line for all the peer's settings, and one for those that avoid collisions.
func raceWalkers(c *course, seconds float64) {
	note("%s: %d agents", c.name, len(c.trips))
	ours := crowdSetting{"Skulk", true, func() walkers { return newGame(c) }}
	wanted := c.heat(seconds, ours).share() - shareSlack
	var heats []*march
	var enough [2]bool // among the settings that do not avoid, and those that do; the dearer ones come later
	for _, setting := range detourCrowds(c) {
		done := &enough[0]
		if setting.avoids {
			done = &enough[1]
		}
		if !*done {
			heats = append(heats, c.heat(seconds, setting))
			*done = heats[len(heats)-1].share() >= wanted
		}
	}
	avoiding := slices.DeleteFunc(slices.Clone(heats), func(m *march) bool { return !m.avoids })

	costs := []float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	finalists := []crowdSetting{ours, bestOf(heats, wanted), bestOf(avoiding, wanted)}
	for range max(1, 500/len(c.trips)) {
		for i, m := range c.march(seconds, finalists...) {
			costs[i] = min(costs[i], m.cost())
		}
	}
	report(c.name, costs[0], costs[1])
	report(c.name+"-avoiding", costs[0], costs[2])
}

// shareSlack is how many fewer may arrive, and count as arriving as often.
const shareSlack = 0.01

func (c *course) heat(seconds float64, setting crowdSetting) *march {
	m := c.march(seconds, setting)[0]
	note("  %v", m)
	return m
}

// bestOf returns the fastest setting with which some share arrives, or else as many as with any.
func bestOf(heats []*march, share float64) crowdSetting {
	share = min(share, slices.MaxFunc(heats, func(a, b *march) int { return cmp.Compare(a.share(), b.share()) }).share()-shareSlack)
	fit := slices.DeleteFunc(slices.Clone(heats), func(m *march) bool { return m.share() < share })
	best := slices.MinFunc(fit, func(a, b *march) int { return cmp.Compare(a.cost(), b.cost()) })
	note("  best: %s", best.name)
	return best.crowdSetting
}

// march is how a crowd has done. It ends when all have been at their goals.
type march struct {
	crowdSetting
	walkers
	bodies        []perception.Body
	crowd         perception.Crowd
	late          []int // who has yet to arrive
	ticks         int
	time, overlap float64 // ns; the worst, in diameters
}

func (m *march) cost() float64  { return m.time / float64(m.ticks*len(m.bodies)) }
func (m *march) share() float64 { return 1 - float64(len(m.late))/float64(len(m.bodies)) }

func (m *march) String() string {
	return fmt.Sprintf("%6.0f ns, %5.1f%% arrive in %3.0f s, overlap %3.0f%%: %s", m.cost(), 100*m.share(), float64(m.ticks)*walkingTick, 100*m.overlap, m.name)
}

// march lets some crowds walk the course, a second each in turn.
func (c *course) march(seconds float64, settings ...crowdSetting) (all []*march) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, s := range settings {
		m := &march{crowdSetting: s, walkers: s.start(), bodies: c.bodies()}
		defer m.dismiss()
		for i := range m.bodies {
			m.late = append(m.late, i)
		}
		all = append(all, m)
	}
	for range int(seconds) {
		for _, m := range all {
			for tick := 0; tick < 1/walkingTick && len(m.late) > 0; tick++ {
				m.time, m.ticks = m.time+timed(m.step), m.ticks+1
				m.place(m.bodies)
				m.late = slices.DeleteFunc(m.late, func(i int) bool { return m.bodies[i].Position.Sub(c.trips[i].to).Len() < walkingRadius })
			}
			m.measureOverlap()
		}
	}
	return all
}

func (m *march) measureOverlap() {
	m.crowd.Update(m.bodies)
	for _, body := range m.bodies {
		for other := range m.crowd.Near(body.Position, walkingRadius, 0) {
			if other.ID != body.ID {
				m.overlap = max(m.overlap, 1-other.Position.Sub(body.Position).Len()/(2*walkingRadius))
			}
		}
	}
}

func (c *course) bodies() (bodies []perception.Body) {
	for i, t := range c.trips {
		bodies = append(bodies, perception.Body{ID: i, Position: t.from, Radius: walkingRadius, Speed: walkingSpeed})
	}
	return bodies
}

// game is the loop of docs/games.md, with go_to for a brain.
type game struct {
	bodies []perception.Body
	crowd  perception.Crowd
	mover  perception.Mover
	senses []*perception.Sensor
	brains []*behaviors.GoTo
	moves  []behaviors.Proposal
}

// newGame prepares the level for paths, as the peer's mesh is baked beforehand.
func newGame(c *course) *game {
	walls := perception.NewIndex(c.walls)
	walls.WalkingDistance(c.trips[0].from, c.trips[0].to, c.walker)
	g := &game{bodies: c.bodies(), mover: perception.Mover{Walls: walls}, moves: make([]behaviors.Proposal, len(c.trips))}
	for _, t := range c.trips {
		brain := behaviors.NewGoTo(t.to)
		g.brains, g.senses = append(g.brains, brain), append(g.senses, perception.NewSensor(walls, perception.Config{Needs: brain.Needs()}))
	}
	return g
}

func (g *game) step() {
	g.crowd.Update(g.bodies)
	for i := range g.bodies {
		g.moves[i] = g.brains[i].Propose(g.senses[i].SenseIn(&g.crowd, &g.bodies[i], walkingTick))
	}
	for i := range g.bodies {
		g.mover.MoveIn(&g.crowd, &g.bodies[i], g.moves[i].Vector, walkingTick)
	}
}

func (g *game) place(bodies []perception.Body) { copy(bodies, g.bodies) }
func (g *game) dismiss()                       {}
