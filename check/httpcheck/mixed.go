package httpcheck

import (
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/page/tag"
	"webvet/scope/weburl"
)

var mixedContent = &check.Rule{
	ID: "http/mixed-content", Severity: check.Error,
	Title: "Plain HTTP on an HTTPS page",
	Why:   "Browsers block scripts, styles, frames and fonts that a secure page loads over plain HTTP. Images, media and forms are a warning: browsers try HTTPS instead, or ask the visitor.",
	Fix:   "Use an https: address.",
	Spec:  "https://www.w3.org/TR/mixed-content/",
	Bad:   check.Example{Head: `<script src="http://example.com/app.js"></script>`},
	Good:  check.Example{Head: `<script src="https://example.com/app.js"></script>`},
}

func checkMixedContent(pass *check.Pass) {
	doc := pass.Doc
	if !strings.HasPrefix(pass.Response.URL, "https:") || !mayLoadPlainHTTP(doc) || upgradesRequests(pass) {
		return
	}
	base, _ := weburl.Parse(pass.Response.URL)
	if ref, ok := doc.Base(); ok {
		if declared, err := base.Resolve(ref, ""); err == nil {
			base = declared
		}
	}
	report := func(ref string, node *page.Node, span page.Span, severity check.Severity, outcome string) {
		// Browsers trust loopback.
		if u, err := base.Resolve(ref, ""); err == nil && u.Scheme() == "http" && !u.IsLoopback() {
			pass.Report(check.Finding{
				Rule: mixedContent, Severity: severity, Subject: u.Host(), Node: node, Span: span,
				Message: check.Quote(u.WithoutCredentials().String()) + " is plain HTTP, so " + outcome + ". Use https:.",
			})
		}
	}
	for _, link := range doc.Links() {
		switch link.Use {
		case page.Script, page.ModuleScript, page.Stylesheet, page.Frame, page.Font:
			severity := check.Error
			if doc.Partial || doc.Kind == page.CSS {
				// The page that uses it may upgrade its requests.
				severity = check.Warning
			}
			report(link.Ref, link.Node, link.Span, severity, "browsers block it on a secure page")
		case page.Image, page.Media, page.Resource:
			report(link.Ref, link.Node, link.Span, check.Warning, "browsers load it over HTTPS or not at all")
		}
	}
	for _, form := range doc.ByTag(tag.Form) {
		if action := form.Attr("action"); action != nil && action.Value != "" {
			report(action.Value, form, action.ValueSpan, check.Warning, "the form is sent unencrypted and browsers warn of it")
		}
	}
}

// mayLoadPlainHTTP spares most pages the search for links: they have "http:" only in hyperlinks and namespaces.
func mayLoadPlainHTTP(doc *page.Document) bool {
	if doc.Kind == page.CSS {
		return mentionsHTTP(doc.Source)
	}
	return slices.ContainsFunc(doc.Elements, func(n *page.Node) bool {
		if n.Tag == tag.A {
			return mentionsHTTP(n.Value("style"))
		}
		for i := range n.Attrs {
			if mentionsHTTP(n.Attrs[i].Value) && !strings.HasPrefix(n.Attrs[i].Name, "xmlns") {
				return true
			}
		}
		return n.Data == "style" && mentionsHTTP(n.Text())
	})
}

func mentionsHTTP(text string) bool {
	for {
		colon := strings.IndexByte(text, ':')
		if colon < 0 {
			return false
		}
		if strings.EqualFold(text[max(0, colon-len("http")):colon], "http") {
			return true
		}
		text = text[colon+1:]
	}
}

// upgradesRequests reports whether the page's policy makes browsers use HTTPS for everything.
func upgradesRequests(pass *check.Pass) bool {
	const directive = "upgrade-insecure-requests"
	return hasDirective(directive, pass.Response.Header[cspHeader]...) || slices.ContainsFunc(pass.Doc.ByTag(tag.Meta), func(meta *page.Node) bool {
		return strings.EqualFold(meta.Value("http-equiv"), cspHeader) && hasDirective(directive, meta.Value("content"))
	})
}
