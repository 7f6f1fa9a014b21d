package audit

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"webvet/audit/result"
	"webvet/check"
	"webvet/proxy"
	"webvet/scope/weburl"
)

// Earlier returns a URL's record from the last run with the same settings, or nil, and
// header or a copy with the conditions under which the server need not send the body again.
//
// A 304 hides changes to the other headers, such as a charset added to Content-Type. So a
// request is conditional only once a full response of this run has had the stored headers' shape.
func (a *Auditor) Earlier(u weburl.URL, header http.Header) (*result.Record, http.Header) {
	if a.config.Earlier == nil {
		return nil, header
	}
	earlier := a.config.Earlier(u.String())
	if earlier == nil || earlier.Status != http.StatusOK || u.IsFile() {
		return earlier, header
	}
	stored := earlier.Header.Unpack()
	if _, current := a.headerShapes.Load(shapeOf(stored)); !current {
		return earlier, header
	}
	header = maps.Clone(header)
	if modified := stored.Get("Last-Modified"); modified != "" {
		// Validators made from a time miss a second change within that second (RFC 9110 section 8.8.2.2).
		if at, err := http.ParseTime(modified); err != nil || earlier.Seen.Sub(at) < 2*time.Second {
			return earlier, header
		}
		header.Set("If-Modified-Since", modified)
	}
	if tag := stored.Get("Etag"); tag != "" {
		header.Set("If-None-Match", tag)
	}
	return earlier, header
}

// shapeOf hashes the names of the headers, and the values that a server's configuration sets.
func shapeOf(header http.Header) uint64 {
	var shape strings.Builder
	shape.Grow(256)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		shape.WriteString(name)
		switch name {
		case "Content-Type", "Content-Encoding", "Content-Language", "Cache-Control", "Vary", "Link", "Refresh", "X-Robots-Tag",
			"X-Content-Type-Options", "X-Frame-Options", "Strict-Transport-Security", "Content-Security-Policy", "Referrer-Policy":
			shape.WriteString(strings.Join(header[name], "\n"))
		}
	}
	return check.Hash(shape.String())
}

// revalidated returns the response that a 304 stands for (RFC 9111 section 3.2).
func revalidated(notModified *proxy.Exchange, earlier *result.Record) *proxy.Exchange {
	whole := *notModified
	whole.Status, whole.Size, whole.Header = earlier.Status, earlier.Size, http.Header{}
	maps.Copy(whole.Header, earlier.Header.Unpack())
	for name, values := range notModified.Header {
		if name != "Content-Length" && name != "Content-Type" && name != "Content-Encoding" {
			whole.Header[name] = values
		}
	}
	return &whole
}

// canReuse reports whether an analysis would come out as the earlier one did.
func canReuse(visit Visit, found *Examination) bool {
	earlier := visit.Earlier
	if earlier == nil || earlier.Body != found.Body || earlier.Status != found.Status {
		return false
	}
	before, now := earlier.Header.Unpack(), found.Header.Unpack()
	return !slices.ContainsFunc([]string{"Link", "Refresh", "X-Robots-Tag", "Content-Security-Policy"}, func(name string) bool {
		return !slices.Equal(before[name], now[name])
	})
}

// reuse takes over the earlier analysis of an unchanged document. Its links are judged anew.
func (a *Auditor) reuse(found *Examination, visit Visit) {
	earlier := visit.Earlier
	found.Body, found.Title = earlier.Body, earlier.Title
	found.Record.Summary, found.Links = earlier.Summary, earlier.Links
	// The summary stays in memory, and must not keep the whole record there.
	found.Summary, found.Targets = slices.Clone(earlier.Summary).Unpack(), result.TargetsOf(earlier.Links)
	if !visit.Validate {
		found.Outcome = result.Followed
	} else if a.claim(found, visit); found.Outcome == result.Checked {
		found.Own = earlier.Own
		found.Counts = found.Counts.Plus(result.CountsOf(earlier.Own))
	}
}
