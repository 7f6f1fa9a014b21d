package crawl

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/scope/weburl"
)

// Permits reports whether --offline lets a URL be contacted.
func (c *Crawler) Permits(u weburl.URL) bool {
	if !c.config.Offline || u.IsFile() || c.config.Scope.Covers(u) || c.logins.isStart(u) {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.hosts {
		if h.own && bareHost(h.root) == bareHost(u) && (h.root.Port() == u.Port() || h.root.Scheme() != u.Scheme()) {
			return true
		}
	}
	return false
}

func bareHost(u weburl.URL) string { return strings.TrimPrefix(u.Hostname(), "www.") }

// staysAStart reports whether the crawl may move with a start's redirect.
func (c *Crawler) staysAStart(from, to weburl.URL) bool {
	toLogin := audit.IsLoginAddress(to.String()) && !audit.IsLoginAddress(from.String())
	return !toLogin && (!c.config.Offline || bareHost(from) == bareHost(to))
}

// settleStart takes the boundary from where a start ended up.
func (c *Crawler) settleStart(t *task, at weburl.URL) {
	located, _ := c.config.Scope.Locate(at)
	if t.start == promotedStart {
		c.config.Scope.AddRemote(located)
	} else {
		c.config.Scope.AddStart(located)
	}
	if c.config.Mode == Listed && t.entry.ID > 1 {
		return
	}
	c.config.Auditor.Update(func(run *result.Run) {
		run.Scope.Starts = append(run.Scope.Starts, located.String())
		if t.start == typedStart && t.redirects > 0 && len(c.config.Starts) == 1 && located.IsWeb() {
			run.Site = located.Origin()
		}
	})
	if t.start == typedStart && c.config.Credentials.Any() && located.IsWeb() && !c.logins.isStart(located) {
		c.config.Auditor.Notice("The start redirects to " + located.Origin() + ", which gets no credentials. Start there to send them.")
	}
}

// suggestRendering speaks up if a start page leaves its links to a script.
func (c *Crawler) suggestRendering(t *task, found *audit.Examination) {
	var uses result.Uses
	for _, target := range found.Targets {
		if target.URL != found.URL {
			uses |= target.Uses
		}
	}
	if t.start == typedStart && uses&result.UsesOf(page.Script, page.ModuleScript) != 0 &&
		uses&result.UsesOf(page.Navigation, page.Frame, page.Refresh) == 0 && !c.config.Rendered {
		c.config.Auditor.Notice("A start page has scripts and no links. If the scripts build the page, add --render.")
	}
}

// startsSucceeded marks the run incomplete unless every start that the user named was validated.
func (c *Crawler) startsSucceeded() bool {
	var failures []string
	for _, start := range c.config.Starts {
		if failure := c.startFailure(start); failure != "" {
			failures = append(failures, start.String()+" "+failure)
		}
	}
	if len(failures) == 0 {
		return true
	}
	reason := "the start page " + failures[0]
	if len(failures) > 1 {
		reason += fmt.Sprintf("; %d more failed too", len(failures)-1)
	}
	c.config.Auditor.MarkIncomplete(reason)
	return false
}

func (c *Crawler) startFailure(start weburl.URL) string {
	entry, _ := c.config.Auditor.Enter(start)
	if c.stateOf(entry).wanted < asStart && c.budget.reached != "" {
		return ""
	}
	end, failure := c.endOf(start, c.config.Auditor.Validated)
	switch {
	case end == nil:
		return failure
	case strings.Contains(start.Path(), "sitemap") && page.KindOf(end.MediaType) == page.NotADocument:
		return "is no page: start at the home page, and name a sitemap with --sitemap"
	case page.KindOf(end.MediaType) == page.NotADocument:
		return "is " + cmp.Or(end.MediaType, "of no known type") + ", not a page or a style sheet"
	}
	return "could not be read"
}

// sitemapsWereRead marks the run incomplete unless every sitemap that the user named was read.
func (c *Crawler) sitemapsWereRead() bool {
	auditor := c.config.Auditor
	for _, sitemap := range c.config.Sitemaps {
		end, failure := c.endOf(sitemap, func(last *audit.Entry) bool {
			read := auditor.Facts(last).Page
			return read != nil && read.Kind == page.Sitemap || c.budget.reached != "" && c.stateOf(last).wanted < asSitemap
		})
		if end != nil {
			failure = "is " + cmp.Or(end.MediaType, "of no known type") + ", not a sitemap"
		}
		if failure != "" {
			auditor.MarkIncomplete("the sitemap " + sitemap.String() + " " + failure)
			return false
		}
	}
	return true
}

// endOf follows the redirects of a URL that the user named. If they end in an entry that will not do,
// it returns why the request failed, or else the answer that is of the wrong kind.
func (c *Crawler) endOf(named weburl.URL, willDo func(last *audit.Entry) bool) (wrongKind *check.Target, failure string) {
	auditor := c.config.Auditor
	entry, _ := auditor.Enter(named)
	chain, loops := auditor.Redirects(entry)
	for _, hop := range chain[1:] {
		if url := auditor.Facts(hop).URL; audit.IsLoginAddress(url) && !audit.IsLoginAddress(named.String()) {
			failure = "redirects to a login page: give a valid login with --cookie, --cookies or --header"
			if c.stateOf(entry).wanted == asStart {
				failure += ", or start at " + url
			}
			return nil, failure
		}
	}
	last := chain[len(chain)-1]
	end := auditor.Facts(last)
	switch {
	case willDo(last):
		return nil, ""
	case loops || end.Verdict == check.Redirect:
		return nil, "redirects in a loop"
	case end.Verdict == check.Excluded && len(chain) > 1:
		return nil, "redirects to " + end.URL + ", which is out of scope"
	case end.Page != nil && end.Page.AsksToLogIn:
		return nil, "asks to log in: the credentials were not accepted"
	case end.Reason != "":
		return nil, "failed: " + end.Reason
	case end.Status == http.StatusNotFound && strings.HasPrefix(end.URL, "file:"):
		return nil, "does not exist"
	case end.Status >= http.StatusBadRequest:
		return nil, strings.TrimSpace(fmt.Sprintf("answers %d %s", end.Status, http.StatusText(int(end.Status))))
	}
	return &end, ""
}
