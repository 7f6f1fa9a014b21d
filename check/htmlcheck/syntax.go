package htmlcheck

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"webvet/check"
	"webvet/page"
)

// checkSyntax reports the parser's errors, one for each mistake.
func (w *walker) checkSyntax() {
	faults := w.Doc.Errors
	if len(faults) == 0 {
		return
	}
	w.misparsed = map[int32]bool{}
	explanations := explanations()
	mojibake := w.checkDecoding()
	doctypeDone := w.Doc.Partial
	belated := map[page.Span]bool{}
	for len(faults) > 0 {
		fault, explained := faults[0], explanations[faults[0].Code]
		run := 1
		for run < len(faults) && w.continues(faults[run-1], faults[run], explained.rule) {
			run++
		}
		rest := faults[1:run]
		faults = faults[run:]

		switch explained.rule {
		case nil: // checkDecoding has reported it
			continue
		case forbiddenCharacter:
			if mojibake {
				continue
			}
		case missingDoctype, legacyDoctype, malformedDoctype:
			if doctypeDone && fault.Code != page.StrayDoctype {
				continue
			}
			doctypeDone = true
		case strayEndTag:
			if belated[fault.Span] {
				continue
			}
		case malformedXML:
			w.cutShort = true
		case malformedTag:
			w.garbled = append(w.garbled, fault.Span.Start)
		case misplacedElement, forbiddenDescendant:
			w.misparsed[fault.Span.Start] = true
		}
		finding := w.explain(fault, explained)
		for _, more := range rest[:min(len(rest), maxNotes)] {
			finding.Related = append(finding.Related, check.Note{Span: more.Span, Message: "and here"})
		}
		if end, ok := belatedEndTag(fault, faults); ok && !belated[end] && w.Enabled(explained.rule) {
			belated[end] = true
			message := "its end tag comes too late"
			if fault.Code == page.StrayEndTag {
				message = "this is ignored too"
			}
			finding.Related = append(finding.Related, check.Note{Span: end, Message: message})
		}
		w.Report(lenient(finding, passesNu(fault)))
	}
}

// passesNu reports whether a parse error does no harm in browsers, and the Nu Html Checker lets it pass.
func passesNu(fault page.ParseError) bool {
	return fault.Code == page.IncorrectlyClosedComment ||
		fault.Code == page.UnknownNamedCharacterReference && len(fault.Name) > len("&T;")
}

// belatedEndTag finds, among the faults just after one that closed an element by force, that element's own end tag.
// After a </body> that is ignored, it finds the </html> that is ignored for the same reason.
func belatedEndTag(fault page.ParseError, later []page.ParseError) (page.Span, bool) {
	const maxFaults, maxBytes = 8, 2000
	if isStrayEnd(fault, "body") && len(later) > 0 && isStrayEnd(later[0], "html") {
		return later[0].Span, true
	}
	if fault.Open == nil || fault.Code != page.MisnestedFormatting && fault.Code != page.EndTagWithOpenElements {
		return page.Span{}, false
	}
	for _, next := range later[:min(len(later), maxFaults)] {
		if isStrayEnd(next, fault.Open.Data) && next.Span.Start-fault.Span.End < maxBytes {
			return next.Span, true
		}
	}
	return page.Span{}, false
}

func isStrayEnd(fault page.ParseError, name string) bool {
	return fault.Code == page.StrayEndTag && fault.Name == name
}

// continues reports whether a fault is more of the one before, whose rule is given:
// another in the same garbled tag, or the next in a row of forbidden characters.
func (w *walker) continues(before, fault page.ParseError, rule *check.Rule) bool {
	if rule != malformedTag && rule != forbiddenCharacter || explanations()[fault.Code].rule != rule {
		return false
	}
	between := w.Doc.Source[before.Span.Start:fault.Span.Start]
	if rule == forbiddenCharacter {
		return fault.Span.Start <= before.Span.End
	}
	return !strings.Contains(between, ">")
}

// isGarbled reports whether a fault within a start tag was reported, after which its attributes may be debris.
func (w *walker) isGarbled(n *page.Node) bool {
	i, _ := slices.BinarySearch(w.garbled, n.Span.Start)
	return i < len(w.garbled) && w.garbled[i] < n.Span.End
}

func (w *walker) explain(fault page.ParseError, explained explanation) check.Finding {
	if special, ok := specialCase(fault); ok {
		explained = special
	}
	finding := check.Finding{Rule: explained.rule, Span: fault.Span, Subject: fault.Name, Node: fault.Open}
	if explained.rule == unclosedElement && fault.Open != nil {
		finding.Subject = fault.Open.Data
	} else if explained.rule == missingDoctype {
		finding.Subject = ""
	}
	if fault.Open != nil && explained.open != "" {
		finding.Related = []check.Note{note(fault.Open, w.fillIn(explained.open, fault))}
	}
	finding.Message = w.fillIn(explained.message, fault)
	return finding
}

// fillIn replaces the placeholders of a message.
func (w *walker) fillIn(message string, fault page.ParseError) string {
	if !strings.Contains(message, "{") {
		return message
	}
	var filled strings.Builder
	for message != "" {
		before, rest, _ := strings.Cut(message, "{")
		placeholder, after, _ := strings.Cut(rest, "}")
		filled.WriteString(before)
		filled.WriteString(w.placeholder(placeholder, fault))
		message = after
	}
	return filled.String()
}

func (w *walker) placeholder(name string, fault page.ParseError) string {
	switch name {
	case "name":
		return check.Clip(fault.Name, 200)
	case "quoted":
		return check.Quote(fault.Name)
	case "start":
		return startTag(fault.Name)
	case "end":
		return endTag(fault.Name)
	case "character":
		character, _ := utf8.DecodeRuneInString(w.Doc.Source[fault.Span.Start:])
		return fmt.Sprintf("%U", character)
	case "open", "close":
		switch {
		case fault.Open == nil:
			return "an element"
		case name == "open":
			return named(fault.Open)
		}
		return endTag(fault.Open.Data)
	}
	return ""
}

// specialCase tells apart the faults that share a code.
func specialCase(fault page.ParseError) (explanation, bool) {
	switch {
	case fault.Code == page.ContentInTable && fault.Name == "":
		return explanation{misplacedText, "Text cannot stand directly in {open}, so browsers move it above the table. Put it in a cell.", "the {open}"}, true
	case fault.Code == page.ContentInHeadNoscript && fault.Name == "":
		return explanation{misplacedText, "A <noscript> in the head cannot hold text, which ends the head here. Move the <noscript> into <body>.", "the <noscript>"}, true
	case fault.Code == page.StrayParagraphEnd && fault.Open != nil:
		return explanation{strayEndTag, "</p> has no paragraph to close: a block such as <div> or <ul> ended it, since a paragraph cannot hold one. Close the <p> before the block, or use a <div>.", "the paragraph starts here"}, true
	case fault.Code == page.StrayEndTag && fault.Open != nil:
		return explanation{strayEndTag, "{end} is ignored, since an element opened after {start} is still open. Close that one first.", "{open} starts here"}, true
	case isStrayEnd(fault, "html"):
		return explanation{strayEndTag, "</html> is ignored, since an element in the page is still open. Close that one first.", ""}, true
	case fault.Code == page.VoidEndTag && fault.Name == "br":
		return explanation{strayEndTag, "</br> is no tag. Write <br> for a line break, with no end tag.", ""}, true
	}
	return explanation{}, false
}

// explanation puts a parse error into words. Its texts may hold the placeholders that [walker.placeholder] knows.
type explanation struct {
	rule    *check.Rule
	message string
	// open is the note for the open element that the fault concerns.
	open string
}

var explanations = sync.OnceValue(func() map[page.ErrorCode]explanation {
	all := map[page.ErrorCode]explanation{}
	for rule, messages := range tokenizerMessages() {
		for code, message := range messages {
			all[code] = explanation{rule: rule, message: message}
		}
	}
	for code, explained := range treeExplanations() {
		all[code] = explained
	}
	return all
})
