package seo

import (
	"slices"
	"strings"
	"testing"

	"webvet/check"
	"webvet/check/checktest"
	"webvet/check/link"
	"webvet/page"
)

func TestExamples(t *testing.T) { checktest.Examples(t, Checkers) }

func TestFixtures(t *testing.T) { checktest.Fixtures(t, Checkers) }

func TestJSONFaultIsPlacedDespiteCRLF(t *testing.T) {
	findings, doc := checktest.Findings(t, Checkers, check.Options{}, structuredData("{\r\n\"a\": 1,\r\n\"b\": x}"))
	if len(findings) != 1 || doc.Source[findings[0].Span.Start:findings[0].Span.End] != "x" {
		t.Errorf("got %+v", findings)
	}
}

func TestSitemapEntryLimit(t *testing.T) {
	for entries, want := range map[int]int{mostEntries: 0, mostEntries + 1: 1} {
		example := sitemapOf(strings.Repeat("<url><loc>https://example.com/</loc></url>", entries))
		if findings, _ := checktest.Findings(t, Checkers, check.Options{}, example); len(findings) != want {
			t.Errorf("%d entries give %d findings", entries, len(findings))
		}
	}
}

func TestSupportedCodes(t *testing.T) {
	for want, codes := range map[bool]string{true: "en en-gb zh-hant zh-hans-us x-default no", false: "en-uk en-eu es-419 en_us eng jp gb de-de-1996"} {
		for code := range strings.FieldsSeq(codes) {
			if isSupportedCode(code) != want {
				t.Errorf("%s: supported is %v", code, !want)
			}
		}
	}
}

// knownSite has the facts of a site, by path.
type knownSite map[string]*check.Target

func (s knownSite) Target(url string) *check.Target {
	if s[url] == nil {
		s[url] = &check.Target{URL: url}
	}
	return s[url]
}

func (knownSite) Twins(*check.Target, check.Trait) (int, *check.Target) { return 0, nil }
func (knownSite) Linked(target *check.Target) bool                      { return target.URL != "/orphan" }
func (knownSite) Whole() bool                                           { return true }
func (knownSite) Short(url string) string                               { return url }

func TestJudgementsAcrossPages(t *testing.T) {
	site := knownSite{
		"/moved": {URL: "/moved", Verdict: check.Redirect, Location: "/plain", Status: 302, Internal: true},
		"/gone":  {URL: "/gone", Verdict: check.Broken, Status: 404, Internal: true},
		"/shut":  {URL: "/shut", Verdict: check.Excluded, Disallowed: true, Internal: true},
	}
	for url, summary := range map[string]check.Summary{
		"/": {}, "/plain": {}, "/orphan": {}, "/hidden": {NoIndex: true}, "/copy": {Canonical: "/plain"}, "/de": {Alternates: []string{"/de", "/"}},
	} {
		summary.Kind = page.HTML
		site[url] = &check.Target{URL: url, Page: &summary, Status: 200, Verdict: check.OK, Internal: true}
	}
	for _, test := range []struct {
		name string
		// links are "canonical=URL", "entry=URL" or "LANG=URL".
		links, want string
		withLinks   bool
	}{
		{name: "own canonical, twice", links: "canonical=/ canonical=/"},
		{name: "chain", links: "canonical=/copy", want: "canonical-target:not canonical"},
		{name: "dead canonical", links: "canonical=/gone", want: "canonical-target:broken"},
		{name: "a dead link is listed once", links: "canonical=/gone", withLinks: true},
		{name: "conflict", links: "canonical=/moved canonical=/plain", want: "canonical-conflict:canonical"},
		{name: "sound versions", links: "en=/ de=/de x-default=/moved fr=https://unread.example/"},
		{name: "no return", links: "en=/ fr=/plain", want: "hreflang-return:fr"},
		{name: "no self", links: "de=/de", want: "hreflang-return:self"},
		{name: "preview of another site", links: "en=https://live.example/ de=https://live.example/de"},
		{name: "one code twice", links: "en=/ EN=/de", want: "hreflang-code:en"},
		{name: "version is noindex", links: "en=/ fr=/hidden", want: "hreflang-target:noindex"},
		{
			name: "sitemap", links: "entry=/plain entry=/moved entry=/shut entry=/hidden entry=/copy entry=/orphan",
			want: "sitemap-entry:redirect sitemap-entry:disallowed sitemap-entry:noindex sitemap-entry:not canonical sitemap-orphan:orphan",
		},
	} {
		summary := &check.Summary{Kind: page.HTML, Title: 1, Description: 1}
		var links []check.Link
		for text := range strings.FieldsSeq(test.links) {
			kind, url, _ := strings.Cut(text, "=")
			next := check.Link{URL: url, Target: site.Target(url), Use: page.Alternate, Lang: kind}
			switch kind {
			case "canonical":
				next.Use, summary.Canonical = page.Canonical, url
			case "entry":
				next.Use, summary.Kind = page.SitemapEntry, page.Sitemap
			default:
				summary.Alternates = append(summary.Alternates, url)
			}
			links = append(links, next)
		}
		site["/"].Page = summary
		checkers := Checkers
		if test.withLinks {
			checkers = slices.Concat(Checkers, link.Checkers)
		}
		selection, _ := check.Select(checkers, check.Options{})
		findings, err := selection.RunSite(site, site["/"], links)
		var got []string
		for _, finding := range findings {
			if name, ours := strings.CutPrefix(finding.Rule.ID, "seo/"); ours {
				got = append(got, name+":"+finding.Subject)
			}
		}
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q (%v), want %q", test.name, got, err, test.want)
		}
	}
}
