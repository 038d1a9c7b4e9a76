package view

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d/record"
)

// BenchmarkCrowd sets a run with its page beside one with its recording, which is the yardstick.
func BenchmarkCrowd(b *testing.B) {
	b.Run("page", func(b *testing.B) {
		for b.Loop() {
			pageOf(b, start(b, crowd), "crowd")
		}
	})
	b.Run("recording", func(b *testing.B) {
		for b.Loop() {
			run := start(b, crowd)
			writer, err := record.NewWriter(io.Discard, run)
			require.NoError(b, err)
			require.NoError(b, run.Play(b.Context(), writer.Observe))
			require.NoError(b, writer.Close())
		}
	})
}
