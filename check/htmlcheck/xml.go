package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

// checkMediaType compares the syntax that the page is sent in with the one that its doctype announces.
func (w *walker) checkMediaType() {
	doctype := w.Doc.Doctype
	if doctype == nil {
		return
	}
	report := func(rule *check.Rule, message string) {
		w.Report(check.Finding{Rule: rule, Span: doctype.Span, Message: message})
	}
	switch id := strings.ToUpper(doctype.Value("public")); {
	case w.xml:
		if strings.Contains(id, "//DTD HTML ") {
			report(mediaTypeMismatch, "The doctype is that of HTML, but the page is sent as XML. Send it as text/html, or write <!DOCTYPE html>.")
		}
	case strings.Contains(id, "//DTD XHTML 1.0 "):
		report(xhtmlAsHTML, "This XHTML page is sent as text/html, so browsers read it as HTML. Send it as application/xhtml+xml, or write it as HTML.")
	case strings.Contains(id, "//DTD XHTML"), strings.Contains(id, "//DTD SVG"):
		report(mediaTypeMismatch, "The doctype is that of an XML language, but the page is sent as text/html. Send it with its own media type, or write it as HTML.")
	}
}

func (w *walker) checkXML() {
	var root *page.Node
	if len(w.Doc.Elements) > 0 {
		root = w.Doc.Elements[0]
		w.checkRoot(root)
	}
	for _, instruction := range w.Doc.Instructions {
		if instruction.Target != "xml-stylesheet" {
			continue
		}
		subject, fault := "", invalid("It counts only before the root element. Move it up.")
		if root == nil || instruction.Span.Start < root.Span.Start {
			subject, fault = styleSheetInstruction(instruction)
		}
		if fault == nil {
			continue
		}
		finding := check.Finding{Rule: xmlStylesheet, Span: instruction.Span, Subject: subject, Message: "This xml-stylesheet instruction is at fault. " + fault.Message}
		w.Report(lenient(finding, fault.Warning))
	}
}

func (w *walker) checkRoot(root *page.Node) {
	switch {
	case w.Doc.Kind == page.XHTML && root.Tag != tag.HTML && root.Namespace != page.SVGNamespace && root.Namespace != page.MathMLNamespace:
		w.atElement(rootElement, root, `The root of an XHTML page must be <html xmlns="`+xhtmlNamespace+`">. Without that, browsers show the bare XML.`)
	case w.Doc.Kind == page.SVG && (root.Namespace != page.SVGNamespace || root.Data != "svg"):
		w.atElement(rootElement, root, `The root of an SVG file must be <svg xmlns="http://www.w3.org/2000/svg">. Without that, browsers draw nothing.`)
	}
}

// styleSheetInstruction returns the first fault by "Associating Style Sheets with XML documents", and its pseudo-attribute.
func styleSheetInstruction(instruction page.Instruction) (string, *microsyntax.Fault) {
	if instruction.Malformed {
		return "", invalid(`Write its settings as attributes: name="value", with spaces between them.`)
	}
	syntaxes := values{
		"href": microsyntax.URL, "type": microsyntax.MIMEType, "title": nil, "media": microsyntax.MediaQueryList,
		"charset": microsyntax.EncodingName, "alternate": func(value string) *microsyntax.Fault {
			if value != "yes" && value != "no" {
				return invalid(`Use "yes" or "no".`)
			}
			return nil
		},
	}
	pseudo := page.Node{Attrs: instruction.Attrs}
	for i := range pseudo.Attrs {
		attr := &pseudo.Attrs[i]
		switch syntax, known := syntaxes[attr.Name]; {
		case !known:
			return attr.Name, invalid("It has no setting " + check.Quote(attr.Name) + ". Remove that.")
		case pseudo.Attr(attr.Name) != attr:
			return attr.Name, invalid("It gives " + check.Quote(attr.Name) + " twice. Remove one.")
		case syntax != nil:
			if fault := syntax(attr.Value); fault != nil {
				return attr.Name, &microsyntax.Fault{Message: "Check " + written(attr) + ". " + fault.Message, Warning: fault.Warning}
			}
		}
	}
	switch mediaType := page.MediaType(pseudo.Value("type")); {
	case !pseudo.Has("href"):
		return "href", invalid(`Give the address of the style sheet in "href".`)
	case pseudo.Value("alternate") == "yes" && pseudo.Value("title") == "":
		return "title", invalid(`An alternative style sheet needs a "title" by which to choose it.`)
	case mediaType != "" && mediaType != "text/css" && mediaType != "text/xsl":
		return "type", &microsyntax.Fault{Message: "Only the types text/css and text/xsl work in all browsers.", Warning: true}
	}
	return "", nil
}
