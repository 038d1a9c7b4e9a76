package warn

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
)

const parts = `use "steering"
input x float
behavior between(low, high float) { activation: clamp(x, low, high) }
behavior hold() { activation: max(0.5, self.health) }
behavior sometimes(level = 0.9) { activation: if self.hurt then level else 0 }
behavior rigged() = highest(wander(), hold())
`

// warningsOf returns the messages by line. The source can use any file, and gets parts.
func warningsOf(t require.TestingT, source string) map[int]string {
	program, problems := check.File(syntax.NewSource("main.grl", []byte(source)), func(string) ([]byte, error) { return []byte(parts), nil })
	require.Empty(t, problems, source)
	lines := map[int]string{}
	for _, w := range Program(program, flatten.Public(program)) {
		lines[w.Pos.Line()] += w.Message + "$"
	}
	return lines
}

// The file holds programs split by "---". A line with a warning ends in "//!" and a part of the message, in which
// $ stands for its end.
func TestWarnings(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.grl")
	require.NoError(t, err)
	for chunk := range strings.SplitSeq(strings.ReplaceAll(string(data), "\r", ""), "---\n") {
		got := warningsOf(t, `use "steering"; use "./parts.grl";`+chunk)
		for i, line := range strings.Split(chunk, "\n") {
			if _, want, ok := strings.Cut(line, "//! "); ok {
				assert.Contains(t, got[i+1], want, line)
				assert.Equal(t, 1, strings.Count(got[i+1], "$"), line)
			} else {
				assert.Empty(t, got[i+1], line)
			}
		}
	}
}

func TestLongChainsOfStateSettle(t *testing.T) {
	source := "behavior b {\n"
	for i := range 100 {
		source += fmt.Sprintf("state s%d = 0\n", i)
	}
	for i := range 99 {
		source += fmt.Sprintf("s%d = s%d\n", i, i+1)
	}
	assert.Empty(t, warningsOf(t, source+"s99 = 1\nactivation: s0\n}"))
}

func TestSpansHoldEveryResult(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-2, 2), rapid.SampledFrom([]float64{0, 1, -1}))
	fixture.Check(t, func(t *rapid.T) {
		for _, row := range network.Rows {
			if row.Value == nil || row.Range == nil {
				continue
			}
			var values [3]network.Value
			var spans [3]span
			_, types := row.Params()
			for i, of := range types {
				switch x := number.Draw(t, "x"); of {
				case network.Bool:
					x, y := rapid.IntRange(0, 1).Draw(t, "x"), rapid.IntRange(0, 1).Draw(t, "y")
					values[i], spans[i] = network.Truth(x == 1), network.Around(float64(x), float64(y))
				case network.Vec:
					values[i], spans[i] = network.Vector(geom.Vec{X: x, Y: number.Draw(t, "y")}), network.Anything
				default:
					others := rapid.SliceOfN(rapid.OneOf(number, rapid.SampledFrom([]float64{inf, -inf})), 0, 2).Draw(t, "others")
					values[i], spans[i] = network.Number(x), network.Around(append(others, x)...)
				}
			}
			s, result := row.Range(spans[0], spans[1], spans[2]), row.Value(values[0], values[1], values[2])
			if value := result.X + float64(result.Bits); value < s.Low || value > s.High {
				t.Fatalf("%s of %v in %v gives %v, outside %v", row.Signature, values, spans, value, s)
			}
		}
	})
}

// member is a random behavior or group, which starts on its own line of a source.
type member struct {
	line          int
	low, high     float64
	arbiter       string
	margin, stick float64
	members       []*member
}

func randomMember(r *rand.Rand, depth int, source *[]string) *member {
	tenths := func(from, to int) float64 { return float64(from+r.IntN(to-from+1)) / 10 }
	m := &member{line: len(*source) + 1}
	if depth == 0 || depth < 3 && r.IntN(2) == 0 {
		m.low = max(0, tenths(-4, 8))
		m.high = m.low + tenths(0, 3)
		*source = append(*source, fmt.Sprintf("between(%v, %v),", m.low, m.high))
		return m
	}
	m.arbiter = strings.Fields("highest highest blend blend priority together also")[r.IntN(7)]
	*source = append(*source, m.arbiter+"(")
	for range 2 + r.IntN(2) {
		m.members = append(m.members, randomMember(r, depth-1, source))
	}
	m.margin, m.stick = tenths(-1, 4), tenths(-1, 4)*float64(r.IntN(2))
	options := map[string]string{"blend": fmt.Sprintf("margin: %v, stick: %v", m.margin, m.stick), "highest": fmt.Sprint("stick: ", m.stick)}
	*source = append(*source, options[m.arbiter]+"),")
	return m
}

// tick runs the real arbiters. The vector's Y is not zero only if one of the suspects had a say in it.
func (m *member) tick(r *rand.Rand, last map[*member]*wiring.Choice, suspects map[int]string) *wiring.Wish {
	w := &wiring.Wish{}
	var wishes []*wiring.Wish
	for _, inner := range m.members {
		wishes = append(wishes, inner.tick(r, last, suspects))
	}
	if last[m] == nil {
		last[m] = new(wiring.Choice)
	}
	switch m.arbiter {
	case "":
		w.Vector, w.Activation = geom.Vec{X: 1}, []float64{m.low, m.high, (m.low + m.high) / 2}[r.IntN(3)]
		w.Settle(m.line)
	case "highest":
		w.Highest(m.stick, last[m], wishes...)
	case "blend":
		w.Blend(m.margin, m.stick, last[m], wishes...)
	case "priority":
		w.Priority(wishes...)
	case "together":
		w.Together(wishes...)
	case "also":
		w.Also(wishes...)
	}
	if suspects[m.line] != "" {
		w.Vector.Y = 1
	}
	return w
}

func TestNoneThatIsWarnedOfEverHasASay(t *testing.T) {
	r, warned := rand.New(rand.NewPCG(1, 2)), 0
	for range 600 {
		source := []string{`use "./parts.grl"; behavior b = highest(`}
		root := randomMember(r, 3, &source)
		text := strings.Join(source, "\n") + ")"
		suspects, last := warningsOf(t, text), map[*member]*wiring.Choice{}
		warned += len(suspects)
		for range 100 {
			if root.tick(r, last, suspects).Vector.Y != 0 {
				t.Fatalf("a false alarm among %v in\n%s", suspects, text)
			}
		}
	}
	assert.Greater(t, warned, 600)
}
