package grammar

import (
	"slices"

	"webvet/check"
	"webvet/page/css"
)

// MediaQueryList judges the value of a media attribute. An empty one is valid. The error is a *Fault.
func MediaQueryList(text string) error { return judgeText(text, (*Judge).MediaQueries) }

// SourceSizeList judges the value of a sizes attribute, such as "(max-width: 30em) 100vw, 50vw".
// It allows "auto" as the first entry. The error is a *Fault.
func SourceSizeList(text string) error { return judgeText(text, (*Judge).sourceSizes) }

var (
	mediaTypes         = []string{"all", "print", "screen"}
	obsoleteMediaTypes = []string{"aural", "braille", "embossed", "handheld", "projection", "speech", "tty", "tv"}
)

// MediaQueries judges a media query list, and returns its worst fault.
func (j *Judge) MediaQueries(tokens css.Tokens) (worst *Fault) {
	if len(tokens) == 0 {
		return nil
	}
	for query := range tokens.List() {
		if len(query) == 0 {
			return faultAt(tokens, "The list of media queries has a comma too many.")
		}
		if fault := j.mediaQuery(query); fault != nil && (worst == nil || fault.Class < worst.Class) {
			worst = fault
		}
	}
	return worst
}

func (j *Judge) mediaQuery(query css.Tokens) *Fault {
	if (query[0].Is("not") || query[0].Is("only")) && query.At(1).Kind == css.Ident {
		query = query[1:]
	}
	if query[0].Kind != css.Ident || query[0].Is("not") {
		return j.condition(query, j.mediaTest)
	}
	medium, name := query[:1], query[0].Name()
	obsolete := slices.Contains(obsoleteMediaTypes, name)
	switch {
	case name == "only":
		return faultAt(medium, `A media type such as "screen" must follow "only".`)
	case !obsolete && !slices.Contains(mediaTypes, name) && !IsVendor(name):
		return faultAt(medium, j.quote(medium)+" is not a media type, so the query never matches."+check.DidYouMean(name, slices.Values(mediaTypes)))
	case len(query) > 1:
		if fault := j.mediaTypeCondition(query[1:]); fault != nil {
			return fault
		}
	}
	if obsolete {
		return faultAt(medium, "The media type "+j.quote(medium)+" is deprecated and never matches.").as(Obsolete)
	}
	return nil
}

// mediaTypeCondition judges what follows a media type.
func (j *Judge) mediaTypeCondition(tokens css.Tokens) *Fault {
	switch first := tokens.Component(0); {
	case first[0].Kind == css.Function && isLogical(first[0].Name()):
		return j.test(first, j.mediaTest)
	case !first[0].Is("and"):
		return faultAt(first, `Expected "and" or a comma before `+j.quote(first)+".")
	case len(tokens) == 1:
		return faultAt(first, `A test in parentheses must follow "and".`)
	}
	for i := 0; i < len(tokens); i = tokens.After(i) {
		if tokens[i].Is("or") {
			return faultAt(tokens[i:i+1], `After a media type, "or" needs parentheses around its tests.`)
		}
	}
	return j.condition(tokens[1:], j.mediaTest)
}

func (j *Judge) mediaTest(value css.Tokens) *Fault {
	if value[0].Kind == css.LeftParen {
		return j.feature("@media", value)
	}
	if IsVendor(value[0].Name()) {
		return nil
	}
	return faultAt(value, j.quote(value)+" is no media query.")
}

var sourceSize = Grammar{Name: "sizes", syntax: "<length [0,∞]>"}

func (j *Judge) sourceSizes(tokens css.Tokens) *Fault {
	if tokens.At(0).Is("auto") && len(tokens) == 1 {
		return nil
	}
	if tokens.At(0).Is("auto") && tokens[1].Kind == css.Comma {
		tokens = tokens[2:]
	}
	entries := slices.Collect(tokens.List())
	for n, entry := range entries {
		if len(entry) == 0 {
			return faultAt(tokens, "The list of sizes has an empty entry.")
		}
		size := 0
		for entry.After(size) < len(entry) {
			size = entry.After(size)
		}
		if fault := j.Match(&sourceSize, entry[size:]); fault != nil {
			return fault
		}
		if size == 0 && n < len(entries)-1 {
			return faultAt(entry, j.quote(entry)+" has no media condition, so it must be the last size.")
		}
		if size > 0 {
			if fault := j.condition(entry[:size], j.mediaTest); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// Import judges the prelude of @import.
func (j *Judge) Import(tokens css.Tokens) *Fault {
	media := 0
	for ; media < len(tokens); media = tokens.After(media) {
		if t := &tokens[media]; media > 0 && t.Kind != css.Function && !t.Is("layer") && !t.Is("scope") {
			break
		}
	}
	if fault := j.Match(Lookup("@import"), tokens[:media]); fault != nil {
		return fault
	}
	return j.MediaQueries(tokens[media:])
}
