// Package listing lays out a window of a source as coloured rows, with issues marked in place.
// Its cost depends on the window, however long the source or its lines are.
package listing

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

const (
	// A window ends at whichever of these comes first.
	mostBytes, mostPieces = 64 << 10, 5000
	// lead is how much is shown before a place that is far into the source.
	lead = 1000
	// A long line is cut into rows: at a boundary near softWidth, or else anywhere at hardWidth.
	softWidth, hardWidth = 100, 400
	longLine             = 240
	longestMark          = 300
	notesPerRow          = 4
)

// Piece is text of one colour, or with one mark: the highest severity of the issues that cover it.
type Piece struct {
	Text   string
	Syntax Syntax
	Mark   check.Severity
}

// Row is a line, or a part of a long one.
type Row struct {
	// Line is zero for a row that continues a line.
	Line   int32
	Pieces []Piece
	// Notes are the issues that start here, the most severe first, one for each message. More counts the rest.
	Notes []result.Issue
	More  int
	// Focus marks the row with the place that was asked for.
	Focus bool
}

// Window is the rows of the bytes from From up to To.
type Window struct {
	Rows           []Row
	From, To, Size int
}

// Source is a text and what is wrong with it.
type Source struct {
	Text     string
	Language Language
	Faults   []result.Fault
}

// From returns the window that starts at an offset.
func (s Source) From(offset int) Window { return s.window(offset, -1) }

// Around returns a window with a place in focus. It starts at the top if that reaches the place.
func (s Source) Around(offset int) Window {
	offset = max(min(offset, len(s.Text)-1), 0)
	if offset < mostBytes {
		if window := s.window(0, offset); offset+lead < window.To || window.To == window.Size {
			return window
		}
	}
	return s.window(s.boundaryBefore(offset-lead), offset)
}

// Before returns where a window should start so as to reach an offset.
func (s Source) Before(offset int) int {
	for back := mostBytes / 2; ; back /= 2 {
		if from := s.boundaryBefore(offset - back); back < lead || s.From(from).To >= min(offset, len(s.Text)) {
			return from
		}
	}
}

// boundaryBefore returns the start of a nearby line, or else of a tag.
func (s Source) boundaryBefore(offset int) int {
	offset = min(offset, len(s.Text))
	if offset <= hardWidth {
		return 0
	}
	near := s.Text[offset-hardWidth : offset]
	if at := strings.LastIndexByte(near, '\n'); at >= 0 {
		return offset - hardWidth + at + 1
	}
	return offset - hardWidth + max(strings.LastIndexByte(near, '<'), 0)
}

func (s Source) window(from, focus int) Window {
	from = s.characterAt(from)
	text := s.Text[from:s.characterAt(from+mostBytes)]
	issues, marks := s.issuesIn(from, len(text))
	syntax := colours(text, s.Language)
	line, column := page.NewLocator(s.Text).At(int32(from))
	window := Window{From: from, To: from, Size: len(s.Text)}

	startsLine := column == 1
	for at, pieces := 0, 0; at < len(text) && pieces < mostPieces; {
		end, next := s.rowEnd(text, at, startsLine)
		row := Row{Pieces: piecesOf(text[at:end], syntax[at:end], marks[at:end]), Focus: from+at <= focus && focus < from+next}
		if startsLine || at == 0 {
			row.Line = line
		}
		if startsLine = next > end; startsLine {
			line++
		}
		here := 0
		// What is missing at the end of the source belongs to the last row.
		for here < len(issues) && (int(issues[here].Span.Start) < from+next || from+next == len(s.Text)) {
			here++
		}
		row.Notes, row.More = notesOf(issues[:here])
		window.Rows, window.To = append(window.Rows, row), from+next
		issues, at, pieces = issues[here:], next, pieces+len(row.Pieces)+2+4*len(row.Notes)
	}
	return window
}

// characterAt moves an offset into the text, and back to the start of a character or of a CRLF.
func (s Source) characterAt(offset int) int {
	offset = max(min(offset, len(s.Text)), 0)
	for range utf8.UTFMax - 1 {
		if offset > 0 && offset < len(s.Text) && (!utf8.RuneStart(s.Text[offset]) || s.Text[offset-1:offset+1] == "\r\n") {
			offset--
		}
	}
	return offset
}

// issuesIn returns the issues that start in a stretch, in order, and the mark of each of its bytes.
func (s Source) issuesIn(from, length int) (issues []result.Issue, marks []check.Severity) {
	marks = make([]check.Severity, length)
	for i := range s.Faults {
		fault := &s.Faults[i]
		for j := range fault.Occurrences {
			occurrence := &fault.Occurrences[j]
			start := int(occurrence.Span.Start) - from
			if occurrence.Line == 0 || start > length || start < -longestMark {
				continue
			}
			if start >= 0 {
				issues = append(issues, result.Issue{Fault: fault, Occurrence: occurrence})
			}
			end := min(max(int(occurrence.Span.End)-from, start+1), start+longestMark, length)
			for at := max(start, 0); at < end; at++ {
				marks[at] = max(marks[at], fault.Severity)
			}
		}
	}
	slices.SortStableFunc(issues, func(a, b result.Issue) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return issues, marks
}

// rowEnd returns where the row that starts at an offset ends, and where the next one starts.
func (s Source) rowEnd(text string, at int, startsLine bool) (end, next int) {
	rest := text[at:min(at+hardWidth, len(text))]
	length := strings.IndexAny(rest, "\r\n")
	if length < 0 {
		length = len(rest)
	}
	if length > softWidth && (length > longLine || !startsLine) {
		if cut := s.cutIn(rest[:length]); cut > 0 {
			return at + cut, at + cut
		}
	}
	end = at + length
	switch {
	case strings.HasPrefix(text[end:], "\r\n"):
		return end, end + 2
	case end < len(text) && (text[end] == '\r' || text[end] == '\n'):
		return end, end + 1
	}
	for end < len(text) && !utf8.RuneStart(text[end]) && end < at+hardWidth+utf8.UTFMax {
		end++
	}
	return end, end
}

// cutIn returns the last place between tags or declarations within softWidth, or else the first after it, or zero.
func (s Source) cutIn(line string) (cut int) {
	for at := 1; at < len(line) && (at <= softWidth || cut == 0); at++ {
		if s.Language == CSS && (line[at-1] == ';' || line[at-1] == '}') || s.Language != CSS && line[at] == '<' {
			cut = at
		}
	}
	return cut
}

func piecesOf(text string, syntax []Syntax, marks []check.Severity) (pieces []Piece) {
	start := 0
	for at := 1; at <= len(text); at++ {
		if at == len(text) || (syntax[at] != syntax[start] && marks[at] == 0 || marks[at] != marks[start]) && utf8.RuneStart(text[at]) {
			pieces, start = append(pieces, Piece{text[start:at], syntax[start], marks[start]}), at
		}
	}
	return pieces
}

func notesOf(issues []result.Issue) (notes []result.Issue, more int) {
	slices.SortStableFunc(issues, func(a, b result.Issue) int { return cmp.Compare(b.Severity, a.Severity) })
	for _, issue := range issues {
		switch {
		case slices.ContainsFunc(notes, func(note result.Issue) bool { return note.Message == issue.Message }):
		case len(notes) < notesPerRow:
			notes = append(notes, issue)
		default:
			more++
		}
	}
	return notes, more
}
