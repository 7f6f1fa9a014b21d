package scope

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func drawScope(tb testing.TB, t *rapid.T, folder string) *Scope {
	pick := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	some := func(texts ...string) []Setting {
		return settings(rapid.SliceOfN(rapid.SampledFrom(texts), 0, 3).Draw(t, "settings")...)
	}
	patterns := []string{"/a", "!/a/", "b$", "logout", "/"}
	return newScope(tb, Options{
		WWW: pick(wwwWords...), SessionIDs: pick(sessionWords...), Query: pick(queryWords...), Robots: pick(robotsWords...),
		Boundary: pick("below", "site", "rules", "re:/b"), IgnoreCase: rapid.Bool().Draw(t, "case"),
		MaxDepth: rapid.IntRange(0, 2).Draw(t, "depth"), MaxHops: rapid.IntRange(0, 2).Draw(t, "hops"),
		Excludes: some(patterns...), Includes: some(patterns...),
		Rules: some("/", "/a SKIP", "b NOINDEX", "far.test NOFOLLOW STOP", "!re:a NOINDEX NOFOLLOW", "type:css SKIP", "/ SKIP DISABLED"),
		Maps:  some(origin+"/b="+origin+"/b/b", "https://far.test/a="+folder, `re:^http://far\.test/(\w)=`+origin+"/a/$1"),
	}, "/a/")
}

func drawAddress(t *rapid.T) string {
	pieces := rapid.SampledFrom(strings.Fields("a b a/ a/ b/ / A É %c3%89 %7e %2F % %25 %41 ; ;jsessionid=1 ;JSESSIONID=1 (S(x))/ ? & = PHPSESSID=2 # logout"))
	return rapid.SampledFrom([]string{origin, origin, "http://u:p@www.example.com", "https://far.test", "http://far.test", "file://"}).Draw(t, "origin") +
		"/" + strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(t, "path"), "")
}

func TestIdentityIsIdempotent(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		s := drawScope(t, r, folder)
		for range 20 {
			fetch, key := s.Locate(address(t, drawAddress(r)))
			if again, sameKey := s.Locate(fetch); again != fetch || sameKey != key {
				r.Fatalf("%s (%s) became %s (%s)", fetch, key, again, sameKey)
			}
			// A key is not requested, so the mappings are not for it.
			unmapped := newScope(t, Options{WWW: s.options.WWW, SessionIDs: s.options.SessionIDs, IgnoreCase: s.options.IgnoreCase}, "/a/")
			if _, sameKey := unmapped.Locate(address(t, key)); sameKey != key {
				r.Fatalf("the key %s of %s became %s", key, fetch, sameKey)
			}
		}
	})
}

// replay works out the answers from nothing but the trace, as its reader would.
func replay(steps []Entry) Decision {
	last := map[Step]Entry{}
	for _, entry := range steps {
		if entry.Result == Match {
			last[entry.Step] = entry
		}
	}
	matched := func(any ...Step) bool {
		return slices.ContainsFunc(any, func(step Step) bool { return last[step].Result == Match })
	}
	says := func(word string) bool { return strings.Contains(last[StepRule].Detail, word) }
	index, follow := !says("NOINDEX") && !says("SKIP"), !says("NOFOLLOW") && !says("SKIP")
	if matched(StepStart) {
		return Decision{Request: true, Validate: true, Follow: follow || !index}
	}
	request := !matched(StepSessionID) && last[StepQuery].Source != "--query skip" && !says("SKIP") &&
		(matched(StepInclude) || !matched(StepRobots, StepDangerous, StepExclude))
	onlyRules := slices.ContainsFunc(steps, func(entry Entry) bool { return entry.Source == "--boundary rules" })
	inside := matched(StepBoundary) || matched(StepRule) && (index || onlyRules) && !says("outside every")
	crawl := request && inside && !matched(StepQuery, StepDepth, StepHops)
	return Decision{Request: request, Validate: crawl && index, Follow: crawl && follow && !says("another site")}
}

func TestTheTraceExplainsTheVerdict(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		s := drawScope(t, r, folder)
		for range 20 {
			q := Query{
				URL: address(t, drawAddress(r)), Hops: rapid.IntRange(0, 3).Draw(r, "hops"), Spider: rapid.Bool().Draw(r, "spider"),
				MediaType: rapid.SampledFrom([]string{"", "text/css"}).Draw(r, "type"), Robots: s.ParseRobots(200, []byte("User-agent: *\nDisallow: /a/b")),
			}
			x := s.Explain(q)
			q.URL, _ = s.Locate(q.URL)
			got := s.Decide(q)
			listed := slices.ContainsFunc(x.Steps, func(entry Entry) bool { return entry.Step == got.Step })
			if got != x.Decision || listed == (got.Validate && got.Follow) {
				r.Fatalf("Decide gives %s\n%s", answers(got), x)
			}
			if got.Step, got.NeedsType = NoStep, false; got != replay(x.Steps) {
				r.Fatalf("the trace reads as %s\n%s", answers(replay(x.Steps)), x)
			}
		}
	})
}

func FuzzPattern(f *testing.F) {
	for _, expression := range []string{`/a(?!b)c+\.html$`, `(?i)AB|c`, `a(bc)?d{0}e`, `(?<=a)b\Kc`} {
		f.Add(expression, "/acc.html", false)
	}
	f.Fuzz(func(t *testing.T, expression, text string, ignoreCase bool) {
		p, err := newRegex(expression, false, ignoreCase)
		if err != nil || strings.ContainsFunc(expression+text, func(r rune) bool { return r > '~' }) {
			return
		}
		if want, _ := p.regex.MatchString(text); want {
			if got, err := p.matchForm(text, strings.ToLower(text)); !got && err == nil {
				t.Fatalf("the literal %q hides a match", p.literal)
			}
		}
	})
}
