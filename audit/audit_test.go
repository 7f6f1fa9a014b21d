package audit

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

func parse(t *testing.T, html string) *page.Document {
	t.Helper()
	doc, err := page.Parse(page.Input{Kind: page.HTML, Body: []byte(html)})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSurroundingsLeaveOutWhatVaries(t *testing.T) {
	for html, want := range map[string]string{
		`<div class="footer"><table><tr><td id=it>`:                   "div.footer td",
		`<div class="footer"><p id=it class="note wide">`:             "p.note",
		`<nav><ul><li class="active"><a id=it class="css-1x2y3z">`:    "nav a",
		`<div class="post-1234 post"><img id=it>`:                     "div.post img",
		`<div class="Card_title__xKqAb"><b id=it class="sc-bdVaJa">`:  "div.Card_title b",
		`<div class="card__title"><b id=it class="kXhTbQ svelte-ab">`: "div.card__title b",
		`<body class="about"><div><img id=it>`:                        "img",
	} {
		if got := surroundingsOf(parse(t, html).ByID("it")).String(); got != want {
			t.Errorf("%s gives %q, want %q", html, got, want)
		}
	}
}

func TestPasswordsInURLsAreMaskedInPlace(t *testing.T) {
	for text, want := range map[string]string{
		`<a href="https://ann:pw@a.test/">ftp://b:c:d@e`: `<a href="https://ann:**@a.test/">ftp://b:***@e`,
		`https://ann@a.test/ mailto:a@b.test`:            "",
		`https://a.test:8080/@ann //a.test/x:y@z`:        "",
		`// note:see@here`:                               "",
		`//a{color:red}@media print{}`:                   "",
	} {
		original := []byte(text)
		got := string(maskPasswords(original))
		if want == "" {
			want = text
		}
		if got != want || string(original) != text {
			t.Errorf("%s gives %s, and leaves %s", text, got, original)
		}
	}
}

func TestStoredHeadersHoldNoCredentials(t *testing.T) {
	got := storable(http.Header{
		"Set-Cookie": {"id=1; Path=/; Secure", "bare"}, "X-Csrf-Token": {"2"}, "Www-Authenticate": {"Basic"},
		"Location": {"https://a:b@c.test/?access_token=3&page=4"},
	})
	want := http.Header{
		"Set-Cookie": {"id=hidden; Path=/; Secure", "hidden"}, "X-Csrf-Token": {"hidden"}, "Www-Authenticate": {"Basic"},
		"Location": {"https://a:*@c.test/?access_token=hidden&page=4"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAnErrorPageLooksMissing(t *testing.T) {
	for title, want := range map[string]bool{
		"404 Not Found": true, "Page not found | Shop": true, "Error 404 (Not Found)!!1": true, "Oops! That page can’t be found.": true, "404": true,
		"Designing a 404 page": false, "Why my keys were not found": false, "Room 404": false, "RFC 404 - Host names": false,
	} {
		if doc := parse(t, "<title>"+title+"</title>"); looksMissing(doc, title) != want {
			t.Errorf("%q looks missing: want %t", title, want)
		}
	}
}

func TestRobotsDirectivesAreReadForUsOnly(t *testing.T) {
	for list, want := range map[string]string{
		"NoIndex, nofollow": "noindex nofollow", "none": "noindex nofollow", "googlebot: nofollow": "", "webvet: nofollow": "nofollow",
		"max-image-preview:none, noindex": "noindex", "unavailable_after: 2030-01-01, nofollow": "nofollow",
	} {
		doc := parse(t, "")
		s := summarise(doc, doc, http.Header{"X-Robots-Tag": {list}}, result.Links{}, result.BodyID{})
		if s.NoIndex != strings.Contains(want, "noindex") || s.NoFollow != strings.Contains(want, "nofollow") {
			t.Errorf("%q gives noindex %t, nofollow %t", list, s.NoIndex, s.NoFollow)
		}
	}
}

func TestALoginBoxInTheHeaderMakesNoLoginPage(t *testing.T) {
	const field = `<input type=password>`
	for _, test := range []struct {
		url, title, body string
		want             bool
	}{
		{"https://a.test/users/sign_in?next=/", "Shop", field, true},
		{"https://a.test/orders", "Sign in – Shop", field, true},
		{"https://a.test/orders", "Orders", field, false},
		{"https://a.test/login", "Change your login", field + field, false},
		{"https://a.test/docs/login.html", "Login", "", false},
	} {
		if got := isLoginPage(parse(t, test.body), test.url, test.title); got != test.want {
			t.Errorf("%+v gives %t", test, got)
		}
	}
}

func TestCausesAreRankedAndDistinctFaultsStayApart(t *testing.T) {
	fault := func(subject string, severity check.Severity, n int) result.Fault {
		return result.Fault{Rule: "html/x", Subject: subject, Severity: severity, Cause: result.CauseOf("html/x", subject, ""), Occurrences: make([]result.Occurrence, n)}
	}
	sums := newTally()
	for id, faults := range [][]result.Fault{
		{fault("often", check.Warning, 9), fault("wide", check.Warning, 1)},
		{fault("wide", check.Warning, 1), fault("wide", check.Warning, 2), fault("grave", check.Error, 1)},
	} {
		sums.add(&result.Record{Page: result.Page{ID: int32(id + 1), Outcome: result.Checked}, Own: result.Pack(faults)}, nil)
	}
	var got [][3]any
	for _, cause := range sums.rank() {
		got = append(got, [3]any{cause.Subject, cause.Pages, cause.Issues})
	}
	if diff := cmp.Diff([][3]any{{"grave", 1, 1}, {"wide", 2, 4}, {"often", 1, 9}}, got); diff != "" || sums.stats.Valid != 1 {
		t.Errorf("%s\n%d valid pages, want 1", diff, sums.stats.Valid)
	}
}
