package page

import (
	"strings"
	"sync"

	"webvet/page/tag"
)

// The SVG names that are not all lower case.
var svgElementNames = byLowerCase(
	"altGlyph", "altGlyphDef", "altGlyphItem", "animateColor", "animateMotion", "animateTransform", "clipPath",
	"feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feConvolveMatrix", "feDiffuseLighting",
	"feDisplacementMap", "feDistantLight", "feDropShadow", "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR",
	"feGaussianBlur", "feImage", "feMerge", "feMergeNode", "feMorphology", "feOffset", "fePointLight",
	"feSpecularLighting", "feSpotLight", "feTile", "feTurbulence", "foreignObject", "glyphRef", "linearGradient",
	"radialGradient", "textPath",
)

var svgAttrNames = byLowerCase(
	"attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits", "diffuseConstant",
	"edgeMode", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits", "kernelMatrix", "kernelUnitLength",
	"keyPoints", "keySplines", "keyTimes", "lengthAdjust", "limitingConeAngle", "markerHeight", "markerUnits",
	"markerWidth", "maskContentUnits", "maskUnits", "numOctaves", "pathLength", "patternContentUnits",
	"patternTransform", "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha", "preserveAspectRatio",
	"primitiveUnits", "refX", "refY", "repeatCount", "repeatDur", "requiredExtensions", "requiredFeatures",
	"specularConstant", "specularExponent", "spreadMethod", "startOffset", "stdDeviation", "stitchTiles",
	"surfaceScale", "systemLanguage", "tableValues", "targetX", "targetY", "textLength", "viewBox", "viewTarget",
	"xChannelSelector", "yChannelSelector", "zoomAndPan",
)

func byLowerCase(names ...string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		table := make(map[string]string, len(names))
		for _, name := range names {
			table[lower(name)] = name
		}
		return table
	})
}

func isMathTextPoint(n *Node) bool {
	return n.Namespace == MathMLNamespace && (n.Data == "mi" || n.Data == "mo" || n.Data == "mn" || n.Data == "ms" || n.Data == "mtext")
}

func isAnnotation(n *Node) bool { return n.Namespace == MathMLNamespace && n.Data == "annotation-xml" }

// isHTMLPoint reports whether a foreign element holds HTML.
func isHTMLPoint(n *Node) bool {
	if isAnnotation(n) {
		encoding := n.Value("encoding")
		return strings.EqualFold(encoding, "text/html") || strings.EqualFold(encoding, "application/xhtml+xml")
	}
	return n.Namespace == SVGNamespace && (n.Data == "foreignObject" || n.Data == "desc" || n.Data == "title")
}

// isForeignToken reports whether the token, met in a foreign element, follows the rules for foreign content.
func (p *parser) isForeignToken(in *Node) bool {
	if isAnnotation(in) {
		p.spend(len(in.Attrs))
	}
	switch p.kind {
	case startToken:
		if isMathTextPoint(in) {
			return p.data == "mglyph" || p.data == "malignmark"
		}
		return !isHTMLPoint(in) && (!isAnnotation(in) || p.tag != tag.SVG)
	case textToken:
		return !isMathTextPoint(in) && !isHTMLPoint(in)
	}
	return p.kind != eofToken
}

func (p *parser) inForeignContent() bool {
	switch p.kind {
	case textToken:
		if strings.Trim(p.data, whitespace+"\x00") != "" {
			p.framesetOK = false
		}
		p.insertText(strings.ReplaceAll(p.data, "\x00", replacement), p.span)
	case startToken:
		if p.breaksOut() {
			return p.leaveForeignContent()
		}
		p.insertForeign(p.adjustedCurrent().Namespace)
	case endToken:
		if p.tag == tag.Br || p.tag == tag.P {
			return p.leaveForeignContent()
		}
		return p.foreignEndTag()
	default:
		p.commentOrDoctype()
	}
	return true
}

func (p *parser) breaksOut() bool {
	font := Node{Attrs: p.attrs}
	return traits[p.tag]&breakout != 0 || p.tag == tag.Font && (font.Has("color") || font.Has("face") || font.Has("size"))
}

func (p *parser) leaveForeignContent() bool {
	p.report(HTMLInForeignContent, p.adjustedCurrent())
	for p.current.Namespace != HTMLNamespace && !isMathTextPoint(p.current) && !isHTMLPoint(p.current) {
		p.pop()
	}
	return p.byMode()
}

func (p *parser) foreignEndTag() bool {
	for i := len(p.stack) - 1; p.stack[i].node.Namespace != HTMLNamespace; i-- {
		p.spend(4)
		if n := p.stack[i].node; len(n.Data) == len(p.data) && hasPrefixFold(n.Data, p.data) {
			p.reportUnclosed(i, EndTagWithOpenElements, 0)
			p.closeAt(i)
			return true
		}
	}
	if len(p.stack) == 1 {
		return p.strayEndTag()
	}
	return p.byMode()
}

func (p *parser) insertForeign(namespace Namespace) {
	n := p.elementForToken()
	n.Tag, n.Namespace = tag.Other, namespace
	if namespace == SVGNamespace {
		if name, ok := svgElementNames()[n.Data]; ok {
			n.Data = name
		}
	}
	for i := range n.Attrs {
		attr := &n.Attrs[i]
		if name, ok := svgAttrNames()[attr.Name]; ok && namespace == SVGNamespace {
			attr.Name = name
		} else if attr.Name == "definitionurl" && namespace == MathMLNamespace {
			attr.Name = "definitionURL"
		}
	}
	p.place(n)
	if !p.selfClosing {
		p.push(n)
	}
	p.selfClosing = false
}
