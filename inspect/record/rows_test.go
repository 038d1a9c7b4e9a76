package record

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
)

func TestRowsComeBack(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		value := rapid.OneOf(rapid.Uint64(), rapid.Uint64Range(0, 3))
		frames := rapid.SliceOf(rapid.SliceOfN(value, 0, 6)).Draw(t, "rows")
		w := rows{}
		for _, row := range frames {
			w.row(0, func() { list(&w, &row, func(n *uint64) { w.value(*n) }); w.value(7) })
		}
		r := rows{data: w.data, reading: true}
		for _, want := range frames {
			var got []uint64
			r.row(0, func() { list(&r, &got, func(n *uint64) { *n = r.value(0) }) }) // the 7 is from a later release
			require.True(t, slices.Equal(want, got))
		}
		require.False(t, r.damaged)
		require.Empty(t, r.data)
	})
}
