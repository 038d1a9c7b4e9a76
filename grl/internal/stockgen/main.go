// Stockgen compiles the stock behaviors into the current folder, which is that of package behaviors.
// It does not import that package, so stale output cannot keep it from running.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/gogen"
	"github.com/skulk-go/skulk/internal/atomicfile"
)

// goNames renames the behaviors whose names package behaviors uses for something else.
var goNames = map[string]string{"shoot": "Shooter", "crouch": "Croucher"}

func main() {
	for _, name := range check.StockNames() {
		if err := generate(name); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func generate(name string) error {
	source := check.StockSource(name)
	program, problems := check.File(source, os.ReadFile)
	if problems != nil {
		var errs []error
		for _, p := range problems {
			errs = append(errs, fmt.Errorf("%s: %s", p.Pos, p.Message))
		}
		return errors.Join(errs...)
	}
	code, err := gogen.File(flatten.Outlined(program), gogen.Options{Package: "behaviors", Source: source.Name, Stock: true, Names: goNames})
	if err != nil {
		return err
	}
	return atomicfile.Write(name+"_grl.go", code)
}
