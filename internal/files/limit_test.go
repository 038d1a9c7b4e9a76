package files

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReadAllKeepsToItsLimit(t *testing.T) {
	const limit = 3 << 20
	text := strings.Repeat("abc", limit/3)
	data, err := ReadAll(strings.NewReader(text), limit)
	assert.NoError(t, err)
	assert.True(t, text == string(data))

	_, err = ReadAll(strings.NewReader(text+"d"), limit)
	assert.EqualError(t, err, "larger than the limit of 3 MiB")
}
