package crawl

import (
	"webvet/audit"
	"webvet/audit/result"
	"webvet/check"
	"webvet/scope/weburl"
)

// Resume takes up the stored part of an unfinished crawl; Run then does the rest.
// The frontier is not stored: it is the links of the stored pages that have no record yet.
func (c *Crawler) Resume() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	auditor := c.config.Auditor
	var crawled []*audit.Entry
	err := auditor.Restore(func(entry *audit.Entry, record *result.Record) {
		c.restore(entry, record)
		if len(record.Links) > 0 {
			crawled = append(crawled, entry)
		}
	})
	c.held = append(c.held, func() {
		for _, entry := range crawled {
			record, err := auditor.Record(entry)
			if err != nil {
				c.stop(fatal(err.Error()))
				return
			}
			c.replay(entry, record)
		}
	})
	return err
}

func (c *Crawler) restore(entry *audit.Entry, record *result.Record) {
	state := c.stateOf(entry)
	switch {
	case record.Outcome == result.NotRequested, record.Outcome == result.FetchFailed, record.Outcome == result.LoginPage:
		return // weighed again: the failure may be what ended the run
	case record.Traits.Has(result.Start) && (record.Outcome.Validated() || record.Verdict == check.Redirect && !audit.IsLoginAddress(record.Location)):
		state.wanted, state.offered = asStart, true
		if address, err := weburl.Parse(record.URL); err == nil && record.Verdict != check.Redirect {
			c.config.Scope.AddStart(address)
		}
	case record.Traits.Has(result.Start):
		return
	case record.Traits.Has(result.InScope|result.Read) && record.Outcome != result.LinkOnly:
		state.wanted, state.offered = asPage, true
	case record.Traits.Has(result.Read) && len(record.Summary) > 0:
		state.wanted = asRead
	default:
		state.wanted = asLink
	}
	state.redirects = record.Verdict == check.Redirect
	c.done++
	if record.Outcome.Validated() {
		c.budget.used.Pages++
		c.budget.count(record.Counts.Errors + record.Counts.Warnings)
	}
}

func (c *Crawler) replay(entry *audit.Entry, record *result.Record) {
	address, err := weburl.Parse(record.URL)
	if err != nil || record.Outcome == result.LoginPage {
		return
	}
	by := lead{entry: entry, public: !c.isPrivate(c.hostOf(address, false))}
	if record.Traits.Has(result.Start) {
		c.reportOnRobots(&task{lead: by})
		if c.logins.isStart(address) || address.IsFile() {
			by.start = typedStart
		}
	}
	c.expand(entry, &record.Page, record.Summary.Unpack(), result.TargetsOf(record.Links), by)
}
