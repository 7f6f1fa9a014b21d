package scope

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"webvet/check"
	"webvet/scope/weburl"
)

// simulate crawls, breadth first, a site that gives each page's links, and counts pages and refusals.
func simulate(t *testing.T, options Options, start string, most int, links func(weburl.URL) []string) (pages, cut int) {
	traps := newScope(t, options).NewTraps()
	level := []weburl.URL{address(t, start)}
	seen := map[weburl.URL]bool{level[0]: true}
	for hops := 0; len(level) > 0 && pages < most; hops++ {
		var next []weburl.URL
		for _, u := range level {
			pages++
			refs := links(u)
			var fresh []weburl.URL
			for _, ref := range refs {
				if link, _ := u.Resolve(ref, ""); !seen[link] {
					seen[link], fresh = true, append(fresh, link)
				}
			}
			traps.Measure(u, hops, bodyOf(refs), func(far weburl.URL) (body []byte, found []weburl.URL) {
				for _, ref := range links(far) {
					link, _ := far.Resolve(ref, "")
					found = append(found, link)
				}
				return bodyOf(links(far)), found
			})
			traps.Saw(u, hops, check.Hash(strings.Join(refs, " ")), fresh)
			for _, link := range fresh {
				if traps.Continues(u, link) != "" {
					cut++
				} else if ok, pattern := traps.Admit(link, hops+1); ok {
					next = append(next, link)
				} else if cut++; !strings.HasPrefix(pattern, origin) {
					t.Fatalf("%s is cut by %q", link, pattern)
				}
			}
		}
		level = next
	}
	return pages, cut
}

func bodyOf(refs []string) []byte {
	return []byte(strings.Join(refs, strings.Repeat("Words about the link. ", 5)))
}

// dated links each page to the dates that are some months and days away.
func dated(layout string, steps ...[2]int) func(weburl.URL) []string {
	return func(u weburl.URL) (refs []string) {
		date, err := time.Parse(layout, u.PathAndQuery())
		if err != nil {
			date = time.Now()
		}
		for _, step := range steps {
			refs = append(refs, date.AddDate(step[0]/12, step[0]%12, step[1]).Format(layout), date.AddDate(0, -step[0], -step[1]).Format(layout))
		}
		return refs
	}
}

// numbered links each page to the next, and with items to a page of its own, up to last.
func numbered(prefix string, last int, items bool) func(weburl.URL) []string {
	return func(u weburl.URL) (refs []string) {
		n, _ := strconv.Atoi(strings.TrimPrefix(u.PathAndQuery(), prefix))
		if n >= last || strings.HasPrefix(u.Path(), "/item") {
			return nil
		}
		if items {
			refs = append(refs, fmt.Sprintf("/item/%d", n))
		}
		return append(refs, prefix+strconv.Itoa(n+1))
	}
}

func always(refs ...string) func(weburl.URL) []string {
	return func(weburl.URL) []string { return refs }
}

func facets(u weburl.URL) (refs []string) {
	for _, name := range strings.Fields("color size brand fit cloth sort") {
		for _, value := range strings.Fields("a b c d") {
			if !strings.Contains(u.Query(), name) {
				refs = append(refs, "/shop?"+strings.TrimPrefix(u.Query()+"&"+name+"="+value, "&"))
			}
		}
	}
	return refs
}

// pathFacets adds each filter that a path lacks, at its end or in a fixed order.
func pathFacets(separator string, ordered bool) func(weburl.URL) []string {
	return func(u weburl.URL) (refs []string) {
		for _, name := range strings.Fields("color size brand fit cloth sort") {
			for _, value := range strings.Fields("a b c d") {
				filters := append(strings.Split(strings.TrimPrefix(u.Path(), "/shop"), "/")[1:], name+separator+value)
				if ordered {
					slices.Sort(filters)
				}
				if !strings.Contains(u.Path(), name) {
					refs = append(refs, path.Join("/shop", path.Join(filters...)))
				}
			}
		}
		return refs
	}
}

// endlessList has items on its first pages, and a next page for ever.
func endlessList(full int) func(weburl.URL) []string {
	return func(u weburl.URL) []string {
		if refs := numbered("/list?page=", full, true)(u); refs != nil || strings.HasPrefix(u.Path(), "/item") {
			return refs
		}
		return numbered("/list?page=", 1e18, false)(u)
	}
}

// stamped links to the same few pages, with a new token each time.
func stamped(paths ...string) func(weburl.URL) []string {
	random := rand.New(rand.NewPCG(1, 2))
	return func(weburl.URL) (refs []string) {
		for _, path := range paths {
			refs = append(refs, fmt.Sprintf("%s?t=1%015x", path, random.Uint64()))
		}
		return refs
	}
}

func TestAnEndlessListIsCutOnlyAfterItsItems(t *testing.T) {
	if pages, cut := simulate(t, Options{}, "/", 20_000, endlessList(3000)); pages < 6000 || pages > 6050 || cut != 1 {
		t.Errorf("%d pages, %d cut", pages, cut)
	}
}

func TestTrapsEnd(t *testing.T) {
	month, day, year := [2]int{1, 0}, [2]int{0, 1}, [2]int{12, 0}
	for name, test := range map[string]struct {
		most  int
		links func(weburl.URL) []string
	}{
		"months":            {60, dated("/c?month=2006-01", month)},
		"year and month":    {60, dated("/c?y=2006&m=1", month)},
		"days in the path":  {60, dated("/calendar/2006/01/02/", day)},
		"years and days":    {250, dated("/events/2006-01-02", day, month, year)},
		"unnamed months":    {120, dated("/2006/01/", month)},
		"unnamed days":      {120, dated("/2006/01/02/", day)},
		"counted months":    {30, numbered("/calendar?offset=", 1e9, false)},
		"counted paths":     {30, numbered("/calendar/", 1e9, false)},
		"empty pages":       {100, numbered("/list?page=", 1e9, false)},
		"counter as an ID":  {100, numbered("/p?id=", 1e9, false)},
		"counter in a path": {100, numbered("/caf%C3%A9/7/n", 1e9, false)},
		"filters in a path": {1500, pathFacets("-", false)},
		"pairs in a path":   {1500, pathFacets("/", false)},
		"sorted filters":    {2500, pathFacets("-", true)},
		"a new token":       {20, stamped("/a")},
		"tokens in a menu":  {300, stamped("/a", "/b", "/c", "/d", "/e")},
		"growing path":      {5, always("more/")},
		"growing pairs":     {5, always("a/b/page.html")},
		"branching path":    {200, always("a/", "b/", "c/", "d/", "e/")},
		"echoed path":       {5, func(u weburl.URL) []string { return []string{u.Path() + "x/"} }},
		"growing query":     {5, func(u weburl.URL) []string { return []string{"?" + u.Query() + "&a=1"} }},
		"filters":           {200, facets},
	} {
		if pages, cut := simulate(t, Options{}, "/", 20_000, test.links); pages > test.most || cut == 0 {
			t.Errorf("%s: %d pages, %d cut", name, pages, cut)
		}
	}
	if pages, cut := simulate(t, Options{NoTraps: true}, "/", 100, always("more/")); pages < 100 || cut > 0 {
		t.Errorf("with traps off: %d pages, %d cut", pages, cut)
	}
}

func TestLargeSitesAreCrawledWhole(t *testing.T) {
	archive := func(layout string) func(weburl.URL) []string {
		return func(u weburl.URL) []string {
			date, err := time.Parse(layout, u.PathAndQuery())
			if u.Path() == "/" {
				return []string{time.Now().Format(layout)}
			} else if err != nil || date.Year() < 1960 {
				return nil
			}
			return []string{date.AddDate(0, -1, 0).Format(layout), date.Format("/2006/01/02/post")}
		}
	}
	for name, links := range map[string]func(weburl.URL) []string{
		"chain of IDs":      numbered("/p?id=", 50_000, false),
		"chain of long IDs": numbered("/p?id=10000000000", 500, false),
		"chain of numbers":  numbered("/p?n=", 20_000, false),
		"events":            numbered("/calendar/event?id=", 500, false),
		"long list":         numbered("/list?sort=up&tag=go&page=", 12_000, true),
		"bare list":         numbered("/blog/page/", 3000, false),
		"archive":           archive("/blog/2006/01/"),
		"archive by query":  archive("/blog?month=2006-01"),
		"list of dated posts": func(u weburl.URL) []string {
			refs := numbered("/blog/page/", 600, false)(u)
			if n, _ := strconv.Atoi(strings.TrimPrefix(u.Path(), "/blog/page/")); u.Path() != "/post" {
				return append(refs, time.Now().AddDate(0, 0, -n).Format("/post?date=2006-01-02"))
			}
			return nil
		},
		"daily strip": func(u weburl.URL) []string {
			date, err := time.Parse("/strip/2006/01/02", u.Path())
			if err != nil {
				return []string{"/strip/2020/01/01"}
			}
			return []string{date.AddDate(0, 0, -min(date.Year()-2018, 1)).Format("/strip/2006/01/02")}
		},
		"numbered tree": func(u weburl.URL) []string {
			if strings.Count(u.Path(), "/") > 7 {
				return nil
			}
			return []string{u.Path() + "0/", u.Path() + "1/", u.Path() + "2/"}
		},
		"wide tree": func(u weburl.URL) (refs []string) {
			for i := 0; i < 8 && strings.Count(u.Path(), "/") < 6; i++ {
				refs = append(refs, fmt.Sprintf("%spart%d/", u.Path(), i))
			}
			return refs
		},
		"translations": func(u weburl.URL) (refs []string) {
			if u.Path() == "/" {
				return strings.Fields("/docs/ /de/docs/ /fr/docs/ /es/docs/ /ja/docs/ /de/old/docs/ /old/docs/")
			}
			_, rest, _ := strings.Cut(u.Path(), "/docs/")
			for i := 0; i < 12 && strings.Count(rest, "/") < 2; i++ {
				refs = append(refs, fmt.Sprintf("%s%c%d/", u.Path(), 'a'+strings.Count(rest, "/"), i))
			}
			return refs
		},
		"reference with recurring names": func(u weburl.URL) (refs []string) {
			if u.Path() != "/" {
				return nil
			}
			random, names := rand.New(rand.NewPCG(1, 2)), strings.Fields("java util net io spi event text security sql time")
			for module := range 60 {
				folder := fmt.Sprintf("/api/module%c%c/", 'a'+module/26, 'a'+module%26)
				for _, i := range random.Perm(len(names))[:2+module%3] {
					folder += names[i] + "/"
					for _, page := range strings.Fields("List Map Set Queue package-summary") {
						refs = append(refs, folder+page+".html", folder+"class-use/"+page+".html")
					}
				}
			}
			return refs
		},
		"tree of like pages": func(u weburl.URL) []string {
			if strings.Count(u.Path(), "/") > 3 {
				return nil
			}
			return []string{"d0/", "d1/"}
		},
	} {
		if pages, cut := simulate(t, Options{}, "/", 1e6, links); cut > 0 || pages < 15 {
			t.Errorf("%s: %d pages, %d cut", name, pages, cut)
		}
	}
}
