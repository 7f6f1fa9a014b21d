package page

import (
	"sync"

	"webvet/page/tag"
)

const (
	slabSize = 256
	// pooledSlabs keeps one huge document from pinning its memory in the pool.
	pooledSlabs = 512
)

// arena owns the memory of one tree. It holds no text, so strings outlive it.
type arena struct {
	nodes slabs[Node]
	attrs slabs[Attr]
	// lists backs Document.Elements, and tagged the lists in byTag.
	lists, tagged []*Node
	byTag         [tag.Count][]*Node
	ids           map[string]*Node
	// links holds the result of Links, once it has been asked for.
	links  []Link
	parser parser
}

var arenas = sync.Pool{New: func() any { return &arena{ids: map[string]*Node{}} }}

type slabs[T any] struct {
	all  []*[slabSize]T
	used int
	free []T
}

// take returns n zero values.
func (s *slabs[T]) take(n int) []T {
	if n > len(s.free) {
		if n > slabSize/8 {
			return make([]T, n)
		}
		if s.used == len(s.all) {
			s.all = append(s.all, new([slabSize]T))
		}
		s.free = s.all[s.used][:]
		s.used++
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slabs[T]) reset() {
	for _, slab := range s.all[:s.used] {
		clear(slab[:])
	}
	s.used, s.free = 0, nil
}

// Release lets a later parse reuse the document's memory. Its nodes, their Attrs and its Links must
// not be used afterwards. Strings taken from them, and Source, stay valid.
func (d *Document) Release() {
	a := d.arena
	*d = Document{Kind: d.Kind, Partial: d.Partial, Source: d.Source, Encoding: d.Encoding, Mode: d.Mode}
	if a == nil || a.nodes.used > pooledSlabs || a.attrs.used > pooledSlabs {
		return
	}
	a.nodes.reset()
	a.attrs.reset()
	clear(a.lists)
	clear(a.tagged)
	clear(a.ids)
	clear(a.links)
	a.links = a.links[:0]
	a.parser.forget()
	arenas.Put(a)
}
