package htmlcheck

import (
	"strconv"

	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

const (
	headingNames = "h1 h2 h3 h4 h5 h6"
	// outlineNames are the elements that give a page its outline, and so cannot be in a label for something else.
	outlineNames = headingNames + " hgroup article aside nav section header footer"
)

func sectionElements(m *models) []element {
	return []element{
		{names: "body", holds: m.flow, home: "<html>", values: anyText(microsyntax.WindowEventHandlers)},
		{names: "article section nav aside", is: flow, holds: m.flow},
		{names: headingNames, is: flow | headingContent, holds: m.phrasing, check: (*walker).checkHeading},
		{names: "hgroup", is: flow | headingContent,
			holds: sequence("one heading, with paragraphs before or after it",
				anyOf(tag.P), oneOf(tagsNamed(headingNames)...), anyOf(tag.P)).withScripts()},
		{names: "header footer", is: flow, holds: m.flow, excludes: "header footer"},
		{names: "address", is: flow, holds: m.flow, excludes: outlineNames + " address"},
	}
}

const maxHeadingLevel = 9

type heading struct {
	node  *page.Node
	level int
}

func (w *walker) checkHeading(n *page.Node) {
	level := min(int(n.Tag-tag.H1)+1+w.headingOffset, maxHeadingLevel)
	if last := w.lastHeading; last.node != nil && level > last.level+1 {
		w.atElement(headingLevelSkipped, n,
			"This heading of level "+strconv.Itoa(level)+" follows one of level "+strconv.Itoa(last.level)+
				". Make it level "+strconv.Itoa(last.level+1)+", and set its size with CSS.",
			note(last.node, "the heading before"))
	}
	w.lastHeading = heading{n, level}
}
