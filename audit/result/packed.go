package result

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"
	"unsafe"
)

// Packed is a value in its stored form: varints and counted strings. A run has too many issues
// and links for a row each. The empty Packed is the zero value. Its bytes must never change,
// since unpacked strings are slices of them.
type Packed[T any] []byte

var writers = sync.Pool{New: func() any { return new(codec) }}

// Pack packs a value of one of the types that codec.value knows.
func Pack[T any](value T) Packed[T] {
	c := writers.Get().(*codec)
	defer writers.Put(c)
	c.out = c.out[:0]
	c.value(&value)
	if len(c.out) == 1 && c.out[0] == 0 {
		return nil
	}
	return bytes.Clone(c.out)
}

// Unpack returns the value. Damaged bytes give a wrong value, but no panic.
func (p Packed[T]) Unpack() (value T) {
	if len(p) > 0 {
		p.UnpackInto(&value)
	}
	return value
}

// UnpackInto overwrites a value, and reuses the room in its slices.
func (p Packed[T]) UnpackInto(value *T) {
	c := codec{reading: true, in: unsafe.String(unsafe.SliceData(p), len(p))}
	c.value(value)
}

// codec reads or writes, so that each layout is written down once.
type codec struct {
	reading bool
	in      string
	out     []byte
}

func (c *codec) readNumber() (n uint64) {
	for i := range min(len(c.in), binary.MaxVarintLen64) {
		b := c.in[i]
		n |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			c.in = c.in[i+1:]
			return n
		}
	}
	c.in = ""
	return 0
}

func number[N ~uint8 | ~uint32 | ~uint64 | ~int32 | ~int](c *codec, n *N) {
	if c.reading {
		*n = N(c.readNumber())
	} else {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
	}
}

// hash codes a number that a varint would only lengthen.
func hash[N ~uint64](c *codec, n *N) {
	switch {
	case !c.reading:
		c.out = binary.LittleEndian.AppendUint64(c.out, uint64(*n))
	case len(c.in) >= 8:
		*n, c.in = N(binary.LittleEndian.Uint64([]byte(c.in[:8]))), c.in[8:]
	}
}

// length codes a count of things that take at least a byte each.
func (c *codec) length(n int) int {
	if c.reading {
		return int(min(c.readNumber(), uint64(len(c.in))))
	}
	number(c, &n)
	return n
}

func (c *codec) text(s *string) {
	n := c.length(len(*s))
	if c.reading {
		*s, c.in = c.in[:n], c.in[n:]
	} else {
		c.out = append(c.out, *s...)
	}
}

func (c *codec) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	if number(c, &n); c.reading {
		*b = n != 0
	}
}

func list[T any](c *codec, items *[]T, each func(*codec, *T)) {
	if n := c.length(len(*items)); c.reading {
		*items = slices.Grow((*items)[:0], n)[:n]
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}
