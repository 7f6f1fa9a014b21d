package htmlcheck

import "webvet/check"

var elementRules = []*check.Rule{
	unknownElement, obsoleteElement, misplacedElement, misplacedText, missingChild, forbiddenDescendant,
	emptyElement, invalidText, styleInBody, headEndsEarly,
}

var unknownElement = &check.Rule{
	ID: "html/unknown-element", Severity: check.Error,
	Title: "Unknown element",
	Why:   `Browsers treat it as a span with no meaning. It is a typing slip, text with an unescaped "<", or the tag of a framework.`,
	Fix:   "Correct the name, or give a custom element a name with a hyphen. For a framework's tags, use --allow-element or a preset.",
	Spec:  spec + "indices.html#elements-3",
	Bad:   inBody("<secton>Hello</secton>"),
	Good:  inBody("<section>Hello</section>"),
}

var obsoleteElement = &check.Rule{
	ID: "html/obsolete-element", Severity: check.Error,
	Title: "Obsolete element",
	Why:   "The standard no longer allows it. Most such elements set only a look, which is the work of CSS.",
	Fix:   "Use the element or style that the message names.",
	Spec:  spec + "obsolete.html#non-conforming-features",
	Bad:   inBody("<center>Hello</center>"),
	Good:  inBody(`<p style="text-align: center">Hello</p>`),
}

var misplacedElement = &check.Rule{
	ID: "html/misplaced-element", Severity: check.Error,
	Title: "Element where it cannot stand",
	Why:   "Each element takes only certain children, in a certain order. Browsers move some of the others, and assistive technology misreads the rest.",
	Fix:   "Move the element, or change it or its parent to one that fits.",
	Spec:  spec + "dom.html#content-models",
	Bad:   inBody("<ul><div>One</div></ul>"),
	Good:  inBody("<ul><li>One</li></ul>"),
}

var misplacedText = &check.Rule{
	ID: "html/misplaced-text", Severity: check.Error,
	Title: "Text where it cannot stand",
	Why:   "Lists, tables and the like hold only their own parts. Text between those belongs to none of them.",
	Fix:   "Put the text in an item or a cell, or move it out.",
	Spec:  spec + "dom.html#content-models",
	Bad:   inBody("<ul>One</ul>"),
	Good:  inBody("<ul><li>One</li></ul>"),
}

var missingChild = &check.Rule{
	ID: "html/missing-child", Severity: check.Error,
	Title: "Required child missing",
	Why:   "The element does not work without it, as a page without a title or a details element without a summary.",
	Fix:   "Add the child that the message names.",
	Spec:  spec + "dom.html#content-models",
	Bad:   inBody("<details>More</details>"),
	Good:  inBody("<details><summary>Terms</summary>More</details>"),
}

var forbiddenDescendant = &check.Rule{
	ID: "html/forbidden-descendant", Severity: check.Error,
	Title: "Element inside one that rules it out",
	Why:   "Some elements exclude others at any depth. A control inside a link or button cannot be reached reliably by keyboard or screen reader.",
	Fix:   "Put the two side by side, or keep only one.",
	Spec:  spec + "dom.html#interactive-content",
	Bad:   inBody(`<a href="/buy"><button>Buy</button></a>`),
	Good:  inBody(`<a href="/buy">Buy</a>`),
}

var emptyElement = &check.Rule{
	ID: "html/empty-element", Severity: check.Error,
	Title: "Title or option without text",
	Why:   "Visitors have nothing by which to tell it from the others.",
	Fix:   "Give it text.",
	Spec:  spec + "semantics.html#the-title-element",
	Bad:   inHead("<title></title>"),
	Good:  inHead("<title>Prices</title>"),
}

var invalidText = &check.Rule{
	ID: "html/invalid-text", Severity: check.Error,
	Title: "Text in the wrong format",
	Why:   "The text of some elements is data: a time, an import map, speculation rules, or the comments of an external script. Browsers ignore what they cannot read.",
	Fix:   "Correct the text as the message says.",
	Spec:  spec + "text-level-semantics.html#the-time-element",
	Bad:   inBody("<time>next Friday</time>"),
	Good:  inBody(`<time datetime="2031-04-11">next Friday</time>`),
}

var styleInBody = &check.Rule{
	ID: "html/style-in-body", Severity: check.Error,
	Title: "Style sheet in the body",
	Why:   "It restyles content that is already on screen, which makes the page flicker and lay itself out again.",
	Fix:   "Move it to the head. A style element may be its parent's first child if all of its rules are in @scope.",
	Spec:  spec + "semantics.html#the-style-element",
	Bad:   inBody("<style>p { color: navy }</style>"),
	Good:  inHead("<style>p { color: navy }</style>"),
}

var headEndsEarly = &check.Rule{
	ID: "html/head-ends-early", Severity: check.Error,
	Title: "Content that ends the head",
	Why:   "The first text or element that is not metadata ends the head. Search engines and browsers may then ignore the canonical link, robots directives or policy that come after it.",
	Fix:   "Move the content into the body. A tracking pixel in a noscript element is a common cause.",
	Spec:  spec + "parsing.html#parsing-main-inhead",
	Bad:   inHead(`<img src="/pixel.gif" alt=""><meta name="robots" content="noindex">`),
	Good:  check.Example{Head: `<meta name="robots" content="noindex">`, Body: `<img src="/pixel.gif" alt="">`},
}
