package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/navigator"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("barn", barn) }

// jackal is BARN's robot, which is run at robotRate.
var jackal = sim2d.Spec{
	Mapless: true, Differential: true, Radius: 0.267, Speed: 2, TurnRate: mgl64.DegToRad(229), Acceleration: 4, TurnAcceleration: mgl64.DegToRad(720),
	Rays: 720, RayArc: mgl64.DegToRad(270), RayRange: 30, Team: 1,
}

const robotRate = 50

type barnWorld struct {
	level      *level.Level
	pathLength float64 // of BARN's reference path
}

// barn prints the navigator's score on the Benchmark for Autonomous Robot Navigation. It times nothing.
func barn() error {
	worlds, err := barnWorlds("../../shared/barn/worlds.csv")
	if err != nil {
		return err
	}
	fmt.Println("| Range noise | Worlds | Passed with no collision | Score, of at most 0.5 | Mean time |\n|---|---|---|---|---|")
	for _, noise := range []float64{0, 0.02} {
		passed, score, seconds := 0, 0.0, 0.0
		for _, w := range worlds {
			time, ok := w.drive(noise)
			if best := w.pathLength / jackal.Speed; ok {
				passed, score, seconds = passed+1, score+best/min(max(time, 2*best), 8*best), seconds+time
			} else {
				note("%s, noise %g: failed at %.2f s", w.level.Name, noise, time)
			}
		}
		fmt.Printf("| %g m | %d | %d | %.4f | %.1f s |\n", noise, len(worlds), passed, score/float64(len(worlds)), seconds/float64(passed))
	}
	return nil
}

// drive returns when the robot came within a metre of the goal, or when it touched something or ran out of time.
func (b barnWorld) drive(noise float64) (seconds float64, passed bool) {
	const limit = 100 // seconds
	w, spec, goal := sim2d.New(b.level, sim2d.Config{Rate: robotRate, Seed: 1, Workers: 1}), jackal, mgl64.Vec2{-2.25, 13}
	spec.At, spec.Facing, spec.RangeNoise = mgl64.Vec2{-2.25, 3}, math.Pi/2, noise
	w.Add(spec, navigator.NewNavigator(goal))
	for w.Time() < limit && w.Agents()[0].Stats.Collisions == 0 {
		if w.Bodies()[0].Position.Sub(goal).Len() < 1 {
			return w.Time(), true
		}
		w.Step()
	}
	return w.Time(), false
}

func barnWorlds(path string) (worlds []barnWorld, _ error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	for i := 1; err == nil && i < len(rows); i++ {
		var w barnWorld
		if w.pathLength, err = strconv.ParseFloat(rows[i][1], 64); err == nil {
			w.level, err = barnLevel("world "+rows[i][0], strings.Fields(rows[i][3]))
		}
		worlds = append(worlds, w)
	}
	return worlds, err
}

// barnLevel puts a polygon round each cylinder. Bit i of the jth mask is one at column i and row j.
func barnLevel(name string, masks []string) (*level.Level, error) {
	const radius, sides = 0.075, 16
	var cylinders []level.Shape
	for j, text := range masks {
		mask, err := strconv.ParseUint(text, 16, 64)
		if err != nil {
			return nil, err
		}
		for i := range 64 {
			var corners []mgl64.Vec2
			for k := 0.0; k < sides && mask>>i&1 == 1; k++ {
				sin, cos := math.Sincos(2 * math.Pi * k / sides)
				corners = append(corners, mgl64.Vec2{0.15*float64(i) - 4.425, 0.15*float64(j) + 0.075}.Add(mgl64.Vec2{cos, sin}.Mul(radius/math.Cos(math.Pi/sides))))
			}
			if corners != nil {
				cylinders = append(cylinders, level.Polygon(corners...))
			}
		}
	}
	field, err := level.New(name, 1)
	if err != nil {
		return nil, err
	}
	return field.With(cylinders...)
}
