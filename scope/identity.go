package scope

import (
	"os"
	"path"
	"slices"
	"strings"

	"webvet/scope/weburl"
)

// Locate returns what to request for u, and the key that all URLs of that page share. The key
// has no fragment and no credentials, and on a start's site its host is spelt as the start's is.
func (s *Scope) Locate(u weburl.URL) (fetch weburl.URL, key string) {
	fetch, _ = s.locate(u)
	if !fetch.IsWeb() && !fetch.IsFile() {
		return fetch, fetch.String()
	}
	bare, host, page := fetch.WithoutCredentials(), fetch.Host(), s.identify(fetch)
	if s.foldWWW && host != "" {
		s.mu.RLock()
		if on := s.siteOf(fetch); on != nil {
			host = on.host
		}
		s.mu.RUnlock()
	}
	if host == bare.Host() && page == bare.PathAndQuery() {
		return fetch, bare.String()
	}
	return fetch, fetch.Scheme() + "://" + host + page
}

func (s *Scope) locate(u weburl.URL) (fetch weburl.URL, by *mapping) {
	u = u.WithoutFragment()
	if s.queries == stripQueries && u.IsWeb() {
		u = u.WithoutQuery()
	}
	if len(s.mappings) > 0 && u.IsWeb() {
		u, by = s.mapURL(u)
	}
	if u.IsFile() {
		u = s.withExtension(servedFile(u))
	}
	return u, by
}

// servedFile gives one URL to all the ways of naming a file.
func servedFile(u weburl.URL) weburl.URL {
	u = u.WithoutQuery()
	path := u.Path()
	if strings.IndexByte(path, '%') >= 0 || strings.Contains(path, "//") {
		for strings.Contains(path, "//") {
			path = strings.ReplaceAll(path, "//", "/")
		}
		if single, err := weburl.Parse(u.Origin() + path); err == nil {
			u = weburl.FromPath(single.FilePath())
		}
	}
	if strings.HasSuffix(path, "/") {
		u, _ = u.Resolve("index.html", "")
	}
	return u
}

// withExtension finds about.html for "about", as most static hosts do.
func (s *Scope) withExtension(u weburl.URL) weburl.URL {
	if path.Ext(u.Path()) != "" || s.findRoot(u) == nil {
		return u
	}
	isFile := func(suffix string) bool {
		info, err := os.Stat(u.FilePath() + suffix)
		return err == nil && !info.IsDir()
	}
	if !isFile(".html") || isFile("") || isFile("/index.html") {
		return u
	}
	s.addedExtension.Store(true)
	return weburl.FromPath(u.FilePath() + ".html")
}

// AddedExtension reports whether a link found its file only once ".html" was added.
func (s *Scope) AddedExtension() bool { return s.addedExtension.Load() }

// identify returns the path and query by which a located URL is told from others on its site.
func (s *Scope) identify(u weburl.URL) string {
	page := weburl.NormalizeEscapes(u.PathAndQuery())
	if s.sessions != keepSessions && !u.IsFile() {
		page = weburl.NormalizeEscapes(withoutSessions(page, s.sessions == anySessions))
	}
	if s.options.IgnoreCase {
		path, _, _ := strings.Cut(page, "?")
		if lower := foldCase(path); lower != path {
			page = lower + page[len(path):]
		}
	}
	return page
}

// withoutSessions drops known session IDs, and with everyParameter all from ";" to the query.
func withoutSessions(page string, everyParameter bool) string {
	if strings.IndexByte(page, '=') < 0 && strings.IndexByte(page, ';') < 0 && strings.IndexByte(page, '(') < 0 {
		return page
	}
	path, query, _ := strings.Cut(page, "?")
	keptPath, keptQuery := path, dropSessions(query, "&")
	if everyParameter {
		keptPath, _, _ = strings.Cut(path, ";")
	}
	if keptPath = withoutPathSessions(keptPath); keptQuery == query {
		if keptPath == path {
			return page
		}
		return keptPath + page[len(path):]
	}
	return strings.TrimSuffix(keptPath+"?"+keptQuery, "?")
}

func withoutPathSessions(path string) string {
	if !strings.ContainsAny(path, ";(") {
		return path
	}
	var kept []string
	for segment := range strings.SplitSeq(path, "/") {
		if name, parameters, ok := strings.Cut(segment, ";"); ok {
			if others := dropSessions(parameters, ";"); others != parameters {
				segment = strings.TrimSuffix(name+";"+others, ";")
			}
		}
		// ASP.NET without cookies keeps the session in a folder.
		if !strings.HasPrefix(segment, "(S(") || !strings.HasSuffix(segment, "))") {
			kept = append(kept, segment)
		}
	}
	return "/" + strings.TrimPrefix(strings.Join(kept, "/"), "/")
}

func dropSessions(parameters, separator string) string {
	for parameter := range strings.SplitSeq(parameters, separator) {
		if isSessionID(parameter) {
			return strings.Join(slices.DeleteFunc(strings.Split(parameters, separator), isSessionID), separator)
		}
	}
	return parameters
}

func isSessionID(parameter string) bool {
	name, value, ok := strings.Cut(parameter, "=")
	if !ok {
		return false
	}
	const shortestID = 16
	switch name = strings.ToLower(name); name {
	case "jsessionid", "phpsessid", "asp.net_sessionid", "cfid", "cftoken", "oscsid", "zenid", "cgisessid", "sessid":
		return true
	case "sessionid", "session_id", "session-id":
		// A small number is more likely a session of a conference.
		return len(value) >= shortestID || !isNumber(value)
	case "sid":
		return len(value) >= shortestID && !strings.ContainsAny(value, "-_%")
	}
	return strings.HasPrefix(name, "aspsessionid")
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// foldCase puts a path in lower case, its percent-encoded letters too.
func foldCase(path string) string {
	if strings.IndexByte(path, '%') < 0 {
		return strings.ToLower(path)
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segment = weburl.NormalizeEscapes(segment)
		if decoded := weburl.Unescape(segment); strings.ToValidUTF8(decoded, "") == decoded {
			// Only a change of case may make two paths one, so a segment with encoded delimiters keeps its escapes.
			if !strings.ContainsAny(decoded, "/?%;=") {
				segment = weburl.Escape(strings.ToLower(decoded), "")
			}
		}
		segments[i] = weburl.NormalizeEscapes(strings.ToLower(segment))
	}
	return strings.Join(segments, "/")
}
