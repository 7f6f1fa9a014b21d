package store

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/s2"

	"webvet/audit/result"
)

var compressionBuffers = sync.Pool{New: func() any { return new([]byte) }}

// compress works in a pooled buffer, since the worst case is several times the usual result.
func compress(data []byte) []byte {
	buffer := compressionBuffers.Get().(*[]byte)
	defer compressionBuffers.Put(buffer)
	*buffer = s2.Encode((*buffer)[:cap(*buffer)], data)
	return bytes.Clone(*buffer)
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
