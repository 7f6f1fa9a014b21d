package scope

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"webvet/scope/weburl"
)

const origin = "https://example.com"

// address takes a path to be on the origin.
func address(tb testing.TB, ref string) weburl.URL {
	tb.Helper()
	if strings.HasPrefix(ref, "/") {
		ref = origin + ref
	}
	u, err := weburl.Parse(ref)
	if err != nil {
		tb.Fatalf("%s: %v", ref, err)
	}
	return u
}

func settings(texts ...string) (all []Setting) {
	for _, text := range texts {
		all = append(all, Setting{text, "--flag"})
	}
	return all
}

func newScope(tb testing.TB, options Options, starts ...string) *Scope {
	tb.Helper()
	s, err := New(options)
	if err != nil {
		tb.Fatal(err)
	}
	for _, start := range starts {
		s.AddStart(address(tb, start))
	}
	return s
}

// answers writes a decision as the initials of what it allows, and its step.
func answers(d Decision) string {
	text := ""
	for i, yes := range []bool{d.Request, d.Validate, d.Follow} {
		if yes {
			text += "RVF"[i : i+1]
		}
	}
	return strings.TrimSpace(text + " " + d.Step.String())
}

func TestDecide(t *testing.T) {
	const robotsFile = "User-agent: *\nDisallow: /docs/private\nUser-agent: other\nDisallow: /docs/other"
	for _, test := range []struct {
		name    string
		options Options
		query   Query
		want    map[string]string
	}{
		{"defaults", Options{}, Query{}, map[string]string{
			"/docs/a/b.html?x=/y": "RVF", "http://www.example.com/docs/a": "RVF", "/docs-old/": "R boundary", "/docs": "R boundary",
			"https://example.com:8443/docs/": "R boundary", "/docs/private": "robots", "/docs/5/delete": "dangerous", "mailto:a@b": "identity",
		}},
		{"distinct www", Options{WWW: "Distinct"}, Query{}, map[string]string{"https://www.example.com/docs/": "R boundary"}},
		{"site", Options{Boundary: "SITE", MaxDepth: 1}, Query{}, map[string]string{"/a/b": "RVF", "/docs/a/b": "R depth", "https://a.example.com/": "R boundary"}},
		{"depth", Options{MaxDepth: 1}, Query{}, map[string]string{"/docs/a/b": "RVF", "/docs/a/b/": "R depth"}},
		{"hops", Options{MaxHops: 2, Rules: settings("/")}, Query{Hops: 3}, map[string]string{"/docs/a": "R hops", "/a": "R hops"}},
		{"style sheets", Options{MaxHops: 1}, Query{Hops: 2, Stylesheet: true}, map[string]string{"/s.css": "RVF", "https://cdn.test/s.css": "R boundary"}},
		{"remote", Options{FollowRemote: true}, Query{}, map[string]string{"https://far.test/a": "RVF", "https://far.test/logout": "dangerous"}},
		{"expression", Options{Boundary: `re:/(?P<lang>en|de)/(?!old)`}, Query{}, map[string]string{"/de/a": "RVF", "/de/old": "R boundary", "/docs/": "RVF"}},
		{"all", Options{All: true}, Query{}, map[string]string{"https://far.test/": "RVF"}},
		{"query check", Options{Query: "check"}, Query{}, map[string]string{"/docs/a?b": "R query"}},
		{"skips", Options{Query: "skip", SessionIDs: "skip"}, Query{}, map[string]string{"/docs/a?b": "query", "/docs/a;jsessionid=1": "session-id"}},
		{"robots off", Options{Robots: "off"}, Query{}, map[string]string{"/docs/private": "RVF"}},
		{"another agent", Options{RobotsAgent: "Other"}, Query{}, map[string]string{"/docs/private": "RVF", "/docs/other": "robots"}},
		{"filters", Options{Excludes: settings("/old/", `\.pdf$`, "/docs/café"), Includes: settings("/old/keep", "/private", "logout", "/shop")}, Query{}, map[string]string{
			"/docs/old/a": "exclude", "/old/a": "exclude", "/docs/x/old/": "RVF", "https://far.test/a.pdf": "exclude", "/docs/café": "exclude",
			"/docs/old/keep": "RVF", "/docs/private": "RVF", "/docs/?logout": "RVF", "/shop": "R boundary",
		}},
		{"negation and the start", Options{Excludes: settings("!/en/")}, Query{}, map[string]string{"/docs/": "RVF", "/docs/en/": "RVF", "/docs/de/": "exclude"}},
		{"ignore case", Options{IgnoreCase: true, Excludes: settings("/OLD/"), Rules: settings("Print NOINDEX")}, Query{}, map[string]string{
			"/DOCS/a": "RVF", "/Docs/old/": "exclude", "/docs/PRINT": "RF rule",
		}},
		{"rules", Options{Rules: settings("/f/ SKIP", "/f/a STOP", "/a noindex nofollow", "/b SKIP DISABLED", "private", ".cgi NOINDEX")}, Query{}, map[string]string{
			"/docs/f/b": "rule", "/docs/f/a": "RVF", "/docs/a": "R rule", "/docs/b": "RVF", "/docs/private": "robots", "/f/a": "RVF", "/x.cgi": "R boundary",
		}},
		{"only rules", Options{Boundary: "rules", Rules: settings("/list NOINDEX", "!re:list|docs")}, Query{}, map[string]string{
			"/docs/": "RVF", "/docs/a": "R boundary", "/list": "RF rule", "/a": "RVF", "https://far.test/": "RV rule",
		}},
		{"other sites", Options{Rules: settings("/", "far.test", `re:^https://(a|b)\.near\.test/`)}, Query{}, map[string]string{
			"https://else.test/": "RV rule", "https://www.far.test/": "RVF", "https://else.test/?far.test": "RV rule",
			"https://notfar.test/": "RV rule", "https://a.near.test/": "RVF",
		}},
		{"type", Options{Rules: settings("!type:html NOINDEX")}, Query{MediaType: "text/css"}, map[string]string{"/docs/a": "RF rule"}},
		{"unknown type", Options{Rules: settings("!type:html SKIP")}, Query{}, map[string]string{"/docs/a": "RVF"}},
		{"slow expression", Options{Excludes: settings(`(x+x+)+(?=y)`)}, Query{}, map[string]string{"/docs/" + strings.Repeat("x", 60) + "-y": "time-limit"}},
	} {
		s := newScope(t, test.options, "/docs/")
		for ref, want := range test.want {
			q := test.query
			q.URL, _ = s.Locate(address(t, ref))
			q.Spider, q.From, q.Robots = true, address(t, "/docs/"), s.ParseRobots(200, []byte(robotsFile))
			if got := answers(s.Decide(q)); got != want {
				t.Errorf("%s: %s: got %q, want %q\n%s", test.name, ref, got, want, s.Explain(q))
			}
		}
	}
}

func TestIdentity(t *testing.T) {
	for _, test := range []struct {
		options  Options
		ref, key string
	}{
		{Options{}, "https://me:secret@www.example.com/a#b", origin + "/a"},
		{Options{}, "https://www.far.test/%7ea%c3%a9", "https://www.far.test/~a%C3%A9"},
		{Options{}, "/(S(abc))/a;JSESSIONID=1;v=2?PHPSESSID=x&sid=7&session_id=12", origin + "/a;v=2?sid=7&session_id=12"},
		{Options{}, "/a?phpsessid=x", origin + "/a"},
		{Options{SessionIDs: "any"}, "/a;v=2/b?c", origin + "/a?c"},
		{Options{SessionIDs: "keep"}, "/a;jsessionid=1", origin + "/a;jsessionid=1"},
		{Options{IgnoreCase: true}, "/CAFÉ/A%2FB?Q", origin + "/caf%C3%A9/a%2Fb?Q"},
		{Options{Query: "strip"}, "/a?b", origin + "/a"},
		{Options{}, "file:///site//a%2Bb/?v=1", "file:///site/a+b/index.html"},
	} {
		if _, key := newScope(t, test.options, "/").Locate(address(t, test.ref)); key != test.key {
			t.Errorf("%s: got %s, want %s", test.ref, key, test.key)
		}
	}
}

func TestOrdinaryURLsCostNoAllocation(t *testing.T) {
	s, u := newScope(t, Options{}, "https://www.example.com/"), address(t, "https://www.example.com/a/b.html?id=7#c")
	if n := testing.AllocsPerRun(10, func() {
		fetch, _ := s.Locate(u)
		s.Decide(Query{URL: fetch, Spider: true, LinkText: "Next page"})
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestMappingAndLocalFolders(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"my site", "blog", "plain"} {
		if err := os.Mkdir(filepath.Join(top, name), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	s := newScope(t, Options{Maps: settings(
		origin+"="+filepath.Join(top, "my site"), origin+"/news="+filepath.Join(top, "blog"),
		"https://old.test/=https://old.test/v2", `re:^https://cdn\d\.test/(?=\w)(\w+)/v\d+/=http://localhost:81/\1/`,
		`re:^https://files\.test/x(.*)=`+filepath.Join(top, "blog", "$1"),
	)})
	s.AddRoot(filepath.Join(top, "plain"))
	if roots := s.Roots(); len(roots) != 3 || roots[1] != filepath.Join(top, "my site") {
		t.Errorf("the roots are %q", roots)
	}
	files := strings.NewReplacer("~/", folderURL(top).String())
	for _, test := range []struct{ base, ref, want string }{
		{"https://far.test/", "https://www.example.com/é/?q", "~/my%20site/%C3%A9/index.html"},
		{"https://far.test/", origin + "/news", "~/blog/index.html"},
		{"https://far.test/", origin + "/newsletter", "~/my%20site/newsletter"},
		{"https://far.test/", origin + "/..%2F..%2Fsecret", "~/my%20site/..%252F..%252Fsecret"},
		{"https://far.test/", "https://files.test/x../secret", "~/blog/secret"},
		{"https://far.test/", "https://old.test/a?b", "https://old.test/v2/a?b"},
		{"https://old.test/v2/a", "b", "https://old.test/v2/b"},
		{"https://far.test/", "https://cdn1.test/lib/v3/a.js", "http://localhost:81/lib/a.js"},
		{"https://far.test/", "~/plain/a.html", "refused"},
		{"~/plain/a/b.html", "/c.html", "~/plain/c.html"},
		{"~/plain/a/b.html", `..\%2e%2e/../c.html`, "~/plain/c.html"},
		{"~/plain/a/b.html", "//far.test/a.js", "https://far.test/a.js"},
		{"~/plain/a/b.html", "~/secret", "refused"},
		{"~/blog/a.html", "/news/b.html", "~/blog/b.html"},
		{"~/blog/a.html", "../b.html", "~/my%20site/b.html"},
		{"~/lone/a.html", "../b.html", "~/b.html"},
	} {
		u, err := s.Resolve(address(t, files.Replace(test.base)), files.Replace(test.ref), "")
		fetch, _ := s.Locate(u)
		got := fetch.String()
		if errors.Is(err, ErrLocalFile) {
			got = "refused"
		}
		if got != files.Replace(test.want) {
			t.Errorf("%s on %s: got %s (%v), want %s", test.ref, test.base, got, err, test.want)
		}
	}
}

func TestCovers(t *testing.T) {
	s := newScope(t, Options{Rules: settings("/docs/", "/ NOINDEX STOP DISABLED", "shop.test/cart", "ads.test SKIP")}, "/a/")
	s.AddSite(address(t, "http://127.0.0.1:3000"))
	for ref, want := range map[string]bool{
		"http://www.example.com": true, "https://127.0.0.1:3000": true, "https://shop.test": true, "https://bank.test/docs/": true,
		"https://bank.test": false, "https://ads.test": false, "http://127.0.0.1:3001": false,
	} {
		if s.Covers(address(t, ref)) != want {
			t.Errorf("%s: covered is %v", ref, !want)
		}
	}
	if hosts, all := s.Hosts(); !all || !slices.Equal(hosts, []string{"127.0.0.1:3000", "example.com", "www.example.com"}) {
		t.Errorf("got %q, %v", hosts, all)
	}
	if _, all := newScope(t, Options{Rules: settings("/ NOINDEX")}, "/").Hosts(); all {
		t.Error("a rule that brings in nothing covers every host")
	}
}

func TestBadOptionsNameTheirSource(t *testing.T) {
	for want, options := range map[string]Options{
		`--query: "stirp" is not one of follow, check, skip or strip. Did you mean "strip"?`: {Query: "stirp"},

		`rules.txt:3: "NOFOLOW" is not`: {Rules: ReadRules("# one\r\n\r\n/a\tNOFOLOW", "rules.txt")},
		"--flag: INDEX contradicts":     {Rules: settings("/a index skip")},
		`Write ".*" for any text`:       {Excludes: settings("*.pdf")},
		"--boundary: missing closing )": {Boundary: "re:(a"},
		"is not FROM=TO":                {Maps: settings(origin)},
		"is neither a folder":           {Maps: settings(origin + "=./no/such/folder")},
		"is neither re:REGEX":           {Maps: settings("example.com=.")},
		"cannot be negative":            {MaxHops: -1},
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRuleFilesAsSaved(t *testing.T) {
	want := []Setting{{"/a#b SKIP", "r:2"}, {"/c", "r:4"}}
	for _, text := range []string{"# rules\n/a#b SKIP\n\n/c", " #rules\r\n\t/a#b \tSKIP # why\r\n \r\n/c\r\n", "\r/a#b SKIP\r\r/c\r"} {
		if got := ReadRules(text, "r"); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestStartsMayBeAddedDuringACrawl(t *testing.T) {
	s := newScope(t, Options{Rules: settings("re:x+y SKIP")})
	var group sync.WaitGroup
	for i := range 50 {
		u := address(t, fmt.Sprintf("/%d/xx", i))
		group.Go(func() {
			s.AddRemote(u)
			if d := s.Decide(Query{URL: u}); !d.Validate || s.IsStart(u) {
				t.Errorf("%s: %s", u, answers(d))
			}
		})
	}
	group.Wait()
}

func BenchmarkDecide(b *testing.B) {
	var rules []string
	for i := range 50 {
		rules = append(rules, fmt.Sprintf("/section-%d/ NOINDEX", i), fmt.Sprintf(`re:/archive-%d/\d+\.html$ SKIP`, i))
	}
	for name, options := range map[string]Options{"default": {}, "100-rules": {Rules: settings(rules...)}} {
		s := newScope(b, options, "/docs/")
		q := Query{URL: address(b, "/docs/library/archive-7/2026.html"), Spider: true, LinkText: "Built-in functions"}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.Decide(q)
			}
		})
	}
}
