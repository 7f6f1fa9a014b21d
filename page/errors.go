package page

import "fmt"

// ErrorCode names a parse error.
type ErrorCode string

// ParseError is a fault in a document's syntax.
type ParseError struct {
	Code ErrorCode
	Span Span
	// Name is the tag, attribute or character reference at fault, where there is one.
	Name string
	// Open is the open element that the fault concerns, such as one left unclosed.
	Open *Node
}

// The errors of the HTML tokenizer, under the standard's own names. Name is the attribute for a fault
// in one, the tag for any other fault in a tag, and the text of a character reference with its "&".
const (
	AbruptClosingOfEmptyComment                               ErrorCode = "abrupt-closing-of-empty-comment"
	AbruptDoctypePublicIdentifier                             ErrorCode = "abrupt-doctype-public-identifier"
	AbruptDoctypeSystemIdentifier                             ErrorCode = "abrupt-doctype-system-identifier"
	AbsenceOfDigitsInNumericCharacterReference                ErrorCode = "absence-of-digits-in-numeric-character-reference"
	CDATAInHTMLContent                                        ErrorCode = "cdata-in-html-content"
	CharacterReferenceOutsideUnicodeRange                     ErrorCode = "character-reference-outside-unicode-range"
	ControlCharacterInInputStream                             ErrorCode = "control-character-in-input-stream"
	ControlCharacterReference                                 ErrorCode = "control-character-reference"
	DuplicateAttribute                                        ErrorCode = "duplicate-attribute"
	EndTagWithAttributes                                      ErrorCode = "end-tag-with-attributes"
	EndTagWithTrailingSolidus                                 ErrorCode = "end-tag-with-trailing-solidus"
	EOFBeforeTagName                                          ErrorCode = "eof-before-tag-name"
	EOFInCDATA                                                ErrorCode = "eof-in-cdata"
	EOFInComment                                              ErrorCode = "eof-in-comment"
	EOFInDoctype                                              ErrorCode = "eof-in-doctype"
	EOFInScriptHTMLCommentLikeText                            ErrorCode = "eof-in-script-html-comment-like-text"
	EOFInTag                                                  ErrorCode = "eof-in-tag"
	IncorrectlyClosedComment                                  ErrorCode = "incorrectly-closed-comment"
	IncorrectlyOpenedComment                                  ErrorCode = "incorrectly-opened-comment"
	InvalidCharacterSequenceAfterDoctypeName                  ErrorCode = "invalid-character-sequence-after-doctype-name"
	InvalidFirstCharacterOfTagName                            ErrorCode = "invalid-first-character-of-tag-name"
	MissingAttributeValue                                     ErrorCode = "missing-attribute-value"
	MissingDoctypeName                                        ErrorCode = "missing-doctype-name"
	MissingDoctypePublicIdentifier                            ErrorCode = "missing-doctype-public-identifier"
	MissingDoctypeSystemIdentifier                            ErrorCode = "missing-doctype-system-identifier"
	MissingEndTagName                                         ErrorCode = "missing-end-tag-name"
	MissingQuoteBeforeDoctypePublicIdentifier                 ErrorCode = "missing-quote-before-doctype-public-identifier"
	MissingQuoteBeforeDoctypeSystemIdentifier                 ErrorCode = "missing-quote-before-doctype-system-identifier"
	MissingSemicolonAfterCharacterReference                   ErrorCode = "missing-semicolon-after-character-reference"
	MissingWhitespaceAfterDoctypePublicKeyword                ErrorCode = "missing-whitespace-after-doctype-public-keyword"
	MissingWhitespaceAfterDoctypeSystemKeyword                ErrorCode = "missing-whitespace-after-doctype-system-keyword"
	MissingWhitespaceBeforeDoctypeName                        ErrorCode = "missing-whitespace-before-doctype-name"
	MissingWhitespaceBetweenAttributes                        ErrorCode = "missing-whitespace-between-attributes"
	MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers ErrorCode = "missing-whitespace-between-doctype-public-and-system-identifiers"
	NestedComment                                             ErrorCode = "nested-comment"
	NoncharacterCharacterReference                            ErrorCode = "noncharacter-character-reference"
	NoncharacterInInputStream                                 ErrorCode = "noncharacter-in-input-stream"
	NullCharacterReference                                    ErrorCode = "null-character-reference"
	SurrogateCharacterReference                               ErrorCode = "surrogate-character-reference"
	UnexpectedCharacterAfterDoctypeSystemIdentifier           ErrorCode = "unexpected-character-after-doctype-system-identifier"
	UnexpectedCharacterInAttributeName                        ErrorCode = "unexpected-character-in-attribute-name"
	UnexpectedCharacterInUnquotedAttributeValue               ErrorCode = "unexpected-character-in-unquoted-attribute-value"
	UnexpectedEqualsSignBeforeAttributeName                   ErrorCode = "unexpected-equals-sign-before-attribute-name"
	UnexpectedNullCharacter                                   ErrorCode = "unexpected-null-character"
	UnexpectedQuestionMarkInsteadOfTagName                    ErrorCode = "unexpected-question-mark-instead-of-tag-name"
	UnexpectedSolidusInTag                                    ErrorCode = "unexpected-solidus-in-tag"
	UnknownNamedCharacterReference                            ErrorCode = "unknown-named-character-reference"
)

// The errors of HTML tree construction. Span is the token that showed the fault,
// and Name is that token's tag name: "" for text and for the end of the file.
const (
	// MissingDoctype is at the first token of a document that starts without a doctype.
	MissingDoctype ErrorCode = "missing-doctype"
	// LegacyDoctype is an obsolete doctype that selects no-quirks or limited-quirks mode.
	LegacyDoctype ErrorCode = "legacy-doctype"
	// QuirkyDoctype is a doctype that selects quirks mode.
	QuirkyDoctype ErrorCode = "quirky-doctype"
	// StrayDoctype is a doctype that is not the first thing in the document.
	StrayDoctype ErrorCode = "stray-doctype"

	// StrayStartTag is a start tag that is ignored where it stands, such as a td outside a table or a second body.
	StrayStartTag ErrorCode = "stray-start-tag"
	// StrayEndTag closes nothing. Open is an element of that name that is open but out of reach, or nil.
	StrayEndTag ErrorCode = "stray-end-tag"
	// StrayParagraphEnd is a </p> with no p open, which makes an empty one.
	// Open is the last p if the start tag of a block closed it, or nil.
	StrayParagraphEnd ErrorCode = "stray-paragraph-end"
	// VoidEndTag is the end tag of a void element, such as </br> or </input>.
	VoidEndTag ErrorCode = "void-end-tag"
	// MismatchedHeadingEnd closes Open, a heading of another level.
	MismatchedHeadingEnd ErrorCode = "mismatched-heading-end"

	// EndTagWithOpenElements is an end tag met while Open, inside its element, lacks an end tag.
	// Like the next two codes, it comes once for each such element, innermost first.
	EndTagWithOpenElements ErrorCode = "end-tag-with-open-elements"
	// StartTagWithOpenElements is a start tag that ends a p, an item or a cell in which Open is unclosed.
	StartTagWithOpenElements ErrorCode = "start-tag-with-open-elements"
	// EOFWithOpenElements is the end of the file while Open is unclosed. Span is the last character.
	EOFWithOpenElements ErrorCode = "eof-with-open-elements"
	// MisnestedFormatting is the end tag of a formatting element, such as b or a, that overlaps Open.
	MisnestedFormatting ErrorCode = "misnested-formatting"
	// NestedElement is an a, nobr, form, button, heading, select, option, optgroup or table
	// that starts in Open, one of its own kind.
	NestedElement ErrorCode = "nested-element"
	// SelfClosingNonVoid is "/>" on an HTML element that needs an end tag.
	SelfClosingNonVoid ErrorCode = "non-void-html-element-start-tag-with-trailing-solidus"
	// ImageTag is <image>, which is read as <img>.
	ImageTag ErrorCode = "image-tag"

	// ContentInTable is text or a start tag directly in Open, a part of a table that cannot hold it.
	ContentInTable ErrorCode = "content-in-table"
	// CellOutsideRow is a td or th with no tr around it.
	CellOutsideRow ErrorCode = "cell-outside-row"
	// ContentInSelect is a start tag that cannot stand where it does in Open, a select.
	ContentInSelect ErrorCode = "content-in-select"
	// MisplacedRubyPart is an rb, rp, rt or rtc in Open rather than directly in its ruby.
	MisplacedRubyPart ErrorCode = "misplaced-ruby-part"
	// ContentInHeadNoscript is text or a start tag that Open, a noscript in the head, cannot hold.
	ContentInHeadNoscript ErrorCode = "content-in-head-noscript"
	// HeadContentAfterHead is an element of the head between </head> and <body>.
	HeadContentAfterHead ErrorCode = "head-content-after-head"
	// ContentAfterBody is the first text or tag after </body> or </html>.
	ContentAfterBody ErrorCode = "content-after-body"
	// ContentInFrameset is text or a tag that is ignored in or after a frameset.
	ContentInFrameset ErrorCode = "content-in-frameset"
	// HTMLInForeignContent is an HTML tag that ends Open, an SVG or MathML element.
	HTMLInForeignContent ErrorCode = "html-in-foreign-content"
)

// The errors of decoding and of XML.
const (
	// UndecodableBytes covers the U+FFFD that stand for bytes that are not in the encoding, which is Name.
	UndecodableBytes ErrorCode = "undecodable-bytes"
	// DamagedGzip is a compressed sitemap that cannot be unpacked, and so has no source. Name says why.
	DamagedGzip ErrorCode = "damaged-gzip"
	// MalformedXML breaks a rule of XML or of its namespaces. Name says how, as a lower-case clause,
	// and Open is the unclosed element if that is the fault.
	MalformedXML ErrorCode = "malformed-xml"
)

// The limits on one document. Together they keep a parse under 512 MiB.
const (
	// MaxSize is the most bytes in a body, before and after decoding.
	MaxSize = 64 << 20
	// MaxDepth is the deepest nesting of elements.
	MaxDepth = 10_000
	// MaxAttributes is the most attributes on one element.
	MaxAttributes = 4096
	// MaxNodes is the most nodes and attributes together, with those that error recovery makes.
	MaxNodes = 2_000_000
	// MaxErrors is the most parse errors.
	MaxErrors = 250_000
	// MaxExpansion is the most bytes that XML entities may expand to.
	MaxExpansion = 8 << 20
	// maxRecovery bounds the searches among open elements, which only misnested markup makes long.
	maxRecovery = 200_000_000
)

// LimitError says that a document is past a limit, and so was not parsed.
type LimitError struct {
	// What is counted, as a plural noun phrase.
	What string
	Max  int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the document is past the limit of %d %s", e.Max, e.What)
}
