package htmlcheck

import (
	"webvet/check"
	"webvet/page"
)

const useDoctype = " Write <!DOCTYPE html>."

func tokenizerMessages() map[*check.Rule]map[page.ErrorCode]string {
	return map[*check.Rule]map[page.ErrorCode]string{
		malformedDoctype: {
			page.AbruptDoctypePublicIdentifier:                             "The doctype ends inside its public identifier." + useDoctype,
			page.AbruptDoctypeSystemIdentifier:                             "The doctype ends inside its system identifier." + useDoctype,
			page.EOFInDoctype:                                              "The file ends inside the doctype." + useDoctype,
			page.InvalidCharacterSequenceAfterDoctypeName:                  "The doctype has unexpected text after its name." + useDoctype,
			page.MissingDoctypeName:                                        "The doctype has no name." + useDoctype,
			page.MissingDoctypePublicIdentifier:                            "The doctype has no identifier after PUBLIC." + useDoctype,
			page.MissingDoctypeSystemIdentifier:                            "The doctype has no identifier after SYSTEM." + useDoctype,
			page.MissingQuoteBeforeDoctypePublicIdentifier:                 "The doctype's public identifier is not in quotes." + useDoctype,
			page.MissingQuoteBeforeDoctypeSystemIdentifier:                 "The doctype's system identifier is not in quotes." + useDoctype,
			page.MissingWhitespaceAfterDoctypePublicKeyword:                "The doctype lacks a space after PUBLIC." + useDoctype,
			page.MissingWhitespaceAfterDoctypeSystemKeyword:                "The doctype lacks a space after SYSTEM." + useDoctype,
			page.MissingWhitespaceBeforeDoctypeName:                        "The doctype lacks a space before its name." + useDoctype,
			page.MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers: "The doctype lacks a space between its identifiers." + useDoctype,
			page.UnexpectedCharacterAfterDoctypeSystemIdentifier:           "The doctype has unexpected text after its identifiers." + useDoctype,
		},
		malformedComment: {
			page.AbruptClosingOfEmptyComment: `This comment ends as soon as it starts. An empty comment is "<!---->".`,
			page.CDATAInHTMLContent:          `HTML has CDATA sections only inside SVG and MathML; this one is read as a comment up to the first ">". Remove the markers and escape the text.`,
			page.EOFInCDATA:                  `The file ends inside a CDATA section. Close it with "]]>".`,
			page.EOFInComment:                `The file ends inside a comment. Close it with "-->".`,
			page.IncorrectlyClosedComment:    `This comment ends in "--!>". End it with "-->".`,
			page.IncorrectlyOpenedComment:    `"<!" starts neither a comment nor a doctype here. Start a comment with "<!--".`,
			page.NestedComment:               `Comments do not nest: the first "-->" ends them all. Remove the inner "<!--", or close the comment before it.`,
		},
		malformedTag: {
			page.EndTagWithAttributes:                        "The end tag {end} has attributes. Move them to the start tag.",
			page.EndTagWithTrailingSolidus:                   `An end tag cannot end in "/>". Write {end}.`,
			page.EOFInTag:                                    `The file ends inside a tag, which is dropped. Look for a missing quote or ">".`,
			page.MissingAttributeValue:                       `The attribute {quoted} has no value after "=". Give it one, or remove the "=".`,
			page.MissingEndTagName:                           `"</>" names no element. Complete the end tag, or write "<" as "&lt;".`,
			page.MissingWhitespaceBetweenAttributes:          "Two attributes run together. Add a space, or look for a quote inside the value before.",
			page.UnexpectedCharacterInAttributeName:          `The attribute name {quoted} holds a quote or "<". Look for a missing "=", quote or ">" before it.`,
			page.UnexpectedCharacterInUnquotedAttributeValue: "The value of {quoted} holds a quote, \"<\", \"=\" or \"`\". Put the value in quotes.",
			page.UnexpectedEqualsSignBeforeAttributeName:     `"=" has no attribute name before it. Add the name, or look for a stray quote.`,
			page.UnexpectedSolidusInTag:                      `"/" inside a tag must come right before ">". Remove it, or put the value that holds it in quotes.`,
		},
		duplicateAttribute: {
			page.DuplicateAttribute: "The attribute {quoted} is given twice, and browsers ignore the second. Merge or remove one.",
		},
		unescapedLessThan: {
			page.EOFBeforeTagName:               `The file ends after "<". Complete the tag, or write "&lt;".`,
			page.InvalidFirstCharacterOfTagName: `This "<" starts no tag. Write "&lt;" for the character, or correct the tag's name.`,
		},
		processingInstruction: {
			page.UnexpectedQuestionMarkInsteadOfTagName: `"<?" starts an XML declaration or unprocessed server code, which HTML reads as a comment. Remove it.`,
		},
		characterReference: {
			page.AbsenceOfDigitsInNumericCharacterReference: `{quoted} has no digits. Complete the reference, or write "&" as "&amp;".`,
			page.CharacterReferenceOutsideUnicodeRange:      "{quoted} is beyond the last code point of Unicode. Correct the number.",
			page.ControlCharacterReference:                  "{quoted} names a control character. Use the Unicode number of the character that you mean, or remove it.",
			page.MissingSemicolonAfterCharacterReference:    `{quoted} is read as a character reference. End it with ";", or write "&" as "&amp;".`,
			page.NoncharacterCharacterReference:             "{quoted} names a code point that is no character. Correct the number.",
			page.NullCharacterReference:                     "{quoted} names the null character. Remove it.",
			page.SurrogateCharacterReference:                "{quoted} names half of a UTF-16 pair. Write one reference with the whole code point.",
			page.UnknownNamedCharacterReference:             `{quoted} is no named character. Correct the name, or write "&" as "&amp;".`,
		},
		forbiddenCharacter: {
			page.ControlCharacterInInputStream: "The control character {character} is not allowed. Remove it; it may be a sign of a wrong encoding.",
			page.NoncharacterInInputStream:     "{character} is no character. Remove it.",
			page.UnexpectedNullCharacter:       "The null character is not allowed. Remove it; a file full of them may be UTF-16.",
		},
		unclosedElement: {
			page.EOFInScriptHTMLCommentLikeText: `The file ends inside a script, after "<!--". Close the script, and write "<!--" and "<script" in it with "\x3C" for "<".`,
		},
	}
}

func treeExplanations() map[page.ErrorCode]explanation {
	const startsHere = "{open} starts here"
	return map[page.ErrorCode]explanation{
		page.MissingDoctype: {missingDoctype, "The page has no doctype, so browsers render it in quirks mode. Start it with <!DOCTYPE html>.", ""},
		page.LegacyDoctype:  {legacyDoctype, "This doctype is obsolete, and the page is judged by today's HTML standard." + useDoctype, ""},
		page.QuirkyDoctype:  {legacyDoctype, "This doctype puts browsers in quirks mode. The page is judged by today's HTML standard." + useDoctype, ""},
		page.StrayDoctype:   {malformedDoctype, "A doctype counts only at the very start of a page. Remove this one, or what comes before it.", ""},

		page.StrayStartTag:        {strayStartTag, "{start} cannot start here, and browsers ignore the tag. Remove it, or move it to where it belongs.", ""},
		page.ImageTag:             {unknownElement, "<image> is no HTML element. Write <img>.", ""},
		page.StrayEndTag:          {strayEndTag, "{end} has no open {start} to close. Remove it, or add the start tag.", ""},
		page.StrayParagraphEnd:    {strayEndTag, "</p> has no paragraph to close, so browsers add an empty one. Remove it, or add the start tag.", ""},
		page.VoidEndTag:           {strayEndTag, "{start} has no content and takes no end tag. Remove {end}.", ""},
		page.MismatchedHeadingEnd: {misnestedTags, "{end} closes {open}. Use the same level in both tags.", startsHere},
		page.MisnestedFormatting:  {misnestedTags, "{end} comes while {open}, which started inside it, is still open. Close the inner element first.", startsHere},
		page.SelfClosingNonVoid:   {selfClosingTag, `"/>" does not close {start} in HTML, so what follows goes inside it. Write {start}{end}.`, ""},

		page.EndTagWithOpenElements:   {unclosedElement, "{open} is still open at {end}. Add {close}.", startsHere},
		page.StartTagWithOpenElements: {unclosedElement, "{start} ends the paragraph, item or cell before it while {open} is still open. Add {close} first.", startsHere},
		page.EOFWithOpenElements:      {unclosedElement, "{open} is still open at the end of the file. Add {close}.", startsHere},

		page.NestedElement:         {forbiddenDescendant, "{start} cannot be inside {open}. Close the first with {close} before this one starts.", startsHere},
		page.ContentInTable:        {misplacedElement, "{start} cannot stand directly in {open}. Put it in a cell, or outside the table.", startsHere},
		page.CellOutsideRow:        {misplacedElement, "{start} must be in a row. Add <tr> before it.", ""},
		page.ContentInSelect:       {misplacedElement, "{start} cannot stand here in {open}. Close the open elements before it.", startsHere},
		page.MisplacedRubyPart:     {misplacedElement, "{start} must stand directly in <ruby>. Close {open} before it.", startsHere},
		page.ContentInHeadNoscript: {misplacedElement, "A <noscript> in the head can hold only <link>, <style> and <meta>; {start} ends the head here. Move the <noscript> into <body>.", startsHere},
		page.HeadContentAfterHead:  {misplacedElement, "{start} stands between </head> and <body>. Move it into one of them.", ""},
		page.HTMLInForeignContent:  {misplacedElement, "The HTML tag {start} ends {open}. Close that first, or put the HTML in <foreignObject>.", startsHere},
		page.ContentAfterBody:      {contentAfterBody, "The page goes on after </body> or </html>. Move this content before those tags.", ""},
		page.ContentInFrameset:     {contentAfterBody, "Browsers ignore this content in a page of frames. Remove it.", ""},

		page.MalformedXML: {malformedXML, "The XML is not well-formed: {name}. Browsers stop here, and the rest was not checked.", startsHere},
	}
}
