// Package prefetch asks the processor to fetch memory that will soon be needed. It reads nothing, and changes no result.
package prefetch

import (
	"reflect"
	"unsafe"
)

// most is about as many bytes as a processor fetches at once. Asked for more, it waits.
const most = 1024

// Head fetches the start of what a pointer points to, and ignores any other value.
func Head(pointer any) {
	if v := reflect.ValueOf(pointer); v.Kind() == reflect.Pointer {
		fetch(v.UnsafePointer(), min(v.Type().Elem().Size(), most))
	}
}

// Half fetches the first (0) or the second (1) half of a large value.
func Half[T any](v *T, half uintptr) {
	size := unsafe.Sizeof(*v) / 2
	fetch(unsafe.Add(unsafe.Pointer(v), half*size), size)
}

// Value fetches a small value, unless v is nil.
func Value[T any](v *T) {
	if v != nil {
		fetch(unsafe.Pointer(v), unsafe.Sizeof(*v))
	}
}

// Slice fetches the start of a slice.
func Slice[T any](s []T) {
	fetch(unsafe.Pointer(unsafe.SliceData(s)), min(uintptr(len(s))*unsafe.Sizeof(s[0]), most))
}

// Element fetches one element of a slice, if it has that one.
func Element[T any](s []T, i int) {
	if uint(i) < uint(len(s)) {
		Value(&s[i])
	}
}
