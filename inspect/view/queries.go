package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/internal/palette"
)

// answer is a report, with what the page would otherwise have to word and colour for itself.
type answer struct {
	*explain.Report
	Lines []string `json:"lines,omitempty"` // on its plans and queries
	Picks []pick   `json:"picks,omitempty"`
}

// pick is a query as the map shows it.
type pick struct {
	Name   string                  `json:"name"`
	Answer *mgl64.Vec2             `json:"answer"`
	Scores []float64               `json:"scores"` // the worst and the best, if any passed
	Passed map[string][]mgl64.Vec2 `json:"passed"` // by colour
	Failed []mgl64.Vec2            `json:"failed"`
}

func newAnswer(report *explain.Report) answer {
	a := answer{Report: report, Picks: picks(report.Queries)}
	for _, plan := range report.Plans {
		a.Lines = append(a.Lines, plan.String())
	}
	for _, query := range report.Queries {
		a.Lines = append(a.Lines, query.String())
	}
	return a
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
