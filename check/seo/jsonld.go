package seo

import (
	"encoding/json"
	"errors"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
)

func structuredData(text string) check.Example {
	return check.Example{Head: `<script type="application/ld+json">` + text + `</script>`}
}

var jsonLD = &check.Rule{
	ID: "seo/json-ld", Severity: check.Error,
	Title: "Structured data that does not parse",
	Why:   "A JSON-LD script must hold one JSON object or array. If it does not, search engines lose all of its data.",
	Fix:   "Write the data with a JSON encoder rather than a text template. Look for a comma before a closing bracket, a comment, or a quote or line break in a string.",
	Spec:  "https://www.w3.org/TR/json-ld11/#embedding-json-ld-in-html-documents",
	Bad:   structuredData(`{"@context": "https://schema.org", "@type": "WebSite", "name": "Acme",}`),
	Good:  structuredData(`{"@context": "https://schema.org", "@type": "WebSite", "name": "Acme"}`),
}

func checkJSONLD(pass *check.Pass) {
	for _, script := range pass.Doc.ByTag(tag.Script) {
		if script.Flags&page.Inert != 0 || script.Has("src") || page.MediaType(script.Value("type")) != "application/ld+json" {
			continue
		}
		finding := check.Finding{Rule: jsonLD, Node: script}
		text := script.Text()
		var syntax *json.SyntaxError
		switch trimmed := strings.TrimSpace(text); {
		case trimmed == "":
			finding.Severity, finding.Subject = check.Warning, "empty"
			finding.Message = "The JSON-LD script is empty. Unless a script fills it, remove it."
		case errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &syntax):
			finding.Subject, finding.Span = "syntax", placeInText(pass.Doc, script.FirstChild, text, int(syntax.Offset)-1)
			finding.Message = "The JSON-LD does not parse, so all of it is ignored: " + syntax.Error() + "."
		case trimmed[0] != '{' && trimmed[0] != '[':
			finding.Subject, finding.Message = "value", "JSON-LD must be an object or an array. Check that it was not encoded twice."
		default:
			continue
		}
		pass.Report(finding)
	}
}

// placeInText finds a byte of a text node in the source, where line breaks may be CRLF.
// It returns no place if the text was changed in other ways.
func placeInText(doc *page.Document, node *page.Node, text string, offset int) page.Span {
	at, end := int(node.Span.Start), min(int(node.Span.End), len(doc.Source))
	for i := 0; i < len(text) && at < end; i, at = i+1, at+1 {
		if text[i] == '\n' && strings.HasPrefix(doc.Source[at:end], "\r\n") {
			at++
		}
		if doc.Source[at] != text[i] {
			break
		}
		if i == offset {
			return page.Span{Start: int32(at), End: int32(at + 1)}
		}
	}
	return page.Span{}
}
