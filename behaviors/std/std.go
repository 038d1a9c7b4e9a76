// Package std holds the stock files of the behavior language.
package std

import "embed"

// Files holds signals.grl, which is always in scope, and the files that a program can use by name.
//
//go:embed *.grl
var Files embed.FS
