package js_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/check"
	"webvet/check/checktest"
	"webvet/check/js"
	"webvet/page"
)

func findings(t *testing.T, doc *page.Document) []check.Finding {
	t.Helper()
	selection, err := check.Select(js.Checkers, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	found, err := selection.Run(nil, check.Rendered, doc, &check.Response{})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestDocumented(t *testing.T) { checktest.Examples(t, js.Checkers) }

func TestQuietWithoutABrowser(t *testing.T) {
	if found, _ := checktest.Findings(t, js.Checkers, check.Options{}, check.Example{Body: "<script>null.x</script>"}); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestInBrowser(t *testing.T) {
	permit := func(url, _ string) bool { return url != "http://cdn.test/lib.js" }
	pool := browsertest.Start(t, browser.Options{Tabs: 1, Permit: permit}, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "throw 'no cart'")
	}))
	for _, rule := range check.RulesOf(js.Checkers) {
		if bad := findings(t, browsertest.Render(t, pool, rule.Bad.Source())); len(bad) != 1 || bad[0].Rule != rule {
			t.Errorf("the bad example of %s gets %v", rule.ID, bad)
		}
		if good := findings(t, browsertest.Render(t, pool, rule.Good.Source())); len(good) > 0 {
			t.Errorf("the good example of %s gets %v", rule.ID, good)
		}
	}

	for html, want := range map[string][]string{
		"\ufeff<p>é😀<script>'😀'; missing()</script>":     {`error|missing|A script threw "ReferenceError: missing is not defined".`},
		"<p>\r\n\r\n<script>\r\n\r\n  absent()</script>": {`error|absent|A script threw "ReferenceError: absent is not defined".`},
		"<p>\n<script>\nlet a = oops oops</script>":      {`error|oops|A script threw "SyntaxError: Unexpected identifier 'oops'".`},
		"<script src=/cart.js></script>":                 {`error||A script threw "no cart" at http://site.test/cart.js:1:1.`},
		"<script src=http://cdn.test/lib.js></script><script>lib()</script>": {
			`warning|lib|A script threw "ReferenceError: lib is not defined". The cause may be that webvet kept the page from loading "http://cdn.test/lib.js".`,
		},
	} {
		doc := browsertest.Render(t, pool, html)
		var got []string
		for _, finding := range findings(t, doc) {
			got = append(got, fmt.Sprintf("%s|%s|%s", finding.Severity, doc.Source[finding.Span.Start:finding.Span.End], finding.Message))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", html, diff)
		}
	}
}

func TestSubjectIsStableAcrossPages(t *testing.T) {
	found := findings(t, &page.Document{Rendering: &page.Rendering{Problems: []page.ScriptProblem{
		{Message: "No price for item 17 at /shop/hats\nstack"}, {Message: "No price for item 4021 at /shop/socks"}, {Message: "No stock for item 17 at /shop/hats"},
	}}})
	if found[0].Subject != found[1].Subject || found[0].Subject == found[2].Subject {
		t.Errorf("subjects: %q, %q, %q", found[0].Subject, found[1].Subject, found[2].Subject)
	}
}
