package page

import (
	"slices"
	"strings"

	"webvet/page/css"
	"webvet/page/tag"
	"webvet/scope/robots"
)

const (
	// MaxLinks is the most links that Links returns. A list this long may be incomplete.
	MaxLinks = 250_000
	// maxSrcdocDepth bounds the documents within srcdoc attributes within each other.
	maxSrcdocDepth = 3
)

// Base returns the reference in the document's first base element that has one.
func (d *Document) Base() (ref string, ok bool) {
	for _, base := range d.ByTag(tag.Base) {
		if href := base.Attr("href"); href != nil && base.Flags&Inert == 0 {
			return href.Value, true
		}
	}
	return "", false
}

// Links returns the URLs in the document in tree order, without whitespace around them.
// It leaves out those in templates, and those that are not fetched with GET.
func (d *Document) Links() []Link { return d.links(0) }

// Relations returns those of the Links that are in link elements.
func (d *Document) Relations() []Link {
	f := linkFinder{doc: d}
	for _, f.node = range d.ByTag(tag.Link) {
		if href := f.node.Attr("href"); href != nil && f.node.Flags&Inert == 0 {
			f.addAttr(href)
		}
	}
	return f.links
}

func (d *Document) links(srcdocDepth int) []Link {
	f := linkFinder{doc: d, srcdocDepth: srcdocDepth}
	switch {
	case d.Kind == CSS:
		f.addCSS(f.wholeSource())
	case d.Kind == Robots:
		f.addSitemapLines()
	case d.Kind == Sitemap && d.Root == nil:
		f.addLines()
	case d.Kind == Sitemap:
		f.addLocations()
	default:
		if a := d.arena; a != nil {
			if len(a.links) > 0 {
				return a.links
			}
			f.links = a.links
			defer func() { a.links = f.links }()
		}
		f.links = slices.Grow(f.links, len(d.ByTag(tag.A))+len(d.ByTag(tag.Img))+len(d.ByTag(tag.Link))+len(d.ByTag(tag.Script)))
		f.addInstructions()
		f.addElements()
	}
	return f.links
}

type linkFinder struct {
	doc   *Document
	links []Link
	// node is the element being read, and form the last form before it.
	node, form  *Node
	srcdocDepth int
}

// holder is decoded text that holds URLs, and its place in the source.
type holder struct {
	text string
	span Span
	// exact is true if the text is just as it was written.
	exact bool
}

func (f *linkFinder) holder(text string, at Span) holder {
	source := f.doc.Source
	return holder{text, at, at.Start <= at.End && int(at.End) <= len(source) && source[at.Start:at.End] == text}
}

func (f *linkFinder) wholeSource() holder {
	return holder{f.doc.Source, span(0, len(f.doc.Source)), true}
}

// Locate returns the place of text[start:end], where text was decoded from the source at whole.
func (d *Document) Locate(text string, whole Span, start, end int) Span {
	f := linkFinder{doc: d}
	return f.locate(f.holder(text, whole), start, end)
}

// locate returns the place of a part of the text, or failing that of the whole.
func (f *linkFinder) locate(in holder, start, end int) Span {
	if in.exact {
		return span(int(in.span.Start)+start, int(in.span.Start)+end)
	}
	if len(f.links) == MaxLinks {
		return in.span
	}
	// Decoding shortens text, so the part lies at its own offset or a little further on.
	const reach = 4096
	from := int(in.span.Start) + start
	if to := min(from+end-start+reach, int(in.span.End), len(f.doc.Source)); from < to {
		if i := strings.Index(f.doc.Source[from:to], in.text[start:end]); i >= 0 {
			return span(from+i, from+i+end-start)
		}
	}
	return in.span
}

func (f *linkFinder) keep(link Link) {
	if len(f.links) < MaxLinks {
		link.Node = f.node
		f.links = append(f.links, link)
	}
}

// addPart adds the URL that is a part of some text. An empty one counts only as a hyperlink.
func (f *linkFinder) addPart(in holder, start, end int, link Link) {
	for start = skipSpace(in.text[:end], start); end > start && isSpace(in.text[end-1]); {
		end--
	}
	if start < end || link.Use == Navigation && f.node.Tag != tag.Link {
		link.Ref, link.Span = in.text[start:end], f.locate(in, start, end)
		f.keep(link)
	}
}

func (f *linkFinder) add(attr *Attr, use Use) { f.addLink(attr, Link{Use: use}) }

func (f *linkFinder) addLink(attr *Attr, link Link) {
	f.addPart(f.holder(attr.Value, attr.ValueSpan), 0, len(attr.Value), link)
}

func (f *linkFinder) addCSS(in holder) { f.addCSSAfter("", in) }

// addCSSAfter adds the URLs in text that is CSS once it has a prefix.
func (f *linkFinder) addCSSAfter(prefix string, in holder) {
	for _, url := range css.URLs(prefix + in.text) {
		use := Image
		switch {
		case strings.HasPrefix(url.Ref, "#"):
			continue
		case url.Import:
			use = Stylesheet
		case url.Font:
			use = Font
		}
		f.keep(Link{Ref: url.Ref, Use: use, Span: f.locate(in, int(url.Start)-len(prefix), int(url.End)-len(prefix)), InCSS: true})
	}
}

// text returns the text in an element.
func (f *linkFinder) text(n *Node) holder {
	var at Span
	var text strings.Builder
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Type != TextNode {
			continue
		}
		if n.FirstChild == n.LastChild {
			return f.holder(child.Data, child.Span)
		}
		text.WriteString(child.Data)
		at = Span{n.FirstChild.Span.Start, child.Span.End}
	}
	return f.holder(text.String(), at)
}

func (f *linkFinder) addInstructions() {
	for _, instruction := range f.doc.Instructions {
		pseudo := Node{Attrs: instruction.Attrs}
		if href := pseudo.Attr("href"); href != nil && !strings.HasPrefix(href.Value, "#") {
			if mediaType := MediaType(pseudo.Value("type")); mediaType == "" || mediaType == "text/css" {
				f.add(href, Stylesheet)
			} else {
				f.add(href, Resource)
			}
		}
	}
}

// addLocations adds the loc elements of a sitemap or a sitemap index.
func (f *linkFinder) addLocations() {
	for _, n := range f.doc.Elements {
		if n.Data != "loc" || n.Parent.Data != "url" && n.Parent.Data != "sitemap" {
			continue
		}
		link, text := Link{Use: SitemapEntry}, f.text(n)
		if f.node = n; n.Parent.Data == "sitemap" {
			link.Use = ChildSitemap
		}
		f.addPart(text, 0, len(text.text), link)
	}
}

// addSitemapLines adds the Sitemap lines of robots.txt.
func (f *linkFinder) addSitemapLines() {
	for line := range robots.Lines(f.doc.Source) {
		if line.Field == robots.Sitemap {
			f.addPart(f.wholeSource(), line.End-len(line.Value), line.End, Link{Use: ChildSitemap})
		}
	}
}

// addLines adds the URLs of a sitemap in plain text.
func (f *linkFinder) addLines() {
	source := f.wholeSource()
	var end int
	for start := 0; start < len(source.text); start = end + 1 {
		for end = start; end < len(source.text) && source.text[end] != '\n' && source.text[end] != '\r'; {
			end++
		}
		if line := strings.TrimLeft(source.text[start:end], whitespace); hasPrefixFold(line, "http:") || hasPrefixFold(line, "https:") {
			f.addPart(source, start, end, Link{Use: SitemapEntry})
		}
	}
}
