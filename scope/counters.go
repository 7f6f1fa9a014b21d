package scope

import (
	"slices"
	"strconv"
	"strings"

	"webvet/scope/weburl"
)

// counter is the pages whose URLs differ only in their numbers. No spelling tells 50,000 records
// from a counter without end, but a page far beyond the last does: only the counter links on from it.
type counter struct {
	pages, firstHops int
	last             weburl.URL
	sounded          bool
	// blankSize is the size of the far page if the series is endless, and else 0.
	blankSize int
	// blanks is by how many the pages with no more than that outnumber the others of late.
	blanks int
}

const (
	counterHops   = 3  // a series is watched from this far out, and must span as many levels
	soundingPages = 50 // pages before the far one is asked for
	mostBlanks    = 25
	farAway       = 100_000_000
	farYear       = 1903
)

// Sounder fetches a page that no link led to, and returns its body and its located links, if any.
type Sounder func(far weburl.URL) (body []byte, links []weburl.URL)

// Measure tells of a crawled page, before Admit and Continues are asked about its links. It may call sound, once for a series.
func (t *Traps) Measure(u weburl.URL, hops int, body []byte, sound Sounder) {
	if t.off || !u.IsWeb() {
		return
	}
	if pattern := withoutTokens(u); pattern != "" {
		t.noteCopy(pattern, hops, body)
	}
	if hops >= counterHops {
		t.count(u, hops, body, sound)
	}
}

func (t *Traps) count(u weburl.URL, hops int, body []byte, sound Sounder) {
	pattern := withoutNumbers(u)
	if pattern[len(u.Origin()):] == u.PathAndQuery() {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	c, found := t.counters.Get(pattern)
	if !found {
		c = &counter{firstHops: hops}
		t.counters.Add(pattern, c)
	}
	previous := c.last
	c.pages, c.last = c.pages+1, u
	if !c.sounded && c.pages >= soundingPages && hops+1 >= c.firstHops+counterHops {
		c.sounded = true
		t.mu.Unlock()
		size := blankSize(previous, u, sound)
		t.mu.Lock()
		c.blankSize = size
	}
	switch {
	case c.blankSize == 0:
	// The leeway is for the names of months, and the like.
	case sizeWithoutNumbers(body) > c.blankSize+64+c.blankSize/200:
		c.blanks = max(c.blanks-1, 0)
	case c.blanks < mostBlanks:
		c.blanks++
	default:
		t.hasEnds = true
		t.remember(t.hash(u.WithoutCredentials().String(), deadEnd))
	}
}

// Continues returns the pattern of an endless counter if a link only carries it on, or else "".
func (t *Traps) Continues(from, link weburl.URL) (pattern string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hasEnds && t.known.Contains(t.hash(from.String(), deadEnd)) && withoutNumbers(from) == withoutNumbers(link) {
		return withoutNumbers(link)
	}
	return ""
}

// blankSize asks for a page far along the series of two URLs. It returns 0 unless the series goes on from there.
func blankSize(previous, u weburl.URL, sound Sounder) int {
	before, parts := splitAtNumbers(previous), splitAtNumbers(u)
	if len(before) != len(parts) {
		return 0 // one has an asterisk for a number
	}
	year := shapeOf(u).year
	at := len(parts) - 2
	for at > 1 && (year == 0 && parts[at] == before[at] || year > 0 && parts[at] != strconv.Itoa(year)) {
		at -= 2
	}
	number, err := strconv.ParseInt(parts[at], 10, 63)
	if number += farAway; year > 0 {
		number = farYear
	}
	parts[at] = strconv.FormatInt(number, 10)
	far, parseErr := weburl.Parse(u.Origin() + strings.Join(parts, ""))
	if err != nil || parseErr != nil {
		return 0
	}
	body, links := sound(far)
	goesOn := slices.ContainsFunc(links, func(link weburl.URL) bool {
		others := splitAtNumbers(link)
		if link == far || len(others) != len(parts) || withoutNumbers(link) != withoutNumbers(far) {
			return false
		}
		next, _ := strconv.ParseInt(others[at], 10, 64)
		return year == 0 && next > number || year > 0 && farYear-1 <= next && next <= farYear
	})
	if !goesOn {
		return 0
	}
	return sizeWithoutNumbers(body)
}

const digits = "0123456789"

// splitAtNumbers cuts a path and query so that the numbers have the odd indexes. Escapes hold none.
func splitAtNumbers(u weburl.URL) (parts []string) {
	text, start := u.PathAndQuery(), 0
	for i := 0; i < len(text); i++ {
		if text[i] == '%' {
			i += 2
		} else if rest := strings.TrimLeft(text[i:], digits); len(rest) < len(text)-i {
			end := len(text) - len(rest)
			parts = append(parts, text[start:i], text[i:end])
			start, i = end, end-1
		}
	}
	return append(parts, text[start:])
}

func withoutNumbers(u weburl.URL) string {
	parts := splitAtNumbers(u)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "*"
	}
	return u.Origin() + strings.Join(parts, "")
}

func sizeWithoutNumbers(body []byte) (size int) {
	for _, c := range body {
		if c-'0' > 9 {
			size++
		}
	}
	return size
}
