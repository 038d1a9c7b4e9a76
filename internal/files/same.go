package files

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Same reports whether two paths lead to one file, or would once it is written.
func Same(a, b string) bool {
	folderA, nameA := filepath.Split(a)
	folderB, nameB := filepath.Split(b)
	return oneFile(a, b) || nameA != "" && nameA == nameB && oneFile(folderA+".", folderB+".")
}

func oneFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Spare refuses an output that would replace one of the files that were read, given by path. It knows them by their
// ending and content too, since a recording's paths start from wherever it was made.
func Spare(read map[string][]byte, output string) error {
	info, err := os.Stat(output)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	behind, _ := filepath.EvalSymlinks(output)
	for _, name := range slices.Sorted(maps.Keys(read)) {
		same := oneFile(name, output)
		if size := int64(len(read[name])); !same && size > 0 && size == info.Size() && strings.EqualFold(filepath.Ext(name), filepath.Ext(behind)) {
			content, _ := Read(OS, output, size)
			same = bytes.Equal(content, read[name])
		}
		if same {
			return fmt.Errorf("%s holds the run's input %s, so name another file to write", output, name)
		}
	}
	return nil
}
