package result

import (
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"webvet/check"
)

// roundTrips also fails for a field that a layout forgets, since every field is drawn at random.
func roundTrips[T any](t *testing.T) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Make[T]().Draw(t, "value")
		if diff := cmp.Diff(value, Pack(value).Unpack(), cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestPackingLosesNothing(t *testing.T) {
	roundTrips[[]Fault](t)
	roundTrips[Links](t)
	roundTrips[*check.Summary](t)
	roundTrips[http.Header](t)
	roundTrips[[]int32](t)
	roundTrips[[]Referrers](t)
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte(Pack([]Fault{{Rule: "html/x", Occurrences: []Occurrence{{Related: []Related{{Message: "here"}}}}}})))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(Packed[[]Fault](data).Unpack()) > len(data) || len(Packed[Links](data).Unpack().Links) > len(data) {
			t.Error("more items than bytes")
		}
	})
}

func TestIssuesKeepTheMostSevereInSourceOrder(t *testing.T) {
	at := func(lines ...int32) (occurrences []Occurrence) {
		for _, line := range lines {
			occurrence := Occurrence{Place: check.Place{Line: line}}
			occurrence.Span.Start = 10 * line
			occurrences = append(occurrences, occurrence)
		}
		return occurrences
	}
	record := Record{
		Own:  Pack([]Fault{{Severity: check.Warning, Occurrences: at(1, 2, 3)}}),
		Site: Pack([]Fault{{Severity: check.Error, Occurrences: at(9, 5)}}),
	}
	var lines []int32
	for _, issue := range record.Issues(3) {
		lines = append(lines, issue.Line)
	}
	if diff := cmp.Diff([]int32{1, 5, 9}, lines); diff != "" {
		t.Error(diff)
	}
}

// Baselines and ignores hold these IDs.
func TestCauseIDsNeverChange(t *testing.T) {
	if got := CauseOf("link/broken", "/gone", "").String(); got != "8faf504558488317" {
		t.Errorf("got %s", got)
	}
}
