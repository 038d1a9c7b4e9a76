package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// hunt is one tick of a Picker's work. The Query is handed round beside it and never stored, or its functions would
// escape to the heap.
type hunt struct {
	percept *Percept
	scout   *scout
	pass    *pass
	drift   float64

	best   Pick    // pass.Best, as it is on this tick
	barred bool    // the held answer sticks,
	bar    float64 // and only a score above this displaces it
	work   int
}

// Work is counted by the calls that the hunt makes, and never by what happens inside them, so that queries which
// give the same answers get the same bits.
const (
	testWork  = 1
	reachWork = 8
	scoreWork = 32
	tickWork  = 2048
	window    = 2048 // places that are sifted and bounded on one tick
	few       = 48   // places of a list, which one tick can always test and score
)

const refinedIndex = 1 << 30 // above all others, so that refining wins no tie

// advance goes on with the pass until the work of a tick is done, and reports whether the pass has ended.
func (h *hunt) advance(q *Query, heldAt mark, held Pick, passes uint64) (ended bool) {
	if h.pass.Step == 0 {
		if !h.sweep(q, passes) {
			return false
		}
		if q.From.generator != spotsGenerator {
			return true
		}
		h.pass.Step = h.scout.pitch(searchPitch) / 2
		if !h.best.Found {
			h.pass.Best, h.best = heldAt, held
		}
	}
	return q.From.generator != spotsGenerator || h.refine(q, passes)
}

// sweep deals with one window of the places, or with as much of it as there is work left for. It reports whether
// that was the last.
func (h *hunt) sweep(q *Query, passes uint64) (ended bool) {
	var points []geom.Vec
	count := q.From.count
	if !q.From.listed() {
		points = h.scout.generate(searchPitch, passes)
		count = len(points)
	}
	first := int(min(h.pass.First, int64(count)))
	end := first + min(count-first, window)
	ranking := h.scout.ranking[:0]
	if q.From.listed() {
		for i := first; i < end; i++ {
			ranking = q.enter(ranking, q.From.element(i), i)
		}
	} else {
		ranking = h.enterRun(q, ranking, points[first:end], first)
	}
	ranking.Order()
	for range min(h.pass.Done, int64(len(ranking))) {
		ranking.Pop()
	}
	for ; len(ranking) > 0 && h.wins(ranking[0].Bound, ranking[0].Index); h.pass.Done++ {
		if h.work >= tickWork {
			return false
		}
		h.weigh(q, ranking.Pop())
	}
	h.pass.First, h.pass.Done = int64(end), 0
	return end == count
}

// refine tries ever smaller rings round the best place, and reports whether it has ended. A place that is far from
// the agent need not be exact yet.
func (h *hunt) refine(q *Query, passes uint64) (ended bool) {
	const sides, goldenAngle = 6, 2.399963229728653
	body, turn := &h.scout.search.Walker, geom.Vec{X: 0.5, Y: 0.8660254037844386}
	for pass := h.pass; h.best.Found && pass.Step >= max(body.Radius/8, pass.Best.At.Dist(body.At)/32); pass.Done++ {
		if h.work >= tickWork {
			return false
		}
		from, ranking := pass.Best.At, h.scout.ranking[:0]
		step := geom.Polar(float64(uint16(passes)+uint16(pass.Done)) * goldenAngle).Scale(pass.Step)
		try := func(step geom.Vec) {
			if at := from.Add(step); h.scout.covers(at) {
				ranking = q.enter(ranking, at, refinedIndex)
			}
		}
		for range sides {
			try(step)
			step = step.Turn(turn)
		}
		outward := from.Sub(h.scout.point).Unit().Scale(pass.Step) // along a sliver that is in sight of the centre
		try(outward)
		try(outward.Neg())
		ranking.Order()
		for len(ranking) > 0 && pass.Best.At == from && h.wins(ranking[0].Bound, refinedIndex) {
			h.weigh(q, ranking.Pop())
		}
		h.work += sides
		if pass.Best.At == from {
			pass.Step /= 2
		} else {
			pass.Step *= 0.8
		}
	}
	return true
}

// enterRun enters generated places. Where the cheap tests part two neighbors it adds a place on their border, for
// the best is often there, and may be on a strip too thin to hold any other.
func (h *hunt) enterRun(q *Query, to spots.Ranking, points []geom.Vec, first int) spots.Ranking {
	near, passed := 1.01*h.scout.pitch(searchPitch), false
	for i, at := range points {
		passes := q.sifts(at, first+i)
		if passes {
			to = q.rank(to, at, first+i)
		}
		if i > 0 && passes != passed && q.From.generator == spotsGenerator && at.Dist(points[i-1]) < near {
			in, out := at, points[i-1]
			if passed {
				in, out = out, in
			}
			to = q.rank(to, q.border(in, out), refinedIndex)
		}
		passed = passes
	}
	return to
}

// wins reports whether a score would make a place the best.
func (h *hunt) wins(score float64, index int) bool {
	if h.barred && h.pass.Step == 0 && !(score > h.bar) { // refining may get over the bar by small steps
		return false
	}
	return !h.best.Found || score > h.best.Score || score == h.best.Score && int64(index) < h.pass.Best.Index
}

// weigh makes a place the best, if it is.
func (h *hunt) weigh(q *Query, e spots.Candidate) {
	pick := h.judge(q, e)
	if pick.Found && h.wins(pick.Score, e.Index) && h.reaches(q, e.At) {
		h.best, h.pass.Best = pick, markOf(e.At, e.Index)
	}
}

// judge puts a place to the costly tests, but for whether there is a way to it, and scores it.
func (h *hunt) judge(q *Query, e spots.Candidate) Pick {
	place, score := Place{e.At.Vec2(), e.Index}, e.Bound
	h.work += testWork
	if q.Claim && h.percept.Claimed(place.At) || q.Test != nil && !q.Test(place) || !q.From.listed() && !h.scout.suits(e.At) {
		return Pick{}
	}
	if q.Score != nil {
		h.work += scoreWork
		score = q.Score(place)
	}
	if math.IsNaN(score) {
		return Pick{}
	}
	return Pick{Found: true, Point: place.At, Score: score}
}

func (h *hunt) reaches(q *Query, at geom.Vec) bool {
	if q.From.listed() {
		return true
	}
	h.work += reachWork
	return h.scout.reaches(at)
}

// review finds a place of an earlier tick again and judges it anew. It clears the mark of one that is gone or fails.
func (h *hunt) review(q *Query, m *mark) Pick {
	if !m.Found {
		return Pick{}
	}
	at, index, there := m.At, int(min(m.Index, math.MaxInt32)), false
	if q.From.listed() {
		at, index, there = q.From.recognise(*m, h.drift)
	} else {
		there = h.scout.covers(at)
	}
	*m = mark{}
	if !there {
		return Pick{}
	}
	for _, e := range q.enter(h.scout.ranking[:0], at, index) {
		if pick := h.judge(q, e); pick.Found && h.reaches(q, at) {
			*m = markOf(at, index)
			return pick
		}
	}
	return Pick{}
}
