package pack_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/pack"
)

type wordy struct {
	Name   string
	hidden []struct{ At [2]float64 }
	Save   []byte
	Count  int
	On     bool
	Next   *wordy
}

var wordySample = wordy{"a longer name", []struct{ At [2]float64 }{{[2]float64{1, -2}}, {}}, []byte{1, 2, 3}, -7, true, nil}

func TestWordsLoadIntoTheSameTypeAndALaterOne(t *testing.T) {
	words, shape := pack.AppendWords(nil, reflect.ValueOf(wordySample)), pack.ShapeOf(reflect.TypeFor[wordy]())
	same := wordy{Next: &wordy{}}
	rest, err := pack.LoadWords(append(words, 9), shape, reflect.ValueOf(&same).Elem())
	require.NoError(t, err)
	assert.Equal(t, wordySample, same)
	assert.Equal(t, []uint64{9}, rest)

	var later struct {
		On    bool
		Added int
		Count float64
		Name  string
	}
	_, err = pack.LoadWords(words, shape, reflect.ValueOf(&later).Elem())
	require.NoError(t, err)
	assert.Equal(t, []any{true, 0, 0.0, "a longer name"}, []any{later.On, later.Added, later.Count, later.Name})

	for cut := range words {
		_, err := pack.LoadWords(words[:cut], shape, reflect.ValueOf(&same).Elem())
		assert.ErrorIs(t, err, pack.ErrDamaged)
	}
}
