package main

// The checks that no output destroys an input, another output, or a file named by mistake.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
)

// target is a file that a run is to write.
type target struct {
	name, role, flag string
	extensions       []string
	start            string // of every such file
}

func pictureTarget(name string) target {
	return target{name, "picture", "-o", []string{".png", ".gif"}, "\x89PNG"}
}

func (f *outputFlags) targets() []target {
	return []target{
		pictureTarget(f.picture()),
		{f.Trace, "trace", "--trace", []string{".jsonl", ".ndjson"}, `{"tick":`},
		{f.Record, "recording", "--record", []string{".skr"}, "\x89SKR"},
		{f.HTML, "page", "--html", []string{".html", ".htm"}, "<!doctype html>"},
	}
}

func (f *outputFlags) check(inputs ...string) error {
	if ext := strings.ToLower(filepath.Ext(f.picture())); ext != ".png" && ext != ".gif" && ext != "" {
		return fmt.Errorf("-o %s: the picture is a PNG or a GIF, so end its name in .png or .gif", f.Output)
	}
	targets := f.targets()
	for i, t := range targets {
		if err := t.check(inputs); err != nil {
			return err
		}
		for _, earlier := range targets[:i] {
			if files.Same(t.name, earlier.name) {
				return fmt.Errorf("%s is the %s, so name another file for %s", t.name, earlier.role, t.flag)
			}
		}
	}
	return f.excerptFlags.check()
}

// spare refuses to write over any of the files that a run has read.
func (f *outputFlags) spare(read map[string][]byte) error {
	for _, t := range f.targets() {
		if err := files.Spare(read, t.name); err != nil {
			return err
		}
	}
	return nil
}

func (t target) check(inputs []string) error {
	switch {
	case t.name == "-":
		return errors.New("standard output is for the summary, so name a file in place of -")
	case slices.ContainsFunc(inputs, func(input string) bool { return files.Same(t.name, input) }):
		return fmt.Errorf("%s is the input, so name another file to write", t.name)
	case t.holdsSomethingElse():
		return fmt.Errorf("%s %s would replace a file that is no %s; name a file to write, such as run%s", t.flag, t.name, t.role, t.extensions[0])
	}
	return nil
}

// holdsSomethingElse catches "skulk run --record duel.yaml", where the flag has taken the scenario for its value.
func (t target) holdsSomethingElse() bool {
	behind, _ := filepath.EvalSymlinks(t.name) // a link's own name says nothing of what would be lost
	info, err := os.Stat(behind)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || slices.Contains(t.extensions, strings.ToLower(filepath.Ext(behind))) {
		return false
	}
	file, err := os.Open(t.name)
	if err != nil {
		return true
	}
	defer file.Close()
	start := make([]byte, len(t.start))
	_, err = io.ReadFull(file, start)
	return err != nil || string(start) != t.start
}
