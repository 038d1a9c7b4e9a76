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
)

// target is a file that a run is to write.
type target struct {
	name, role, flag string
	extensions       []string
	start            string // of every such file
}

func (f *outputFlags) targets() []target {
	return []target{
		{f.picture(), "picture", "-o", []string{".png", ".gif"}, "\x89PNG"},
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
		switch {
		case t.name == "-":
			return errors.New("standard output is for the summary, so name a file in place of -")
		case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(t.name, input) }):
			return fmt.Errorf("%s is the input, so name another file to write", t.name)
		case t.holdsSomethingElse():
			return fmt.Errorf("%s %s would replace a file that is no %s; name a file to write, such as run%s", t.flag, t.name, t.role, t.extensions[0])
		}
		for _, earlier := range targets[:i] {
			if sameFile(t.name, earlier.name) {
				return fmt.Errorf("%s is the %s, so name another file for %s", t.name, earlier.role, t.flag)
			}
		}
	}
	return f.excerptFlags.check()
}

// holdsSomethingElse catches "skulk run --record duel.yaml", where the flag has taken the scenario for its value.
func (t target) holdsSomethingElse() bool {
	info, err := os.Stat(t.name)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || slices.Contains(t.extensions, strings.ToLower(filepath.Ext(t.name))) {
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

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	fullA, _ := filepath.Abs(a)
	fullB, _ := filepath.Abs(b)
	return a != "" && b != "" && fullA == fullB || errA == nil && errB == nil && os.SameFile(first, second)
}
