package dashboard

import (
	"cmp"
	"slices"

	"webvet/audit/result"
	"webvet/check"
)

// bar is one bar of a chart, made of one part or of a part for each severity.
type bar struct {
	Label, Href string
	Count       int
	Counts      result.Counts
	Parts       []part
	Current     bool
}

// part is a stretch of a bar, in percent of the chart's longest bar.
type part struct {
	Class         string
	Start, Length float64
}

// percent is never so small as to be invisible.
func percent(n, of int) float64 {
	if n == 0 || of == 0 {
		return 0
	}
	return min(max(float64(n*1000/of)/10, 1), 100)
}

// scaled gives bars their parts.
func scaled(bars []bar) []bar {
	longest := 0
	for i := range bars {
		bars[i].Count += bars[i].Counts.Total()
		longest = max(longest, bars[i].Count)
	}
	for i := range bars {
		b := &bars[i]
		if b.Counts.Total() == 0 {
			b.Parts = []part{{Class: "plain", Length: percent(b.Count, longest)}}
			continue
		}
		start := 0.0
		for j, n := range []int{b.Counts.Errors, b.Counts.Warnings, b.Counts.Infos} {
			length := percent(n, longest)
			b.Parts = append(b.Parts, part{(check.Error - check.Severity(j)).String(), start, length})
			start += length
		}
	}
	return bars
}

func byCount(a, b bar) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Label, b.Label))
}

// largestFirst keeps the bars that fit a card, and sums up the rest.
func largestFirst(bars []bar) []bar {
	const most = 6
	slices.SortFunc(bars, byCount)
	if len(bars) <= most {
		return bars
	}
	rest := bar{Label: "other"}
	for _, b := range bars[most-1:] {
		rest.Count += b.Count
	}
	return append(bars[:most-1], rest)
}

// histogram has one count more than bounds, for all that lies beyond the last.
func histogram[T any](counts []int, bounds []T, word func(T) string) []bar {
	bars := make([]bar, len(counts))
	for i, n := range counts {
		bars[i] = bar{Label: "over " + word(bounds[len(bounds)-1]), Count: n}
		if i < len(bounds) {
			bars[i].Label = "up to " + word(bounds[i])
		}
	}
	return scaled(bars)
}
