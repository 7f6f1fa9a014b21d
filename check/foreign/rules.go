package foreign

import "webvet/check"

func inSVG(markup string) check.Example  { return check.Example{Body: "<svg>" + markup + "</svg>"} }
func inMath(markup string) check.Example { return check.Example{Body: "<math>" + markup + "</math>"} }

var unknownElement = &check.Rule{
	ID: "html/foreign-unknown-element", Severity: check.Error,
	Title: "Unknown SVG or MathML element",
	Why:   "SVG draws nothing of an element that it does not know, and MathML gives it no layout. Drawing programs often leave their own elements behind.",
	Fix:   "Correct the name, or remove the element.",
	Spec:  "https://www.w3.org/TR/SVG11/eltindex.html",
	Bad:   inSVG(`<cirlce r="5"/>`),
	Good:  inSVG(`<circle r="5"/>`),
}

var misplacedContent = &check.Rule{
	ID: "html/foreign-misplaced-content", Severity: check.Error,
	Title: "Misplaced SVG or MathML content",
	Why:   "Each element of SVG and MathML takes only certain children. Browsers leave out the others, or lay them out wrongly.",
	Fix:   `Move the element or text to a parent that takes it. Often the cause is a tag that lacks its closing "/>".`,
	Spec:  "https://www.w3.org/TR/SVG11/intro.html#Definitions",
	Bad:   inSVG(`<stop offset="1"/>`),
	Good:  inSVG(`<linearGradient><stop offset="1"/></linearGradient>`),
}

var missingChild = &check.Rule{
	ID: "html/foreign-missing-child", Severity: check.Error,
	Title: "SVG or MathML element without a child that it needs",
	Why:   "Fractions, roots, scripts and lighting filters are defined by their children, and fail when one is missing.",
	Fix:   "Add the child. In MathML an empty <mrow> stands for nothing.",
	Spec:  "https://www.w3.org/TR/MathML3/chapter3.html#presm.reqarg",
	Bad:   inMath(`<mfrac><mn>1</mn></mfrac>`),
	Good:  inMath(`<mfrac><mn>1</mn><mn>2</mn></mfrac>`),
}

var unknownAttribute = &check.Rule{
	ID: "html/foreign-unknown-attribute", Severity: check.Error,
	Title: "Attribute that an SVG or MathML element does not take",
	Why:   "The attribute does nothing on this element. It may be mistyped, belong to HTML, or come from a drawing program.",
	Fix:   `Correct or remove it. Your own attributes start with "data-"; allow those of a framework with --allow-attribute.`,
	Spec:  "https://www.w3.org/TR/SVG11/attindex.html",
	Bad:   inSVG(`<path d="M0 0H9" strokewidth="2"/>`),
	Good:  inSVG(`<path d="M0 0H9" stroke-width="2"/>`),
}

var missingAttribute = &check.Rule{
	ID: "html/foreign-missing-attribute", Severity: check.Error,
	Title: "SVG or MathML element without an attribute that it needs",
	Why:   "The standard requires the attribute, which says what the element works on.",
	Fix:   "Add the attribute.",
	Spec:  "https://www.w3.org/TR/SVG11/svgdtd.html",
	Bad:   inSVG(`<circle r="5"><set to="9"/></circle>`),
	Good:  inSVG(`<circle r="5"><set attributeName="r" to="9"/></circle>`),
}

var badValue = &check.Rule{
	ID: "html/foreign-attribute-value", Severity: check.Error,
	Title: "Invalid value in SVG or MathML",
	Why:   "Browsers ignore a value that they cannot read, and use the default.",
	Fix:   "Use one of the values that the attribute takes. Most keywords of SVG are case-sensitive.",
	Spec:  "https://www.w3.org/TR/SVG11/types.html",
	Bad:   inSVG(`<path d="M0 0H9" stroke-linecap="rounded"/>`),
	Good:  inSVG(`<path d="M0 0H9" stroke-linecap="round"/>`),
}

var badPath = &check.Rule{
	ID: "html/svg-path-data", Severity: check.Error,
	Title: "Invalid SVG path",
	Why:   "Browsers draw a path only as far as its first error.",
	Fix:   `Start with "M", and give each command all of its numbers.`,
	Spec:  "https://www.w3.org/TR/SVG2/paths.html#PathDataBNF",
	Bad:   inSVG(`<path d="M0 0L9"/>`),
	Good:  inSVG(`<path d="M0 0L9 9"/>`),
}

var badNamespace = &check.Rule{
	ID: "html/foreign-namespace", Severity: check.Error,
	Title: "Wrong namespace declaration",
	Why:   "In HTML the parser chooses the namespaces, and allows only the declarations that agree with it.",
	Fix:   "Remove every declaration but those of SVG, MathML and XLink.",
	Spec:  "https://html.spec.whatwg.org/multipage/syntax.html#attributes-2",
	Bad:   check.Example{Body: `<svg xmlns:sketch="https://example.com/sketch"></svg>`},
	Good:  check.Example{Body: `<svg xmlns="http://www.w3.org/2000/svg"></svg>`},
}
