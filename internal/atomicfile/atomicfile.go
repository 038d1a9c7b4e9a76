// Package atomicfile writes a file whole or not at all.
//
// The draft is our own because the libraries each lack something: google/renameio does not run on Windows, and
// natefinch/atomic and moby/sys/atomicwriter ignore the umask and cannot be told to drop a draft.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// File is a buffered file that appears under its name only on Commit.
type File struct {
	*bufio.Writer
	file   *os.File
	name   string // as the user gave it
	target string // what Commit replaces; empty for a device or a pipe, which is written directly
}

// Create starts a file. Always defer Discard.
func Create(name string) (*File, error) {
	f := &File{name: name, target: name}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		f.target = resolved
	}
	old, err := os.Stat(name)
	switch {
	case err == nil && old.IsDir():
		return nil, fmt.Errorf("%s: is a folder; name a file to write", name)
	case err == nil && !old.Mode().IsRegular():
		f.target = ""
		f.file, err = os.OpenFile(name, os.O_WRONLY, 0)
	default:
		folder, _ := filepath.Split(f.target) // not cleaned: ".." must follow a linked folder
		draft := fmt.Sprintf("%s.skulk-%x.tmp", folder, rand.Uint64())
		err = temporary.add(draft, func() (_ io.Closer, err error) {
			f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			return f.file, err
		})
		if err == nil && old != nil {
			_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes to keep
		}
	}
	if err != nil {
		return nil, f.explain(err)
	}
	f.Writer = bufio.NewWriterSize(explainer{f}, 1<<16)
	return f, nil
}

// Commit puts the file in place, or reports the first error that writing it met.
func (f *File) Commit() error {
	if err := f.Flush(); err != nil {
		return err
	}
	err := f.file.Close()
	if err == nil && f.target != "" {
		err = robustio.Rename(f.file.Name(), f.target) // on Windows, it outwaits a virus scanner
	}
	if err != nil {
		return f.explain(err)
	}
	return nil
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close()
	temporary.remove(f.file.Name())
}

// Write replaces the named file with data.
func Write(name string, data []byte) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Discard()
	_, _ = f.Write(data) // Commit reports it
	return f.Commit()
}

// explainer writes to a file's draft. It must not embed the File, whose buffer would then call itself.
type explainer struct{ of *File }

func (e explainer) Write(data []byte) (int, error) {
	n, err := e.of.file.Write(data)
	if err != nil {
		err = e.of.explain(err)
	}
	return n, err
}

// explain names the user's file instead of the draft.
func (f *File) explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: the folder %s does not exist; create it or write elsewhere", f.name, filepath.Dir(f.name))
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("%s: cannot write: %w; write elsewhere", f.name, err)
}
