package level

import (
	"fmt"

	"github.com/skulk-go/skulk/sim2d/level/internal/dungeontext"
	"github.com/skulk-go/skulk/sim2d/level/internal/ldtk"
	"github.com/skulk-go/skulk/sim2d/level/internal/points"
	"github.com/skulk-go/skulk/sim2d/level/internal/ros"
	"github.com/skulk-go/skulk/sim2d/level/internal/textgrid"
)

const lowCoverMetres = 1.1 // hides a default body that crouches, but not one that stands

func readROS(s source, l *Level) error {
	p, notes, err := ros.Read(s.fsys, s.name, s.data, s.Solid)
	if err != nil {
		return err
	}
	l.Notes = notes
	l.SetPlan(p)
	return nil
}

func readTextGrid(s source, l *Level) error {
	scale(l, s.Metre)
	read, err := textgrid.Read(s.name, s.data, s.Solid, lowCoverMetres*l.Metre)
	if err != nil {
		return err
	}
	l.YDown, l.CellSize, l.Notes, l.Points = true, 1, read.Notes, points.Index(read.Points)
	l.SetPlan(read.Plan)
	return nil
}

func readDungeon(s source, l *Level) error {
	read, err := dungeontext.Read(s.name, s.data)
	if err != nil {
		return err
	}
	l.YDown, l.CellSize, l.Dungeon, l.Points = true, 1, read.Dungeon, points.Index(read.Points)
	l.SetPlan(read.Plan)
	return nil
}

func readLDtk(s source, l *Level) error {
	read, err := ldtk.Read(s.fsys, s.name, s.data, s.Map, s.Solid)
	if err != nil {
		return err
	}
	l.Name += " " + read.Name
	l.YDown, l.Notes, l.Points, l.Metre = true, read.Notes, points.Index(read.Points), read.Cell
	scale(l, s.Metre) // the step decides which blocks are cover
	l.SetPlan(read.Plan)
	shapes := make([]Shape, len(read.Blocks))
	for i, block := range read.Blocks {
		shapes[i] = Box(block.Min, block.Max)
		shapes[i].Height = block.Height
	}
	merged, err := l.With(shapes...)
	if err != nil {
		return fmt.Errorf("%s: solid entities: %w", s.name, err)
	}
	*l = *merged
	return nil
}
