package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("query", query) }

// query finds a sniper's post, which is the nearest place by walking that is 15 to 25 m from an enemy and sees it.
// A Picker races plain Go that tests and scores every spot.
func query() error {
	const maps = "../../shared/levels/movingai/hog2/"
	levels := [][2]string{
		{maps + "dao/den312d.map"}, {maps + "mapf/room-64-64-16.map"}, {maps + "bgmaps/AR0011SR.map"}, {maps + "cities/Berlin_0_256.map"},
		{"freedoom1.wad", "E1M1"}, {"freedoom2.wad", "MAP12"},
	}
	note("workload, ns per search for a Picker and for plain Go, ratio")
	ourMean, peerMean := 1.0, 1.0
	for _, file := range levels {
		l, err := level.LoadFile(file[0], level.Options{Map: file[1]})
		if err != nil {
			return fmt.Errorf("%w; the Moving AI maps are in ../shared, and Freedoom is in Debian's freedoom package", err)
		}
		name := filepath.Base(filepath.Join(file[0], file[1]))
		name = name[:len(name)-len(filepath.Ext(name))]
		ours, peer, err := raceSnipers(name, drawSnipers(l))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		report(name, ours, peer)
		ourMean, peerMean = ourMean*math.Pow(ours, 1/float64(len(levels))), peerMean*math.Pow(peer, 1/float64(len(levels)))
	}
	report("geometric-mean", ourMean, peerMean)
	return nil
}

type sniper struct {
	sensor *perception.Sensor
	body   perception.Body
	enemy  mgl64.Vec2
	metre  float64
	ticks  int // that a search takes
	asked  int // places, by the picker
}

// drawSnipers puts each within 40 m of an enemy that it could walk to. Some have no post.
func drawSnipers(l *level.Level) (snipers []*sniper) {
	walls, random := perception.NewIndex(l.Walls), rand.New(rand.NewPCG(7, 7))
	body := perception.Body{Radius: 0.4 * l.Metre, Height: 1.75 * l.Metre}
	sensor := perception.NewSensor(walls, perception.Config{Needs: perception.NeedWays, Step: l.Step})
	free := func(at mgl64.Vec2) bool {
		return l.Walkable(at) && walls.Clear(at, at, body.Radius, perception.Walking(body.Height, l.Step))
	}
	for len(snipers) < 100 {
		at := mgl64.Vec2{l.Min[0] + (l.Max[0]-l.Min[0])*random.Float64(), l.Min[1] + (l.Max[1]-l.Min[1])*random.Float64()}
		enemy := at.Add(geom.Polar(2 * math.Pi * random.Float64()).Scale(40 * l.Metre * random.Float64()).Vec2())
		body.Position = at
		if free(at) && free(enemy) && sensor.Sense(body, nil, 0).Walk(at, enemy) < perception.NoWay {
			snipers = append(snipers, &sniper{sensor: sensor, body: body, enemy: enemy, metre: l.Metre})
		}
	}
	return snipers
}

func (s *sniper) sense() *perception.Percept { return s.sensor.Sense(s.body, nil, 1.0/60) }

func (s *sniper) far(at mgl64.Vec2) bool { return geom.From(at).Dist(geom.From(s.enemy)) > 15*s.metre }

func (s *sniper) pick(k *perception.Picker) perception.Pick {
	p := s.sense()
	return k.Pick(p, perception.Query{
		From:  perception.Spots(s.enemy, 25*s.metre),
		Sift:  func(c perception.Place) bool { s.asked++; return s.far(c.At) },
		Bound: func(c perception.Place) float64 { return -geom.From(p.Self.Position).Dist(geom.From(c.At)) },
		Test:  func(c perception.Place) bool { return p.Sees(c.At, s.enemy) },
		Score: func(c perception.Place) float64 { return -p.Walk(p.Self.Position, c.At) },
	})
}

// countTicks finds when a search has ended: the picker then asks about nothing but its answer.
func (s *sniper) countTicks() {
	var k perception.Picker
	for s.ticks = 0; ; s.ticks++ {
		s.asked = 0
		s.pick(&k)
		if s.asked <= 1 {
			return
		}
	}
}

// picked and plain return the walk to the post that they find, or NoWay.
func (s *sniper) picked() float64 {
	var k perception.Picker
	var post perception.Pick
	for range s.ticks {
		post = s.pick(&k)
	}
	if !post.Found {
		return perception.NoWay
	}
	return -post.Score
}

func (s *sniper) plain() float64 {
	p, best := s.sense(), float64(perception.NoWay)
	for _, at := range p.Spots(s.enemy, 25*s.metre) {
		if s.far(at) && p.Sees(at, s.enemy) {
			best = min(best, p.Walk(p.Self.Position, at))
		}
	}
	return best
}

func raceSnipers(name string, snipers []*sniper) (ourTime, peerTime float64, err error) {
	var ourPosts, peerPosts, ticks, spots int
	var ourWalks, peerWalks float64 // where both have a post
	for _, s := range snipers {
		s.countTicks()
		ours, peer := s.picked(), s.plain()
		ticks, spots = ticks+s.ticks, spots+len(s.sense().Spots(s.enemy, 25*s.metre))
		if ours < perception.NoWay {
			ourPosts++
		}
		if peer < perception.NoWay {
			peerPosts++
		}
		if max(ours, peer) < perception.NoWay {
			ourWalks, peerWalks = ourWalks+ours, peerWalks+peer
		}
	}
	note("%s: of %d snipers, the picker posts %d in %.2f ticks each, and plain Go %d from %d spots each; the picker's walks are %.3f times as long",
		name, len(snipers), ourPosts, float64(ticks)/float64(len(snipers)), peerPosts, spots/len(snipers), ourWalks/peerWalks)
	if ourPosts < peerPosts || ourWalks > 1.01*peerWalks {
		return 0, 0, fmt.Errorf("the picker's answers are fewer, or over 1%% longer")
	}
	all := func(search func(*sniper) float64) func() {
		return func() {
			for _, s := range snipers {
				search(s)
			}
		}
	}
	times := race(7, len(snipers), all((*sniper).picked), all((*sniper).plain))
	return times[0], times[1], nil
}
