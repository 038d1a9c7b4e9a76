package view

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkPage is the run with its page; "skulk run --record" is the yardstick.
func BenchmarkPage(b *testing.B) {
	for b.Loop() {
		run := start(b, crowd)
		page := Page{Ticks: run.Ticks}
		require.NoError(b, run.Play(b.Context(), fed(page.Observe)))
		require.NoError(b, page.EncodeHTML(io.Discard, "crowd"))
	}
}
