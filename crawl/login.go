package crawl

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope/weburl"
)

// loginGuard notices when a crawl with credentials loses its login. One page that asks for a login
// proves nothing, as it may want other rights. So pages that worked before are asked for again.
type loginGuard struct {
	mu sync.Mutex
	// witnesses are the first page that was validated, and the latest few.
	witnesses []*task
	confirmed time.Time
}

const mostWitnesses = 4

// stillLoggedIn reports whether a response may be committed. If not, it has stopped the crawl.
func (c *Crawler) stillLoggedIn(h *host, t *task, found *audit.Examination) bool {
	if !c.config.Credentials.Any() || t.depth < asPage || !c.logins.isStart(t.address) {
		return true
	}
	g := &c.guard
	g.mu.Lock()
	defer g.mu.Unlock()
	if !c.wantsLogin(found) {
		if found.Outcome.Validated() && found.Summary != nil && found.Summary.Kind != page.CSS {
			if g.witnesses = append(g.witnesses, &task{lead: t.lead, address: t.address}); len(g.witnesses) > mostWitnesses {
				g.witnesses = slices.Delete(g.witnesses, 1, 2)
			}
		}
		return c.ctx.Err() == nil
	}
	if g.confirmed.Before(found.Seen.Add(found.Duration)) && c.ctx.Err() == nil {
		g.confirmed = time.Now()
		if slices.ContainsFunc(g.witnesses, func(witness *task) bool { return c.turnsAway(h, witness) }) {
			c.stop(fatal("the login was lost at " + found.URL + ": pages that worked before now ask for it. Log in again and add --resume"))
		}
	}
	if found.Outcome.Validated() && t.redirects == 0 && !audit.IsLoginAddress(found.URL) {
		found.Outcome, found.Reason = result.LoginPage, "a login form came in its place"
		found.Own, found.Wire, found.Counts, found.Targets = nil, nil, result.Counts{}, nil
	}
	return c.ctx.Err() == nil
}

func (c *Crawler) wantsLogin(found *audit.Examination) bool {
	if found.Verdict == check.Redirect {
		if next, err := weburl.Parse(found.Location); err == nil {
			entry, _ := c.config.Auditor.Enter(next)
			if known := c.config.Auditor.Facts(entry).Page; known != nil && known.AsksToLogIn {
				return true
			}
		}
		return audit.IsLoginAddress(found.Location)
	}
	return found.Status == http.StatusUnauthorized || found.Status == http.StatusForbidden || found.Summary != nil && found.Summary.AsksToLogIn
}

func (c *Crawler) turnsAway(h *host, witness *task) bool {
	auditor := c.config.Auditor
	exchange := c.get(h, witness, proxy.Request{Method: http.MethodGet, Header: c.header, Keep: func(exchange *proxy.Exchange) bool {
		return auditor.Wants(exchange, audit.Visit{})
	}})
	if exchange == nil {
		return false
	}
	found := auditor.Examine(c.ctx, exchange, audit.Visit{})
	return found.Verdict == check.Redirect || c.wantsLogin(found)
}
