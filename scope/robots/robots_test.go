package robots

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"webvet/scope/weburl"
)

func TestAllows(t *testing.T) {
	const groups = "Disallow: /early\nUser-agent: *\nDisallow: /a\n\nUser-agent: web\nDisallow: /\n" +
		"user-agent: WebVet/2\nCrawl-delay: 1\nUser-agent: other\nDisallow: /b\nUser-agent: webvet\nDisallow: /c"
	for _, test := range []struct {
		name, body, allowed, disallowed string
		merged                          bool
	}{
		{name: "own groups", body: groups, allowed: "/early /a /x", disallowed: "/b /c"},
		{name: "merged", body: groups, allowed: "/early /x", disallowed: "/a /b /c", merged: true},
		{name: "longest, then allow", body: "User-agent: *\nDisallow: /\nDisallow: /p\nAllow: /p\nDisallow: /p*.gif", allowed: "/p /robots.txt", disallowed: "/ /p/a.gif"},
		{name: "anchors", body: "User-agent: *\nDisallow: /$\nDisallow: /a*z$\nDisallow: /$x", allowed: "/docs/ /b/az /azz/", disallowed: "/ /a/z /$x"},
		{name: "escapes", body: "User-agent: *\nDisallow: /é\nDisallow: /%7ex\nDisallow: /a/b\nDisallow: /%2A\nDisallow: /*?'", allowed: "/a%2Fb /x", disallowed: "/%c3%a9 /~x /* /?%27"},
		{name: "as saved", body: "\uFEFFUSER-AGENT:\t* #all\rjunk\r\n\tdissallow /a\t", allowed: "/b", disallowed: "/a"},
		{name: "a line cut by the limit", body: "User-agent: *\nDisallow: /a\n#" + strings.Repeat("-", MaxSize-40) + "\nDisallow: /bcd\nDisallow: /e", allowed: "/b /bcd /e", disallowed: "/a"},
	} {
		rules := Parse([]byte(test.body), "webvet", test.merged)
		for want, paths := range map[bool]string{true: test.allowed, false: test.disallowed} {
			for path := range strings.FieldsSeq(paths) {
				if rules.Allows(path) != want {
					t.Errorf("%s: %s allowed is %v", test.name, path, !want)
				}
			}
		}
	}
}

func TestStatuses(t *testing.T) {
	for status, want := range map[int]bool{0: false, 200: false, 301: true, 401: true, 404: true, 429: false, 503: false} {
		if got := FromResponse(status, []byte("User-agent: *\nDisallow: /"), "webvet", false).Allows("/a"); got != want {
			t.Errorf("after %d, allowed is %v", status, got)
		}
	}
}

func TestOtherFields(t *testing.T) {
	rules := Parse([]byte("Sitemap: https://a/1\nUser-agent: x\nCrawl-delay: 9\nAllow: /\n\r\nUser-agent: *\nCrawl-delay: .5\nDisallow: /a\nSitemap: https://a/2"), "webvet", false)
	if _, by := rules.Decide("/a"); by.Number != 8 || rules.CrawlDelay != time.Second/2 {
		t.Errorf("got %+v, by %+v", rules, by)
	}
}

func TestPatternsMatchAsExpressionsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`[/*][ab/*:.?]{0,5}\$?`).Draw(t, "pattern")
		expression := regexp.MustCompile("^" + strings.NewReplacer(`\*`, ".*", `\$`, "$").Replace(regexp.QuoteMeta(pattern)))
		rules := Parse([]byte("User-agent: *\nDisallow: "+pattern), "webvet", false)
		for _, path := range rapid.SliceOfN(rapid.StringMatching(`/[ab/:.?]{0,5}`), 20, 20).Draw(t, "paths") {
			if rules.Allows(path) == expression.MatchString(path) {
				t.Fatalf("%s on %s: allowed is %v", pattern, path, rules.Allows(path))
			}
		}
	})
}

func TestAcceptanceCases(t *testing.T) {
	text, err := os.ReadFile("../../../shared/accept/cases/robots.json")
	if err != nil {
		t.Skip("the acceptance cases are not here")
	}
	var cases []struct {
		Name, Robots, Agent, URL string
		Allowed                  bool
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if u, _ := weburl.Parse(c.URL); Parse([]byte(c.Robots), c.Agent, false).Allows(u.PathAndQuery()) != c.Allowed {
			t.Errorf("%s: want allowed to be %v", c.Name, c.Allowed)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("\uFEFFUser-agent: *\r\n Disallow: /a*b$ # c\rAllow /é\nCrawl-delay: 1e99", "/a/b")
	f.Fuzz(func(t *testing.T, body, path string) {
		for line := range Lines(body) {
			if text := body[line.Start:line.End]; !strings.HasPrefix(strings.TrimSpace(text), strings.TrimSpace(line.Name)) || strings.ContainsAny(text, "\r\n#") {
				t.Fatalf("%+v covers %q", line, text)
			}
		}
		rules := Parse([]byte(body), "webvet", false)
		if allowed, by := rules.Decide(path); !allowed && by == nil || rules.CrawlDelay < 0 {
			t.Fatalf("no line explains %+v", rules)
		}
	})
}
