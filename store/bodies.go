package store

import (
	"fmt"
	"sync"

	"github.com/klauspost/compress/s2"

	"webvet/audit/result"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// compress returns a pooled buffer, since the worst case is several times the usual result.
func compress(data []byte) *[]byte {
	buffer := buffers.Get().(*[]byte)
	if *buffer = (*buffer)[:0]; data != nil {
		*buffer = s2.Encode((*buffer)[:cap(*buffer)], data) //nolint:staticcheck // its successor, MinLZ, takes no block over 8 MiB
	}
	return buffer
}

// Source returns the text that a record's places point into. The zero ID gives "".
func (s *Store) Source(id result.BodyID) (string, error) {
	if id == (result.BodyID{}) {
		return "", nil
	}
	compressed, err := one(s, "the page's source", scanValue[[]byte], "SELECT data FROM bodies WHERE hash = ?", id[:])
	if err != nil {
		return "", err
	}
	source, err := s2.Decode(nil, compressed)
	return string(source), s.explain(err)
}

// SourceOfPage is Source by a page's ID.
func (s *Store) SourceOfPage(run int64, id int32) (string, error) {
	hash, err := one(s, fmt.Sprint("page ", id), scanValue[[]byte], "SELECT body FROM pages WHERE id = ?", key(run, id))
	if err != nil || len(hash) != len(result.BodyID{}) {
		return "", err
	}
	return s.Source(result.BodyID(hash))
}
