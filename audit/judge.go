package audit

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
	"webvet/scope/weburl"
)

// judge applies the site checkers to one stored page after another.
type judge struct {
	auditor *Auditor
	view    *view
	// These are reused from page to page. entries runs along the page's targets.
	stored  result.Links
	links   []check.Link
	entries []*Entry
}

// faultsOf returns what the rest of the run shows of a page. It needs the site's lock held.
func (j *judge) faultsOf(record *result.Record) result.Packed[[]result.Fault] {
	j.entries = j.entries[:0]
	if !record.Outcome.Validated() && record.Outcome != result.SiteFile {
		return nil
	}
	entry := j.entryOf(record)
	if entry == nil || entry.facts.Page == nil {
		return nil
	}
	record.Links.UnpackInto(&j.stored)
	stored := j.stored
	j.resolve(stored)
	j.addFailures(stored, entry)
	findings, err := j.auditor.config.Rules.RunSite(j.view, &entry.facts, j.links)
	if err != nil {
		j.auditor.Notice(err.Error())
	}
	if len(findings) == 0 {
		return nil
	}

	silenced := map[check.Place]string{}
	for _, link := range stored.Links {
		if link.Silenced != "" {
			silenced[link.Place] = link.Silenced
		}
	}
	list := newFaultList(j.auditor.ignoresAt(record.URL), nil)
	defer list.release()
	for _, finding := range findings {
		key := faultKey{rule: finding.Rule, severity: finding.Severity, message: finding.Message, subject: finding.Subject}
		var place check.Place
		if link := finding.Link; link != nil {
			if names(silenced[link.Place], finding.Rule) {
				continue
			}
			place, key.target, key.scripted = link.Place, link.URL, link.Scripted
			if link.Fragment != "" {
				key.target += "#" + link.Fragment
			}
			key.subject = cmp.Or(key.subject, j.view.Short(link.URL))
		}
		list.add(key, result.Occurrence{Place: place})
	}
	if err := list.overflow(); err != nil {
		j.auditor.Notice(fmt.Sprintf("not all faulty links of %s are listed: %v", record.URL, err))
	}
	return result.Pack(list.all())
}

func (j *judge) entryOf(record *result.Record) *Entry {
	site, partial := j.view.site, record.Traits.Has(result.Partial)
	if record.Method == "" && !partial {
		return site.find(record.URL)
	}
	u, err := weburl.Parse(record.URL)
	if err != nil {
		return nil
	}
	_, key := site.scope.Locate(u)
	return site.entries[variant(key, record.Method, partial)]
}

var unknown = &check.Target{}

func (j *judge) resolve(stored result.Links) {
	for _, target := range stored.Targets {
		j.entries = append(j.entries, j.view.site.find(target.URL))
	}
	j.links = slices.Grow(j.links[:0], len(stored.Links))
	for _, link := range stored.Links {
		if int(link.Target) >= len(stored.Targets) {
			continue
		}
		target := unknown
		if entry := j.entries[link.Target]; entry != nil {
			target = &entry.facts
		}
		j.links = append(j.links, check.Link{
			URL: stored.Targets[link.Target].URL, Fragment: link.Fragment, Lang: link.Lang,
			Place: link.Place, Use: link.Use, Scripted: link.Scripted, Target: target,
		})
	}
}

// addFailures adds as links the requests that a page's scripts and styles made in vain.
func (j *judge) addFailures(stored result.Links, entry *Entry) {
	failures := stored.Failures
	for _, failed := range j.view.site.failures[entry] {
		failures = append(failures, failed.FailedRequest)
	}
	if len(failures) == 0 {
		return
	}
	listed := make(map[string]bool, len(stored.Targets))
	for _, target := range stored.Targets {
		listed[target.URL] = true
	}
	for _, failed := range failures {
		// An API's other 4xx answers, such as "not logged in", are how it works.
		dead := failed.Status == http.StatusNotFound || failed.Status == http.StatusGone || failed.Status >= http.StatusInternalServerError
		if listed[failed.URL] || !dead && failed.Status != 0 {
			continue
		}
		listed[failed.URL] = true
		target := &check.Target{URL: failed.URL, Status: int16(failed.Status), Verdict: check.Broken}
		if !dead {
			target.Verdict, target.Reason = check.Unverified, failed.Reason
		}
		if u, err := weburl.Parse(failed.URL); err == nil {
			target.Internal = j.view.site.scope.Internal(u)
		}
		j.links = append(j.links, check.Link{URL: failed.URL, Use: page.Resource, Scripted: true, Target: target})
	}
}

// Failing counts the errors and warnings of a committed page, with its links as they stand now.
func (a *Auditor) Failing(record *result.Record) int {
	run := a.Run()
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	j := judge{auditor: a, view: a.newView(&run).withTwins(record.Summary.Unpack())}
	counts := record.Counts.Plus(result.CountsOf(j.faultsOf(record)))
	return counts.Errors + counts.Warnings
}

// Doubtful returns the targets of a committed page that its links have trouble with, to request them again.
func (a *Auditor) Doubtful(record *result.Record) (urls []string) {
	run := a.Run()
	a.site.mu.RLock()
	defer a.site.mu.RUnlock()
	j := judge{auditor: a, view: a.newView(&run)}
	for _, fault := range j.faultsOf(record).Unpack() {
		if url, _, _ := strings.Cut(fault.Target, "#"); url != "" {
			urls = append(urls, url)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}
