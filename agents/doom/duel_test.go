package doom

import (
	"encoding/csv"
	"flag"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/sim2d/level"
)

var full = flag.Bool("full", false, "repeat each duel 2,000 times, and play all 68 levels")

// sample sums up measurements.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }
func (s *sample) mean() float64 { return s.sum / s.n }

// errorsFrom returns the standard errors between its mean and that of another sample.
func (s *sample) errorsFrom(n, mean, deviation float64) float64 {
	if s.mean() == mean {
		return 0
	}
	variance := max(s.squares-s.sum*s.mean(), 0) / (s.n - 1)
	return math.Abs(s.mean()-mean) / math.Sqrt(variance/s.n+deviation*deviation/n)
}

// duel sets a monster on a player who stands still, as the reference data's README describes.
func duel(t *testing.T, l *level.Level, seed uint64, kind string, distance float64, options []string, first, attacks, hurt *sample) {
	const counted, longest, middle = 350, 3500, 4096
	s := newStage(t, l, seed)
	m := s.monster(kind, middle, 0, options...)
	s.player(middle+distance, 0)
	started := 0
	for tic := 0; tic < counted || started == 0 && tic < longest; tic++ {
		if s.Step(); m.state == attacking && m.clock == 0 {
			if started++; started == 1 {
				first.add(float64(tic))
			}
		}
		if tic == counted-1 {
			attacks.add(float64(started))
			hurt.add(min(s.damage(m), 1))
		}
	}
}

func TestDuelsAgreeWithDoom(t *testing.T) {
	file, err := os.Open(fixture.Shared(t, "doom/duel.csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	trials := uint64(100)
	if *full {
		trials = 2000
	}

	l := corridor(t, 4096, room{length: 8192})
	means, within, worst, worstHurt := 0, 0, 0.0, 0.0
	for i, row := range rows[1:] {
		cell := map[string]float64{}
		for column, name := range rows[0] {
			cell[name], _ = strconv.ParseFloat(row[column], 64)
		}
		kind, mode, rng := row[0], row[2], row[3]
		if rng != "uniform" {
			continue
		}
		options := []string{"awake"}
		if mode == "fast" {
			options = append(options, mode)
		}
		var first, attacks, hurt sample
		for trial := range trials {
			duel(t, l, uint64(i)<<32+trial, kind, cell["distance"], options, &first, &attacks, &hurt)
		}
		judge := func(name string, s *sample, n float64) {
			errors := s.errorsFrom(n, cell[name+"_mean"], cell[name+"_sd"])
			if means, worst = means+1, max(worst, errors); errors <= 3 {
				within++
			} else {
				t.Logf("%v, %s: %.3f against %.3f, %.1f standard errors", row[:5], name, s.mean(), cell[name+"_mean"], errors)
			}
		}
		require.Equal(t, cell["trials_with_attack"] > 0, first.n > 0, row)
		if judge("attacks", &attacks, cell["trials"]); first.n > 0 {
			judge("first_attack", &first, cell["trials_with_attack"])
		}
		if share := cell["hurt_share"]; share > 0 || hurt.sum > 0 {
			t.Logf("%v: hurt in %.3f of the trials, against %.3f", row[:5], hurt.mean(), share)
			both := (hurt.sum + float64(share*cell["trials"])) / (hurt.n + cell["trials"])
			if hurt.mean() != share {
				worstHurt = max(worstHurt, math.Abs(hurt.mean()-share)/math.Sqrt(both*(1-both)*(1/hurt.n+1/cell["trials"])))
			}
		}
	}
	t.Logf("%d of %d means within 3 standard errors, and the worst at %.1f; the worst share hurt is at %.1f", within, means, worst, worstHurt)
	assert.GreaterOrEqual(t, float64(within), 0.97*float64(means))
	assert.LessOrEqual(t, worst, 5.0)
	assert.LessOrEqual(t, worstHurt, 5.0)
}
