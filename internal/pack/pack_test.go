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
