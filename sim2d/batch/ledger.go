package batch

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/atomicfile"
)

// ledger is a file of results that is being added to. It changes nothing in a file until it knows all of it for its own.
type ledger struct {
	layout
	manifest
	path    string
	file    *os.File
	regular bool  // not a pipe or a device
	had     spans // the runs that were there, as the layout numbers them
	added   int   // columns of the user's own, which follow ours
	unlock  func()

	play     player
	log      func(line string) // or nil
	last     trial             // of those that were there
	lastHash string
}

// player makes runs, and hands them over in order.
type player func(trials iter.Seq[trial], take func(outcome) error) error

func openLedger(path string, m manifest, runs layout, play player, log func(string)) (*ledger, error) {
	l := &ledger{layout: runs, manifest: m, path: path, play: play, log: log, unlock: func() {}}
	info, err := os.Stat(path)
	if l.regular = err != nil || info.Mode().IsRegular(); l.regular {
		var free bool
		if l.unlock, free = atomicfile.Lock(path); !free {
			return nil, fmt.Errorf("%s: another batch is writing to it; wait for that one, and give each shard a file of its own", path)
		}
	}
	if err = l.open(); err == nil {
		err = l.resume()
	}
	if err != nil {
		_ = l.close()
		return nil, err
	}
	return l, nil
}

func (l *ledger) open() (err error) {
	mode := os.O_WRONLY
	if l.regular {
		mode = os.O_RDWR | os.O_CREATE
	}
	l.file, err = os.OpenFile(l.path, mode, 0o666)
	return l.explain(err)
}

// resume leaves the file with a header and whole runs, ready for more.
func (l *ledger) resume() error {
	header := appendLine(nil, l.columns())
	if !l.regular {
		return l.append(header)
	}
	size, err := l.file.Seek(0, io.SeekEnd)
	if err != nil {
		return l.explain(err)
	}
	begins := l.bytesAt(0, min(size, int64(len(header))))
	if size < int64(len(header)) && bytes.HasPrefix(header, begins) { // it is new, or was killed at once
		return l.append(header[size:])
	}
	reader := csv.NewReader(io.NewSectionReader(l.file, 0, l.lastLineEnd(size)))
	reader.ReuseRecord = true
	start, end, err := l.scan(reader)
	if errors.Is(err, errSavedAgain) {
		return l.restore()
	}
	if err == nil {
		err = l.checkCode()
	}
	if err != nil {
		return err
	}
	if !bytes.Equal(begins, header) { // there are more seeds now, or the scenario has moved
		return l.rewrite(header, io.NewSectionReader(l.file, start, end-start))
	}
	if end < size {
		err = l.file.Truncate(end)
	}
	if err == nil {
		_, err = l.file.Seek(end, io.SeekStart)
	}
	return l.explain(err)
}

// bytesAt returns fewer bytes if reading fails, and what reads them next says why.
func (l *ledger) bytesAt(offset, size int64) []byte {
	data := make([]byte, size)
	n, _ := l.file.ReadAt(data, offset)
	return data[:n]
}

// lastLineEnd returns the size of the file without a torn last line.
func (l *ledger) lastLineEnd(size int64) int64 {
	for end := size; end > 0; {
		start := max(end-4096, 0)
		block := l.bytesAt(start, end-start)
		if int64(len(block)) < end-start {
			return size
		}
		if i := bytes.LastIndexByte(block, '\n'); i >= 0 {
			return start + int64(i) + 1
		}
		end = start
	}
	return 0
}

// errSavedAgain is for results that are not laid out as this release writes them. Restoring them names any damage.
var errSavedAgain = errors.New("another program has saved these results")

func (l *ledger) checkHeader(reader *csv.Reader) error {
	header, _ := reader.Read()
	old, _, err := findManifest(header)
	switch {
	case errors.Is(err, errNotResults) && hasMark(l.bytesAt(0, sniffBytes)):
		return errSavedAgain
	case errors.Is(err, errNotResults):
		return errors.New("this is not a file of results, so name another to write")
	case err != nil:
		return err
	case !slices.Equal(header, old.columns()), !old.sameRelease(l.manifest):
		return errSavedAgain
	}
	return l.checkManifest(old)
}

func (l *ledger) checkManifest(old manifest) error {
	was, _ := old.origin()
	is, _ := l.origin()
	switch {
	case !strings.EqualFold(inJSON(old.Grid), inJSON(l.Grid)):
		return errors.New("its runs were made with other values of --set; use those, or name another file")
	case was != "" && was != is:
		return errors.New("its runs were made with another scenario, level, .grl file or flag; name another file, or remove this one")
	}
	return nil
}

// note counts a run as there.
func (l *ledger) note(index uint64, t trial, hash string) {
	l.had.add(span{index, index})
	l.last, l.lastHash = t, hash
}

// checkCode makes one of the file's runs again before any is added, since the ID cannot see a change in a user's Go code.
func (l *ledger) checkCode() error {
	if had := l.had.count(); had == 0 || had == l.count() {
		return nil
	}
	return l.play(slices.Values([]trial{l.last}), func(o outcome) error {
		if o.summary.Hash == l.lastHash {
			return nil
		}
		return fmt.Errorf("%s: %s now comes out differently; %s", l.path, l.grid.describe(o.seed, o.group), finishThere)
	})
}

const finishThere = "finish the batch with the release that began it, or name another file"

const unplanned = "this run of seed %d is not among these --seeds, or not in this --shard; use those that made the file, or name another"

// scan notes the runs that are there, and returns where the first starts and the last whole one ends.
func (l *ledger) scan(reader *csv.Reader) (start, end int64, _ error) {
	if err := l.checkHeader(reader); err != nil {
		return 0, 0, fmt.Errorf("%s: %w", l.path, err)
	}
	start = reader.InputOffset()
	var open trial // the run whose rows are being read
	seen := uint64(0)
	for end = start; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return start, end, nil
		}
		if _, ok := errors.AsType[*csv.ParseError](err); ok {
			return 0, 0, errSavedAgain
		}
		if err != nil {
			return 0, 0, l.explain(err)
		}
		sound := true
		number := func(cell string) uint64 {
			n, err := strconv.ParseUint(unguard(cell), 10, 64)
			sound = sound && err == nil
			return n
		}
		last := cells[len(cells)-4:]
		t, agent, agents := trial{number(cells[0]), int(number(last[0])) - 1}, number(last[1]), number(last[2])
		index, planned := l.index(t)
		problem := ""
		switch {
		case !sound || last[3] != l.ID || agent != seen+1 || seen > 0 && t != open || slices.ContainsFunc(cells, garbled):
			return 0, 0, errSavedAgain
		case !planned:
			problem = fmt.Sprintf(unplanned, t.seed)
		case l.had.has(index):
			problem = l.grid.describe(t.seed, t.group) + " is there twice; delete these rows"
		}
		if problem != "" {
			line, _ := reader.FieldPos(0)
			return 0, 0, fmt.Errorf("%s:%d: %s", l.path, line, problem)
		}
		if open, seen = t, agent; seen == agents {
			l.note(index, t, strings.ToLower(unguard(cells[len(cells)-5])))
			end, seen = reader.InputOffset(), 0
		}
	}
}

func garbled(cell string) bool { return !utf8.ValidString(cell) }

func (l *ledger) rewrite(header []byte, rows io.Reader) error {
	draft, err := atomicfile.Create(l.path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := io.Copy(draft, io.MultiReader(bytes.NewReader(header), rows)); err != nil {
		return err
	}
	_ = l.file.Close() // Windows replaces no open file
	if err := draft.Commit(); err != nil {
		return err
	}
	if err := l.open(); err != nil {
		return err
	}
	_, err = l.file.Seek(0, io.SeekEnd)
	return l.explain(err)
}

// append writes all of data or, as far as it can, none.
func (l *ledger) append(data []byte) error {
	n, err := l.file.Write(bytes.ReplaceAll(data, []byte("\n"), []byte(strings.Repeat(",", l.added)+"\n")))
	if err != nil && l.regular {
		if end, err := l.file.Seek(-int64(n), io.SeekCurrent); err == nil {
			_ = l.file.Truncate(end) // or else the next resume does
		}
	}
	return l.explain(err)
}

func (l *ledger) close() (err error) {
	defer l.unlock()
	if l.regular {
		err = l.file.Sync() // a network's disk may say only now that it is full
	}
	return l.explain(cmp.Or(err, l.file.Close()))
}

func (l *ledger) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: the folder %s does not exist; create it or write elsewhere", l.path, filepath.Dir(l.path))
	}
	return fmt.Errorf("%s: cannot write: %w; put that right and run the same command again, or write elsewhere", l.path, cmp.Or(errors.Unwrap(err), err))
}
