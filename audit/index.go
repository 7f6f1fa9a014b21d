package audit

import (
	"strings"

	"webvet/audit/result"
)

// indexNames are the files that servers answer a folder's URL with.
var indexNames = []string{"index.html", "index.htm", "index.php"}

// otherNames returns the URLs that are the same page as url if they have the same body.
func otherNames(url string) (others []string) {
	for _, name := range indexNames {
		if strings.HasSuffix(url, "/") {
			others = append(others, url+name)
		} else if folder, ok := strings.CutSuffix(url, name); ok && strings.HasSuffix(folder, "/") {
			others = append(others, folder)
		}
	}
	return others
}

// foldIndex keeps a folder and its index file from counting as two pages. Whichever comes
// first, the one that stays is a start page, or else the folder.
func (a *Auditor) foldIndex(found *Examination, others []string) {
	for _, url := range others {
		a.site.mu.RLock()
		twin := a.site.find(url)
		same := twin != nil && twin.validated && twin.facts.URL != found.URL && twin.facts.Page != nil && twin.facts.Page.Body == found.Summary.Body
		a.site.mu.RUnlock()
		if !same {
			continue
		}
		earlier, err := a.Record(twin)
		if err != nil {
			return // reported when the run settles
		}
		start, earlierStart := found.Traits.Has(result.Start), earlier.Traits.Has(result.Start)
		switch {
		case start && earlierStart:
		case earlierStart || !start && len(url) < len(found.URL):
			markIdentical(&found.Record, url)
			return
		default:
			markIdentical(earlier, found.URL)
			a.commit(twin, &Examination{Record: *earlier, Summary: earlier.Summary.Unpack()})
			found.Replaces = true
		}
	}
}

func markIdentical(record *result.Record, to string) {
	record.Outcome, record.Reason = result.Identical, "the same as "+to
	record.Wire, record.Own, record.Site, record.Counts = nil, nil, nil, result.Counts{}
}
