package htmlcheck

import "webvet/check"

const (
	spec         = "https://html.spec.whatwg.org/multipage/"
	afterDoctype = `<html lang="en"><title>Example</title><p>Hello</p></html>`
)

func inBody(markup string) check.Example { return check.Example{Body: markup} }
func inHead(markup string) check.Example { return check.Example{Head: markup} }

func asXHTML(markup string) check.Example {
	return check.Example{
		Type:  "application/xhtml+xml",
		Whole: `<html xmlns="` + xhtmlNamespace + `" lang="en"><head><title>Example</title></head><body>` + markup + "</body></html>",
	}
}

var syntaxRules = []*check.Rule{
	missingDoctype, legacyDoctype, malformedDoctype, malformedComment, malformedTag, duplicateAttribute,
	unescapedLessThan, processingInstruction, characterReference, forbiddenCharacter, strayStartTag, strayEndTag,
	unclosedElement, misnestedTags, selfClosingTag, contentAfterBody, malformedXML, rootElement,
	xmlStylesheet,
}

var missingDoctype = &check.Rule{
	ID: "html/missing-doctype", Severity: check.Error,
	Title: "No doctype",
	Why:   "Without a doctype, browsers lay the page out in quirks mode, which copies the bugs of the 1990s.",
	Fix:   "Start the page with <!DOCTYPE html>.",
	Spec:  spec + "syntax.html#the-doctype",
	Bad:   check.Example{Whole: afterDoctype},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var legacyDoctype = &check.Rule{
	ID: "html/legacy-doctype", Severity: check.Error,
	Title: "Obsolete doctype",
	Why:   "Browsers use a doctype only to choose a rendering mode, and some old ones choose quirks. Whatever version it names, the page is read, and judged, by today's standard.",
	Fix:   "Write <!DOCTYPE html>.",
	Spec:  spec + "syntax.html#the-doctype",
	Bad:   check.Example{Whole: `<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">` + afterDoctype},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var malformedDoctype = &check.Rule{
	ID: "html/malformed-doctype", Severity: check.Error,
	Title: "Malformed or misplaced doctype",
	Why:   "A doctype that is mistyped, or is not first, may leave the page in quirks mode.",
	Fix:   "Write <!DOCTYPE html> once, before all else.",
	Spec:  spec + "syntax.html#the-doctype",
	Bad:   check.Example{Whole: "<!DOCTYPEhtml>" + afterDoctype},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var malformedComment = &check.Rule{
	ID: "html/malformed-comment", Severity: check.Error,
	Title: "Malformed comment",
	Why:   "A comment that starts or ends wrongly hides more or less of the page than was meant.",
	Fix:   `Start a comment with "<!--", end it with "-->", and do not nest comments.`,
	Spec:  spec + "syntax.html#comments",
	Bad:   inBody("<!-- old <!-- older --> -->"),
	Good:  inBody("<!-- old, older -->"),
}

var malformedTag = &check.Rule{
	ID: "html/malformed-tag", Severity: check.Error,
	Title: "Malformed tag",
	Why:   `A missing quote, space or ">" makes browsers split the tag into other attributes than were meant.`,
	Fix:   `Put each value in quotes and a space between attributes, and write a quote in a value as "&quot;".`,
	Spec:  spec + "syntax.html#start-tags",
	Bad:   inBody(`<p class="note"title="Tip">Hello</p>`),
	Good:  inBody(`<p class="note" title="Tip">Hello</p>`),
}

var duplicateAttribute = &check.Rule{
	ID: "html/duplicate-attribute", Severity: check.Error,
	Title: "Attribute given twice",
	Why:   "Browsers keep the first and drop the second.",
	Fix:   "Merge the values, or remove one attribute.",
	Spec:  spec + "parsing.html#parse-error-duplicate-attribute",
	Bad:   inBody(`<p class="note" class="wide">Hello</p>`),
	Good:  inBody(`<p class="note wide">Hello</p>`),
}

var unescapedLessThan = &check.Rule{
	ID: "html/unescaped-less-than", Severity: check.Error,
	Title: `"<" that starts no tag`,
	Why:   "It is a mistyped tag, or text that would turn into markup if a letter came next.",
	Fix:   `Write "&lt;" for the character.`,
	Spec:  spec + "parsing.html#parse-error-invalid-first-character-of-tag-name",
	Bad:   inBody("<p>1 < 2</p>"),
	Good:  inBody("<p>1 &lt; 2</p>"),
}

var processingInstruction = &check.Rule{
	ID: "html/processing-instruction", Severity: check.Error,
	Title: "XML declaration or server code in HTML",
	Why:   `Browsers skip "<?" up to the next ">". It is an XML declaration that HTML has no use for, or server code that was sent in place of being run.`,
	Fix:   "Remove it, or make the server run the code.",
	Spec:  spec + "parsing.html#parse-errors",
	Bad:   inBody("<?php echo $name ?>"),
	Good:  inBody("<p>Ada</p>"),
}

var characterReference = &check.Rule{
	ID: "html/character-reference", Severity: check.Error,
	Title: "Bad character reference",
	Why:   "The reference shows as plain text or as another character than was meant. In a URL it can change a parameter.",
	Fix:   `End a reference with ";", and write a plain "&" as "&amp;".`,
	Spec:  spec + "syntax.html#character-references",
	Bad:   inBody("<p>&copy 2031</p>"),
	Good:  inBody("<p>&copy; 2031</p>"),
}

var forbiddenCharacter = &check.Rule{
	ID: "html/forbidden-character", Severity: check.Error,
	Title: "Control character or noncharacter",
	Why:   "Such a character shows as a box or not at all. It often comes from a wrong conversion between encodings.",
	Fix:   "Remove it, or replace it with the character that was meant.",
	Spec:  spec + "parsing.html#preprocessing-the-input-stream",
	Bad:   inBody("<p>One\x0btwo</p>"),
	Good:  inBody("<p>One two</p>"),
}

var strayStartTag = &check.Rule{
	ID: "html/stray-start-tag", Severity: check.Error,
	Title: "Start tag that is ignored",
	Why:   "Browsers drop the tag where it stands, so its element does not exist.",
	Fix:   "Remove the tag, or add the elements that belong around it.",
	Spec:  spec + "parsing.html#parsing-main-inbody",
	Bad:   inBody("<td>Cell"),
	Good:  inBody("<table><tr><td>Cell</table>"),
}

var strayEndTag = &check.Rule{
	ID: "html/stray-end-tag", Severity: check.Error,
	Title: "End tag that closes nothing",
	Why:   "The element was never opened, or has already ended, so the page is not nested as its source suggests.",
	Fix:   "Remove the end tag, or find what closed the element early.",
	Spec:  spec + "syntax.html#end-tags",
	Bad:   inBody("<p>Hello</p></div>"),
	Good:  inBody("<div><p>Hello</p></div>"),
}

var unclosedElement = &check.Rule{
	ID: "html/unclosed-element", Severity: check.Error,
	Title: "Element left open",
	Why:   "What follows goes inside the element, and takes on its style or its link.",
	Fix:   "Add the end tag.",
	Spec:  spec + "syntax.html#optional-tags",
	Bad:   inBody("<div><span>Hello</div>"),
	Good:  inBody("<div><span>Hello</span></div>"),
}

var misnestedTags = &check.Rule{
	ID: "html/misnested-tags", Severity: check.Error,
	Title: "Overlapping elements",
	Why:   "Browsers repair the overlap by moving and copying elements, seldom as the author expects.",
	Fix:   "Close elements in the reverse of the order in which they were opened.",
	Spec:  spec + "parsing.html#misnested-tags:-b-i-/b-/i",
	Bad:   inBody("<p><b><i>Hello</b></i></p>"),
	Good:  inBody("<p><b><i>Hello</i></b></p>"),
}

var selfClosingTag = &check.Rule{
	ID: "html/self-closing-tag", Severity: check.Error,
	Title: `"/>" on an element that needs an end tag`,
	Why:   "HTML ignores the slash, so the element stays open and takes in what follows.",
	Fix:   "Write the end tag.",
	Spec:  spec + "parsing.html#parse-error-non-void-html-element-start-tag-with-trailing-solidus",
	Bad:   inBody(`<div class="gap"/>`),
	Good:  inBody(`<div class="gap"></div>`),
}

var contentAfterBody = &check.Rule{
	ID: "html/content-after-body", Severity: check.Error,
	Title: "Content after the end of the page",
	Why:   "Browsers move it back into the body. It is often a sign of two pages run together.",
	Fix:   "Move the content before </body>.",
	Spec:  spec + "parsing.html#parsing-main-afterbody",
	Bad:   check.Example{Whole: "<!DOCTYPE html>" + afterDoctype + "<p>More</p>"},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var malformedXML = &check.Rule{
	ID: "html/malformed-xml", Severity: check.Error,
	Title: "XML that is not well-formed",
	Why:   "Browsers stop at the first such fault in XHTML or SVG, and show an error in place of the rest.",
	Fix:   `Close every element, quote every value, and escape "<" and "&".`,
	Spec:  "https://www.w3.org/TR/xml/#sec-well-formed",
	Bad:   asXHTML("<p>One<br>two</p>"),
	Good:  asXHTML("<p>One<br/>two</p>"),
}

var rootElement = &check.Rule{
	ID: "html/root-element", Severity: check.Error,
	Title: "Wrong root element",
	Why:   "In XML an element is known by its namespace. Without the right root, browsers do not render the document.",
	Fix:   "Give the root element its name and its xmlns attribute.",
	Spec:  spec + "xhtml.html#writing-xhtml-documents",
	Bad:   check.Example{Whole: "<svg/>", Type: "image/svg+xml"},
	Good:  check.Example{Whole: `<svg xmlns="http://www.w3.org/2000/svg"/>`, Type: "image/svg+xml"},
}

var xmlStylesheet = &check.Rule{
	ID: "html/xml-stylesheet", Severity: check.Error,
	Title: "Bad xml-stylesheet instruction",
	Why:   "Browsers ignore an instruction that is malformed or comes too late.",
	Fix:   "Put it before the root element, with an href and only the settings that it can have.",
	Spec:  "https://www.w3.org/TR/xml-stylesheet/",
	Bad:   check.Example{Whole: `<?xml-stylesheet src="a.css"?><svg xmlns="http://www.w3.org/2000/svg"/>`, Type: "image/svg+xml"},
	Good:  check.Example{Whole: `<?xml-stylesheet href="a.css"?><svg xmlns="http://www.w3.org/2000/svg"/>`, Type: "image/svg+xml"},
}
