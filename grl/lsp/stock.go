package lsp

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/skulk-go/skulk/behaviors/std"
	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/internal/files"
)

// stockFile returns the path of a read-only copy of an embedded file, for an editor to open.
// The folder is named for the content, so that releases do not overwrite each other's.
func stockFile(name string) (copied string, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot keep a copy of %s to show: %w; make your cache folder writable", name, err)
		}
	}()
	data, err := std.Files.ReadFile(path.Base(name))
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	copied = filepath.Join(cache, "skulk", fmt.Sprintf("std-%.6x", sha256.Sum256(data)), path.Base(name))
	if kept, _ := files.ReadSource(copied); bytes.Equal(kept, data) {
		return copied, nil
	}
	if err := os.MkdirAll(filepath.Dir(copied), 0o755); err != nil {
		return "", err
	}
	_ = os.Remove(copied) // one that was edited all the same
	if err := atomicfile.Write(copied, data); err != nil {
		return "", err
	}
	return copied, os.Chmod(copied, 0o444)
}
