package record

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// maxHeld bounds the words and texts that one chunk brings in. The largest crowd of stock agents has half as many.
const maxHeld = 1 << 24

// word is one value of a row, with what it takes to predict the next.
type word struct {
	value, change uint64
	drifts        bool // it is expected to change as it last did, and not to stay
}

func (w word) predicted(drifts bool) uint64 {
	if drifts {
		return w.value + w.change
	}
	return w.value
}

func (w *word) set(value uint64, drifts bool) { *w = word{value, value - w.value, drifts} }

// rows turns rows of values into bytes and back. Only the values that differ from their prediction take any room.
// As in package pack, one function lists the values and serves both ways.
type rows struct {
	data    []byte
	reading bool
	damaged bool

	held    int
	last    [][]word // each row as it was in the frame before
	values  []uint64 // of the row in hand: those listed so far, or those not yet listed
	scratch []uint64
	texts   []string          // when reading
	numbers map[string]uint64 // of the texts, when writing
	fresh   []string          // texts that the row in hand is the first to use
}

// row writes or reads the row of an index, which is at most one more than any before.
// A reader ignores the values that list does not ask for, so a later release may add some.
func (r *rows) row(index int, list func()) {
	if index == len(r.last) {
		r.last = append(r.last, nil)
	}
	if r.values = r.scratch[:0]; r.reading {
		r.read(&r.last[index])
		r.scratch = r.values
		list()
	} else {
		list()
		r.write(&r.last[index])
		r.scratch = r.values
	}
}

func (r *rows) write(last *[]word) {
	r.put(uint64(len(r.fresh)))
	for _, text := range r.fresh {
		r.put(uint64(len(text)))
		r.data = append(r.data, text...)
	}
	r.put(uint64(len(r.values)))
	r.hold(len(r.fresh) + max(0, len(r.values)-len(*last)))
	known, skipped := len(*last), uint64(0)
	r.fresh, *last = r.fresh[:0], resized(*last, len(r.values))
	for i, value := range r.values {
		w := &(*last)[i]
		drifts, miss := w.drifts, zigzag(value-w.predicted(w.drifts))
		if miss == 0 && i < known { // a new word always has an entry, which bounds a reader's memory
			skipped++
		} else {
			if other := zigzag(value - w.predicted(!drifts)); other < miss {
				drifts, miss = !drifts, other
			}
			r.put(1 + 2*skipped + bit(drifts))
			r.put(miss)
			skipped = 0
		}
		w.set(value, drifts)
	}
	r.put(0)
}

func (r *rows) read(last *[]word) {
	for range r.hold(r.size(len(r.data))) {
		if size := r.size(len(r.data)); r.require(size <= len(r.data)) {
			r.texts, r.data = append(r.texts, string(r.data[:size])), r.data[size:]
		}
	}
	known := len(*last)
	size := r.size(known + len(r.data)/2)
	*last = resized(*last, min(size, known)+r.hold(max(0, size-known)))
	entry := r.get()
	for i := range *last {
		w := &(*last)[i]
		if entry == 1 || entry == 2 {
			w.set(w.predicted(entry == 2)+unzigzag(r.get()), entry == 2)
			entry = r.get()
		} else {
			w.set(w.predicted(w.drifts), w.drifts)
			if r.require(i < known); entry > 0 {
				entry -= 2
			}
		}
		r.values = append(r.values, w.value)
	}
	r.require(entry == 0)
}

// hold counts more words or texts. It returns how many there is room for: all or none.
func (r *rows) hold(more int) int {
	if r.held += more; r.require(r.held <= maxHeld) {
		return more
	}
	return 0
}

// resized keeps the first items of a list, and makes any further ones zero.
func resized[T any](list []T, size int) []T {
	return append(list[:min(len(list), size)], make([]T, max(0, size-len(list)))...)
}

func zigzag(n uint64) uint64   { return n<<1 ^ -(n >> 63) }
func unzigzag(n uint64) uint64 { return n>>1 ^ -(n & 1) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (r *rows) require(holds bool) (ok bool) {
	r.damaged = r.damaged || !holds
	return !r.damaged
}

func (r *rows) put(n uint64) { r.data = binary.AppendUvarint(r.data, n) }

func (r *rows) get() uint64 {
	n, size := binary.Uvarint(r.data)
	if !r.require(size > 0) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *rows) size(most int) int {
	if n := r.get(); r.require(n <= uint64(most)) {
		return int(n)
	}
	return 0
}

// value lists a value, and returns it or the one that is read in its place.
func (r *rows) value(value uint64) uint64 {
	if !r.reading {
		r.values = append(r.values, value)
		return value
	}
	if !r.require(len(r.values) > 0) {
		return 0
	}
	value, r.values = r.values[0], r.values[1:]
	return value
}

func (r *rows) floats(floats ...*float64) {
	for _, x := range floats {
		*x = math.Float64frombits(r.value(math.Float64bits(*x)))
	}
}

func (r *rows) points(points ...*mgl64.Vec2) {
	for _, p := range points {
		r.floats(&p[0], &p[1])
		r.require(!r.reading || math.Abs(p[0]) <= 1e18 && math.Abs(p[1]) <= 1e18)
	}
}

func (r *rows) ints(ints ...*int) {
	for _, n := range ints {
		*n = int(r.value(uint64(*n)))
	}
}

// flags lists one value, with the first flag in its lowest bit.
func (r *rows) flags(flags ...*bool) {
	var bits uint64
	for i, flag := range flags {
		bits |= bit(*flag) << i
	}
	bits = r.value(bits)
	for i, flag := range flags {
		*flag = bits>>i&1 == 1
	}
}

func (r *rows) text(text *string) {
	if r.reading {
		if n := r.value(0); r.require(n < uint64(len(r.texts))) {
			*text = r.texts[n]
		}
		return
	}
	n, known := r.numbers[*text]
	if !known {
		n, r.fresh = uint64(len(r.numbers)), append(r.fresh, *text)
		r.numbers[*text] = n
	}
	r.value(n)
}

// words lists all the values of a row, or all that are left.
func (r *rows) words(words *[]uint64) {
	if r.reading {
		*words, r.values = append((*words)[:0], r.values...), nil
	} else {
		r.values = append(r.values, *words...)
	}
}

// list lists the length of a slice, and then each item.
func list[T any](r *rows, items *[]T, item func(*T)) {
	count := r.value(uint64(len(*items)))
	if r.reading && r.require(count <= uint64(len(r.values))) {
		*items = slices.Grow((*items)[:0], int(count))[:count]
	}
	for i := range *items {
		item(&(*items)[i])
	}
}
