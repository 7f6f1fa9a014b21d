package proxy

import (
	"io"
	"sync"
)

const (
	// largeBody is the size from which bodies take turns, so that many huge ones cannot fill memory together.
	largeBody      = 4 << 20
	largeAtOnce    = 2
	firstBufferLen = 16 << 10
	// spare is room for the last read to see the end of a body, or a surplus.
	spare = 64
)

// gate lets a few large bodies be read at a time.
type gate chan struct{}

func newGate() gate { return make(gate, largeAtOnce) }

// readAll reads up to MaxBody bytes, into a single buffer if there are as many as expected (-1 if
// not known). If the body is large it waits for its turn, and says when it starts and stops waiting.
func (g gate) readAll(r io.Reader, expected int64, waiting func(bool)) ([]byte, error) {
	var body []byte
	size := int(min(expected, MaxBody)) + spare
	if expected < 0 {
		size = firstBufferLen
	}
	for {
		if size > largeBody && cap(body) <= largeBody {
			waiting(true)
			g <- struct{}{}
			waiting(false)
			defer func() { <-g }()
		}
		body = append(make([]byte, 0, size), body...)
		for len(body) < size {
			n, err := r.Read(body[len(body):size])
			body = body[:len(body)+n]
			switch {
			case len(body) > MaxBody:
				return nil, bodyTooLarge()
			case err == io.EOF:
				return body, nil
			case err != nil:
				return body, err
			}
		}
		size = grown(size)
	}
}

// grown returns the next size of a full buffer. Large ones grow fast, since each step leaves garbage.
func grown(size int) int {
	if size >= largeBody {
		size *= 2
	}
	if size = max(2*size, firstBufferLen); size >= MaxBody {
		return MaxBody + 1
	}
	return size
}

var copyBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}
