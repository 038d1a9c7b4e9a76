package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/internal/files"
)

type fmtCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"The .grl files. Default, or -: standard input."`
	Write bool     `short:"w" help:"Rewrite the files instead of printing them."`
	List  bool     `short:"l" help:"Print only the names of the files whose layout differs."`
}

func (fmtCommand) Help() string {
	return `Comments and line breaks are kept. A file with a mistake of syntax is reported and left as it is.

Example:

    grlc fmt -w *.grl`
}

func (c fmtCommand) Validate() error {
	if c.Write && (len(c.Files) == 0 || slices.Contains(c.Files, "-")) {
		return errors.New("-w cannot rewrite standard input; name a file")
	}
	return nil
}

func (c fmtCommand) Run() error {
	if len(c.Files) == 0 {
		return c.format("-")
	}
	var errs []error
	for _, file := range c.Files {
		errs = append(errs, c.format(file))
	}
	return errors.Join(errs...)
}

func (c fmtCommand) format(file string) (err error) {
	var source []byte
	if file == "-" {
		file = "<standard input>"
		source, err = files.ReadAll(os.Stdin, files.MaxSourceBytes)
	} else {
		source, err = files.ReadSource(file)
	}
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return fmt.Errorf("%s: cannot read: %w; name a .grl file", file, err)
	}
	text, err := grl.Format(file, source)
	if err != nil {
		return err
	}
	if !c.List && !c.Write {
		_, err = os.Stdout.Write(text)
		return err
	}
	if bytes.Equal(text, source) {
		return nil
	}
	if c.List {
		fmt.Println(file)
	}
	if c.Write {
		return atomicfile.Write(file, text)
	}
	return nil
}
