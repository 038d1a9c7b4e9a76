package palette

import (
	"image/color"
	"slices"

	"github.com/skulk-go/skulk/grl/why"
)

// The colours of a candidate that a test removed, and of the ring around the answer.
var (
	Failed = RGB(0xb9bfc6)
	Answer = RGB(0xe0218a)
)

// Scores runs from the worst candidate to the best. It darkens all the way, so it needs no colour vision.
var Scores = [...]color.NRGBA{RGB(0xf2d93b), RGB(0xa5db36), RGB(0x4ac16d), RGB(0x1f9f88), RGB(0x2a788e), RGB(0x3f4889), RGB(0x440154)}

// Candidates gives each of a query's candidates its colour, and the scores of those that passed, in rising order.
// It goes by rank, or one endless walk would leave all the others a single colour.
func Candidates(q why.Query) (colours []color.NRGBA, scores []float64) {
	for _, c := range q.Candidates {
		if c.Failed == 0 {
			scores = append(scores, c.Score)
		}
	}
	slices.Sort(scores)
	distinct := slices.Compact(slices.Clone(scores))
	for _, c := range q.Candidates {
		colour := Failed
		if rank, _ := slices.BinarySearch(distinct, c.Score); c.Failed == 0 {
			better, last := len(distinct)-1-rank, len(Scores)-1
			colour = Scores[last-min(last, better*len(Scores)/max(len(distinct)-1, 1))]
		}
		colours = append(colours, colour)
	}
	return colours, scores
}
