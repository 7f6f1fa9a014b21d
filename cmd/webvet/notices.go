package main

import (
	"slices"
	"sync"
)

// noticeBoard keeps the proxy's latest notices for the dashboard.
type noticeBoard struct {
	mu      sync.Mutex
	notices []string
}

func (b *noticeBoard) post(message string) {
	const kept = 5
	notify("%s", message)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.notices = append(b.notices[max(len(b.notices)+1-kept, 0):], message)
}

func (b *noticeBoard) latest() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.notices)
}
