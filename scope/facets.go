package scope

import (
	"math/bits"
	"slices"
	"strings"

	"webvet/check"
	"webvet/scope/weburl"
)

// segment is where a part of a path has been seen, in sets of bits.
type segment struct {
	depths, predecessors uint64
	// repeats is true if one path held it twice, as in a numbered tree.
	repeats bool
}

// isFacet reports whether the segment is a filter, which turns up after any other. A folder has its place.
func (s segment) isFacet() bool {
	return !s.repeats && bits.OnesCount64(s.depths) > 1 && bits.OnesCount64(s.predecessors) > 3
}

const (
	// manyFacets is how many filters a path needs to count as a combination.
	manyFacets = 3
	facetPages = 200
)

// facetsIn counts the filters in a path, or returns 0 if a segment is new.
func (t *Traps) facetsIn(path string) (facets int) {
	if strings.Count(path, "/") < manyFacets {
		return 0
	}
	for name := range strings.SplitSeq(strings.Trim(path, "/"), "/") {
		s, known := t.segments[check.Hash(name)]
		if !known {
			return 0
		}
		if s.isFacet() {
			facets++
		}
	}
	return facets
}

// optionalParts counts the segments, or pairs such as "color/red", without which a path is still a page.
// That tells filters from folders whose names recur all over a large tree.
func (t *Traps) optionalParts(path string) (parts int) {
	names := strings.Split(strings.Trim(path, "/"), "/")
	for at := 0; at < len(names); at++ {
		for end := at + 1; end <= min(at+2, len(names)); end++ {
			if t.paths[check.Hash(strings.Join(slices.Concat(names[:at], names[end:]), "/"))] {
				parts, at = parts+1, end-1
				break
			}
		}
	}
	return parts
}

func (t *Traps) noteSegments(path string) {
	var buffer [16]uint64
	above, last := buffer[:0], uint64(0)
	for name := range strings.SplitSeq(strings.Trim(path, "/"), "/") {
		hash := check.Hash(name)
		if s, known := t.segments[hash]; known || len(t.segments) < mostKnown {
			t.segments[hash] = segment{s.depths | 1<<len(above), s.predecessors | 1<<(last%61), s.repeats || slices.Contains(above, hash)}
		}
		above, last = append(above, hash), hash
	}
}

// surplusFacets returns a pattern if a path is one combination of filters too many, or else "".
func (t *Traps) surplusFacets(u weburl.URL) (pattern string) {
	if !u.IsWeb() {
		return ""
	}
	if t.facetsIn(u.Path()) >= manyFacets {
		s := t.seriesOf(topFolder(u), 0)
		if s.barren >= facetPages {
			return topFolder(u)
		}
		if t.optionalParts(u.Path()) >= manyFacets {
			s.barren++
		}
	}
	t.noteSegments(u.Path())
	if len(t.paths) < mostKnown {
		t.paths[check.Hash(strings.Trim(u.Path(), "/"))] = true
	}
	return ""
}

// noteFacets starts the count again if a combination of filters leads to a page that is none.
func (t *Traps) noteFacets(u weburl.URL, newLinks []weburl.URL) {
	if t.facetsIn(u.Path()) >= manyFacets && slices.ContainsFunc(newLinks, func(link weburl.URL) bool {
		return !link.HasQuery() && t.facetsIn(link.Path()) == 0
	}) {
		t.seriesOf(topFolder(u), 0).barren = 0
	}
}

// topFolder is the pattern of all that shares a URL's first segment.
func topFolder(u weburl.URL) string {
	first, _, _ := strings.Cut(u.Path()[1:], "/")
	return u.Origin() + "/" + first + "/*"
}
