package atomicfile

import (
	"io"
	"os"
	"sync"
)

// temporary lists the drafts and locks that this program has on disk.
var temporary = register{open: map[string]io.Closer{}}

type register struct {
	sync.Mutex
	open map[string]io.Closer // by name
}

// add lists the file that create makes, unless that fails.
func (r *register) add(name string, create func() (io.Closer, error)) error {
	r.Lock()
	defer r.Unlock()
	file, err := create()
	if err == nil {
		r.open[name] = file
	}
	return err
}

// remove closes and deletes a file, if it is listed.
func (r *register) remove(name string) {
	r.Lock()
	defer r.Unlock()
	r.drop(name)
}

func (r *register) drop(name string) {
	file, listed := r.open[name]
	if !listed {
		return
	}
	err := os.Remove(name) // first, so that no one takes a lock that is about to vanish
	if _ = file.Close(); err != nil {
		_ = os.Remove(name) // Windows deletes no open file
	}
	delete(r.open, name)
}

// Abandon deletes every draft and lock of a program that is about to end. Any later use of the package blocks.
func Abandon() {
	temporary.Lock()
	for name := range temporary.open {
		temporary.drop(name)
	}
}
