package htmlcheck

import (
	"iter"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

const whitespace = " \t\n\f\r"

func isBlank(text string) bool {
	for _, c := range []byte(text) {
		if c != ' ' && c != '\n' && c != '\t' && c != '\r' && c != '\f' {
			return false
		}
	}
	return true
}

// hasToken reports whether a list holds any of the keywords, in any case.
func hasToken(list string, keywords ...string) bool {
	for token := range microsyntax.Fields(list) {
		for _, keyword := range keywords {
			if strings.EqualFold(token, keyword) {
				return true
			}
		}
	}
	return false
}

// is reports whether an attribute's value is this keyword, in any case.
func is(n *page.Node, attribute, keyword string) bool {
	return strings.EqualFold(n.Value(attribute), keyword)
}

// integer reads an attribute as browsers do, by its leading digits, and limits it.
func integer(n *page.Node, attribute string, fallback, limit int) int {
	value := n.Value(attribute)
	if value == "" {
		return fallback
	}
	value = strings.TrimLeft(value, whitespace+"+")
	digits := value[:len(value)-len(strings.TrimLeft(value, "0123456789"))]
	if digits == "" {
		return fallback
	}
	number, _ := strconv.Atoi(digits) // on overflow, the largest int
	return min(number, limit)
}

// significant reports whether content models take notice of a node.
func significant(n *page.Node) bool {
	return n.Type == page.ElementNode || n.Type == page.TextNode && !isBlank(n.Data)
}

// firstContent returns the first significant child, or nil.
func firstContent(n *page.Node) *page.Node {
	child := n.FirstChild
	for child != nil && !significant(child) {
		child = child.Next
	}
	return child
}

// elementsIn yields the children that are elements.
func elementsIn(n *page.Node) iter.Seq[*page.Node] {
	return func(yield func(*page.Node) bool) {
		for child := n.FirstChild; child != nil; child = child.Next {
			if child.Type == page.ElementNode && !yield(child) {
				return
			}
		}
	}
}

func startTag(name string) string { return "<" + check.Clip(name, 60) + ">" }
func endTag(name string) string   { return "</" + check.Clip(name, 60) + ">" }

// named returns what a message calls a node.
func named(n *page.Node) string {
	if n.Type == page.TextNode {
		return "text"
	}
	return startTag(n.Data)
}

// either joins words as "a, b or c".
func either(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}
