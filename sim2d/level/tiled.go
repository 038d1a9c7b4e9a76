package level

import (
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/sim2d/level/internal/tiled"
)

func readTiled(s source, l *Level) error {
	m, err := tiled.Read(s.fsys, s.name, s.data, tiled.Options{Solid: s.Solid, Metre: s.Metre, StepMetres: plan.StepMetres})
	if err != nil {
		return err
	}
	l.YDown, l.Metre, l.Points, l.Notes = true, m.Metre, m.Points, m.Notes
	l.SetPlan(m.Plan)
	return nil
}
