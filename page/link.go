package page

// Use is what a page does with a link's target.
type Use uint8

// The uses of a link. They are stored, so new ones go last.
const (
	Navigation Use = iota // a, area, and link relations that name pages
	Frame                 // iframe, frame, object, embed
	Refresh
	Canonical
	Alternate // with hreflang
	SitemapEntry
	ChildSitemap // named in a sitemap index or robots.txt
	Stylesheet
	Script
	ModuleScript
	Image
	Media
	Font
	Resource // any other file that the browser may load
	Mention  // a name that need not answer a plain GET: a vocabulary, the action of a form
	Citation // meant to be fetched, but not by the browser: cite, longdesc, og:image
)

// Link is a URL as a document wrote it.
type Link struct {
	Ref string
	Use Use
	// Span is zero for a link in a header.
	Span Span
	// Node is nil for a link in a header or a style sheet file.
	Node *Node
	// Lang is the hreflang of an Alternate.
	Lang string
	// InCSS marks a URL from a style sheet, whose query is always encoded as UTF-8.
	InCSS bool
}
