// Grlc compiles the behavior language to Go, and checks programs.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/grl"
)

const description = `Compiles the behavior language (.grl) to Go.

Example:

    grlc build guard.grl`

type commands struct {
	cli.VersionFlag

	Build buildCommand `cmd:"" help:"Compile a .grl file to Go."`
	Check checkCommand `cmd:"" help:"Report the mistakes in .grl files."`
	Eval  evalCommand  `cmd:"" help:"Run a behavior on a table of inputs, one tick for each row."`
	Fmt   fmtCommand   `cmd:"" help:"Give .grl files the standard layout."`
	Graph graphCommand `cmd:"" help:"Draw a behavior's network, in Graphviz's format."`
	Lsp   lspCommand   `cmd:"" help:"Serve an editor with errors, hover, completion, definitions and formatting."`
}

func main() {
	cli.Run(cli.Parse("grlc", &commands{}, kong.Description(description)))
}

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The .grl files."`
}

func (checkCommand) Help() string {
	return `Prints nothing if all is well. Warnings, such as of a behavior that can never lead, leave the exit status 0.

Example:

    grlc check guard.grl flock.grl`
}

func (c checkCommand) Run() error {
	var errs []error
	for _, file := range c.Files {
		program, err := grl.Load(file)
		if errs = append(errs, err); err == nil {
			printWarnings(program)
		}
	}
	return errors.Join(errs...)
}

func printWarnings(program *grl.Program) {
	for _, warning := range program.Warnings() {
		fmt.Fprintln(os.Stderr, warning)
	}
}
