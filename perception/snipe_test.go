package perception_test

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

var snipeCases = flag.Int("snipe-cases", 12, "how many snipers to follow on each level")

func apart(a, b vec) float64 { return geom.From(a).Dist(geom.From(b)) }

// snipe asks for the nearest place by walking that is 15 to 25 m from an enemy, and sees it.
func snipe(k *perception.Picker, p *perception.Percept, enemy vec, metre float64) perception.Pick {
	return k.Pick(p, perception.Query{
		From:  perception.Spots(enemy, 25*metre),
		Sift:  func(c perception.Place) bool { return apart(c.At, enemy) > 15*metre },
		Bound: func(c perception.Place) float64 { return -apart(p.Self.Position, c.At) },
		Test:  func(c perception.Place) bool { return p.Sees(c.At, enemy) },
		Score: func(c perception.Place) float64 { return -p.Walk(p.Self.Position, c.At) },
	})
}

// sniping is a level, and a body on it.
type sniping struct {
	*level.Level
	walls *perception.Index
	body  perception.Body
}

func (s *sniping) sensor() *perception.Sensor {
	return perception.NewSensor(s.walls, perception.Config{Needs: perception.NeedWays, Step: s.Step})
}

func (s *sniping) fits(at vec) bool {
	return s.walls.Clear(at, at, s.body.Radius, perception.Walking(s.body.Height, s.Step))
}

// draw puts the body somewhere, and returns an enemy's place within 40 m that it could walk to.
func (s *sniping) draw(random *rand.Rand) (enemy vec) {
	for {
		at := vec{s.Min[0] + (s.Max[0]-s.Min[0])*random.Float64(), s.Min[1] + (s.Max[1]-s.Min[1])*random.Float64()}
		enemy = at.Add(geom.Polar(2 * math.Pi * random.Float64()).Scale(40 * s.Metre * random.Float64()).Vec2())
		s.body.Position, s.body.Velocity = at, vec{}
		if s.Walkable(at) && s.Walkable(enemy) && s.fits(at) && s.fits(enemy) && s.sensor().Sense(s.body, nil, 0).Walk(at, enemy) < perception.NoWay {
			return enemy
		}
	}
}

// shortest returns the least walk to a post, of all on a grid of 20 cm, or NoWay.
func (s *sniping) shortest(enemy vec) float64 {
	p, from := s.sensor().Sense(s.body, nil, 0), s.body.Position
	var posts []vec
	for x := -125.0; x <= 125; x++ {
		for y := -125.0; y <= 125; y++ {
			at := enemy.Add(vec{x, y}.Mul(s.Metre / 5))
			if far := apart(at, enemy); far > 15*s.Metre && far <= 25*s.Metre && s.fits(at) && p.Sees(at, enemy) {
				posts = append(posts, at)
			}
		}
	}
	slices.SortFunc(posts, func(a, b vec) int { return cmp.Compare(apart(from, a), apart(from, b)) })
	best := float64(perception.NoWay)
	for _, at := range posts {
		if apart(from, at) < best {
			best = min(best, p.Walk(from, at))
		}
	}
	return best
}

// follow walks to the answer until it has stood for two seconds, and tells whether it is then on a post.
func (s *sniping) follow(enemy vec) (walked, first float64, posted bool) {
	const dt = 1.0 / 30
	var picker perception.Picker
	var p *perception.Percept
	body, sensor := s.body, s.sensor()
	for tick, still := 0, 0; still < 60 && tick < 9000; tick++ {
		p, body.Velocity = sensor.Sense(body, nil, dt), vec{}
		if post := snipe(&picker, p, enemy, s.Metre); post.Found {
			body.Velocity, first = p.Travel(post.Point).Mul(p.Self.Speed), cmp.Or(first, -post.Score)
		}
		stride := body.Velocity.Mul(dt)
		body.Position, walked, still = body.Position.Add(stride), walked+stride.Len(), still+1
		if stride.Len() > body.Radius/1000 {
			still = 0
		}
	}
	far := apart(body.Position, enemy)
	return walked, first, far > 15*s.Metre && far <= 25*s.Metre && p.Sees(body.Position, enemy)
}

func TestSnipersEndOnNearlyTheNearestPost(t *testing.T) {
	var cases, good int
	for _, name := range []string{
		"dao/den312d.map", "dao/orz900d.map", "mapf/room-64-64-16.map", "mapf/maze-128-128-2.map", "bgmaps/AR0011SR.map", "cities/Berlin_0_256.map",
		"freedoom1.wad/E1M1", "freedoom1.wad/E2M2", "freedoom2.wad/MAP01", "freedoom2.wad/MAP07", "freedoom2.wad/MAP12",
	} {
		t.Run(path.Base(name), func(t *testing.T) {
			s, random := loadSniping(t, name), rand.New(rand.NewPCG(1, 2))
			var possible, posted, near, nearAtOnce int
			for range *snipeCases {
				enemy := s.draw(random)
				best := s.shortest(enemy)
				if best == perception.NoWay {
					continue
				}
				walked, first, ok := s.follow(enemy)
				count := func(n *int, yes bool) {
					if yes {
						*n++
					}
				}
				possible++
				count(&posted, ok)
				count(&near, ok && walked <= 1.15*best)
				count(&nearAtOnce, ok && first <= 1.15*best)
			}
			t.Logf("of %d that have a post, %d end on one, %d by a walk within 1.15 of the best; %d first answers are that good", possible, posted, near, nearAtOnce)
			cases, good = cases+possible, good+near
		})
	}
	t.Logf("in all, %d of %d", good, cases)
	assert.GreaterOrEqual(t, 100*good, 95*cases)
}

func loadSniping(t testing.TB, name string) *sniping {
	var file string
	var options level.Options
	if path.Ext(name) == ".map" {
		file = fixture.Shared(t, "levels/movingai/hog2/"+name)
	} else {
		file, options.Map = fixture.Freedoom(t, path.Dir(name)), path.Base(name)
	}
	l, err := level.LoadFile(file, options)
	require.NoError(t, err)
	return &sniping{l, perception.NewIndex(l.Walls), perception.Body{Radius: 0.4 * l.Metre, Height: 1.75 * l.Metre}}
}
