package pack_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/pack"
)

func TestWriteStreamsWhatAppendHolds(t *testing.T) {
	fields := func(c *pack.Coder) {
		for i := range 50_000 {
			c.Fields(&i, new("name"), new(float64(i)))
		}
	}
	held, err := pack.Append(nil, fields)
	require.NoError(t, err)
	var streamed bytes.Buffer
	require.NoError(t, pack.Write(&streamed, fields))
	assert.True(t, bytes.Equal(held, streamed.Bytes()))
}

func TestKeyedDataOutlivesChangesToItsType(t *testing.T) {
	type part struct{ N int }
	old := struct {
		Kept, Dropped float64
		Parts         []part
		Pair          [2]string
	}{-1.5, 2, []part{{-7}, {}}, [2]string{"", "b"}}
	var now struct {
		Added bool
		Pair  [2]string
		Parts []part
		Kept  float64
	}
	data := pack.AppendKeyed(nil, &old)
	require.NoError(t, pack.LoadKeyed(data, &now))
	assert.Equal(t, []any{false, old.Pair, old.Parts, old.Kept}, []any{now.Added, now.Pair, now.Parts, now.Kept})
	assert.ErrorIs(t, pack.LoadKeyed(data[:len(data)-1], &now), pack.ErrDamaged)
}
