package audit

import (
	"slices"
	"sort"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/page"
)

// Ignore drops the issues that meet all of its conditions. A zero condition is met by any.
type Ignore struct {
	// Rules holds families and rule IDs.
	Rules []string
	// URL matches the page, and Target the link at fault.
	URL, Target func(url string) bool
	// Element matches the element at fault or one around it.
	Element func(*page.Node) bool
	Cause   result.CauseID
}

// silencingComment, with the rules after it, silences the next element and what is in it.
const silencingComment = "webvet-ignore"

// everyRule stands in a list of silenced rules for all of them.
const everyRule = "*"

func (a *Auditor) ignoresAt(url string) (ignores []Ignore) {
	for _, ignore := range a.config.Ignores {
		if ignore.URL == nil || ignore.URL(url) {
			ignores = append(ignores, ignore)
		}
	}
	return ignores
}

// silences knows where in one page which rules are ignored.
type silences struct {
	ignores []Ignore
	doc     *page.Document
	// byElement lists the silenced rules by Node.Index, separated by spaces. It is nil for most pages.
	byElement []string
}

func (s *silences) ignoresFault(rule *check.Rule, fault *result.Fault) bool {
	return slices.ContainsFunc(s.ignores, func(ignore Ignore) bool {
		return ignore.Element == nil &&
			(len(ignore.Rules) == 0 || slices.ContainsFunc(ignore.Rules, rule.Named)) &&
			(ignore.Cause == 0 || ignore.Cause == fault.Cause) &&
			(ignore.Target == nil || fault.Target != "" && ignore.Target(fault.Target))
	})
}

// lookAt turns to the tree that the next findings are in.
func (s *silences) lookAt(doc *page.Document) {
	if s.doc == doc {
		return
	}
	s.doc, s.byElement = doc, nil
	for _, comment := range doc.Comments {
		rules, ok := strings.CutPrefix(strings.TrimSpace(comment.Data), silencingComment)
		if !ok || rules != "" && rules[0] > ' ' && rules[0] != ':' {
			continue
		}
		if element := nextElement(doc, comment); element != nil {
			rules, _, _ = strings.Cut(strings.TrimPrefix(rules, ":"), " -- ")
			s.silence(element, strings.Fields(strings.ReplaceAll(rules, ",", " ")))
		}
	}
	for _, ignore := range s.ignores {
		if ignore.Element == nil {
			continue
		}
		for _, element := range doc.Elements {
			if ignore.Element(element) {
				s.silence(element, ignore.Rules)
			}
		}
	}
	for i := range s.byElement {
		if parent := doc.Elements[i].Parent; parent.Type == page.ElementNode {
			s.byElement[i] = union(s.byElement[parent.Index], s.byElement[i])
		}
	}
}

func (s *silences) silence(element *page.Node, rules []string) {
	if s.byElement == nil {
		s.byElement = make([]string, len(s.doc.Elements))
	}
	if len(rules) == 0 {
		rules = []string{everyRule}
	}
	s.byElement[element.Index] = union(s.byElement[element.Index], strings.Join(rules, " "))
}

// longestSilence has room for forty rule IDs, and keeps the work for an element constant.
const longestSilence = 1024

func union(list, more string) string {
	for name := range strings.FieldsSeq(more) {
		if len(list)+len(name) < longestSilence && !strings.Contains(list+" ", " "+name+" ") {
			list += " " + name
		}
	}
	return list
}

// nextElement returns the first element with a tag of its own after a comment.
func nextElement(doc *page.Document, comment *page.Node) *page.Node {
	for _, element := range doc.Elements[elementsBefore(doc, comment.Span.End):] {
		if element.Flags&(page.Implied|page.Cloned) == 0 {
			return element
		}
	}
	return nil
}

// elementsBefore relies on tree order being the order of the source, as it is but for misnested markup.
func elementsBefore(doc *page.Document, offset int32) int {
	return sort.Search(len(doc.Elements), func(i int) bool { return doc.Elements[i].Span.Start >= offset })
}

// silencedAt lists the rules that are ignored at a node or, without one, at a span.
func (s *silences) silencedAt(n *page.Node, span page.Span) string {
	if s.byElement == nil {
		return ""
	}
	if before := elementsBefore(s.doc, span.Start+1); n == nil && span != (page.Span{}) && before > 0 {
		n = s.doc.Elements[before-1]
		for n != nil && n.EndTag != (page.Span{}) && n.EndTag.End <= span.Start {
			n = n.Parent
		}
	}
	for n != nil && n.Type != page.ElementNode {
		n = n.Parent
	}
	// A node of a frame has an index into another document.
	if n == nil || int(n.Index) >= len(s.byElement) || s.doc.Elements[n.Index] != n {
		return ""
	}
	return s.byElement[n.Index]
}

// names reports whether a list of silenced rules takes in a rule.
func names(silenced string, rule *check.Rule) bool {
	if silenced == "" {
		return false
	}
	return slices.ContainsFunc(strings.Fields(silenced), func(name string) bool { return name == everyRule || rule.Named(name) })
}
