package bench

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"webvet/audit/result"
	"webvet/check"
	"webvet/dashboard"
	"webvet/page"
	"webvet/store"
)

const (
	storedPages = 100_000
	storedSite  = "https://shop.example"
	// These two have 10 MB and 100,000 issues each.
	longPage, oneLinePage = 2, 3
	// crowdedPage has 20,000 causes of its own.
	crowdedPage = 4
)

// idleController is a dashboard's controller that is asked for its status only.
type idleController struct{ dashboard.Controller }

func (idleController) Status() dashboard.Status { return dashboard.Status{} }

func storedURL(id int) string {
	return fmt.Sprintf("%s/shop/department-%d/shelf-%d/article-%d.html", storedSite, id%20, id%997, id)
}

// storedRun builds the records of a run, and sums them up as an audit would.
type storedRun struct {
	run    *result.Run
	causes map[result.CauseID]*result.Cause
	pages  map[result.CauseID][]int32
}

func (s *storedRun) fault(id int, rule, subject string, offsets ...int) result.Fault {
	fault := result.Fault{Rule: rule, Subject: subject, Message: subject + " is not as it should be.", Severity: check.Error, Cause: result.CauseOf(rule, subject, "")}
	for _, at := range offsets {
		place := check.Place{Span: page.Span{Start: int32(at), End: int32(at + 8)}, Line: 1, Column: int32(at + 1)}
		fault.Occurrences = append(fault.Occurrences, result.Occurrence{Place: place})
	}
	cause := s.causes[fault.Cause]
	if cause == nil {
		cause = &result.Cause{Fault: fault, Example: int32(id)}
		cause.Occurrences = fault.Occurrences[:1]
		s.causes[fault.Cause] = cause
	}
	cause.Issues += len(offsets)
	s.pages[fault.Cause] = append(s.pages[fault.Cause], int32(id))
	return fault
}

// record gives each page faults of its template and its section, and every twentieth a broken link of its own.
func (s *storedRun) record(id int) (*result.Record, []byte) {
	const paragraph = `<p class="text">A sturdy article for every <a href="/home">home</a> and garden, in stock now, sent free.</p>`
	source := fmt.Sprintf("<!DOCTYPE html>\n<title>Article %d</title>\n", id) + strings.Repeat(paragraph+"\n", 20)
	faults := []result.Fault{
		s.fault(id, "html/duplicate-id", "footer", 60, 200),
		s.fault(id, "html/obsolete-element", fmt.Sprint("banner of run ", s.run.ID), 300),
		s.fault(id, "html/missing-child", fmt.Sprint("shelf ", id%997), 400),
	}
	if id%20 == 0 {
		faults = append(faults, s.fault(id, "link/broken", fmt.Sprint("/gone/", id, "/", int64(id/20%2)*s.run.ID), 500))
	}
	if id == longPage || id == oneLinePage {
		source = strings.Repeat(paragraph+map[int]string{longPage: "\n"}[id], 100_000)
		offsets := make([]int, 100_000)
		for i := range offsets {
			offsets[i] = i*len(source)/len(offsets) + 3
		}
		faults = append(faults, s.fault(id, "html/unknown-attribute", "class", offsets...))
	}
	if id == crowdedPage {
		for at := range 20_000 {
			faults = append(faults, s.fault(id, "html/unknown-attribute", fmt.Sprint("name-", at), at%len(source)))
		}
	}
	var links result.Links
	for i := range 30 {
		links.Targets = append(links.Targets, result.Reference{URL: storedURL((id+i*i)%storedPages + 1), Text: "An article"})
		links.Links = append(links.Links, result.Link{Target: int32(i)})
	}
	hash := sha256.Sum256([]byte(source))
	record := &result.Record{
		Page: result.Page{
			ID: int32(id), URL: storedURL(id), Title: fmt.Sprint("Article ", id), Outcome: result.Checked, Status: http.StatusOK, Verdict: check.OK,
			MediaType: "text/html", Size: int64(len(source)), Duration: time.Duration(id * 7919 % 100_003 * 1000),
			Seen: s.run.Started.Add(time.Duration(id) * time.Millisecond), Traits: result.InScope | result.Internal,
		},
		Body: result.BodyID(hash[:]), Own: result.Pack(faults), Links: result.Pack(links), Header: result.Pack(http.Header{"Server": {"shop"}}),
	}
	record.Counts.AddFaults(faults)
	return record, []byte(source)
}

func storeRun(db *store.Store) error {
	s := storedRun{causes: map[result.CauseID]*result.Cause{}, pages: map[result.CauseID][]int32{}, run: &result.Run{
		Command: "crawl", Starts: []string{storedSite + "/"}, Site: storedSite, Started: time.Now(), State: result.Finished,
		Scope: result.Scope{Starts: []string{storedSite + "/"}}, Stats: result.Stats{Checked: storedPages, Statuses: map[int]int{http.StatusOK: storedPages}},
	}}
	recorder, err := db.Begin(s.run)
	if err != nil {
		return err
	}
	referrers := make([]result.Referrers, storedPages+1)
	for id := 1; id <= storedPages; id++ {
		recorder.Put(s.record(id))
		referrers[id] = result.Referrers{Count: 3, Pages: []int32{1, 2, 3}}
	}
	var ranked []*result.Cause
	for id, cause := range s.causes {
		cause.Pages, cause.PageIDs = len(s.pages[id]), result.Pack(s.pages[id])
		ranked = append(ranked, cause)
	}
	slices.SortFunc(ranked, func(a, b *result.Cause) int { return b.Pages - a.Pages })
	s.run.Stats.Causes.Errors = len(ranked)
	_ = recorder.Sum(s.run, ranked, referrers) // Close reports a failure
	return recorder.Close()
}

func viewOf(b *testing.B, board http.Handler, path string) string {
	response := httptest.NewRecorder()
	board.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	if response.Code != http.StatusOK {
		b.Fatalf("%s gave %d: %s", path, response.Code, response.Body)
	}
	return response.Body.String()
}

// BenchmarkDashboard times each view of a run of 100,000 pages and 26,000 causes, stored beside another like it.
// "opening" is the one-time reading of a run's list of pages, which the other views find done.
func BenchmarkDashboard(b *testing.B) {
	db, err := store.Open(filepath.Join(b.TempDir(), "webvet.db"))
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	for range 2 {
		if err := storeRun(db); err != nil {
			b.Fatal(err)
		}
	}
	board := dashboard.New(db, idleController{})
	defer board.Close()
	for strings.Contains(viewOf(b, board, "/runs/2/pages?in=text&q=garden"), "being built") {
		time.Sleep(time.Second)
	}
	for _, view := range [][2]string{
		{"runs", "/runs"},
		{"overview", "/runs/2"},
		{"causes", "/runs/2/causes"},
		{"causes-last", "/runs/2/causes?severity=error&rule=link&p=9999"},
		{"cause-on-every-page", "/runs/2/causes/" + result.CauseOf("html/duplicate-id", "footer", "").String() + "?p=1000"},
		{"pages", "/runs/2/pages"},
		{"pages-by-time-last", "/runs/2/pages?sort=-time&p=9999"},
		{"pages-in-folder", "/runs/2/pages?folder=" + storedSite + "/shop/department-3/"},
		{"search-url", "/runs/2/pages?q=Article+7"},
		{"search-text-rare", "/runs/2/pages?in=text&q=77777"},
		{"search-text-everywhere", "/runs/2/pages?in=text&q=garden"},
		{"page", "/runs/2/pages/50000"},
		{"page-of-10MB", fmt.Sprintf("/runs/2/pages/%d?at=9000000", longPage)},
		{"page-of-one-line", fmt.Sprintf("/runs/2/pages/%d?at=9000000&cause=%s", oneLinePage, result.CauseOf("html/unknown-attribute", "class", ""))},
		{"page-of-many-causes", fmt.Sprint("/runs/2/pages/", crowdedPage)},
		{"headers", "/runs/2/pages/50000/headers"},
		{"links-out", "/runs/2/pages/50000/links"},
		{"links-in", "/runs/2/pages/50000/referrers"},
		{"links", "/runs/2/links"},
		{"live", "/runs/2/live"},
		{"follow", "/runs/2/follow"},
		{"scope", "/runs/2/scope?url=" + storedURL(50000)},
		{"compare", "/runs/2/compare?show=fixed"},
		{"delete", "/runs/2/delete"},
		{"setup", "/setup"},
	} {
		b.Run(view[0], func(b *testing.B) {
			viewOf(b, board, view[1])
			for b.Loop() {
				viewOf(b, board, view[1])
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/view")
		})
	}
	b.Run("opening", func(b *testing.B) {
		for b.Loop() {
			fresh := dashboard.New(db, idleController{})
			viewOf(b, fresh, "/runs/2/pages")
			fresh.Close()
		}
		b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/view")
	})
}
