package htmlcheck

import "webvet/check"

var attributeRules = []*check.Rule{
	unknownAttribute, misplacedAttribute, obsoleteAttribute, needlessAttribute, missingAttribute, missingAlt,
	missingLanguage, invalidValue, invalidURL, conflictingValues,
}

var unknownAttribute = &check.Rule{
	ID: "html/unknown-attribute", Severity: check.Error,
	Title: "Unknown attribute",
	Why:   "Browsers ignore it today, and a future standard may give the name a meaning.",
	Fix:   `Correct the name, or start an attribute of your own with "data-". For a framework's attributes, use --allow-attribute or a preset.`,
	Spec:  spec + "indices.html#attributes-3",
	Bad:   inBody(`<p clas="note">Hello</p>`),
	Good:  inBody(`<p class="note">Hello</p>`),
}

var misplacedAttribute = &check.Rule{
	ID: "html/misplaced-attribute", Severity: check.Error,
	Title: "Attribute where it does nothing",
	Why:   "It belongs to another element or another type of input, needs a second attribute, or is ruled out by one.",
	Fix:   "Remove it, or add what it depends on.",
	Spec:  spec + "indices.html#attributes-3",
	Bad:   inBody("<script defer>start()</script>"),
	Good:  inBody(`<script defer src="/start.js"></script>`),
}

var obsoleteAttribute = &check.Rule{
	ID: "html/obsolete-attribute", Severity: check.Warning,
	Title: "Obsolete attribute",
	Why:   "The standard tells authors not to use it, though browsers still honour most such attributes.",
	Fix:   "Use CSS, or what the message names.",
	Spec:  spec + "obsolete.html#non-conforming-features",
	Bad:   inBody(`<p align="center">Hello</p>`),
	Good:  inBody(`<p style="text-align: center">Hello</p>`),
}

var needlessAttribute = &check.Rule{
	ID: "html/needless-attribute", Severity: check.Info,
	Title: "Attribute that repeats the default",
	Why:   "It is left over from older HTML, and changes nothing.",
	Fix:   "Remove it.",
	Spec:  spec + "obsolete.html#obsolete-but-conforming-features",
	Bad:   inBody(`<script type="text/javascript" src="/a.js"></script>`),
	Good:  inBody(`<script src="/a.js"></script>`),
}

var missingAttribute = &check.Rule{
	ID: "html/missing-attribute", Severity: check.Error,
	Title: "Required attribute missing",
	Why:   "The element does nothing without it, or not what was meant.",
	Fix:   "Add the attribute that the message names.",
	Spec:  spec + "indices.html#attributes-3",
	Bad:   inHead(`<link href="/site.css">`),
	Good:  inHead(`<link rel="stylesheet" href="/site.css">`),
}

var missingAlt = &check.Rule{
	ID: "html/missing-alt", Severity: check.Error,
	Title: "Image without alt",
	Why:   "People who cannot see the image get its file name, or nothing.",
	Fix:   "Say in alt what the image conveys. Leave alt empty for decoration.",
	Spec:  spec + "images.html#alt",
	Bad:   inBody(`<img src="/map.png">`),
	Good:  inBody(`<img src="/map.png" alt="The shop is next to the station">`),
}

var missingLanguage = &check.Rule{
	ID: "html/missing-language", Severity: check.Warning,
	Title: "Page without a language",
	Why:   "Hyphenation, fonts, translation and speech depend on it. The rule is quiet when the accessibility rules run, which report the same.",
	Fix:   "Add lang to the html element.",
	Spec:  spec + "semantics.html#the-html-element",
	Bad:   check.Example{Whole: "<!DOCTYPE html><title>Example</title>"},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var invalidValue = &check.Rule{
	ID: "html/invalid-value", Severity: check.Error,
	Title: "Attribute value in the wrong format",
	Why:   "Browsers fall back to a default, or read only part of the value.",
	Fix:   "Correct the value as the message says.",
	Spec:  spec + "common-microsyntaxes.html",
	Bad:   inBody(`<img src="/map.png" alt="Map" width="200px">`),
	Good:  inBody(`<img src="/map.png" alt="Map" width="200">`),
}

var invalidURL = &check.Rule{
	ID: "html/invalid-url", Severity: check.Error,
	Title: "Malformed URL",
	Why:   "Browsers repair some malformed URLs, but mail programs, feed readers and crawlers may not.",
	Fix:   "Percent-encode spaces and other reserved characters, and give no empty address.",
	Spec:  "https://url.spec.whatwg.org/#url-writing",
	Bad:   inBody(`<a href="/price list">Prices</a>`),
	Good:  inBody(`<a href="/price%20list">Prices</a>`),
}

var conflictingValues = &check.Rule{
	ID: "html/conflicting-values", Severity: check.Error,
	Title: "Attributes that contradict each other",
	Why:   "Each value is well-formed, but they cannot all hold, so browsers override one.",
	Fix:   "Change one of the values.",
	Spec:  spec + "form-elements.html#the-meter-element",
	Bad:   inBody(`<meter value="7" max="5"></meter>`),
	Good:  inBody(`<meter value="7" max="10"></meter>`),
}
