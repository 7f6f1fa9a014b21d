// Package scope decides which URLs are requested, validated and followed, and explains why.
package scope

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"webvet/scope/robots"
	"webvet/scope/weburl"
)

// Scope is the compiled options and the starts of a run. It is safe for concurrent use.
type Scope struct {
	options  Options
	foldWWW  bool
	sessions sessionMode
	queries  queryMode
	boundary boundaryMode
	robots   robotsMode
	// fence is the boundary's pattern.
	fence              *pattern
	mappings           []*mapping
	excludes, includes []*filter
	rules              []*rule

	mu    sync.RWMutex
	sites map[string]*site
	roots folders[*root]

	addedExtension atomic.Bool
}

// site is a host and port that a start is on. Local files are all on the site "".
type site struct {
	// host is spelt as the first start spelt it, with or without "www.".
	host string
	// whole marks a site that is in scope from its root.
	whole bool
	// folders holds the paths of the starts' folders.
	folders folders[struct{}]
	// pages holds the identity of each start's path and query, and whether the user named it.
	pages map[string]bool
}

// siteName folds http with https, and a leading "www." unless that matters.
func (s *Scope) siteName(u weburl.URL) string { return s.foldHost(u.Host()) }

func (s *Scope) foldHost(host string) string {
	if s.foldWWW {
		return strings.TrimPrefix(host, "www.")
	}
	return host
}

// siteOf returns nil for a URL on no start's site. The caller holds the lock.
func (s *Scope) siteOf(u weburl.URL) *site {
	if !u.IsWeb() && !u.IsFile() {
		return nil
	}
	return s.sites[s.siteName(u)]
}

func (s *Scope) updateSite(u weburl.URL, update func(*site)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := s.siteName(u)
	if s.sites[name] == nil {
		s.sites[name] = &site{host: u.Host(), pages: map[string]bool{}}
	}
	update(s.sites[name])
}

// AddStart adds a page that is always validated, with its boundary. Give it the address after redirects.
func (s *Scope) AddStart(u weburl.URL) { s.addStart(u, true) }

// AddRemote adds the boundary of a link on a start page, for --follow-remote. Unlike a start
// that the user named, the page obeys robots.txt, excludes and rules, and its links start nothing.
func (s *Scope) AddRemote(u weburl.URL) { s.addStart(u, false) }

func (s *Scope) addStart(u weburl.URL, named bool) {
	u, _ = s.Locate(u)
	page := s.identify(u)
	s.updateSite(u, func(on *site) {
		on.pages[page] = on.pages[page] || named
		on.folders.add(folderOf(page), struct{}{})
	})
}

// AddSite puts all of a site in scope, over http and https.
func (s *Scope) AddSite(u weburl.URL) {
	s.updateSite(u, func(on *site) { on.whole = true })
	if mapped, _ := s.Locate(u); mapped.Origin() != u.Origin() {
		s.AddRemote(mapped)
	}
}

// FollowsRemote reports whether the links on a start page are starts too.
func (s *Scope) FollowsRemote() bool { return s.options.FollowRemote }

// IsStart reports whether a located URL was given to AddStart.
func (s *Scope) IsStart(u weburl.URL) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.isStart(u)
}

func (s *Scope) isStart(u weburl.URL) bool {
	on := s.siteOf(u)
	return on != nil && on.pages[s.identify(u)]
}

// Internal reports whether a located URL is a local file or on a start's site.
func (s *Scope) Internal(u weburl.URL) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return u.IsFile() || s.siteOf(u) != nil
}

// Intercepts reports whether the proxy must see an origin's traffic, to validate or to map it.
func (s *Scope) Intercepts(origin weburl.URL) bool { return s.mapsOrigin(origin) || s.Covers(origin) }

// Covers reports whether pages on u's origin are meant to be validated. A pattern that names no host
// covers only the URLs that it brings in, so the rule "/docs/" has no other site decrypted.
func (s *Scope) Covers(u weburl.URL) bool {
	if s.options.All || s.Internal(u) {
		return true
	}
	host := s.foldHost(u.Hostname())
	if s.fence != nil && s.fence.namesOrigin(host, u.Port()) {
		return true
	}
	for _, rule := range s.rules {
		if s.letsIn(rule) && rule.pattern.namesOrigin(host, u.Port()) {
			return true
		}
	}
	u, _ = s.Locate(u)
	return s.Decide(Query{URL: u, MediaType: "text/html"}).Validate
}

// Hosts lists the hosts, with their ports, whose traffic the proxy must see.
// It returns all where a pattern could bring in any host.
func (s *Scope) Hosts() (hosts []string, all bool) {
	all = s.options.All || s.fence != nil || slices.ContainsFunc(s.rules, s.letsIn)
	s.mu.RLock()
	names := slices.Collect(maps.Keys(s.sites))
	s.mu.RUnlock()
	for _, m := range s.mappings {
		all = all || m.pattern != nil
		names = append(names, s.siteName(m.from))
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		hosts = append(hosts, name)
		// An IP address has no such form, and makes no URL with it.
		if _, err := weburl.Parse("http://www." + name); err == nil && s.foldWWW {
			hosts = append(hosts, "www."+name)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts), all
}

// UsesRobots reports whether the spider must read robots.txt.
func (s *Scope) UsesRobots() bool { return s.robots != noRobots }

// ParseRobots reads the answer to a request for robots.txt, after redirects. Status 0 stands for no answer.
func (s *Scope) ParseRobots(status int, body []byte) *robots.Rules {
	agent := cmp.Or(strings.TrimSpace(s.options.RobotsAgent), "webvet")
	return robots.FromResponse(status, body, agent, s.robots == mergedRobots)
}
