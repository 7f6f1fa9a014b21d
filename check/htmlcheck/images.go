package htmlcheck

import (
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
	"webvet/page/tag"
)

func (w *walker) checkImage(n *page.Node) {
	if !w.provides(n, "srcset") {
		w.require(n, "src", "")
		if !isLazy(n) || !is(n, "sizes", "auto") {
			w.dependOn(n, "srcset", "sizes")
		}
	}
	w.checkSourceSet(n, "srcset", "sizes", false)
	if startsWithAuto(n) && !isLazy(n) {
		w.atAttribute(conflictingValues, n, n.Attr("sizes"), `The size "auto" works only for an image with loading="lazy". Add that, or give a size.`)
	}
	if !w.provides(n, "alt") && !w.hasOtherText(n) {
		w.reportMissing(missingAlt, n, "alt", `<img> has no "alt". Say in it what the image conveys, or write alt="" if it is only decoration.`)
	}
	if n.Value("alt") == "" {
		w.forbid(n, `on an image without "alt" text`, "controls")
	}
	if link := w.open[tag.A]; (link == nil || !link.Has("href")) && !w.Doc.Partial {
		w.forbid(n, "on an image outside a link", "ismap")
	}
	w.checkUsemap(n)
}

func isLazy(img *page.Node) bool { return is(img, "loading", "lazy") }

func startsWithAuto(n *page.Node) bool {
	first, _, _ := strings.Cut(n.Value("sizes"), ",")
	return strings.EqualFold(microsyntax.Trim(first), "auto")
}

// checkSourceSet judges a list of image candidates together with the sizes that go with it.
func (w *walker) checkSourceSet(n *page.Node, srcset, sizes string, autoSized bool) {
	attr := n.Attr(srcset)
	if attr == nil {
		return
	}
	if n.Has(sizes) {
		w.checkValue(n, srcset, microsyntax.SrcsetWithSizes)
		return
	}
	w.checkValue(n, srcset, microsyntax.Srcset)
	if !autoSized && microsyntax.HasWidths(attr.Value) {
		w.require(n, sizes, ", since its "+check.Quote(srcset)+" gives widths")
	}
}

// picture holds what the source elements of one picture need to know of their siblings.
type picture struct {
	// autoSized is true if the img is lazy and has sizes="auto".
	autoSized bool
	// lastChoice is the last child that offers a srcset.
	lastChoice *page.Node
}

func (w *walker) enterPicture(n *page.Node) {
	w.picture = picture{}
	for child := range elementsIn(n) {
		if child.Tag == tag.Img {
			w.picture.autoSized = isLazy(child) && startsWithAuto(child)
		}
		if child.Tag == tag.Source || child.Tag == tag.Img && child.Has("srcset") {
			w.picture.lastChoice = child
		}
	}
}

func (w *walker) checkSource(n *page.Node) {
	switch n.Parent.Tag {
	case tag.Audio, tag.Video:
		w.forbid(n, "on the <source> of "+named(n.Parent), "srcset", "sizes", "width", "height")
		if !n.Has("srcset") {
			w.require(n, "src", "")
		}
	case tag.Picture:
		w.checkPictureSource(n)
	}
}

func (w *walker) checkPictureSource(n *page.Node) {
	if src := n.Attr("src"); src != nil {
		w.atAttribute(misplacedAttribute, n, src, `The <source> of a <picture> has no "src". Give its address in "srcset".`)
	} else {
		w.require(n, "srcset", "")
	}
	w.checkSourceSet(n, "srcset", "sizes", w.picture.autoSized)
	if startsWithAuto(n) && !w.picture.autoSized {
		w.atAttribute(conflictingValues, n, n.Attr("sizes"), `The size "auto" works only if the <img> has loading="lazy" and sizes="auto". Add those, or give a size.`)
	}
	if w.picture.lastChoice == n || w.provides(n, "type") {
		return
	}
	const reason = "this source always matches, and those after it are never used"
	w.require(n, "media", ` or "type": as it is, `+reason)
	if media := n.Attr("media"); media != nil && (isBlank(media.Value) || strings.EqualFold(microsyntax.Trim(media.Value), "all")) {
		w.reportValue(n, media, "With it, "+reason+".")
	}
}

// hasOtherText reports whether an image without alt has one of the substitutes that the standard accepts.
func (w *walker) hasOtherText(img *page.Node) bool {
	return w.captioned || img.Value("title") != "" || img.Value("aria-label") != "" || img.Value("aria-labelledby") != "" ||
		img.Has("generator-unable-to-provide-required-alt")
}

func (w *walker) enterFigure(n *page.Node) { w.captioned = captionsOneImage(n) }

// captionsOneImage reports whether a figure has nothing but one image and a caption with text.
func captionsOneImage(figure *page.Node) bool {
	images, captioned := 0, false
	for child := figure.FirstChild; child != nil; child = child.Next {
		for n := child; n != nil; n = n.Following(child) {
			switch n.Tag {
			case tag.Figure:
				return false
			case tag.Img, tag.Audio, tag.Canvas, tag.Embed, tag.Iframe, tag.Object, tag.Video:
				if images++; images > 1 {
					return false
				}
			}
			if n.Type == page.TextNode && significant(n) {
				if child.Tag != tag.Figcaption {
					return false
				}
				captioned = true
			}
		}
	}
	return captioned
}
