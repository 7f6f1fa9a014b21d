package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"webvet/audit/result"
	"webvet/check"
)

// Baseline is the causes that are known and need not fail a run.
type Baseline map[result.CauseID]bool

const (
	baselineMark    = "webvet-baseline"
	baselineVersion = 1
)

// BaselineOf makes a baseline of causes.
func BaselineOf(causes []result.Cause) Baseline {
	known := make(Baseline, len(causes))
	for _, cause := range causes {
		known[cause.Cause] = true
	}
	return known
}

// CountsOf counts the issues of causes, each at its cause's severity.
func CountsOf(causes []result.Cause) (counts result.Counts) {
	for _, cause := range causes {
		counts.Add(cause.Severity, cause.Issues)
	}
	return counts
}

// describeCause holds nothing that changes while the cause stays, so that a baseline's diff is only what matters.
func describeCause(fault *result.Fault) string {
	text := fault.Rule
	if fault.Subject != "" {
		text += " " + strconv.Quote(check.Clip(fault.Subject, 200))
	}
	if fault.Context != "" {
		text += " at " + check.Clip(fault.Context, 200)
	}
	return text
}

// WriteBaseline writes one cause a line, sorted by what it says.
func WriteBaseline(w io.Writer, causes []result.Cause) error {
	lines := make([][2]string, len(causes))
	for i := range causes {
		lines[i] = [2]string{oneLine(describeCause(&causes[i].Fault)), causes[i].Cause.String()}
	}
	slices.SortFunc(lines, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s %d\n# Known causes. Only the ID counts; delete a line to have its cause fail a run again.\n", baselineMark, baselineVersion)
	for _, line := range lines {
		fmt.Fprintf(out, "%s  %s\n", line[1], line[0])
	}
	return out.Flush()
}

// ReadBaseline reads the text of what WriteBaseline wrote.
func ReadBaseline(name, text string) (Baseline, error) {
	var known Baseline
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		words := strings.Fields(line)
		if len(words) == 0 || words[0][0] == '#' {
			continue
		}
		if known != nil {
			var id result.CauseID
			if err := id.UnmarshalText([]byte(words[0])); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
			}
			known[id] = true
			continue
		}
		if len(words) != 2 || !strings.EqualFold(words[0], baselineMark) {
			break
		}
		if words[1] != strconv.Itoa(baselineVersion) {
			return nil, fmt.Errorf("%s has format %s, and this webvet knows only %d: upgrade webvet", name, words[1], baselineVersion)
		}
		known = Baseline{}
	}
	if known == nil {
		return nil, fmt.Errorf("%s is no baseline, which starts with %q: make one with --save-baseline", name, baselineMark)
	}
	return known, nil
}
