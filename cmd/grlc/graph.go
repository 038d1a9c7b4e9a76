package main

import (
	"os"

	"github.com/skulk-go/skulk/grl"
)

type graphCommand struct {
	File     string `arg:"" help:"The .grl file."`
	Behavior string `placeholder:"NAME" help:"The behavior to draw. Default: each that no other calls."`
	Stock    bool   `help:"Show the signals inside stock behaviors too."`
}

func (graphCommand) Help() string {
	return `Example, with Graphviz installed:

    grlc graph guard.grl | dot -Tsvg -o guard.svg`
}

func (c graphCommand) Run() error {
	program, err := grl.Load(c.File)
	if err != nil {
		return err
	}
	text, err := program.Graph(grl.GraphOptions{Behavior: c.Behavior, Stock: c.Stock})
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(text)
	return err
}
