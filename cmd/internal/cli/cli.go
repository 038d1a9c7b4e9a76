// Package cli reads a command line, and ends the program, in the same way for skulk and grlc.
package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/skulk-go/skulk/internal/text"
)

// The exit statuses besides 0.
const (
	badInput = 1
	badUsage = 2
)

// VersionFlag is for a program's commands to embed.
type VersionFlag struct {
	Version kong.VersionFlag `help:"Print the release."`
}

// Parse reads the arguments into commands, and returns the chosen one. On bad usage it ends the program.
func Parse(name string, commands any, options ...kong.Option) *kong.Context {
	options = append(options, kong.Name(name), kong.Vars{"version": name + " " + release()},
		kong.KindMapper(reflect.Uint16, kong.MapperFunc(decimal)), kong.KindMapper(reflect.Uint64, kong.MapperFunc(decimal)))
	command, err := kong.Must(commands, options...).Parse(os.Args[1:])
	if err != nil {
		topic := name
		if misuse, ok := errors.AsType[*kong.ParseError](err); ok && misuse.Context.Selected() != nil {
			topic += " " + misuse.Context.Selected().Name
		}
		fmt.Fprintf(os.Stderr, "%s: %v; see %s --help\n", name, err, topic)
		os.Exit(badUsage)
	}
	return command
}

func release() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// decimal reads a whole number. Kong alone would take 010 for 8.
func decimal(c *kong.DecodeContext, target reflect.Value) error {
	written, bits := c.Scan.Pop(), target.Type().Bits()
	n, err := strconv.ParseUint(written.String(), 10, bits)
	if err == nil {
		target.SetUint(n)
		return nil
	}
	found := text.Quote(written.String())
	if written.IsEOL() {
		found = "nothing"
	}
	return fmt.Errorf("found %s; write a whole number from 0 to %d", found, uint64(math.MaxUint64)>>(64-bits))
}
