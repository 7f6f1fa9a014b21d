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
	if len(w.Doc.Errors) == 0 {
		return
	}
	w.misparsed = map[int32]bool{}
	explanations := explanations()
	var undecodable []page.Span
	for _, fault := range w.Doc.Errors {
		if fault.Code == page.UndecodableBytes {
			undecodable = append(undecodable, fault.Span)
		}
	}
	if len(undecodable) > 0 {
		w.reportUndecodable(undecodable)
	}
	// Text that is decoded with the wrong legacy encoding is full of control characters too.
	mojibake := len(undecodable) > 0 && w.Doc.Encoding.Name != utf8Name
	var last page.ParseError
	var doctypeReported bool
	for _, fault := range w.Doc.Errors {
		if fault.Code == page.UndecodableBytes || mojibake && fault.Code == page.ControlCharacterInInputStream {
			continue
		}
		explained := explanations[fault.Code]
		switch explained.rule {
		case malformedXML:
			w.cutShort = true
		case malformedTag:
			w.garbled = append(w.garbled, fault.Span.Start)
		case misplacedElement, forbiddenDescendant:
			w.misparsed[fault.Span.Start] = true
		}
		aboutDoctype := explained.rule == legacyDoctype || explained.rule == missingDoctype ||
			explained.rule == malformedDoctype && fault.Code != page.StrayDoctype
		repeated := fault.Code == last.Code && fault.Name == last.Name && fault.Open == last.Open &&
			(fault.Span.Start <= last.Span.End && explained.rule != strayEndTag || w.sameAttribute(last, fault))
		last = fault
		if repeated || aboutDoctype && (doctypeReported || w.Doc.Partial) {
			continue
		}
		doctypeReported = doctypeReported || aboutDoctype
		// An unknown name shows as it is written, and the Nu Html Checker lets it pass.
		w.Report(lenient(w.explain(fault, explained), fault.Code == page.UnknownNamedCharacterReference))
	}
}

// sameAttribute reports whether two faults lie in one attribute's name or unquoted value.
func (w *walker) sameAttribute(first, second page.ParseError) bool {
	return (first.Code == page.UnexpectedCharacterInAttributeName || first.Code == page.UnexpectedCharacterInUnquotedAttributeValue) &&
		!strings.ContainsAny(w.Doc.Source[first.Span.End:second.Span.Start], whitespace+">")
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
