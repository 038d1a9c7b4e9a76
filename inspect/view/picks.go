package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/internal/palette"
)

// pick is a query as the map shows it.
type pick struct {
	Name   string                  `json:"name"`
	Answer *mgl64.Vec2             `json:"answer"`
	Scores []float64               `json:"scores"` // the worst and the best, if any passed
	Passed map[string][]mgl64.Vec2 `json:"passed"` // by colour
	Failed []mgl64.Vec2            `json:"failed"`
}

func picks(queries []why.Query) []pick {
	all := []pick{}
	for _, q := range queries {
		p := pick{Name: q.Name, Passed: map[string][]mgl64.Vec2{}}
		if q.Found {
			p.Answer = &q.Point
		}
		colours, scores := palette.Candidates(q)
		if scores != nil {
			p.Scores = []float64{scores[0], slices.Max(scores)}
		}
		for i, c := range q.Candidates {
			if colour := hex(colours[i]); c.Failed == 0 {
				p.Passed[colour] = append(p.Passed[colour], c.At)
			} else {
				p.Failed = append(p.Failed, c.At)
			}
		}
		all = append(all, p)
	}
	return all
}
