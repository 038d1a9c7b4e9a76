package actions

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLimit(t *testing.T) {
	for i := range limit - 2 {
		_, err := Define(fmt.Sprint("a", i))
		require.NoError(t, err)
	}
	require.Len(t, AppendNames(nil, math.MaxUint64), limit)
	_, err := Define("one_more")
	require.ErrorContains(t, err, "a program can have 64 actions")
}
