package perception

// The oracle tries every wall in float64, and the scenes are drawn to be awkward: on a lattice, so that rays meet
// vertices and run along walls, at any scale and offset, and with very long, very dense and broken walls.

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/perception/geom"
)

// oracle holds walls by id. A removed one is a brokenWall.
type oracle []Wall

var brokenWall = Wall{A: mgl64.Vec2{math.NaN(), 0}}

func (o oracle) each(visit func(WallID, *Wall)) {
	for id := range o {
		if o[id].usable() {
			visit(WallID(id), &o[id])
		}
	}
}

func (o oracle) cast(from, to geom.Vec, filter Filter) (float64, WallID) {
	nearest, first := 1.0, NoWall
	o.each(func(id WallID, w *Wall) {
		if t, ok := crossing(geom.Segment{A: from, B: to}, w.segment()); ok && filter.Stops(w) && (t < nearest || first == NoWall) {
			nearest, first = t, id
		}
	})
	return nearest, first
}

func (o oracle) sees(line Sightline) bool {
	low, high, seen := line.Low-line.Eye, line.High-line.Eye, true
	o.each(func(_ WallID, w *Wall) {
		t, ok := crossing(geom.Segment{A: geom.From(line.From), B: geom.From(line.To)}, w.segment())
		if !ok || w.Material == Glass {
			return
		}
		bottom, top := w.Opening.Bottom-line.Eye, w.Opening.Top-line.Eye
		if t > 0 {
			low, high = max(low, bottom/t), min(high, top/t)
		}
		seen = seen && bottom < top && low <= high && (t > 0 || bottom <= 0 && top >= 0)
	})
	return seen
}

func (o oracle) clear(from, to geom.Vec, radius float64, filter Filter) bool {
	free := true
	o.each(func(_ WallID, w *Wall) {
		free = free && !(filter.Stops(w) && geom.Segment{A: from, B: to}.Within(w.segment(), radius))
	})
	return free
}

func (o oracle) near(low, high geom.Vec) (ids []WallID) {
	o.each(func(id WallID, w *Wall) {
		if max(w.A[0], w.B[0]) >= low.X && min(w.A[0], w.B[0]) <= high.X && max(w.A[1], w.B[1]) >= low.Y && min(w.A[1], w.B[1]) <= high.Y {
			ids = append(ids, id)
		}
	})
	return ids
}

// sketch draws scenes and queries. Its points lie in a square of some cells, placed anywhere and at any scale.
type sketch struct {
	*rand.Rand
	corner      geom.Vec
	cell, cells float64
	walls       oracle
}

func newSketch(t *rapid.T) *sketch {
	return &sketch{
		Rand:   rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
		corner: rapid.SampledFrom([]geom.Vec{{}, {X: -7, Y: -3}, {X: 1e6, Y: -1e6 / 3}}).Draw(t, "corner"),
		cell:   rapid.SampledFrom([]float64{1, 0.05, 64, 1e4}).Draw(t, "cell"),
		cells:  rapid.SampledFrom([]float64{4, 30}).Draw(t, "cells"),
	}
}

func anyOf[T any](s *sketch, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *sketch) at(x, y float64) geom.Vec { return s.corner.Add(geom.Vec{X: x, Y: y}.Scale(s.cell)) }

func (s *sketch) point() geom.Vec {
	x, y := s.Float64()*s.cells, s.Float64()*s.cells
	switch kind := s.IntN(20); {
	case kind < 5:
		return s.at(math.Floor(x), math.Floor(y))
	case kind == 5:
		return s.at(40*x-20*s.cells, 40*y-20*s.cells)
	case kind < 9 && len(s.walls) > 0:
		if w := anyOf(s, s.walls...); w.usable() {
			return geom.From(w.A).Lerp(geom.From(w.B), anyOf(s, 0, 0.5, s.Float64()))
		}
	}
	return s.at(x, y)
}

// beside returns a point a little way from p, often straight along an axis or a diagonal.
func (s *sketch) beside(p geom.Vec) geom.Vec {
	step := func() float64 { return anyOf(s, 0, 1, -1, s.NormFloat64(), s.NormFloat64()) }
	return p.Add(geom.Vec{X: step(), Y: step()}.Scale(s.cell))
}

func (s *sketch) height() float64 { return anyOf(s, 0, 0.3, 0.9, 1.2, 1.8-0.9, 2.1) * s.cell }

func (s *sketch) wall() Wall {
	a := s.point()
	b := s.beside(a)
	switch s.IntN(60) {
	case 0, 1:
		b = s.point()
	case 2:
		a, b = a.Add(a.Sub(b).Scale(1e6)), b.Add(b.Sub(a).Scale(1e6))
	case 3:
		b.Y = anyOf(s, math.NaN(), math.Inf(1), -1e30)
	}
	w := Wall{A: a.Vec2(), B: b.Vec2()}
	if s.IntN(2) == 0 {
		w.Opening = Opening{s.height(), anyOf(s, s.height(), math.Inf(1))}
		w.Material, w.LeftFloor, w.RightFloor = anyOf(s, Solid, Solid, Glass, Curtain, Fence), s.height(), s.height()
	}
	return w
}

// scatter draws walls, and sometimes a heap of tiny ones too dense for the grid.
func (s *sketch) scatter() {
	for range anyOf(s, 0, 1, 9, 60, 400) {
		s.walls = append(s.walls, s.wall())
	}
	for range anyOf(s, 0, 0, 0, 600) {
		a := s.at(1+s.Float64()/100, 1+s.Float64()/100)
		s.walls = append(s.walls, Wall{A: a.Vec2(), B: a.Lerp(s.beside(a), 0.001).Vec2()})
	}
}

func (s *sketch) filter() Filter {
	return anyOf(s, Looking(s.height()), Walking(s.height(), s.height()))
}

func (s *sketch) fan() *Fan {
	return NewFan(anyOf(s, 1, 2, 8, 31, 32, 33, 64, 65, 150), anyOf(s, 2*math.Pi, 2*math.Pi, math.Pi, 6.28, 0, 1e-4, 6.3*s.Float64()))
}

func (s *sketch) facing() geom.Vec {
	return anyOf(s, geom.Vec{X: 1}, geom.Vec{Y: -1}, geom.Polar(7*s.Float64()))
}
