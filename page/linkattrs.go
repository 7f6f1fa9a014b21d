package page

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"webvet/page/tag"
)

func (f *linkFinder) addElements() {
	elements := f.doc.Elements
	for i := 0; i < len(elements); i++ {
		n := elements[i]
		f.node = n
		if n.Flags&Cloned == 0 {
			for a := range n.Attrs {
				f.addAttr(&n.Attrs[a])
			}
		}
		switch {
		case n.Tag == tag.Form:
			f.form = n
		case n.Tag == tag.Style, n.Namespace == SVGNamespace && n.Data == "style":
			if kind := n.Value("type"); kind == "" || strings.EqualFold(kind, "text/css") {
				f.addCSS(f.text(n))
			}
		case n.Tag == tag.Template && !n.Has("shadowrootmode"):
			// A declarative shadow root is live, although its ids are not the document's.
			for inner := n.FirstChild; inner != nil; inner = inner.Following(n) {
				if inner.Type == ElementNode {
					i++
				}
			}
		}
	}
}

func (f *linkFinder) addAttr(attr *Attr) {
	switch n := f.node; {
	case n.Namespace == OtherNamespace:
	case attr.Name == "style":
		f.addCSS(f.holder(attr.Value, attr.ValueSpan))
	case n.Namespace == HTMLNamespace:
		f.addHTMLAttr(n, attr)
	case attr.Name == "href", attr.Name == "xlink:href" && !n.Has("href"):
		f.addForeignHref(n, attr)
	case hasPrefixFold(attr.Value, "url(") && !strings.HasPrefix(attr.Name, "data-"):
		f.addCSSAfter("fill:", f.holder(attr.Value, attr.ValueSpan))
	}
}

func (f *linkFinder) addHTMLAttr(n *Node, attr *Attr) {
	switch attr.Name {
	case "href":
		switch n.Tag {
		case tag.A, tag.Area:
			f.add(attr, Navigation)
		case tag.Link:
			if use, ok := relationUse(n.Value); use == Alternate {
				f.addLink(attr, Link{Use: use, Lang: n.Value("hreflang")})
			} else if ok {
				f.add(attr, use)
			}
		}
	case "src":
		if use, ok := sourceUse(n); ok {
			f.add(attr, use)
		}
	case "srcset":
		if n.Tag == tag.Img || n.Tag == tag.Source {
			f.addSrcset(attr)
		}
	case "imagesrcset":
		if n.Tag == tag.Link {
			f.addSrcset(attr)
		}
	case "poster":
		f.addOn(attr, Image, tag.Video)
	case "data":
		f.addOn(attr, Frame, tag.Object)
	case "background":
		f.addOn(attr, Image, tag.Body, tag.Table, tag.Thead, tag.Tbody, tag.Tfoot, tag.Tr, tag.Td, tag.Th)
	case "manifest":
		f.addOn(attr, Resource, tag.HTML)
	case "cite":
		f.addOn(attr, Citation, tag.Blockquote, tag.Q, tag.Ins, tag.Del)
	case "longdesc":
		f.addOn(attr, Citation, tag.Img, tag.Iframe, tag.Frame)
	case "action":
		if isGet(n.Value("method")) {
			f.addOn(attr, Mention, tag.Form)
		}
	case "formaction":
		if f.submitsByGet(n) {
			f.addOn(attr, Mention, tag.Button, tag.Input)
		}
	case "content":
		if n.Tag == tag.Meta {
			f.addMeta(n, attr)
		}
	case "srcdoc":
		if n.Tag == tag.Iframe && f.srcdocDepth < maxSrcdocDepth {
			f.addSrcdoc(attr)
		}
	}
}

// addOn adds a URL if the element is one of those on which its attribute means one.
func (f *linkFinder) addOn(attr *Attr, use Use, elements ...tag.ID) {
	if slices.Contains(elements, f.node.Tag) {
		f.add(attr, use)
	}
}

func sourceUse(n *Node) (use Use, ok bool) {
	switch n.Tag {
	case tag.Img:
		return Image, true
	case tag.Input:
		return Image, strings.EqualFold(n.Value("type"), "image")
	case tag.Script:
		return scriptUse(n), true
	case tag.Iframe:
		return Frame, !n.Has("srcdoc")
	case tag.Frame, tag.Embed:
		return Frame, true
	case tag.Audio, tag.Video, tag.Source, tag.Track:
		return Media, true
	}
	return 0, false
}

func scriptUse(n *Node) Use {
	switch kind := lower(strings.Trim(n.Value("type"), whitespace)); {
	case kind == "module":
		return ModuleScript
	case kind == "", strings.HasSuffix(kind, "javascript"), strings.HasSuffix(kind, "ecmascript"):
		return Script
	}
	// The browser leaves it alone, but a consent manager or a compiler in the page will load it.
	return Resource
}

func isGet(method string) bool {
	return !strings.EqualFold(method, "post") && !strings.EqualFold(method, "dialog")
}

func (f *linkFinder) submitsByGet(button *Node) bool {
	if method := button.Attr("formmethod"); method != nil {
		return isGet(method.Value)
	}
	form := f.form
	if id := button.Attr("form"); id != nil {
		form = f.doc.ByID(id.Value)
	}
	return form != nil && isGet(form.Value("method"))
}

func (f *linkFinder) addSrcset(attr *Attr) {
	in := f.holder(attr.Value, attr.ValueSpan)
	for candidate := range Srcset(attr.Value) {
		f.addPart(in, candidate.Offset, candidate.Offset+len(candidate.URL), Link{Use: Image})
	}
}

func (f *linkFinder) addMeta(meta *Node, content *Attr) {
	if strings.EqualFold(meta.Value("http-equiv"), "refresh") {
		refresh, _ := ParseRefresh(content.Value)
		f.addPart(f.holder(content.Value, content.ValueSpan), refresh.Offset, refresh.Offset+len(refresh.URL), Link{Use: Refresh})
		return
	}
	switch lower(cmp.Or(meta.Value("property"), meta.Value("name"))) {
	case "og:url", "og:image", "og:image:url", "og:image:secure_url", "og:video", "og:video:url", "og:video:secure_url",
		"og:audio", "og:audio:url", "og:audio:secure_url", "twitter:image", "twitter:image:src", "msapplication-tileimage":
		f.add(content, Citation)
	}
}

// addSrcdoc adds the links of a frame's inline document, which resolve as the outer document's do.
func (f *linkFinder) addSrcdoc(attr *Attr) {
	header := http.Header{"Content-Type": {"text/html;charset=utf-8"}}
	inner, err := Parse(Input{Kind: HTML, Body: []byte(attr.Value), Header: header})
	if err != nil {
		return
	}
	defer inner.Release()
	base, hasBase := inner.Base()
	in := f.holder(attr.Value, attr.ValueSpan)
	for _, link := range inner.links(f.srcdocDepth + 1) {
		// A relative link under a base of the frame's own would be resolved wrongly, and so be reported as broken.
		if hasBase && base != "" && !strings.Contains(link.Ref, "://") {
			continue
		}
		// These say nothing about the outer page.
		if link.Use == Canonical || link.Use == Alternate || link.Use == Refresh {
			link.Use = Navigation
		}
		link.Span = f.locate(in, int(link.Span.Start), min(int(link.Span.End), len(in.text)))
		f.keep(link)
	}
}

func (f *linkFinder) addForeignHref(n *Node, href *Attr) {
	switch {
	case n.Data == "a", n.Namespace == MathMLNamespace:
		f.add(href, Navigation)
	case strings.HasPrefix(href.Value, "#"):
		// It refers to a shape in this document, which a script often adds.
	case n.Data == "image", n.Data == "feImage":
		f.add(href, Image)
	case n.Data == "script":
		f.add(href, scriptUse(n))
	default:
		f.add(href, Resource)
	}
}
