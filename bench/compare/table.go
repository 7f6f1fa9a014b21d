package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// sample is the cost of one run. Zero means not measured.
type sample struct {
	wall, cpu time.Duration
	peak      int64
	work      int
	output    string
}

// row is one tool on one piece of work.
type row struct {
	tool string
	run  func() (sample, error)
	// once is for a tool too slow to run every round.
	once bool

	// sample holds the medians. A row with an error has none.
	sample
	err            error
	result, target string
}

// race runs the rows in turn, round after round, so that a busy moment hits them all alike.
func race(rounds int, rows ...*row) {
	samples := make([][]sample, len(rows))
	for round := range rounds {
		for i, r := range rows {
			if r.err == nil && (round == 0 || !r.once) {
				var s sample
				s, r.err = r.run()
				s.output = ""
				samples[i] = append(samples[i], s)
			}
		}
	}
	for i, r := range rows {
		if r.err == nil {
			r.wall = median(samples[i], func(s sample) time.Duration { return s.wall })
			r.cpu = median(samples[i], func(s sample) time.Duration { return s.cpu })
			r.peak = median(samples[i], func(s sample) int64 { return s.peak })
			r.work = median(samples[i], func(s sample) int { return s.work })
		}
	}
}

func median[T cmp.Ordered](samples []sample, of func(sample) T) T {
	var values []T
	for _, s := range samples {
		values = append(values, of(s))
	}
	return percentile(values, 50)
}

// percentile is by nearest rank.
func percentile[T cmp.Ordered](values []T, p int) T {
	return slices.Sorted(slices.Values(values))[(len(values)*p+99)/100-1]
}

// ratio is zero if either side was not measured.
func ratio[T ~int | ~int64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// atLeast sets a result beside its target, if least is not zero. The format has one %s, for either number.
func (r *row) atLeast(format string, value, least float64) {
	r.judge(format, value, "≥", least, value >= least)
}

func (r *row) atMost(format string, value, most float64) {
	r.judge(format, value, "≤", most, value <= most)
}

func (r *row) judge(format string, value float64, sign string, limit float64, met bool) {
	if value == 0 {
		return
	}
	r.result = strings.TrimPrefix(r.result+"; "+fmt.Sprintf(format, fmt.Sprintf("%.2f", value)), "; ")
	if limit != 0 {
		verdict := "**missed**"
		if met {
			verdict = "met"
		}
		r.target = strings.TrimPrefix(fmt.Sprintf("%s; %s %g: %s", r.target, sign, limit, verdict), "; ")
	}
}

func (r *row) wallAgainst(webvet *row, least float64) {
	r.atLeast("%s× webvet's time", ratio(r.wall, webvet.wall), least)
}

func (r *row) cpuAgainst(webvet *row, least float64) {
	r.atLeast("%s× webvet's CPU", ratio(r.cpu, webvet.cpu), least)
}

func printHeading(m measurement) {
	fmt.Printf("\n### %s\n\n%s\n\n", m.name, m.about)
	fmt.Println("| Input | Tool | Work | Wall | CPU | Peak memory | Result | Target |\n|---|---|--:|--:|--:|--:|---|---|")
}

func (b *bench) print(input string, rows ...*row) {
	for _, r := range rows {
		if errors.Is(r.err, errMissing) {
			r.result = r.err.Error()
		} else if r.err != nil {
			r.result, b.failed = "**failed**: "+r.err.Error(), true
		}
		if r.once && r.err == nil {
			r.tool += " (one round)"
		}
		cells := []string{input, r.tool, figure("%.0f", float64(r.work)), duration(r.wall), duration(r.cpu), figure("%.0f MiB", ratio(r.peak, 1<<20)), r.result, r.target}
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), "|", `\|`)
		}
		fmt.Println("|", strings.Join(cells, " | "), "|")
	}
}

func figure(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}

func duration(d time.Duration) string {
	if d < time.Second {
		return figure("%.1f ms", ratio(d, time.Millisecond))
	}
	return figure("%.2f s", d.Seconds())
}
