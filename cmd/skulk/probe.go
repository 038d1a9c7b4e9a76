package main

import (
	"maps"
	"os"

	"github.com/skulk-go/skulk/agents/doom"
	"github.com/skulk-go/skulk/sim2d/probe"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type probeCommand struct {
	Kind  string `arg:"" enum:"${probes}" help:"One of ${probes}."`
	Level string `arg:"" help:"A level file, or a scenario for its level."`
	levelFlags
}

func probes() probe.Questions {
	all := probe.Stock()
	maps.Copy(all, doom.Probes())
	return all
}

func (*probeCommand) Help() string {
	return `Copies each row of standard input and adds a column, "result".

	solid  x,y                          1 or 0
	sight  x1,y1,x2,y2 [z1,zlo,zhi]     1 or 0
	cover  x,y,tx,ty,radius,range       the way to cover, as x y x y ...
	path   x1,y1,x2,y2,radius           the shortest way, as x y x y ...
	step   x,y,radius,height,tox,toy    1 or 0, by the rules of Doom's monsters
	sound  x,y                          the Doom sectors that a shot there is heard in

Example:

	printf 'x,y\n12.5,18.5\n' | skulk probe solid den312d.map`
}

func (c *probeCommand) Run() error {
	s, err := scenario.Open(c.Level, c.options())
	if err != nil {
		return err
	}
	if err := probes().Run(c.Kind, s.Level, os.Stdin, os.Stdout); err != nil {
		return err
	}
	printNotes(s.Level.Notes)
	return nil
}
