package scope

import (
	"slices"
	"strings"
)

// folders maps prefixes that end in a slash to values. A look-up costs no more for having many.
type folders[T any] struct {
	values map[string]T
	// lengths holds each length that a prefix has, in ascending order.
	lengths []int
}

func (f *folders[T]) add(folder string, value T) {
	if f.values == nil {
		f.values = map[string]T{}
	}
	f.values[folder] = value
	if i, found := slices.BinarySearch(f.lengths, len(folder)); !found {
		f.lengths = slices.Insert(f.lengths, i, len(folder))
	}
}

// around calls visit with each folder that holds path, outermost first.
func (f *folders[T]) around(path string, visit func(folder string, value T)) {
	for _, length := range f.lengths {
		if length > len(path) {
			return
		}
		if length > 0 && path[length-1] == '/' {
			if value, ok := f.values[path[:length]]; ok {
				visit(path[:length], value)
			}
		}
	}
}

// folderOf cuts a path, with or without a query, after its last slash.
func folderOf(path string) string {
	path, _, _ = strings.Cut(path, "?")
	return path[:strings.LastIndexByte(path, '/')+1]
}
