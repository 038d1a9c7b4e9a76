package atomicfile

import "os"

// Growing is a file that must outlive a crash. It appears under its name once its first Write has succeeded,
// and each later one goes straight into it.
type Growing struct {
	draft          *File
	placed, closed bool
}

// Grow starts such a file. Always defer Close.
func Grow(name string) (*Growing, error) {
	draft, err := Create(name)
	if err != nil {
		return nil, err
	}
	return &Growing{draft: draft}, nil
}

func (g *Growing) Write(data []byte) (int, error) {
	f := g.draft
	n, err := explainer{f}.Write(data)
	if err != nil || g.placed || f.target == "" {
		return n, err
	}
	if err := f.Commit(); err != nil { // which closes it, since Windows renames no open file
		return n, err
	}
	g.placed = true
	f.Discard()
	if f.file, err = os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return n, f.explain(err)
	}
	return n, nil
}

// Close closes the file, or drops it if it has not appeared. A second one does nothing.
func (g *Growing) Close() error {
	if g.closed {
		return nil
	}
	if g.closed = true; !g.placed {
		g.draft.Discard()
	} else if err := g.draft.file.Close(); err != nil {
		return g.draft.explain(err)
	}
	return nil
}
