package crawl

import (
	"fmt"
	"strings"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/scope"
	"webvet/scope/weburl"
)

// lead is a reason to request a URL: a link, a redirect or a start.
type lead struct {
	entry *audit.Entry
	url   string
	text  string
	// from is the page with the link.
	from      weburl.URL
	uses      result.Uses
	hops      int32
	redirects uint8
	// lists counts the sitemaps, and the robots.txt, that lead to a sitemap.
	lists uint8
	start startKind
	// follow lets the URL be crawled, and verify lets it be requested just to see that it exists.
	follow, verify bool
	fragments      bool
	// public marks a link on a public site, which must not lead to a private address.
	public bool
	// named marks a sitemap that the user named.
	named bool
}

// deepestSitemap ends an endless chain of indexes. The protocol allows two levels.
const deepestSitemap = 5

type startKind uint8

const (
	noStart startKind = iota
	// promotedStart is a link on a start page, under --follow-remote.
	promotedStart
	typedStart
)

var (
	pageUses = result.UsesOf(page.Navigation, page.Frame, page.Refresh, page.Canonical, page.Alternate, page.SitemapEntry)
	seoUses  = result.UsesOf(page.Canonical, page.Alternate, page.SitemapEntry)
	// loadedUses are the files whose headers matter to a page.
	loadedUses = result.UsesOf(page.Stylesheet, page.Script, page.ModuleScript, page.Image, page.Media, page.Font, page.Resource)
)

func (l *lead) usedAs(use page.Use) bool { return l.uses&result.UsesOf(use) != 0 }

// needs says which requests the selected rules have a use for.
type needs struct {
	rules                    *check.Selection
	links, seo, headers, css bool
}

func needsOf(rules *check.Selection) needs {
	return needs{rules, rules.Selects("link"), rules.Selects("seo"), rules.Selects("http"), rules.Selects("css")}
}

func (n needs) toVerify(l *lead, internal bool) bool {
	return n.rules.ChecksLinksTo(&check.Target{Internal: internal}) &&
		(n.links || n.seo && l.uses&seoUses != 0 || n.headers && internal && l.uses&loadedUses != 0)
}

// expand considers the links of a page. Like all of this file, it needs the lock held.
func (c *Crawler) expand(from *audit.Entry, record *result.Page, summary *check.Summary, targets []result.Reference, by lead) {
	address, _ := weburl.Parse(record.URL)
	validated := record.Outcome.Validated() || record.Outcome == result.SiteFile
	promotes := by.start == typedStart && c.config.Scope.FollowsRemote() && c.config.Mode == Spider
	entries := c.config.Auditor.Refer(from, targets)
	// A redirect or a sitemap may have shown a shorter way since the page was queued.
	hops := int32(record.Hops)
	if c.config.CountsHops {
		hops = c.stateOf(from).fewest(hops)
	}
	if c.config.Mode == Spider && summary != nil && summary.Kind != page.CSS && record.Outcome != result.SiteFile {
		c.traps.Saw(address, record.Hops, summary.Body, c.firstSeen(entries, targets))
	}
	for i, entry := range entries {
		if entry == nil {
			continue
		}
		target := &targets[i]
		l := lead{
			entry: entry, url: target.URL, text: target.Text, uses: target.Uses, fragments: target.Fragments,
			from: address, hops: hops + 1, public: by.public,
			follow: c.config.Mode == Spider && record.Traits.Has(result.Follow), verify: validated,
		}
		switch {
		case l.usedAs(page.Stylesheet):
			// A style sheet is part of its page.
			l.hops--
			l.follow = c.config.Mode == Spider && validated && (c.needs.css || c.needs.links)
		case l.usedAs(page.ChildSitemap) && by.lists == deepestSitemap:
			c.partial = true
			c.config.Auditor.Notice(fmt.Sprintf("Sitemaps are nested deeper than the limit of %d levels. The deeper ones were not read.", deepestSitemap))
			continue
		case l.usedAs(page.ChildSitemap):
			l.hops, l.lists = hops, by.lists+1
		case promotes && l.usedAs(page.Navigation) && c.stateOf(entry).wanted < asStart:
			l.start, l.hops = promotedStart, 0
		}
		c.consider(l)
	}
}

// firstSeen returns the pages of the site among targets that no earlier page linked to.
func (c *Crawler) firstSeen(entries []*audit.Entry, targets []result.Reference) (fresh []weburl.URL) {
	for i, entry := range entries {
		if entry == nil || targets[i].Uses&pageUses == 0 || c.stateOf(entry).seen {
			continue
		}
		c.stateOf(entry).seen = true
		if u, err := weburl.Parse(targets[i].URL); err == nil {
			if located, _ := c.config.Scope.Locate(u); c.config.Scope.Internal(located) {
				fresh = append(fresh, located)
			}
		}
	}
	return fresh
}

func (l *lead) query(located weburl.URL) scope.Query {
	return scope.Query{URL: located, Hops: int(l.hops), Spider: true, Stylesheet: l.usedAs(page.Stylesheet), From: l.from, LinkText: l.text}
}

// decide takes a link that only a type: rule could let in to be of the type that its use suggests.
func (c *Crawler) decide(query scope.Query) scope.Decision {
	decision := c.config.Scope.Decide(query)
	if !decision.NeedsType || !decision.Request || decision.Validate || decision.Follow {
		return decision
	}
	if query.MediaType = "text/html"; query.Stylesheet {
		query.MediaType = "text/css"
	}
	if typed := c.config.Scope.Decide(query); typed.Validate || typed.Follow {
		return typed
	}
	return decision
}

// depthToCrawl is how much is wanted of a lead's URL, if it is crawled.
func (l *lead) depthToCrawl() depth {
	switch {
	case l.start != noStart:
		return asStart
	case l.usedAs(page.ChildSitemap):
		return asSitemap
	}
	return asPage
}

// consider decides how much of a lead's URL is wanted, and asks for that.
func (c *Crawler) consider(l lead) {
	c.stateOf(l.entry).note(&l)
	state := *c.stateOf(l.entry)
	if state.redirects {
		c.followRedirect(l, c.config.Auditor.Facts(l.entry).Location)
		return
	}
	// An icon that leads where "Log out" does is as dangerous.
	if (state.offered || state.trapped) && l.depthToCrawl() <= max(state.wanted, asPage) || state.refusedByText && l.text == "" || state.wanted == asStart {
		return
	}
	written, err := weburl.Parse(l.url)
	if err != nil {
		return
	}
	located, _ := c.config.Scope.Locate(written)
	// A task can wait for long, among a million others: it keeps no page's links in memory, and no second copy of a URL.
	known := c.config.Auditor.Facts(l.entry).URL
	l.text, l.url = strings.Clone(l.text), written.Sharing(known).String()
	t := &task{lead: l, address: located.WithoutFragment().Sharing(known)}
	// The user chose the starts and what is mapped, wherever those lie.
	t.public = l.public && located.Origin() == written.Origin() && !c.logins.isStart(located)
	if l.start == typedStart || l.named {
		t.depth = l.depthToCrawl()
		c.offer(t)
		return
	}

	decision := c.decide(l.query(located))
	internal := c.config.Scope.Internal(located)
	inScope := decision.Validate || decision.Follow
	if decision.Step == scope.StepBoundary && l.follow && c.budget.startsWait() {
		c.unplaced = append(c.unplaced, l)
	}
	if l.uses == result.UsesOf(page.SitemapEntry) && !inScope {
		if !internal && (c.elsewhere == "" || l.url < c.elsewhere) {
			c.elsewhere = written.WithoutCredentials().String()
		}
		return // a sitemap may list much more than the user asked for
	}
	crawl := l.start == promotedStart || l.follow &&
		(l.usedAs(page.ChildSitemap) || inScope && (l.uses&pageUses != 0 || l.usedAs(page.Stylesheet)))
	ownPage := internal && l.uses&pageUses != 0
	if matters := crawl || l.verify && c.needs.toVerify(&l, internal) || ownPage && l.follow; !matters {
		return
	}
	// No page is reached through a link that logs out.
	c.partial = c.partial || ownPage && (!crawl || !decision.Request) && decision.Step != scope.StepDangerous
	switch {
	case !decision.Request:
		c.leaveOut(t, audit.LeftOutBy(decision.Step))
		c.stateOf(l.entry).refusedByText = l.text != "" && c.config.Scope.Decide(scope.Query{URL: located, Hops: int(l.hops), Spider: true}).Request
	case c.config.Offline && l.start == noStart && !located.IsFile() && !c.config.Scope.Covers(located):
		c.leaveOut(t, "on another site (--offline)")
	case crawl:
		t.depth = l.depthToCrawl()
		c.offerUnlessTrap(t)
	default:
		t.inScope = decision.Validate && c.config.Mode == Spider
		if ownPage && c.config.Mode == Spider {
			if t.leftOut = audit.LeftOutBy(decision.Step); inScope {
				t.leftOut, t.inScope = "linked only from pages whose links are not followed (nofollow, or --rule)", false
			}
		}
		c.verify(t)
	}
}

func (c *Crawler) offerUnlessTrap(t *task) {
	if t.depth == asStart || t.usedAs(page.SitemapEntry) {
		c.offer(t)
		return
	}
	// What only the end of a counter links to may yet be listed by another page.
	pattern := c.traps.Continues(t.from, t.address)
	if pattern == "" {
		var ok bool
		if ok, pattern = c.traps.Admit(t.address, int(t.hops)); ok {
			c.offer(t)
			return
		}
		c.stateOf(t.entry).trapped = true
	}
	c.partial = true
	c.leaveOut(t, "in an endless series like "+pattern+" ("+scope.StepTrap.Flag()+")")
}

// verify requests a URL that is not crawled, if a rule has a use for the answer.
func (c *Crawler) verify(t *task) {
	internal := c.config.Scope.Internal(t.address)
	if !t.verify || !c.needs.toVerify(&t.lead, internal) {
		if t.leftOut != "" {
			c.leaveOut(t, t.leftOut)
		}
		return
	}
	if t.depth = asLink; t.fragments || internal && t.uses&pageUses != 0 {
		t.depth = asRead
	}
	c.request(t)
}

// leaveOut records why a URL is not requested, unless another link has it requested.
func (c *Crawler) leaveOut(t *task, why string) {
	state := c.stateOf(t.entry)
	if state.wanted == notWanted && !state.offered && !state.leftOut {
		state.leftOut = true
		c.config.Auditor.LeaveOut(t.entry, t.address, why, 0)
	}
}

// followRedirect hands a lead on to the URL that its own redirects to.
func (c *Crawler) followRedirect(l lead, location string) {
	next, err := weburl.Parse(location)
	if err != nil || l.redirects >= check.MaxRedirects {
		return
	}
	if from, _ := weburl.Parse(l.url); l.start != noStart && !c.staysAStart(from, next) {
		l.start, l.follow, l.verify = noStart, false, true
	}
	entry, _ := c.config.Auditor.Enter(next)
	l.entry, l.url, l.text = entry, location, ""
	l.fragments = l.fragments || next.Fragment() != ""
	l.redirects++
	c.consider(l)
}
