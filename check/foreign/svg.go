package foreign

import "sync"

// The attributes and content models follow SVG 1.1, with what browsers have taken from SVG 2 and
// Filter Effects. As in SVG 1.1, an element takes only the presentation attributes that can affect it.

const svgGlobal = "id=<id> class style lang=<lang> xml:lang=<lang> xml:space=default|preserve tabindex autofocus nonce " +
	"slot part focusable=true|false|auto externalResourcesRequired=true|false"

// Presentation attributes, by what they style.
const (
	colorSpace = "=~auto|sRGB|linearRGB "
	fillRule   = "=~nonzero|evenodd "
	quality    = "=~auto|optimizeSpeed|optimizeQuality"

	colorAttrs = " color color-interpolation" + colorSpace + "color-rendering" + quality + " "
	paintAttrs = " fill fill-rule" + fillRule + "paint-order=~normal|fill|stroke|markers+ stroke stroke-dasharray stroke-dashoffset " +
		"stroke-linecap=~butt|round|square stroke-linejoin=~miter|miter-clip|round|bevel|arcs stroke-miterlimit stroke-width "
	graphicsAttrs = colorAttrs + "opacity fill-opacity stroke-opacity clip-path clip-rule" + fillRule + "mask filter cursor " +
		"transform transform-origin transform-box=~content-box|border-box|fill-box|stroke-box|view-box " +
		"display=~inline|block|inline-block|flex|inline-flex|grid|inline-grid|flow-root|contents|list-item|run-in|compact|marker|table|" +
		"inline-table|table-row-group|table-header-group|table-footer-group|table-row|table-column-group|table-column|table-cell|table-caption|none " +
		"visibility=~visible|hidden|collapse image-rendering" + quality + "|smooth|high-quality|crisp-edges|pixelated " +
		"pointer-events=~auto|bounding-box|visiblePainted|visibleFill|visibleStroke|visible|painted|fill|stroke|all|none " +
		"shape-rendering=~auto|optimizeSpeed|crispEdges|geometricPrecision " +
		"text-rendering=~auto|optimizeSpeed|optimizeLegibility|geometricPrecision " +
		"vector-effect=~none|non-scaling-stroke|non-scaling-size|non-rotation|fixed-position "
	fontAttrs = " font-family font-size font-size-adjust font-style=~normal|italic|oblique font-variant " +
		"font-weight=~normal|bold|bolder|lighter|<number> font-stretch "
	textAttrs = fontAttrs + "baseline-shift direction=~ltr|rtl glyph-orientation-horizontal glyph-orientation-vertical kerning " +
		"letter-spacing word-spacing text-decoration text-overflow white-space text-anchor=~start|middle|end " +
		"alignment-baseline=~auto|baseline|before-edge|text-before-edge|middle|central|after-edge|text-after-edge|ideographic|" +
		"alphabetic|hanging|mathematical|text-top|text-bottom|top|center|bottom " +
		"dominant-baseline=~auto|use-script|no-change|reset-size|ideographic|alphabetic|hanging|mathematical|central|middle|" +
		"text-after-edge|text-before-edge|text-top|text-bottom " +
		"unicode-bidi=~normal|embed|isolate|bidi-override|isolate-override|plaintext " +
		"writing-mode=~lr-tb|rl-tb|tb-rl|lr|rl|tb|horizontal-tb|vertical-rl|vertical-lr|sideways-rl|sideways-lr "
	markerAttrs   = " marker-start marker-mid marker-end "
	viewportAttrs = " clip overflow=~visible|hidden|scroll|auto|clip "
	stopAttrs     = colorAttrs + "stop-color stop-opacity "
	filterColor   = " color-interpolation-filters" + colorSpace

	presentation = paintAttrs + graphicsAttrs + textAttrs + markerAttrs + viewportAttrs + filterColor +
		"stop-color stop-opacity color-profile enable-background flood-color flood-opacity lighting-color "
)

// Other attributes that several elements share.
const (
	units = "=userSpaceOnUse|objectBoundingBox "

	conditional = " requiredFeatures requiredExtensions systemLanguage "
	box         = " x y width height "
	aspect      = " preserveAspectRatio=<aspect> "
	fitted      = aspect + "viewBox=<viewbox> "
	zoom        = " zoomAndPan=disable|magnify "
	crossOrigin = " crossorigin "
	xlink       = " href=<url> xlink:href=<url> xlink:type=simple xlink:role xlink:arcrole xlink:title " +
		"xlink:show=new|replace|embed|other|none xlink:actuate=onLoad|onRequest|other|none "
	shape      = conditional + paintAttrs + graphicsAttrs + "pathLength "
	textRun    = conditional + paintAttrs + graphicsAttrs + textAttrs + "textLength lengthAdjust=spacing|spacingAndGlyphs "
	placedText = textRun + "x y dx dy rotate "
	gradient   = stopAttrs + xlink + "gradientUnits" + units + "gradientTransform spreadMethod=pad|reflect|repeat "
	generator  = box + filterColor + "result "
	primitive  = generator + "in "
	edgeMode   = " edgeMode=duplicate|wrap|mirror|none "
	lighting   = primitive + colorAttrs + "lighting-color surfaceScale kernelUnitLength "
	timing     = conditional + xlink + "begin dur end min max restart=always|never|whenNotActive repeatCount repeatDur fill=remove|freeze "
	tweening   = timing + "calcMode=discrete|linear|paced|spline values keyTimes keySplines from to by additive=replace|sum accumulate=none|sum "
	animated   = " attributeName attributeType "
	metrics    = " horiz-adv-x vert-origin-x vert-origin-y vert-adv-y "
)

// Categories of content.
const (
	descriptive = " desc title metadata "
	stepping    = descriptive + "animate set animateColor "
	animation   = stepping + "animateMotion animateTransform "
	shapes      = " circle ellipse line path polygon polyline rect "
	switchable  = animation + shapes + "a foreignObject g image svg switch text use "
	container   = switchable + "altGlyphDef clipPath color-profile cursor defs filter font font-face linearGradient " +
		"marker mask pattern radialGradient script style symbol view "
	textContent = anyText + "a altGlyph tref tspan "
	lights      = " feDistantLight fePointLight feSpotLight "
	channels    = " feFuncR feFuncG feFuncB feFuncA "
	primitives  = " feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap " +
		"feDropShadow feFlood feGaussianBlur feImage feMerge feMorphology feOffset feSpecularLighting feTile feTurbulence "
	oneLight = "feDistantLight|fePointLight|feSpotLight"
)

var svg = sync.OnceValue(func() *vocabulary {
	return newVocabulary("SVG", "svg", "http://www.w3.org/2000/svg", svgGlobal, svgElements)
})

var svgElements = []definition{
	// Structure
	{names: "svg", children: container,
		attrs: conditional + presentation + box + fitted + zoom + "version=1.0|1.1|1.2 baseProfile contentScriptType contentStyleType"},
	{names: "g defs", attrs: conditional + presentation, children: container},
	{names: "switch", attrs: conditional + presentation, children: switchable},
	{names: "symbol", attrs: presentation + box + fitted + "refX refY", children: container},
	{names: "use", attrs: conditional + presentation + box + xlink, children: animation},
	{names: "a", children: container + textContent + "textPath",
		attrs: conditional + presentation + xlink + "target=<target> rel download ping hreflang=<lang> type referrerpolicy"},
	{names: "image", children: animation,
		attrs: conditional + graphicsAttrs + viewportAttrs + box + aspect + xlink + crossOrigin + "color-profile decoding fetchpriority"},
	{names: "foreignObject", attrs: conditional + presentation + box, children: anyText + anyHTML + "svg"},
	{names: "desc", children: anything},
	{names: "title metadata", children: anyText + anyHTML + "svg"},
	{names: "style", attrs: "type media title", children: anyText},
	{names: "script", attrs: xlink + crossOrigin + "type async defer fetchpriority", children: anyText},
	{names: "view", attrs: fitted + zoom + "viewTarget", children: descriptive},
	{names: "cursor", attrs: conditional + xlink + "x y", children: descriptive},
	{names: "color-profile", required: "name", children: descriptive,
		attrs: xlink + "local name rendering-intent=auto|perceptual|relative-colorimetric|saturation|absolute-colorimetric"},

	// Shapes
	{names: "path", attrs: shape + markerAttrs + "d=<path>", children: animation},
	{names: "rect", attrs: shape + box + "rx ry", children: animation},
	{names: "circle", attrs: shape + "cx cy r", children: animation},
	{names: "ellipse", attrs: shape + "cx cy rx ry", children: animation},
	{names: "line", attrs: shape + markerAttrs + "x1 y1 x2 y2", children: animation},
	{names: "polygon polyline", attrs: shape + markerAttrs + "points=<points>", children: animation},

	// Text
	{names: "text", attrs: placedText, children: textContent + animation + "textPath"},
	{names: "tspan", attrs: placedText, children: textContent + stepping},
	{names: "tref", attrs: placedText + xlink, children: stepping},
	{names: "textPath", children: textContent + stepping,
		attrs: textRun + xlink + "startOffset method=align|stretch spacing=auto|exact side=left|right path=<path>"},
	{names: "altGlyph", attrs: placedText + xlink + "glyphRef format", children: anyText},
	{names: "altGlyphDef", children: "glyphRef altGlyphItem", needs: "glyphRef|altGlyphItem"},
	{names: "altGlyphItem", children: "glyphRef", needs: "glyphRef"},
	{names: "glyphRef", attrs: fontAttrs + xlink + "glyphRef format x y dx dy"},

	// Painting, clipping and masking
	{names: "linearGradient", attrs: gradient + "x1 y1 x2 y2", children: descriptive + "stop animate set animateTransform"},
	{names: "radialGradient", attrs: gradient + "cx cy r fx fy fr", children: descriptive + "stop animate set animateTransform"},
	{names: "stop", attrs: stopAttrs + "offset", children: stepping},
	{names: "pattern", children: container,
		attrs: conditional + presentation + box + fitted + xlink + "patternUnits" + units + "patternContentUnits" + units + "patternTransform"},
	{names: "marker", children: container,
		attrs: presentation + fitted + "refX refY markerUnits=strokeWidth|userSpaceOnUse markerWidth markerHeight orient"},
	{names: "clipPath", attrs: conditional + paintAttrs + graphicsAttrs + textAttrs + "clipPathUnits" + units, children: animation + shapes + "text use"},
	{names: "mask", children: container,
		attrs: conditional + presentation + box + "maskUnits" + units + "maskContentUnits" + units + "mask-type=~luminance|alpha"},

	// Filters
	{names: "filter", attrs: presentation + box + xlink + "filterRes filterUnits" + units + "primitiveUnits" + units, children: stepping + primitives},
	{names: "feBlend", required: "in2", children: stepping,
		attrs: primitive + "in2 no-composite mode=normal|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|" +
			"hard-light|soft-light|difference|exclusion|hue|saturation|color|luminosity"},
	{names: "feColorMatrix", attrs: primitive + "type=matrix|saturate|hueRotate|luminanceToAlpha values", children: stepping},
	{names: "feComponentTransfer", attrs: primitive, children: descriptive + channels, once: channels},
	{names: channels, required: "type", children: stepping,
		attrs: "type=identity|table|discrete|linear|gamma tableValues slope intercept amplitude exponent offset"},
	{names: "feComposite", attrs: primitive + "in2 operator=over|in|out|atop|xor|lighter|arithmetic k1 k2 k3 k4", required: "in2", children: stepping},
	{names: "feConvolveMatrix", required: "order kernelMatrix", children: stepping,
		attrs: primitive + edgeMode + "order kernelMatrix divisor bias targetX targetY kernelUnitLength preserveAlpha=true|false"},
	{names: "feDiffuseLighting", attrs: lighting + "diffuseConstant", children: stepping + lights, needs: oneLight, once: lights},
	{names: "feSpecularLighting", attrs: lighting + "specularConstant specularExponent", children: stepping + lights, needs: oneLight, once: lights},
	{names: "feDistantLight", attrs: "azimuth elevation", children: stepping},
	{names: "fePointLight", attrs: "x y z", children: stepping},
	{names: "feSpotLight", attrs: "x y z pointsAtX pointsAtY pointsAtZ specularExponent limitingConeAngle", children: stepping},
	{names: "feDisplacementMap", attrs: primitive + "in2 scale xChannelSelector=R|G|B|A yChannelSelector=R|G|B|A", required: "in2", children: stepping},
	{names: "feDropShadow", attrs: primitive + presentation + "stdDeviation dx dy", children: stepping + "script"},
	{names: "feFlood", attrs: primitive + colorAttrs + "flood-color flood-opacity", children: stepping},
	{names: "feGaussianBlur", attrs: primitive + edgeMode + "stdDeviation", children: stepping},
	{names: "feImage", attrs: generator + presentation + aspect + xlink + crossOrigin, children: stepping + "animateTransform"},
	{names: "feMerge", attrs: generator, children: descriptive + "feMergeNode"},
	{names: "feMergeNode", attrs: "in", children: stepping},
	{names: "feMorphology", attrs: primitive + "operator=erode|dilate radius", children: stepping},
	{names: "feOffset", attrs: primitive + "dx dy", children: stepping},
	{names: "feTile", attrs: primitive, children: stepping},
	{names: "feTurbulence", children: stepping,
		attrs: generator + "baseFrequency numOctaves seed stitchTiles=stitch|noStitch type=fractalNoise|turbulence"},

	// Animation
	{names: "animate animateColor", attrs: tweening + animated, required: "attributeName", children: descriptive},
	{names: "set", attrs: timing + animated + "to", required: "attributeName", children: descriptive},
	{names: "animateTransform", attrs: tweening + animated + "type=translate|scale|rotate|skewX|skewY", required: "attributeName", children: descriptive},
	{names: "animateMotion", attrs: tweening + "path keyPoints rotate origin", children: descriptive + "mpath", once: "mpath"},
	{names: "mpath", attrs: xlink, children: descriptive},

	// Fonts
	{names: "font", attrs: presentation + metrics + "horiz-origin-x horiz-origin-y", required: "horiz-adv-x",
		children: descriptive + "font-face missing-glyph glyph hkern vkern", needs: "font-face missing-glyph", once: "font-face missing-glyph"},
	{names: "font-face", children: descriptive + "font-face-src definition-src", once: "font-face-src definition-src",
		attrs: "font-family font-style font-variant font-weight font-stretch font-size unicode-range units-per-em panose-1 stemv stemh " +
			"slope cap-height x-height accent-height ascent descent widths bbox ideographic alphabetic mathematical hanging " +
			"v-ideographic v-alphabetic v-mathematical v-hanging underline-position underline-thickness " +
			"strikethrough-position strikethrough-thickness overline-position overline-thickness"},
	{names: "glyph", attrs: presentation + metrics + "d=<path> unicode glyph-name orientation arabic-form lang", children: container},
	{names: "missing-glyph", attrs: presentation + metrics + "d=<path>", children: container},
	{names: "hkern vkern", attrs: "u1 g1 u2 g2 k", required: "k"},
	{names: "font-face-src", children: "font-face-uri font-face-name", needs: "font-face-uri|font-face-name"},
	{names: "font-face-uri", attrs: xlink, children: "font-face-format"},
	{names: "font-face-name", attrs: "name"},
	{names: "font-face-format", attrs: "string"},
	{names: "definition-src", attrs: xlink},
}
