package scope

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"webvet/scope/weburl"
)

// mapping replaces the start of a URL.
type mapping struct {
	Setting
	// Either from or pattern is set.
	from    weburl.URL
	pattern *pattern
	// to is the fixed part of the target. A pattern's target goes on with template, which may name its groups.
	to       weburl.URL
	template string
}

var (
	urlAfterEquals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)=(https?|file)://`) })
	groupReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\w+\}|[$\\](\d)`) })
)

func (s *Scope) newMapping(setting Setting) (*mapping, error) {
	// Both sides may hold "=": a query or a lookahead before it, a query after it.
	equals, toURL := strings.LastIndexByte(setting.Text, '='), false
	if at := urlAfterEquals().FindStringIndex(setting.Text); at != nil {
		equals, toURL = at[0], true
	}
	if equals <= 0 || equals == len(setting.Text)-1 {
		return nil, fmt.Errorf("%q is not FROM=TO, as in https://example.com/=./public", setting.Text)
	}
	from, to := strings.TrimSpace(setting.Text[:equals]), strings.TrimSpace(setting.Text[equals+1:])
	m := &mapping{Setting: setting}
	var err error
	if expression, ok := cutKeyword(from, "re:"); ok {
		if m.pattern, err = newRegex(expression, false, s.options.IgnoreCase); err != nil {
			return nil, err
		}
		to, m.template = splitTemplate(to, toURL)
	} else if m.from, err = weburl.Parse(from); err != nil || !m.from.IsWeb() {
		return nil, fmt.Errorf("%q is neither re:REGEX nor a URL that starts with http:// or https://", from)
	}
	m.to, err = parseTarget(to, toURL)
	if err != nil && m.template != "" && toURL {
		err = errors.New("a group can stand in the target's path and query, but not in its host")
	}
	return m, err
}

// splitTemplate cuts a target at the last slash before its first reference to a group.
func splitTemplate(to string, isURL bool) (fixed, template string) {
	at := groupReference().FindStringIndex(to)
	if at == nil {
		return to, ""
	}
	cut := len(folderOf(filepath.ToSlash(to[:at[0]])))
	if _, err := weburl.Parse(to[:cut]); isURL && err != nil {
		cut = at[0]
	}
	return cmp.Or(to[:cut], "."), groupReference().ReplaceAllStringFunc(to[cut:], func(reference string) string {
		return "${" + strings.Trim(reference, `$\{}`) + "}"
	})
}

func parseTarget(to string, isURL bool) (weburl.URL, error) {
	if isURL {
		u, err := weburl.Parse(to)
		if err != nil {
			return u, fmt.Errorf("%q: %w", to, err)
		}
		if u.IsWeb() {
			return u, nil
		}
		to = u.FilePath()
	}
	if info, err := os.Stat(to); err != nil || !info.IsDir() {
		return weburl.URL{}, fmt.Errorf("%q is neither a folder nor a URL that starts with http:// or https://", to)
	}
	return folderURL(to), nil
}

// setMappings orders the mappings, patterns as given and then the longest prefix first, and makes roots of their folders.
func (s *Scope) setMappings(mappings []*mapping) {
	for _, m := range mappings {
		if m.to.IsFile() {
			public, _ := weburl.Parse(strings.TrimSuffix(m.from.WithoutQuery().String(), "/") + "/")
			s.addRoot(&root{folder: m.to, mapped: true, public: public})
		}
	}
	rank := func(m *mapping) int { return cmp.Or(len(m.from.PathAndQuery()), weburl.MaxLength) }
	slices.SortStableFunc(mappings, func(a, b *mapping) int { return rank(b) - rank(a) })
	s.mappings = mappings
}

// mapURL applies the first mapping that fits a web URL. It returns nil if none does.
func (s *Scope) mapURL(u weburl.URL) (weburl.URL, *mapping) {
	// Links on a mapped page resolve to mapped addresses, which must not be mapped again.
	var reached *mapping
	for _, m := range s.mappings {
		if _, ok := s.cutURL(u, m.to); ok && (reached == nil || len(m.to.Path()) > len(reached.to.Path())) {
			reached = m
		}
	}
	for _, m := range s.mappings {
		rest, ok := s.remainder(m, u)
		if !ok || reached != nil && len(reached.to.Path()) >= len(m.from.Path()) && (m.pattern == nil || reached.to.Path() != "/") {
			continue
		}
		if mapped, err := m.join(rest); err == nil {
			return mapped, m
		}
	}
	return u, nil
}

// remainder returns what comes after a mapping's fixed target.
func (s *Scope) remainder(m *mapping, u weburl.URL) (rest string, ok bool) {
	if m.pattern == nil {
		return s.cutURL(u, m.from)
	}
	href := u.WithoutCredentials().String()
	match, err := m.pattern.regex.FindStringMatch(href)
	if match == nil || err != nil {
		return "", false
	}
	start, _ := match.ByteRange()
	replaced, err := m.pattern.regex.Replace(href, m.template, -1, 1)
	if err != nil {
		return "", false
	}
	return replaced[start:], true
}

// cutURL returns what follows prefix in u. A prefix ends between segments: "/docs" is none of "/docs-old".
func (s *Scope) cutURL(u, prefix weburl.URL) (rest string, ok bool) {
	if u.Scheme() != prefix.Scheme() || s.siteName(u) != s.siteName(prefix) {
		return "", false
	}
	cut, start := strings.CutPrefix, prefix.PathAndQuery()
	if s.options.IgnoreCase {
		cut = cutKeyword
	}
	if strings.HasSuffix(start, "/") && u.PathAndQuery() == start[:len(start)-1] {
		return "", true
	}
	rest, ok = cut(u.PathAndQuery(), start)
	return rest, ok && (rest == "" || prefix.HasQuery() || strings.HasSuffix(start, "/") || rest[0] == '/' || rest[0] == '?')
}

func (m *mapping) join(rest string) (weburl.URL, error) {
	if m.to.IsFile() {
		return within(m.to, strings.TrimPrefix(rest, "/"))
	}
	to := m.to.String()
	if rest != "" && rest[0] != '?' && !m.to.HasQuery() {
		to, rest = strings.TrimSuffix(to, "/")+"/", strings.TrimPrefix(rest, "/")
	}
	return weburl.Parse(to + rest)
}

// mapsOrigin reports whether a mapping is for u's origin.
func (s *Scope) mapsOrigin(u weburl.URL) bool {
	return slices.ContainsFunc(s.mappings, func(m *mapping) bool {
		if m.pattern != nil {
			return m.pattern.namesOrigin(s.foldHost(u.Hostname()), u.Port())
		}
		return s.siteName(m.from) == s.siteName(u)
	})
}
