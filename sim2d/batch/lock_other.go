//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package batch

import "os"

func taken(*os.File) bool { return false }
