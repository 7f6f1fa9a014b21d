package proxy

import (
	"io"
	"slices"
	"sync"
)

const (
	// largeBody is the size from which bodies take turns, so that many huge ones cannot fill memory together.
	largeBody      = 4 << 20
	firstBufferLen = 16 << 10
	// spare is room for the last read to see the end of a body, or a surplus.
	spare = 64
)

// largeBodies admits one large body at a time. It belongs to the process, as memory does.
var largeBodies = make(chan struct{}, 1)

// Turn is the right to hold a large body. Reading or decoding one takes it, and its user ends it
// when the body has been dealt with. The zero Turn has not been taken.
type Turn struct {
	taken bool
	// Reuses promises a call of Recycle.
	Reuses   bool
	borrowed []*[]byte
}

// mostReused is the size of the largest buffer that is used again.
const mostReused = 1 << 20

var bodyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Recycle lets later bodies overwrite those of this turn. Nothing may point into them any more.
func (t *Turn) Recycle() {
	for _, buffer := range t.borrowed {
		bodyBuffers.Put(buffer)
	}
	t.borrowed = nil
}

func (t *Turn) buffer(size int) []byte {
	if !t.Reuses || size > mostReused {
		return make([]byte, 0, size)
	}
	buffer := bodyBuffers.Get().(*[]byte)
	*buffer = slices.Grow((*buffer)[:0], size)
	t.borrowed = append(t.borrowed, buffer)
	return *buffer
}

// End lets the next large body in. The turn may then be used again.
func (t *Turn) End() {
	if t.taken {
		t.taken = false
		<-largeBodies
	}
}

// readAll reads up to MaxBody bytes, into a single buffer if there are as many as expected (-1 if
// not known). If the body is large it waits for its turn, and says when it starts and stops waiting.
func (t *Turn) readAll(r io.Reader, expected int64, waiting func(bool)) ([]byte, error) {
	var body []byte
	size := int(min(expected, MaxBody)) + spare
	if expected < 0 {
		size = firstBufferLen
	}
	for {
		if size > largeBody && !t.taken {
			waiting(true)
			largeBodies <- struct{}{}
			t.taken = true
			waiting(false)
		}
		body = append(t.buffer(size), body...)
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
