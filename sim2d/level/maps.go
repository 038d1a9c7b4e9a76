package level

import (
	"fmt"

	"github.com/skulk-go/skulk/sim2d/level/internal/dungeontext"
	"github.com/skulk-go/skulk/sim2d/level/internal/movingai"
	"github.com/skulk-go/skulk/sim2d/level/internal/ros"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
	"github.com/skulk-go/skulk/sim2d/level/internal/textgrid"
)

const lowCoverMetres = 1.1 // hides a default body that crouches, but not one that stands

func readROS(s source.File, l *Level) error {
	p, notes, err := ros.Read(s.FS, s.Name, s.Data, s.Solid)
	if err != nil {
		return err
	}
	l.Notes = notes
	l.SetPlan(p)
	return nil
}

func readTextGrid(s source.File, l *Level) error {
	s.Scale(l)
	read, err := textgrid.Read(s.Name, s.Data, s.Solid, lowCoverMetres*l.Metre)
	if err != nil {
		return err
	}
	l.YDown, l.CellSize, l.Notes, l.Entities = true, 1, read.Notes, read.Entities
	l.SetPlan(read.Plan)
	return nil
}

func readDungeon(s source.File, l *Level) error {
	read, err := dungeontext.Read(s.Name, s.Data)
	if err != nil {
		return err
	}
	l.YDown, l.CellSize, l.Dungeon, l.Entities = true, 1, read.Dungeon, read.Entities
	l.SetPlan(read.Plan)
	return nil
}

func readMovingAI(s source.File, l *Level) error {
	cells, notes, err := movingai.Read(s.Name, s.Data, s.Solid)
	if err != nil {
		return err
	}
	p, err := cells.Plan()
	if err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	l.YDown, l.CellSize, l.Notes = true, 1, notes
	l.SetPlan(p)
	return nil
}
