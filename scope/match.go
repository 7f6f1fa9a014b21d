package scope

import (
	"strings"

	"webvet/scope/weburl"
)

func (s *Scope) newSubject(text string) subject {
	forms := subject{written: text}
	if decoded := weburl.Unescape(text); decoded != text {
		forms.decoded = decoded
	}
	if s.options.IgnoreCase {
		forms.lowerWritten, forms.lowerDecoded = strings.ToLower(text), strings.ToLower(forms.decoded)
	}
	return forms
}

func (e *evaluation) wholeAddress() *subject {
	if e.address.written == "" {
		e.address = e.newSubject(e.URL.WithoutCredentials().String())
	}
	return &e.address
}

func (e *evaluation) matches(p *pattern, text *subject) bool {
	matched, err := p.match(text)
	e.timedOut = e.timedOut || err != nil
	return matched
}

// paths appends the whole path and query, and those from the start's folder and from the local root.
func (e *evaluation) paths(to []subject) []subject {
	whole := e.URL.PathAndQuery()
	to = append(to, e.newSubject(whole))
	for _, folder := range [...]string{e.startFolder, e.rootFolder} {
		// The folder's spelling may differ from the URL's, but not its depth.
		rest := whole
		for range strings.Count(folder, "/") - 1 {
			rest = rest[1+max(strings.IndexByte(rest[1:], '/'), -1):]
		}
		if rest != whole {
			to = append(to, e.newSubject(rest))
		}
	}
	return to
}

func (e *evaluation) anyFilter(step Step, filters []*filter) (found bool) {
	if len(filters) == 0 {
		return false
	}
	paths := e.paths(make([]subject, 0, 3))
	for _, f := range filters {
		matched := !f.onPath && e.matches(f.pattern, e.wholeAddress())
		for i := 0; f.onPath && !matched && i < len(paths); i++ {
			matched = e.matches(f.pattern, &paths[i])
		}
		matched = matched != f.negated
		found = found || matched
		if e.trace != nil {
			e.trace.add(step, matched, f.Source, f.Text, f.Text)
			e.trace.noteTimeout(e.timedOut)
		}
	}
	return found
}

// winningRule returns the last rule that matches, up to the first that says STOP, or nil.
func (e *evaluation) winningRule() (winner *rule) {
	for _, r := range e.rules {
		result, why := Mismatch, ""
		switch {
		case r.disabled:
			result = Disabled
		case winner != nil && winner.stop:
			result, why = Skipped, " (an earlier match has STOP)"
		case r.onType && e.MediaType == "":
			result, why, e.NeedsType = Skipped, " (the media type is not known)", true
		case e.matchesRule(r) != r.negated:
			result, winner, e.NeedsType = Match, r, false
		}
		if e.trace != nil {
			e.trace.addRule(r, result, why)
			e.trace.noteTimeout(e.timedOut)
		}
	}
	return winner
}

func (e *evaluation) matchesRule(r *rule) bool {
	if r.onType {
		mediaType, _, _ := strings.Cut(strings.ToLower(e.MediaType), ";")
		return e.matches(r.pattern, &subject{written: mediaType, lowerWritten: mediaType})
	}
	return e.matches(r.pattern, e.wholeAddress())
}
