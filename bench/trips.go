package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/navigator"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("trips", trips) }

// burger is a TurtleBot3 Burger.
var burger = sim2d.Spec{
	Mapless: true, Differential: true, Radius: 0.105, Speed: 0.22, TurnRate: mgl64.DegToRad(163), Acceleration: 2.5, TurnAcceleration: mgl64.DegToRad(183),
	Rays: 360, RayRange: 3.5, RangeNoise: 0.015, Team: 1,
}

type tripCourse struct {
	file  string
	name  string
	robot sim2d.Spec
	rate  float64
	count int
}

var tripCourses = []tripCourse{
	{"turtlebot3/map.yaml", "Burger", burger, 10, 100},
	{"turtlebot3/map.yaml", "Jackal", jackal, robotRate, 100},
	{"willow/willow-2010-02-18-0.10.yaml", "Jackal", jackal, robotRate, 100},
	{"willow/willow-2010-02-18-0.10.yaml", "Burger", burger, 10, 60}, // each takes the longest by far
}

// outcome is how a trip went. Detour is the distance driven over that of the shortest way.
type outcome struct {
	arrived    bool
	collisions int // of all six
	detour     float64
}

// trips prints how often a navigator with no map gets between two random places, among five others that do the same. It times nothing, and takes
// some 40 minutes of processor time.
func trips() error {
	const firstSeed = 4001
	fmt.Println("| Map | Robot | Trips | Arrive | With a collision | Median length, over the shortest |\n|---|---|---|---|---|---|")
	for _, course := range tripCourses {
		l, err := level.LoadFile("../../shared/levels/ros/"+course.file, level.Options{})
		if err != nil {
			return err
		}
		var detours []float64
		collided, walls := 0, perception.NewIndex(l.Walls)
		outcomes := make([]outcome, course.count)
		var driving sync.WaitGroup
		cores := make(chan bool, runtime.GOMAXPROCS(0))
		for i := range outcomes {
			cores <- true
			driving.Go(func() { outcomes[i] = course.drive(l, walls, firstSeed+uint64(i)); <-cores })
		}
		driving.Wait()
		for seed, t := range outcomes {
			if t.arrived {
				detours = append(detours, t.detour)
			}
			if collided += min(t.collisions, 1); !t.arrived || t.collisions > 0 {
				note("%s, %s, seed %d: %+v", l.Name, course.name, firstSeed+seed, t)
			}
		}
		slices.Sort(detours)
		fmt.Printf("| %s | %s | %d | %d | %d | %.2f |\n", l.Name, course.name, course.count, len(detours), collided, detours[len(detours)/2])
	}
	return nil
}

// drive gives the robot the time to go ten times the shortest way at half its speed, and two minutes.
func (c tripCourse) drive(l *level.Level, walls *perception.Index, seed uint64) (t outcome) {
	w, random, radius := sim2d.New(l, sim2d.Config{Rate: c.rate, Seed: seed, Workers: 1}), rand.New(rand.NewPCG(seed, 0)), c.robot.Radius
	walk := func(from, to mgl64.Vec2) float64 {
		return walls.WalkingDistance(from, to, perception.Walker{Radius: 1.25 * radius})
	}
	place := func(suits func(mgl64.Vec2) bool) (at mgl64.Vec2, found bool) {
		for range 3000 {
			at = mgl64.Vec2{l.Min[0] + random.Float64()*(l.Max[0]-l.Min[0]), l.Min[1] + random.Float64()*(l.Max[1]-l.Min[1])}
			if l.Walkable(at) && walls.Clear(at, at, 1.5*radius, perception.Walking(1, 0)) && suits(at) {
				return at, true
			}
		}
		return at, false
	}
	var start, goal mgl64.Vec2
	for found := false; !found; {
		start, _ = place(func(mgl64.Vec2) bool { return true })
		goal, found = place(func(at mgl64.Vec2) bool { return at.Sub(start).Len() > 2 && !math.IsInf(walk(start, at), 1) })
	}
	shortest := walk(start, goal)
	nearTheWay := func(at mgl64.Vec2) bool { // so that they meet
		return at.Sub(start).Len()+at.Sub(goal).Len() < shortest+6 && walk(start, at)+walk(at, goal) < shortest+6
	}

	var brains []*navigator.Navigator
	for at, found := start, true; found && len(brains) < 6; {
		spec := c.robot
		spec.At, spec.Facing = at, 2*math.Pi*random.Float64()
		brains = append(brains, navigator.NewNavigator(goal))
		w.Add(spec, brains[len(brains)-1])
		at, found = place(func(at mgl64.Vec2) bool {
			return !slices.ContainsFunc(w.Bodies(), func(b perception.Body) bool { return b.Position.Sub(at).Len() < 2.5*radius }) && nearTheWay(at)
		})
	}
	for !t.arrived && w.Time() < 120+20*shortest/c.robot.Speed {
		for id := 1; id < len(brains); id++ {
			if w.Tick() == 0 || w.Bodies()[id].Position.Sub(brains[id].Goal).Len() < 2*radius {
				if at, found := place(nearTheWay); found {
					brains[id].Goal = at
				}
			}
		}
		w.Step()
		t.arrived = w.Bodies()[0].Position.Sub(goal).Len() < radius
	}
	for _, agent := range w.Agents() {
		t.collisions += agent.Stats.Collisions
	}
	t.detour = w.Agents()[0].Stats.Distance / shortest
	return t
}
