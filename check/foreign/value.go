package foreign

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/check/microsyntax"
	"webvet/page/css"
)

// namedSyntax returns the syntax that a definition calls <name>.
func namedSyntax(name string) microsyntax.Func {
	switch name {
	case "<aspect>":
		return aspectRatio
	case "<color>":
		return microsyntax.Color
	case "<id>":
		return microsyntax.XMLName
	case "<integer>":
		return func(value string) *microsyntax.Fault { return microsyntax.Integer(strings.TrimPrefix(value, "+")) }
	case "<lang>":
		return microsyntax.OrEmpty(microsyntax.Language)
	case "<length>":
		return mathLength
	case "<number>":
		return microsyntax.Float
	case "<path>":
		return pathData
	case "<points>":
		return points
	case "<positive>":
		return microsyntax.PositiveInteger
	case "<target>":
		return microsyntax.NavigableTarget
	case "<url>":
		// SVG 1.1 took its URLs from XML Schema, which escapes what needs it.
		return microsyntax.Leniently(microsyntax.URL)
	case "<viewbox>":
		return viewBox
	}
	panic("no syntax is named " + name)
}

// parseSyntax reads alternatives between "|": keywords, and at most one <name>. A final "+" takes
// one or more values between spaces. A leading "~" marks a CSS property, whose keywords have any
// case and which takes the CSS-wide keywords and functions too. The empty syntax takes any value.
func parseSyntax(syntax string) microsyntax.Func {
	if syntax == "" {
		return nil
	}
	syntax, isCSS := strings.CutPrefix(syntax, "~")
	syntax, isList := strings.CutSuffix(syntax, "+")
	var keywords []string
	var named microsyntax.Func
	for word := range strings.SplitSeq(syntax, "|") {
		if word[0] == '<' {
			named = namedSyntax(word)
		} else {
			keywords = append(keywords, word)
		}
	}
	one := func(value string) *microsyntax.Fault {
		matches := func(keyword string) bool { return keyword == value || isCSS && strings.EqualFold(keyword, value) }
		switch {
		case slices.ContainsFunc(keywords, matches), isCSS && slices.ContainsFunc(cssWideKeywords, matches):
			return nil
		case named != nil:
			return named(value)
		}
		if near := check.DidYouMean(value, slices.Values(keywords)); near != "" {
			return &microsyntax.Fault{Message: "That is not one of its keywords." + near}
		}
		return &microsyntax.Fault{Message: "Use " + microsyntax.Alternatives(slices.Values(keywords)) + "."}
	}
	return func(value string) *microsyntax.Fault {
		value = microsyntax.Trim(value)
		switch {
		case isCSS && strings.Contains(value, "("):
			return nil
		case isList && value != "":
			return microsyntax.Each(value, one)
		}
		return one(value)
	}
}

var cssWideKeywords = []string{"inherit", "initial", "unset", "revert", "revert-layer"}

func aspectRatio(value string) *microsyntax.Fault {
	words := strings.Fields(strings.TrimPrefix(value, "defer "))
	if len(words) == 2 && (words[1] == "meet" || words[1] == "slice") {
		words = words[:1]
	}
	isEdge := func(edge string) bool { return edge == "Min" || edge == "Mid" || edge == "Max" }
	if len(words) == 1 {
		x, y, _ := strings.Cut(words[0], "Y")
		if edge, found := strings.CutPrefix(x, "x"); words[0] == "none" || found && isEdge(edge) && isEdge(y) {
			return nil
		}
	}
	return &microsyntax.Fault{Message: `Write "none" or an alignment such as "xMidYMid", and then "meet" or "slice" if you like.`}
}

var namedSpaces = []string{"veryverythin", "verythin", "thin", "medium", "thick", "verythick", "veryverythick"}

// mathLength takes the lengths of CSS, as MathML Core does, and the bare numbers and named spaces of MathML 3.
func mathLength(value string) *microsyntax.Fault {
	if name, found := strings.CutSuffix(strings.TrimPrefix(value, "negative"), "mathspace"); found && slices.Contains(namedSpaces, name) {
		return nil
	}
	judge := grammar.Judge{Source: value}
	// The grammar of text-indent is a length or percentage of either sign.
	if tokens, err := css.Components(value); err == nil &&
		(len(tokens) == 1 && tokens[0].Kind == css.Number || judge.Match(grammar.Property("text-indent"), tokens) == nil) {
		return nil
	}
	return &microsyntax.Fault{Message: `Write a length such as "0.5em" or "120%".`}
}
