package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDiscardLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "out.txt")
	require.NoError(t, Write(name, []byte("old")))

	f, err := Create(name)
	require.NoError(t, err)
	_, err = f.Write(make([]byte, 1<<20))
	require.NoError(t, err)
	f.Discard()

	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, "old", string(data))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestErrorsNameTheRemedy(t *testing.T) {
	dir := t.TempDir()
	assert.ErrorContains(t, Write(filepath.Join(dir, "no", "out.txt"), nil), "does not exist; create it")
	assert.ErrorContains(t, Write(dir, nil), "is a folder")
}

func TestAStringMayBeLongerThanTheBuffer(t *testing.T) {
	name, long := filepath.Join(t.TempDir(), "out.txt"), strings.Repeat("x", 1<<20)
	f, err := Create(name)
	require.NoError(t, err)
	_, err = f.WriteString(long)
	require.NoError(t, err)
	require.NoError(t, f.Commit())
	written, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Len(t, written, len(long))
}

func TestALockOutlastsACommitAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "r.csv")
	unlock, ok := Lock(name)
	require.True(t, ok)
	require.NoError(t, Write(name, []byte("rows")))
	_, ok = Lock(name)
	assert.False(t, ok)

	unlock()
	unlock, ok = Lock(name)
	require.True(t, ok)
	unlock()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}
