package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

var errTaken = errors.New("the lock is taken")

// Lock claims a file until unlock is called, or reports that another has. Where nothing can be locked, all may have it.
// The lock is a hidden file beside it: one on the file itself would not outlast a Commit, and on Windows bars reading.
func Lock(name string) (unlock func(), ok bool) {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	folder, base := filepath.Split(name)
	lock := flock.New(folder+"."+base+".lock", flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	err := temporary.add(lock.Path(), func() (io.Closer, error) {
		locked, err := lock.TryLock()
		if err != nil {
			return lock, nil
		}
		held, _ := lock.Stat()
		if there, _ := os.Stat(lock.Path()); locked && os.SameFile(held, there) { // its last holder may just have deleted it
			return lock, nil
		}
		_ = lock.Close()
		return nil, errTaken
	})
	return func() { temporary.remove(lock.Path()) }, err == nil
}
