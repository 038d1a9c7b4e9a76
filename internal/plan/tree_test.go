package plan

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
)

func TestHalvingPartsTheNodesAtTheirMedian(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		xs := rapid.SliceOfN(rapid.IntRange(0, 40), 1, 200).Draw(t, "xs")
		nodes, items := make(tree, len(xs)), map[int]bool{}
		for i, x := range xs {
			nodes[i] = node{own: Around(geom.Vec{X: float64(x)}), item: i}
		}
		nodes.halve(false)
		for i, n := range nodes {
			items[n.item] = true
			require.GreaterOrEqual(t, (i-len(xs)/2)*(xs[n.item]-xs[nodes[len(xs)/2].item]), 0)
		}
		require.Len(t, items, len(xs))
	})
}
