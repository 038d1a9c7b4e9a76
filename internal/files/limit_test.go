package files

import (
	"os"
	"path/filepath"
	"runtime"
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

func TestAFileIsHeldOnce(t *testing.T) {
	const size = 16 << 20
	path := filepath.Join(t.TempDir(), "image")
	assert.NoError(t, os.WriteFile(path, make([]byte, size), 0o600))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	data, err := Read(OS, path, size)
	runtime.ReadMemStats(&after)
	assert.NoError(t, err)
	assert.Equal(t, size, len(data))
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size+size/16))
}
