// Package csscheck checks style sheets, style elements and style attributes.
package csscheck

import (
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// Checkers holds the css family.
var Checkers = []*check.Checker{{
	Rules: []*check.Rule{
		syntax, unknownProperty, invalidValue, invalidSelector, unknownAtRule, invalidAtRule,
		misplacedRule, unknownDescriptor, invalidQuery, browserHack, obsolete, notChecked,
	},
	Document: checkDocument,
}}

func sheet(text string) check.Example {
	return check.Example{URL: "/style.css", Type: "text/css", Whole: text}
}

var syntax = &check.Rule{
	ID: "css/syntax", Severity: check.Error, Title: "CSS that does not parse",
	Why:  "Browsers skip what they cannot parse, and often the declaration or rule after it too.",
	Fix:  "Add or remove the bracket, quote, colon or semicolon that the message names.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#error-handling",
	Bad:  sheet("p { color: red\n  margin: 0 }"),
	Good: sheet("p { color: red;\n  margin: 0 }"),
}

var unknownProperty = &check.Rule{
	ID: "css/unknown-property", Severity: check.Error, Title: "Unknown property",
	Why:  "Browsers ignore a declaration whose property no standard defines.",
	Fix:  `Correct the name. A property of your own starts with "--".`,
	Spec: "https://www.w3.org/TR/css-syntax-3/#style-rules",
	Bad:  sheet("p { colr: red }"),
	Good: sheet("p { color: red; --colr: red; -webkit-font-smoothing: antialiased }"),
}

var invalidValue = &check.Rule{
	ID: "css/invalid-value", Severity: check.Error, Title: "Invalid value",
	Why:  "Browsers ignore the whole declaration when its value does not fit the property.",
	Fix:  "Use a value that the property takes, with its unit.",
	Spec: "https://www.w3.org/TR/css-values-4/#value-defs",
	Bad:  check.Example{Body: `<p style="width: 100">Text</p>`},
	Good: check.Example{Body: `<p style="width: min(100px, 50%)">Text</p>`},
}

var invalidSelector = &check.Rule{
	ID: "css/invalid-selector", Severity: check.Error, Title: "Invalid selector",
	Why:  "One invalid selector makes browsers drop the whole rule, for the other selectors in its list too.",
	Fix:  "Correct the selector, or escape the characters that are special in CSS.",
	Spec: "https://www.w3.org/TR/selectors-4/#invalid",
	Bad:  sheet("a:hovr, a:focus { color: red }"),
	Good: sheet("a:is(:hover, :focus) { color: red; & > b { color: blue } }"),
}

var unknownAtRule = &check.Rule{
	ID: "css/unknown-at-rule", Severity: check.Error, Title: "Unknown at-rule",
	Why:  "Browsers ignore an unknown at-rule and everything in it.",
	Fix:  "Correct the name. If it belongs to a preprocessor, serve the compiled sheet.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#at-rules",
	Bad:  sheet("@madia print { nav { display: none } }"),
	Good: sheet("@media print { nav { display: none } }"),
}

var invalidAtRule = &check.Rule{
	ID: "css/invalid-at-rule", Severity: check.Error, Title: "Invalid at-rule",
	Why:  "Browsers ignore an at-rule whose name, block or required descriptors are wrong or missing.",
	Fix:  "Give the at-rule the form that the message asks for.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#at-rules",
	Bad:  sheet("@keyframes fade { 0 { opacity: 0 } }"),
	Good: sheet("@keyframes fade { 0% { opacity: 0 } }"),
}

var misplacedRule = &check.Rule{
	ID: "css/misplaced-rule", Severity: check.Error, Title: "Rule in the wrong place",
	Why:  "Some rules count only at the start of a sheet, or outside other rules. Elsewhere browsers ignore them.",
	Fix:  `Move the rule, or add the "}" that is missing before it.`,
	Spec: "https://www.w3.org/TR/css-cascade-5/#at-import",
	Bad:  sheet("p { margin: 0 }\n@import \"data:text/css,\";"),
	Good: sheet("@import \"data:text/css,\";\np { margin: 0 }"),
}

var unknownDescriptor = &check.Rule{
	ID: "css/unknown-descriptor", Severity: check.Error, Title: "Unknown descriptor",
	Why:  "An at-rule such as @font-face takes its own descriptors, and browsers ignore anything else in it.",
	Fix:  "Correct the name, or move the declaration to a style rule.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#css-descriptor",
	Bad:  sheet("@font-face { font-family: Text; src: local(Arial); font-dispaly: swap }"),
	Good: sheet("@font-face { font-family: Text; src: local(Arial); font-display: swap }"),
}

var invalidQuery = &check.Rule{
	ID: "css/invalid-query", Severity: check.Error, Title: "Invalid media, container or feature query",
	Why:  "A query that browsers cannot read never matches, so the rules in it never apply.",
	Fix:  `Correct the feature or its value, and put spaces around "and", "or" and "not".`,
	Spec: "https://www.w3.org/TR/mediaqueries-5/#error-handling",
	Bad:  sheet("@media (min-width: 600) { p { margin: 0 } }"),
	Good: sheet("@media (width >= 600px) { p { margin: 0 } }"),
}

var browserHack = &check.Rule{
	ID: "css/browser-hack", Severity: check.Info, Title: "Hack for an old browser",
	Why:  "This is invalid on purpose, so that only old versions of Internet Explorer read it. Current browsers ignore it.",
	Fix:  "Remove it, unless you still support that browser.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#error-handling",
	Bad:  sheet(".row { display: inline-block; *zoom: 1 }"),
	Good: sheet(".row { display: inline-block }"),
}

var obsolete = &check.Rule{
	ID: "css/obsolete", Severity: check.Info, Title: "Obsolete CSS",
	Why:  "This was once proposed or in use. It does no harm, but no current browser acts on it.",
	Fix:  "Remove it, or use what replaced it.",
	Spec: "https://www.w3.org/TR/mediaqueries-5/#media-types",
	Bad:  sheet("@media screen, projection { p { margin: 0 } }"),
	Good: sheet("@media screen { p { margin: 0 } }"),
}

var notChecked = &check.Rule{
	ID: "css/not-checked", Severity: check.Warning, Title: "CSS past a limit", Gap: true,
	Why:  "The CSS is nested deeper, runs longer or has more faults than any real sheet, so part of it was not checked.",
	Fix:  "Look for brackets that are never closed, or for a file that is not CSS at all.",
	Spec: "https://www.w3.org/TR/css-syntax-3/#parsing",
	Bad:  sheet(strings.Repeat("a{", css.MaxDepth+1)),
	Good: sheet("a { b { color: red } }"),
}
