package main

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"webvet/check"
	"webvet/check/htmlcheck"
	"webvet/cmd/webvet/config"
	"webvet/crawl"
	"webvet/scope"
)

// settings holds the flags of every command, and what webvet.toml adds to them.
type settings struct {
	// kept are the flags that a resumed crawl takes over.
	kept       []*pflag.Flag
	configName string
	file       config.File
	database   string

	starts, urlLists []string
	root, mediaType  string

	checks                        check.Options
	wcag                          string
	presets                       []string
	errorPages, skipIdentical     bool
	render                        bool
	browserPath, browserURL       string
	tabs                          int
	scope                         scope.Options
	ruleFiles                     []string
	traps                         string
	sitemaps                      []string
	limits                        crawl.Limits
	resume, fresh, offline        bool
	delay, timeout                time.Duration
	concurrency                   int
	userAgent, userAgentSuffix    string
	headers, cookies, cookieFiles []string
	basicAuth, upstreamProxy      string
	caFiles, insecure             []string

	listen, password, reverse string
	dashboardListen           string

	expect string
	runID  int
	output outputSettings
}

// flagGroup is flags that go together, under one heading of the help.
type flagGroup struct {
	title string
	add   func(*pflag.FlagSet, *settings)
}

var (
	databaseFlags = flagGroup{"Storage", addDatabaseFlags}
	startFlags    = flagGroup{"Input", addStartFlags}
	listFlags     = flagGroup{"Input", addListFlags}
	checkFlags    = flagGroup{"Checks", addCheckFlags}
	renderFlags   = flagGroup{"Browser", addRenderFlags}
	browserFlags  = flagGroup{"Browser", addBrowserFlags}
	scopeFlags    = flagGroup{"Scope", addScopeFlags}
	spiderFlags   = flagGroup{"Crawl", addSpiderFlags}
	networkFlags  = flagGroup{"Network", addNetworkFlags}
	loginFlags    = flagGroup{"Login (sent to the start's own origin only)", addLoginFlags}
	listenFlags   = flagGroup{"Serving", addListenFlags}
	proxyFlags    = flagGroup{"Serving", addProxyFlags}
	typeFlags     = flagGroup{"Input", addTypeFlags}
	gateFlags     = flagGroup{"Exit status", addGateFlags}
	notifyFlags   = flagGroup{"Notification", addNotifyFlags}
	explainFlags  = flagGroup{"Output", addExplainFlags}
	storedFlags   = flagGroup{"Storage", addStoredFlags}
	outputFlags   = flagGroup{"Output", addOutputFlags}

	allFlags = []flagGroup{
		databaseFlags, startFlags, listFlags, checkFlags, renderFlags, browserFlags, scopeFlags, spiderFlags,
		networkFlags, loginFlags, listenFlags, proxyFlags, typeFlags, outputFlags, gateFlags, notifyFlags, explainFlags, storedFlags,
	}
)

func addDatabaseFlags(f *pflag.FlagSet, s *settings) {
	f.StringVar(&s.database, "db", "", "the database `FILE` (default "+defaultDatabase+")")
}

func addStartFlags(f *pflag.FlagSet, s *settings) {
	f.StringArrayVar(&s.starts, "start", nil, "a start `URL`, file or folder, if no argument names one")
	f.StringVar(&s.root, "root", "", "the `FOLDER` that \"/\" means in local files (default: guessed from index.html)")
}

func addListFlags(f *pflag.FlagSet, s *settings) {
	f.StringArrayVar(&s.urlLists, "urls", nil, "read more inputs from `FILE`, one a line; - is standard input")
}

func addTypeFlags(f *pflag.FlagSet, s *settings) {
	f.StringVar(&s.mediaType, "type", "", "the `MEDIA-TYPE` of standard input (default text/html), or of the URL to explain")
}

func addCheckFlags(f *pflag.FlagSet, s *settings) {
	f.StringSliceVar(&s.checks.Only, "only", nil, "run only these families or `RULES`, separated by commas")
	f.StringSliceVar(&s.checks.Skip, "skip", nil, "leave out these families or `RULES`")
	f.StringSliceVar(&s.checks.Enable, "enable", nil, "add `RULES` that are off by default")
	choice(f, &s.wcag, "wcag", "the WCAG level to check", "AA", "A", "AAA")
	choice(f, &s.checks.Links, "links", "which links to check", "all", "internal", "external", "none")
	f.StringSliceVar(&s.checks.AllowAttributes, "allow-attribute", nil, "allow attributes whose name matches `PATTERN`, such as 'hx-*'")
	f.StringSliceVar(&s.checks.AllowElements, "allow-element", nil, "allow elements whose name matches `PATTERN`")
	f.StringSliceVar(&s.presets, "preset", nil, "allow the markup of a `FRAMEWORK`: "+strings.Join(slices.Sorted(maps.Keys(htmlcheck.Presets)), ", "))
	f.BoolVar(&s.errorPages, "error-pages", false, "validate 4xx and 5xx pages too")
	f.BoolVar(&s.skipIdentical, "skip-identical", false, "validate a body once, whatever its URLs")
}

func addBrowserFlags(f *pflag.FlagSet, s *settings) {
	f.StringVar(&s.browserPath, "browser", "", "the `PROGRAM` of Chromium, Chrome or Edge (default: searched for)")
}

func addRenderFlags(f *pflag.FlagSet, s *settings) {
	f.BoolVar(&s.render, "render", false, "load each page in headless Chromium, for scripts and styles")
	f.StringVar(&s.browserURL, "browser-url", "", "render in the running browser at this DevTools `URL`")
	count(f, &s.tabs, "tabs", 0, "render `N` pages at once (default: by the number of processors)")
}

func addScopeFlags(f *pflag.FlagSet, s *settings) {
	o := &s.scope
	f.StringVar(&o.Boundary, "boundary", "below", "where the crawl ends, by `KIND`: below, site, rules or re:REGEX")
	sourced(f, &o.Excludes, "exclude", "never request URLs that match `PATTERN`")
	sourced(f, &o.Includes, "include", "request URLs that match `PATTERN`, despite excludes, robots.txt and danger")
	sourced(f, &o.Rules, "rule", "a scope rule: `'PATTERN [NOINDEX] [NOFOLLOW] [SKIP] [STOP]'`")
	f.StringArrayVar(&s.ruleFiles, "rules", nil, "read scope rules from `FILE`, one a line")
	sourced(f, &o.Maps, "map", "fetch from another URL or a folder: `FROM=TO`")
	count(f, &o.MaxDepth, "max-depth", 0, "crawl at most `N` folders deep")
	count(f, &o.MaxHops, "max-hops", 0, "crawl at most `N` links from the start")
	choice(f, &o.Query, "query", "URLs with a query", "follow", "check", "skip", "strip")
	choice(f, &o.SessionIDs, "session-ids", "session IDs in URLs", "known", "any", "skip", "keep")
	choice(f, &o.WWW, "www", "hosts with and without www.", "same", "distinct")
	f.BoolVar(&o.IgnoreCase, "ignore-case", false, "paths that differ only in case are one page")
	f.BoolVar(&o.FollowRemote, "follow-remote", false, "make every link on a start page a start")
	choice(f, &o.Robots, "robots", "how to read robots.txt", "standard", "merged", "off")
	f.StringVar(&o.RobotsAgent, "robots-agent", "webvet", "the `NAME` to look for in robots.txt")
	choice(f, &s.traps, "traps", "end series of URLs that have no end", "on", "off")
}

func addSpiderFlags(f *pflag.FlagSet, s *settings) {
	f.StringArrayVar(&s.sitemaps, "sitemap", nil, "add the pages of the sitemap at `URL`")
	count(f, &s.limits.Pages, "max-pages", 0, "stop after exactly `N` pages, breadth first")
	count(f, &s.limits.Issues, "max-issues", 0, "stop after `N` errors and warnings")
	count(f, &s.limits.FailingPages, "max-failing-pages", 0, "stop after `N` pages with errors or warnings")
	f.BoolVar(&s.resume, "resume", false, "continue the last unfinished crawl")
	f.BoolVar(&s.fresh, "fresh", false, "fetch and check every page anew, though it is unchanged since the last crawl")
}

func addNetworkFlags(f *pflag.FlagSet, s *settings) {
	f.BoolVar(&s.offline, "offline", false, "contact no host outside the scope")
	f.Var((*config.Seconds)(&s.delay), "delay", "wait `SECONDS` between requests to a host")
	count(f, &s.concurrency, "concurrency", 0, "make `N` requests to a host at once (default: adapts to the host)")
	s.timeout = 20 * time.Second
	f.Var((*config.Seconds)(&s.timeout), "timeout", "give up on a request that stalls for `SECONDS`")
	f.StringVar(&s.userAgent, "user-agent", "", "the User-Agent, as `TEXT`")
	f.StringVar(&s.userAgentSuffix, "user-agent-suffix", "", "`TEXT` to add to the User-Agent")
	f.StringArrayVar(&s.caFiles, "ca-file", nil, "also trust the certificates in this PEM `FILE`")
	f.StringSliceVar(&s.insecure, "insecure", nil, "do not verify the certificate of `HOST`")
	f.StringVar(&s.upstreamProxy, "upstream-proxy", "", "go through the proxy at `URL`, or \"direct\" (default: from the environment)")
	secret(f, "upstream-proxy")
}

func addLoginFlags(f *pflag.FlagSet, s *settings) {
	f.StringArrayVar(&s.headers, "header", nil, "send a header: `'NAME: VALUE'`")
	f.StringArrayVar(&s.cookies, "cookie", nil, "send a cookie: `NAME=VALUE`")
	f.StringArrayVar(&s.cookieFiles, "cookies", nil, "send the cookies of a cookies.txt or Playwright storage-state `FILE`")
	f.StringVar(&s.basicAuth, "basic-auth", "", "log in as `USER:PASSWORD`")
	secret(f, "header", "cookie", "basic-auth")
}

func addListenFlags(f *pflag.FlagSet, s *settings) {
	f.StringVar(&s.listen, "listen", "", "serve on `ADDRESS` (default "+defaultListen+")")
	f.StringVar(&s.password, "password", "", "demand this `PASSWORD`; beyond loopback, one is made if none is given")
	secret(f, "password")
}

func addProxyFlags(f *pflag.FlagSet, s *settings) {
	f.BoolVar(&s.scope.All, "all", false, "validate the pages of every host")
	f.StringVar(&s.reverse, "reverse", "", "stand in front of the server at `URL`: no proxy setting or CA is needed")
	f.StringVar(&s.dashboardListen, "dashboard-listen", "", "with --reverse, serve the dashboard on `ADDRESS` (default: the next port)")
}

func addExplainFlags(f *pflag.FlagSet, s *settings) {
	f.Var(config.Choice{Value: &s.expect, Words: []string{"include", "exclude"}}, "expect", "exit with 1 unless the URL is validated (include) or is not (exclude)")
}

func addStoredFlags(f *pflag.FlagSet, s *settings) {
	count(f, &s.runID, "run", 0, "the `ID` of the run (default: the latest)")
}

// plainFormatFlags is --format for a command that prints no report, whatever webvet.toml asks of reports.
var plainFormatFlags = flagGroup{"Output", func(f *pflag.FlagSet, s *settings) {
	choice(f, &s.output.format, "format", "how to print", "text", "json")
	f.Lookup("format").Annotations = map[string][]string{config.FlagOnly: {"true"}}
}}

// choice takes the first word as the default.
func choice(f *pflag.FlagSet, value *string, name, usage string, words ...string) {
	*value = words[0]
	f.Var(config.Choice{Value: value, Words: words}, name, usage+": "+strings.Join(words, ", "))
}

func count(f *pflag.FlagSet, value *int, name string, standard int, usage string) {
	*value = standard
	f.Var((*config.Count)(value), name, usage)
}

func sourced(f *pflag.FlagSet, list *[]scope.Setting, name, usage string) {
	f.Var(&config.Settings{Flag: name, List: list}, name, usage)
}

func secret(f *pflag.FlagSet, names ...string) {
	for _, name := range names {
		f.Lookup(name).Annotations = map[string][]string{config.Secret: {"true"}}
	}
}
