// Package css reads CSS by CSS Syntax Level 3: tokens, rules and declarations, and the URLs
// in them. Values, selectors and media queries are judged by webvet/check/csscheck/grammar.
package css

import (
	"iter"
	"strings"
)

// Kind is the type of a token. White space and comments make no tokens.
type Kind uint8

// The kinds of token. The zero Kind is the end of the input.
const (
	EOF Kind = iota
	Ident
	AtKeyword
	Hash
	String
	BadString
	URLToken
	BadURL
	Delim
	Number
	Percentage
	Dimension
	CDO
	CDC
	Colon
	Semicolon
	Comma
	Function
	LeftParen
	LeftBracket
	LeftBrace
	RightParen
	RightBracket
	RightBrace
)

// closer returns the kind that ends a block which k opens, or EOF.
func (k Kind) closer() Kind {
	switch k {
	case Function, LeftParen:
		return RightParen
	case LeftBracket:
		return RightBracket
	case LeftBrace:
		return RightBrace
	}
	return EOF
}

// Flags are facts about how a token was written.
type Flags uint8

// The flags of a token.
const (
	// Spaced marks a token that follows white space.
	Spaced Flags = 1 << iota
	// Integer marks a number without fraction or exponent.
	Integer
	// Signed marks a number that starts with + or -.
	Signed
	// ID marks a hash whose name is an identifier.
	ID
	// mixedCase marks a name that may hold capitals.
	mixedCase
	// cutShort marks a string or URL that the end of the input closed.
	cutShort
)

// Token is a token of CSS.
type Token struct {
	// Value has its escapes decoded. It is the name of an identifier, function, at-keyword or hash,
	// the content of a string or URL, the unit of a dimension, or the character of a delimiter.
	Value string
	// Number is the value of a number, percentage or dimension.
	Number     float32
	Start, End int32
	// Len counts the tokens that follow an opening bracket or function up to and including its closer.
	Len   int32
	Kind  Kind
	Flags Flags
}

// Name returns Value in ASCII lower case, as keywords, functions and units are compared.
func (t *Token) Name() string {
	if t.Flags&mixedCase == 0 {
		return t.Value
	}
	return Lower(t.Value)
}

// Lower puts the ASCII letters of text in lower case.
func Lower(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}

// Is reports whether t is this keyword, given in lower case.
func (t *Token) Is(keyword string) bool { return t.Kind == Ident && t.Name() == keyword }

// IsDelim reports whether t is this delimiter.
func (t *Token) IsDelim(c byte) bool { return t.Kind == Delim && t.Value[0] == c }

// Tokens is a list of component values, laid flat: a block is its opener, its content and its closer.
type Tokens []Token

var endOfInput Token

// At returns the token at index i, or one of kind EOF if there is none.
func (ts Tokens) At(i int) *Token {
	if uint(i) < uint(len(ts)) {
		return &ts[i]
	}
	return &endOfInput
}

// After returns the index of the component value that follows the one at i.
func (ts Tokens) After(i int) int { return i + 1 + int(ts[i].Len) }

// Component returns the component value at i: one token, or a whole block.
func (ts Tokens) Component(i int) Tokens { return ts[i:ts.After(i)] }

// Inside returns the content of the block or function at i.
func (ts Tokens) Inside(i int) Tokens { return ts[i+1 : i+max(int(ts[i].Len), 1)] }

// Index returns the index of the first token of this kind outside any block, or -1.
func (ts Tokens) Index(kind Kind) int {
	for i := 0; i < len(ts); i = ts.After(i) {
		if ts[i].Kind == kind {
			return i
		}
	}
	return -1
}

// List yields the parts between commas, empty ones too.
func (ts Tokens) List() iter.Seq[Tokens] {
	return func(yield func(Tokens) bool) {
		for {
			comma := ts.Index(Comma)
			if comma < 0 {
				yield(ts)
				return
			}
			if !yield(ts[:comma]) {
				return
			}
			ts = ts[comma+1:]
		}
	}
}

// Span returns where the tokens start and end in the source, or zeros if there are none.
func (ts Tokens) Span() (start, end int32) { return ts.At(0).Start, ts.At(len(ts) - 1).End }

// Text returns the tokens as src has them.
func (ts Tokens) Text(src string) string {
	start, end := ts.Span()
	return src[start:end]
}
