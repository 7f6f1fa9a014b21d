package htmlcheck

import (
	"slices"

	"webvet/page"
	"webvet/page/tag"
)

// category is a set of the standard's kinds of content.
type category uint16

const (
	flow category = 1 << iota
	phrasing
	headingContent
	metadata
	scriptSupporting
	text
	// foreign is every element outside HTML.
	foreign
	// excused is an element that is reported for what it is, so not for where it is.
	excused

	inline = flow | phrasing
)

// model is a content model: the steps that an element's children go through, in order.
type model struct {
	steps []step
	// wording completes "It holds ...".
	wording string
	// scripts lets script-supporting elements stand anywhere.
	scripts bool
	// repeats lets the steps start over; optional lets there be no children at all.
	repeats, optional bool
	// unordered marks a single step with no count; transparent, a model that ends in what its parent takes.
	unordered, transparent bool
}

// step is a run of children. Unless it is required or single, there may be any number.
type step struct {
	kinds category
	tags  []tag.ID
	// anything takes every child; inherits takes what the parent's step does.
	anything, inherits bool
	required, single   bool
}

var anyChild = step{anything: true, kinds: text}

// resolve returns the step that decides in place of s. Where the parent is itself out of place, nothing more is said.
func (s *step) resolve(inherited *step) *step {
	switch {
	case !s.inherits:
		return s
	case inherited == nil:
		return &anyChild
	}
	return inherited
}

func (s *step) accepts(n *page.Node, kinds category) bool {
	return s.kinds&kinds != 0 || s.anything || slices.Contains(s.tags, n.Tag)
}

func (s *step) String() string {
	if s.kinds&headingContent != 0 || slices.Contains(s.tags, tag.H1) {
		return "a heading"
	}
	return startTag(s.tags[0].String())
}

func anyOf(tags ...tag.ID) step    { return step{tags: tags} }
func someOf(tags ...tag.ID) step   { return step{tags: tags, required: true} }
func oneOf(tags ...tag.ID) step    { return step{tags: tags, required: true, single: true} }
func optional(tags ...tag.ID) step { return step{tags: tags, single: true} }

func sequence(wording string, steps ...step) *model {
	m := &model{steps: steps, wording: wording}
	m.unordered = len(steps) == 1 && !steps[0].required && !steps[0].single
	m.transparent = steps[len(steps)-1].inherits
	return m
}

func (m *model) withScripts() *model {
	m.scripts = true
	return m
}

func (m *model) repeating() *model {
	m.repeats = true
	return m
}

func (m *model) orEmpty() *model {
	m.optional = true
	return m
}

const phrasingWording = "only text and inline elements"

var (
	flowStep     = step{kinds: flow | text}
	phrasingStep = step{kinds: phrasing | text}
)

// models holds the content models that several elements share.
type models struct {
	anything, nothing, textOnly, flow, phrasing, transparent *model
	caption, flowInForeign, phrasingInForeign                *model
}

func sharedModels() models {
	const flowWording = "only text and the elements that may stand in <body>"
	return models{
		anything:          sequence("", anyChild),
		nothing:           sequence("nothing", step{}),
		textOnly:          sequence("only text", step{kinds: text}),
		flow:              sequence(flowWording, flowStep),
		phrasing:          sequence(phrasingWording, phrasingStep),
		transparent:       sequence("", step{inherits: true}),
		caption:           sequence("only text, inline elements and headings", step{kinds: phrasing | text | headingContent}),
		flowInForeign:     sequence(flowWording, step{kinds: flow | metadata | text | foreign, tags: []tag.ID{tag.Body, tag.HTML}}),
		phrasingInForeign: sequence(phrasingWording, step{kinds: phrasing | text | foreign}),
	}
}
