package main

import (
	"os"

	"github.com/skulk-go/skulk/grl/lsp"
)

type lspCommand struct {
	Stdio bool `help:"Does nothing; some editors pass it."`
}

func (lspCommand) Help() string {
	return `An editor starts this, and speaks the Language Server Protocol to it on standard input and output.

Example, for the editor's settings:

    grlc lsp`
}

func (lspCommand) Run() error { return lsp.Serve(os.Stdin, os.Stdout, os.Stderr) }
