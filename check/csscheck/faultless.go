package csscheck

import (
	"hash/maphash"
	"sync/atomic"
)

// piece is CSS within a page, with all that its faults depend on.
type piece struct {
	text                string
	inAttribute, quirks bool
}

// faultless holds the hashes of pieces that had no fault, since templates repeat them on every page.
var (
	faultless [4096]atomic.Uint64
	pieceSeed = maphash.MakeSeed()
)

// slot returns a piece's place in faultless, and what stands there if it is known.
func (p piece) slot() (*atomic.Uint64, uint64) {
	hash := maphash.Comparable(pieceSeed, p)
	return &faultless[hash%uint64(len(faultless))], hash
}
