package scope

import (
	"cmp"
	"strings"

	"webvet/scope/robots"
	"webvet/scope/weburl"
)

// Query is a URL and what is known about it.
type Query struct {
	// URL is as Locate returned it.
	URL weburl.URL
	// Hops counts the links from a start.
	Hops int
	// Spider says that webvet would make the request, so that robots.txt and dangerous links apply.
	Spider bool
	// Stylesheet says that From is in scope and loads the URL as a style sheet.
	Stylesheet bool
	From       weburl.URL
	LinkText   string
	// MediaType is "" before the response.
	MediaType string
	// Robots is nil if it was not consulted.
	Robots *robots.Rules
}

// Decision is what may be done with a URL.
type Decision struct {
	Request  bool `json:"request"`
	Validate bool `json:"validate"`
	Follow   bool `json:"follow"`
	// Step is the step that last said no to something still allowed, or NoStep.
	Step Step `json:"step,omitzero"`
	// NeedsType says that a type: rule may change the answers once the media type is known.
	NeedsType bool `json:"needsType,omitzero"`
}

// permit keeps only the answers that a step allows.
func (d *Decision) permit(step Step, request, validate, follow bool) {
	before := *d
	d.Request = d.Request && request
	d.Validate, d.Follow = d.Request && d.Validate && validate, d.Request && d.Follow && follow
	if *d != before {
		d.Step = step
	}
}

func (d *Decision) forbid(step Step) { d.permit(step, false, false, false) }

func (d *Decision) onlyCheck(step Step) { d.permit(step, true, false, false) }

// Decide gives the three answers for a located URL.
func (s *Scope) Decide(q Query) Decision {
	e := evaluation{Scope: s, Query: q}
	return e.run()
}

// evaluation is one pass through the steps. Each adds to the trace, if there is one.
type evaluation struct {
	*Scope
	Query
	Decision
	trace *trace

	// site is nil off the starts' sites.
	site *site
	// startFolder and rootFolder are the paths of the nearest start's folder and of the
	// local root that hold the URL, or "".
	startFolder, rootFolder string
	// page is the identity of the path and query.
	page     string
	address  subject
	timedOut bool
}

func (e *evaluation) run() Decision {
	if !e.URL.IsWeb() && !e.URL.IsFile() {
		e.forbid(StepIdentity)
		e.Step = StepIdentity
		return e.Decision
	}
	e.Request, e.Validate, e.Follow = true, true, true
	e.page = e.identify(e.URL)
	isStart, onStart := e.findPlace()

	e.judgeParameters()
	inside := e.insideBoundary(onStart)
	limit := e.passedLimit()
	blocked := e.blockingStep()
	winner := e.winningRule()

	broughtIn := !inside && winner != nil && e.letsIn(winner) && e.mayEnter()
	if !inside && !broughtIn {
		e.onlyCheck(StepBoundary)
	}
	if limit != NoStep {
		e.onlyCheck(limit)
	}
	if blocked != NoStep {
		e.forbid(blocked)
	}
	if winner != nil {
		e.permit(StepRule, !winner.skip, winner.index, winner.follow && (!broughtIn || e.mayFollow(winner)))
	}
	if e.timedOut {
		e.forbid(StepTimeLimit)
	}
	if e.trace != nil {
		e.trace.add(StepStart, isStart, "", "a start page is always validated", "not a start page")
	}
	if isStart {
		// A rule that wants the page validated but not followed is no obstacle to a start, so it holds.
		e.Decision = Decision{Request: true, Validate: true, Follow: true}
		e.permit(StepRule, true, true, winner == nil || !winner.index || winner.follow)
	}
	return e.Decision
}

// findPlace looks the URL up among the starts, and reports whether it is one and whether one links to it.
func (e *evaluation) findPlace() (isStart, onStart bool) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.URL.IsFile() {
		if r := e.rootOf(e.URL); r != nil {
			e.rootFolder = r.folder.Path()
		}
	}
	if on := e.siteOf(e.URL); on != nil {
		e.site, isStart = on, on.pages[e.page]
		if on.whole {
			e.startFolder = "/"
		}
		on.folders.around(folderOf(e.page), func(folder string, _ struct{}) { e.startFolder = folder })
	}
	return isStart, e.options.FollowRemote && e.isStart(e.From)
}

func (e *evaluation) judgeParameters() {
	if e.sessions == skipSessions {
		page := e.URL.PathAndQuery()
		found := e.URL.IsWeb() && withoutSessions(page, false) != page
		if found {
			e.forbid(StepSessionID)
		}
		if e.trace != nil {
			e.trace.add(StepSessionID, found, "--session-ids skip", "has a session ID, so it is never requested", "has no session ID")
		}
	}
	if e.queries == skipQueries || e.queries == checkQueries {
		if e.URL.HasQuery() {
			e.permit(StepQuery, e.queries == checkQueries, false, false)
		}
		if e.trace != nil {
			e.trace.add(StepQuery, e.URL.HasQuery(), "--query "+queryWords[e.queries], "has a query", "has no query")
		}
	}
}

// ownStylesheet reports whether the URL is a style sheet that a page in scope loads from its own site.
func (e *evaluation) ownStylesheet() bool {
	return e.Stylesheet && !e.From.IsZero() && e.From.IsFile() == e.URL.IsFile() && e.siteName(e.From) == e.siteName(e.URL)
}

func (e *evaluation) insideBoundary(onStart bool) (inside bool) {
	source, yes, no := "--boundary below", "under a start's folder", "under no start's folder"
	switch {
	case e.options.All:
		inside, source, yes = true, "--all", "every host is in scope"
	case e.ownStylesheet():
		inside, source, yes = true, "", "a style sheet that a page in scope loads from its own site"
	case onStart:
		inside, source, yes = true, "--follow-remote", "a start page links to it"
	case e.boundary == belowStart:
		inside = e.startFolder != ""
	case e.boundary == wholeSite:
		inside = e.startFolder != "" || e.rootFolder != "" || e.site != nil && e.URL.IsWeb()
		source, yes, no = "--boundary site", "on a start's site", "on no start's site"
	case e.boundary == byRules:
		source, no = "--boundary rules", "only a rule can let it in"
	default:
		inside = e.matches(e.fence, e.wholeAddress())
		source, yes, no = "--boundary", e.options.Boundary, e.options.Boundary
	}
	if e.trace != nil {
		e.trace.add(StepBoundary, inside, source, yes, no)
		e.trace.noteTimeout(e.timedOut)
	}
	return inside
}

// passedLimit returns the step whose limit the URL is beyond, or NoStep.
func (e *evaluation) passedLimit() (passed Step) {
	depth, exempt := 0, e.ownStylesheet()
	if e.options.MaxDepth > 0 {
		top := cmp.Or(e.startFolder, e.rootFolder, "/")
		if e.boundary == wholeSite && (e.URL.IsWeb() || e.rootFolder != "") {
			top = cmp.Or(e.rootFolder, "/")
		}
		depth = strings.Count(folderOf(e.page), "/") - strings.Count(top, "/")
	}
	for _, limit := range [...]struct {
		step        Step
		count, most int
	}{{StepDepth, depth, e.options.MaxDepth}, {StepHops, e.Hops, e.options.MaxHops}} {
		beyond := limit.most > 0 && limit.count > limit.most && !exempt
		if beyond && passed == NoStep {
			passed = limit.step
		}
		if e.trace != nil {
			e.trace.addLimit(limit.step, limit.count, limit.most, beyond)
		}
	}
	return passed
}

// blockingStep returns the last of the steps that an include can undo to forbid the URL, or NoStep.
func (e *evaluation) blockingStep() (blocked Step) {
	spider := e.Spider && e.URL.IsWeb()
	allowed, line := true, (*robots.Line)(nil)
	if spider && e.UsesRobots() {
		if allowed, line = e.Robots.Decide(e.URL.PathAndQuery()); !allowed {
			blocked = StepRobots
		}
	}
	danger := ""
	if spider {
		if danger = dangerOf(e.URL, e.From, e.LinkText); danger != "" {
			blocked = StepDangerous
		}
	}
	if e.trace != nil {
		e.traceSpider(allowed, line, danger)
	}
	if e.anyFilter(StepExclude, e.excludes) {
		blocked = StepExclude
	}
	if e.anyFilter(StepInclude, e.includes) {
		return NoStep
	}
	return blocked
}

// mayEnter keeps a rule from crawling the whole disk.
func (e *evaluation) mayEnter() bool {
	if e.URL.IsWeb() || e.rootFolder != "" || e.startFolder != "" {
		return true
	}
	if e.trace != nil {
		e.trace.Steps[e.trace.winner].Detail += " (no rule brings in a file outside every site's folder)"
	}
	return false
}

// mayFollow keeps a rule that brings in another site's pages from crawling the whole web.
func (e *evaluation) mayFollow(r *rule) bool {
	if e.site != nil || e.URL.IsFile() || r.pattern.namesOrigin(e.foldHost(e.URL.Hostname()), e.URL.Port()) {
		return true
	}
	if e.trace != nil && r.follow {
		e.trace.Steps[e.trace.winner].Detail += " (links on another site are followed only if the pattern names its host)"
	}
	return false
}
