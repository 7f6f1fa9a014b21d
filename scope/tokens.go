package scope

import (
	"bytes"
	"hash/maphash"
	"strings"

	"webvet/scope/weburl"
)

// copies is the URLs that differ only in a token, such as a time stamp or a nonce that is new in every link.
type copies struct {
	firstHops int
	// text is the hash of the last page without its tokens, and inARow counts the pages that had it.
	text   uint64
	inARow int
}

const (
	shortestToken = 10
	mostCopies    = 10
)

func isNotAlphanumeric(r rune) bool { return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }

// withoutTokens returns a pattern for a URL whose query has a token that is no ID, or else "".
func withoutTokens(u weburl.URL) (pattern string) {
	if len(u.Query()) < shortestToken {
		return ""
	}
	parameters, found := strings.Split(u.Query(), "&"), false
	for i, parameter := range parameters {
		name, value, _ := strings.Cut(parameter, "=")
		if len(value) >= shortestToken && !strings.ContainsFunc(value, isNotAlphanumeric) && !strings.HasSuffix(strings.ToLower(name), "id") {
			parameters[i], found = name+"=*", true
		}
	}
	if !found {
		return ""
	}
	return u.WithoutQuery().String() + "?" + strings.Join(parameters, "&")
}

func (t *Traps) noteCopy(pattern string, hops int, body []byte) {
	var text maphash.Hash
	text.SetSeed(t.seed)
	for word := range bytes.FieldsFuncSeq(body, isNotAlphanumeric) {
		if len(word) < shortestToken || !bytes.ContainsAny(word, digits) {
			text.Write(word)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	c, found := t.copies.Get(pattern)
	if !found {
		c = &copies{firstHops: hops}
		t.copies.Add(pattern, c)
	}
	if c.text != text.Sum64() {
		c.text, c.inARow = text.Sum64(), 0
	}
	c.inARow++
}

// surplusCopy returns a pattern if a URL would be one more copy of a page that leads to its own copies, or else "".
func (t *Traps) surplusCopy(u weburl.URL, hops int) (pattern string) {
	pattern = withoutTokens(u)
	if c, found := t.copies.Peek(pattern); found && c.inARow >= mostCopies && hops > c.firstHops+1 {
		return pattern
	}
	return ""
}
