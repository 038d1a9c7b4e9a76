package wiring

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception/geom"
)

func everyKind() []Field {
	return []Field{
		{"b", new(true)}, {"f", new(1.5)}, {"v", &geom.Vec{X: 1, Y: 2}}, {"a", new(uint64(Shoot | Crouch))},
		{"c", new(Choice(3))}, {"w", &Wish{Activation: 1, Action: Shoot, Leader: 2}},
	}
}

func TestFormatOfVersionOne(t *testing.T) {
	data, err := Save("x", []Field{{"on", new(true)}, {"do", new(uint64(Shoot))}, {"t", new(-math.NaN())}})
	require.NoError(t, err)
	assert.Equal(t, "SKB\x01\x01x\x02on\x02b\x02\x02do\x07a\x00shoot\x01t\x0af\x00\x01\x00\x00\x00\x00\x00\xf8\x7f", string(data[:len(data)-4]))
	data[3]++
	assert.ErrorContains(t, Load("x", data, nil, nil), "the save has version 2")
}

func TestLoadSkipsWhatHasChanged(t *testing.T) {
	data, err := Save("x", everyKind())
	require.NoError(t, err)
	var kept, retyped, added float64
	require.NoError(t, Load("x", data, []Field{{"f", &kept}, {"v", &retyped}, {"new", &added}}, func() { retyped, added = 7, 8 }))
	assert.Equal(t, []float64{1.5, 7, 8}, []float64{kept, retyped, added})
}

func FuzzLoad(f *testing.F) {
	data, _ := Save("x", everyKind())
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		fields := everyKind()
		if Load("x", binary.LittleEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body)), fields, func() {}) != nil {
			require.Equal(t, everyKind(), fields)
		}
	})
}
