package report

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

// A default report fits about two screens: so many causes in full, and then so many rules.
const (
	topCauses = 10
	topRules  = 12
)

const (
	bold = "1"
	dim  = "2"
)

var severityColors = [...]string{check.Info: "1;36", check.Warning: "1;33", check.Error: "1;31"}

func (r *report) styled(style, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (r *report) text() error {
	if r.Watched {
		token := rand.Text()
		fmt.Fprintf(r.out, "::stop-commands::%s\n", token)
		defer fmt.Fprintf(r.out, "::%s::\n", token)
	}
	var err error
	switch r.Show {
	case Summary:
	case Issues:
		err = r.issueLines()
	case Top:
		shown, rest := pickTop(r.fresh)
		err = r.eachFinding(shown, r.causeBlock)
		r.ruleLines(rest)
	default:
		err = r.eachFinding(r.fresh, r.causeBlock)
	}
	if err != nil {
		return err
	}
	summary, err := r.summary()
	lines := summary.lines()
	lines[0] = r.styled(bold, lines[0])
	if last := len(lines) - 1; summary.Incomplete != "" {
		lines[last] = r.styled(severityColors[check.Error], lines[last])
	}
	r.print(strings.Join(lines, "\n"), "\n")
	return err
}

// pickTop keeps the rank, but lets no rule crowd out the others of its severity.
func pickTop(ranked []result.Cause) (shown, rest []result.Cause) {
	if len(ranked) <= topCauses+2 {
		return ranked, nil
	}
	const mostOfARule = 3
	seen, turn, order := map[string]int{}, make([]int, len(ranked)), make([]int, len(ranked))
	for i, cause := range ranked {
		order[i], turn[i] = i, seen[cause.Rule]/mostOfARule
		seen[cause.Rule]++
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(ranked[b].Severity, ranked[a].Severity), cmp.Compare(turn[a], turn[b]))
	})
	for i, cause := range ranked {
		if slices.Contains(order[:topCauses], i) {
			shown = append(shown, cause)
		} else {
			rest = append(rest, cause)
		}
	}
	return shown, rest
}

func (r *report) causeBlock(f finding) error {
	color := severityColors[f.Severity]
	r.print(r.styled(color, f.Severity.String()), "  ", r.styled(bold, f.Rule), "  ", Extent(f.cause))
	// A bare element's name adds nothing to the excerpt.
	if strings.ContainsAny(f.Context, ". ") && f.cause.Issues > 1 {
		r.print(r.styled(dim, "  at "+oneLine(check.Clip(f.Context, 60))))
	}
	name := pageName(f.page)
	r.print("\n  ", oneLine(messageOf(f.Fault)), "\n  ", r.styled(dim, placeName(name, f.Occurrence)), "\n")
	source, err := r.db.SourceOfPage(r.run.ID, f.page.ID)
	// The end of a file has nothing to show, but the place that explains it has.
	shown := r.excerptLines(source, f.Span, color)
	for _, related := range f.Related {
		r.print("  ", r.styled(dim, placeName(name, &result.Occurrence{Place: related.Place})), " ", oneLine(related.Message), "\n")
		shown = shown || r.excerptLines(source, related.Span, color)
	}
	r.print("\n")
	return err
}

// excerptLines reports whether there was anything to show.
func (r *report) excerptLines(source string, span page.Span, color string) bool {
	e := ExcerptOf(source, span, min(cmp.Or(r.Width, 100), 120)-12)
	if e == (Excerpt{}) {
		return false
	}
	// A CI runner takes a line that starts with "::" for a command.
	if strings.HasPrefix(strings.TrimSpace(e.Before+e.Marked+e.After), "::") {
		e.Before = "…" + e.Before
	}
	carets := strings.Repeat("^", max(uniseg.StringWidth(e.Marked), 1))
	r.print("    ", e.Before, e.Marked, e.After, "\n    ", strings.Repeat(" ", uniseg.StringWidth(e.Before)), r.styled(color, carets), "\n")
	return true
}

// ruleLines sums up the causes that were not shown.
func (r *report) ruleLines(rest []result.Cause) {
	type group struct {
		severity check.Severity
		rule     string
	}
	var groups []group
	causes, issues, width := map[group]int{}, map[group]int{}, 0
	for _, cause := range rest {
		g := group{cause.Severity, cause.Rule}
		if causes[g] == 0 {
			groups, width = append(groups, g), max(width, len(g.rule))
		}
		causes[g]++
		issues[g] += cause.Issues
	}
	if len(groups) == 0 {
		return
	}
	// Hundreds of broken links on a page each rank low as causes, but are the most work.
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(issues[b], issues[a]))
	})
	r.print(r.styled(bold, Count(len(rest), "more cause")), " (--show causes lists them, --show issues every place):\n")
	for _, g := range groups[:min(len(groups), topRules)] {
		r.print("  ", r.styled(severityColors[g.severity], fmt.Sprintf("%-7s", g.severity)),
			fmt.Sprintf("  %-*s  %s, %s\n", width, g.rule, Count(causes[g], "cause"), Count(issues[g], "issue")))
	}
	if more := len(groups) - topRules; more > 0 {
		var left result.Counts
		for _, g := range groups[topRules:] {
			left.Add(g.severity, issues[g])
		}
		r.print("  and ", Count(more, "more rule"), ", with ", Counts(left), "\n")
	}
	r.print("\n")
}

// issueLines has the form of a compiler's messages, so that editors can jump to them.
func (r *report) issueLines() error {
	nameOf, listed := perPage(pageName), 0
	err := r.eachFinding(r.fresh, func(f finding) error {
		listed++
		r.print(placeName(nameOf(f.page), f.Occurrence), ": ", r.styled(severityColors[f.Severity], f.Severity.String()), ": ",
			oneLine(messageOf(f.Fault)), r.styled(dim, " ["+f.Rule+"]"), "\n")
		return nil
	})
	if left := CountsOf(r.fresh).Total() - listed; left > 0 {
		r.print(Count(left, "more issue"), " (--max-messages 0 lists them)\n")
	}
	if listed > 0 {
		r.print("\n")
	}
	return err
}
