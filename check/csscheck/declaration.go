package csscheck

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/page/css"
)

func (c *checker) declaration(item *css.Item) {
	top, name := c.top(), item.Name.Name()
	if strings.HasPrefix(name, "--") || grammar.IsVendor(name) {
		return
	}
	var property, descriptor *grammar.Grammar
	if top.holds&descriptors != 0 {
		descriptor = grammar.Lookup(top.rule + " " + name)
		top.missing = slices.DeleteFunc(top.missing, func(required string) bool { return required == name })
	}
	if top.holds&properties != 0 {
		property = grammar.Property(name)
	}
	var fault *grammar.Fault
	switch {
	case descriptor != nil:
		fault = c.Descriptor(descriptor, item.Tokens)
	case property != nil:
		fault = c.Value(property, item.Tokens)
	default:
		c.unknownName(item, name)
		return
	}
	if next := swallowedProperty(item.Tokens); next != nil {
		cause := at(next, invalid(`A ";" is missing before `+check.Quote(next.Value)+", so browsers drop both declarations."))
		if fault == nil || fault.Class != grammar.Invalid {
			cause.Class = grammar.Doubtful
		}
		c.reportIn(item, syntax, name, cause)
		return
	}
	if fault == nil && item.Important && top.noImportant {
		fault = invalid("Browsers ignore a declaration with !important in " + top.rule + ".")
	}
	c.reportIn(item, invalidValue, name, fault)
}

// swallowedProperty returns the name of a second declaration that ran into a value, or nil.
func swallowedProperty(value css.Tokens) *css.Token {
	if colon := value.Index(css.Colon); colon > 1 {
		if t := &value[colon-1]; t.Kind == css.Ident && (t.Value[0] == '-' || grammar.Property(t.Name()) != nil) {
			return t
		}
	}
	return nil
}

// formerProperties were in a draft or in one browser, and are left in sheets on purpose.
var formerProperties = []string{
	"azimuth", "box-align", "box-direction", "box-flex", "box-flex-group", "box-lines", "box-ordinal-group",
	"box-orient", "box-pack", "column-break-after", "column-break-before", "column-break-inside", "elevation", "enable-background",
	"flex-align", "flex-pack", "font-smooth", "font-smoothing", "glyph-orientation-horizontal", "inset-area", "interpolation-mode",
	"kerning", "marker-offset", "overflow-scrolling", "overflow-style", "pitch", "pitch-range", "play-during", "richness",
	"scroll-snap-coordinate", "scroll-snap-destination", "scroll-snap-points-x", "scroll-snap-points-y", "speak-header",
	"speak-numeral", "speak-punctuation", "speech-rate", "stress", "tap-highlight-color", "text-fill-color", "text-stroke",
	"touch-callout", "user-drag", "user-modify", "volume", "color-profile", "scroll-snap-type-x", "scroll-snap-type-y", "position-try-options", "masonry-auto-flow", "solid-color", "solid-opacity",
}

func (c *checker) unknownName(item *css.Item, name string) {
	top, quoted := c.top(), check.Quote(item.Name.Value)
	rule, fault := unknownProperty, at(&item.Name, &grammar.Fault{})
	switch {
	case top.holds&properties == 0:
		rule, fault.Message = unknownDescriptor, quoted+" is not a descriptor of "+top.rule+"."+check.DidYouMean(name, grammar.Names(top.rule+" "))
	case slices.Contains(formerProperties, name):
		fault.Message, fault.Class = quoted+" is not a standard property, and browsers ignore it.", grammar.Obsolete
	default:
		fault.Message = quoted + " is not a CSS property." + check.DidYouMean(name, propertiesLike(name))
	}
	c.reportIn(item, rule, name, fault)
}

// propertiesLike yields the properties that have nearly the same letters as name,
// since working out the edit distance to hundreds of others is slow.
func propertiesLike(name string) iter.Seq[string] {
	letters := func(word string) (set uint32) {
		for i := range len(word) {
			set |= 1 << (word[i] % 32)
		}
		return set
	}
	const mostSlips = 3
	own := letters(name)
	return func(yield func(string) bool) {
		for property := range grammar.Names("") {
			other := letters(property)
			if max(bits.OnesCount32(own&^other), bits.OnesCount32(other&^own)) <= mostSlips && !yield(property) {
				return
			}
		}
	}
}
