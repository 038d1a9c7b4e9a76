//go:build linux || darwin || freebsd || netbsd || openbsd

package batch

import (
	"errors"
	"os"
	"syscall"
)

// taken locks a file until it is closed, or reports that another process has. A file system without locks says no.
func taken(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
