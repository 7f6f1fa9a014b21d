package csscheck

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/page/css"
)

var explorerProperties = []string{
	"behavior", "ime-mode", "layout-flow", "layout-grid", "layout-grid-char", "layout-grid-line", "layout-grid-mode", "layout-grid-type",
	"scrollbar-3dlight-color", "scrollbar-arrow-color", "scrollbar-base-color", "scrollbar-darkshadow-color",
	"scrollbar-face-color", "scrollbar-highlight-color", "scrollbar-shadow-color", "scrollbar-track-color", "text-kashida-space",
}

// reportHack reports a faulty item as a hack if that is what it is.
func (c *checker) reportHack(item *css.Item) bool {
	kind := hackIn(item, c.Source[item.Start:item.End])
	if kind != "" {
		message := check.Quote(c.Source[item.Start:item.End]) + " is for old versions of Internet Explorer. Current browsers ignore it."
		c.report(browserHack, kind, &grammar.Fault{Message: message, Start: item.Start, End: item.End})
	}
	return kind != ""
}

// hackIn names the trick by which an item speaks to Internet Explorer alone, or returns "".
func hackIn(item *css.Item, text string) string {
	name, tokens := item.Name.Name(), item.Tokens
	first, last := tokens.At(0), len(tokens)-1
	switch {
	case item.Kind == css.Junk && first.Kind == css.Delim && strings.Contains("*+", first.Value) && tokens.At(2).Kind == css.Colon,
		item.Kind == css.Junk && first.Kind == css.Hash && tokens.At(1).Kind == css.Colon,
		item.Kind == css.Declaration && name[0] == '_':
		return "prefix"
	case slices.ContainsFunc(tokens, func(t css.Token) bool { return isEscapeHack(&t, text[t.Start-item.Start:t.End-item.Start]) }):
		return "escape"
	case item.Kind != css.Declaration:
		return ""
	case name == "filter" && isExplorerFilter(first, text):
		return "filter"
	case first.Kind == css.Function && first.Name() == "expression":
		return "expression"
	case tokens.At(last-1).IsDelim('!') && tokens[last].Is("ie"):
		return "!ie"
	case slices.Contains(explorerProperties, name):
		return "property"
	}
	return ""
}

func isEscapeHack(t *css.Token, text string) bool {
	return t.Kind != css.String && t.Kind != css.URLToken && (strings.Contains(text, `\9`) || strings.Contains(text, `\0`))
}

// isExplorerFilter knows filters such as alpha(opacity=50) by their names or their named arguments.
func isExplorerFilter(first *css.Token, text string) bool {
	name := first.Name()
	return strings.HasPrefix(name, "progid") || strings.HasPrefix(name, "alpha") || first.Kind == css.Function && strings.Contains(text, "=")
}
