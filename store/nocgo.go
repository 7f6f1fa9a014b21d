//go:build !cgo

package store

// Without cgo, go-sqlite3 builds and then fails on the first query. Fail the build instead.
var _ = webvet_needs_a_C_compiler_and_CGO_ENABLED_set_to_1
