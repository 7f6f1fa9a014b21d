package proxy

import (
	"strings"
	"sync"
)

// maxNotices keeps a misbehaving client from flooding the terminal.
const maxNotices = 100

// notices passes each distinct message on once.
type notices struct {
	tell func(string)
	mu   sync.Mutex
	told map[string]bool
}

func (n *notices) add(message string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.tell == nil || n.told[message] || len(n.told) == maxNotices {
		return
	}
	if n.told == nil {
		n.told = map[string]bool{}
	}
	n.told[message] = true
	n.tell(message)
}

// Write takes the server's log. Only panics and failures to accept are worth a user's attention.
func (n *notices) Write(line []byte) (int, error) {
	if message := string(line); strings.Contains(message, "panic serving") || strings.Contains(message, "Accept error") {
		n.add(strings.TrimSpace(message))
	}
	return len(line), nil
}
