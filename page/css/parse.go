package css

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// ItemKind tells the pieces of a style sheet apart.
type ItemKind uint8

// The kinds of item.
const (
	// Declaration has a Name, and its value in Tokens.
	Declaration ItemKind = iota + 1
	// QualifiedRule has its prelude in Tokens, and always a block.
	QualifiedRule
	// AtRule has a Name, and its prelude in Tokens.
	AtRule
	// BlockEnd follows the items in the block of a rule.
	BlockEnd
	// Junk is Tokens that make neither declaration nor rule, or a Fault that belongs to none.
	Junk
)

// Item is a piece of a style sheet. It is valid until the next one is read.
type Item struct {
	// Name is the property or at-keyword.
	Name   Token
	Tokens Tokens
	// Fault is the first parse error in the item.
	Fault Fault
	// Start and End leave out the item's block or semicolon.
	Start, End int32
	Kind       ItemKind
	// Block says that the items of the rule's block come next, and then a BlockEnd.
	Block bool
	// Important says that the value ended in !important, which Tokens leaves out.
	Important bool
}

// Sheet yields the items of a style sheet in order, recovering from faults as browsers do.
// It holds one item at a time, so its memory does not grow with the sheet.
func Sheet(src string) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { parse(src, true, yield) }
}

// Block yields the items of a block that has no braces around it, such as a style attribute.
func Block(src string) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { parse(src, false, yield) }
}

// Declarations yields the well-formed declarations of a style attribute in order: each
// property in lower case, and its value as written, without !important or outer white space.
func Declarations(style string) iter.Seq2[string, string] {
	return func(yield func(property, value string) bool) {
		parse(style, false, func(item *Item) bool {
			return item.Kind != Declaration || item.Fault.Code != 0 || yield(item.Name.Name(), item.Tokens.Text(style))
		})
	}
}

// Components returns the component values of a short text, such as a media query or selector,
// and the first Fault in it.
func Components(src string) (Tokens, error) {
	p := parser{scanner: scanner{src: src}}
	for p.read(); p.tokens[len(p.tokens)-1].Kind != EOF; p.read() {
	}
	if p.item.Fault.Code == 0 && p.openComment != 0 {
		p.item.Fault = p.commentFault()
	}
	if p.item.Fault.Code != 0 {
		return nil, p.item.Fault
	}
	return p.tokens[:len(p.tokens)-1], nil
}

type parser struct {
	scanner
	item   Item
	tokens Tokens
	// brackets holds the indexes of the open tokens.
	brackets []int32
	blocks   []block
	// outside stands for the input as a whole.
	outside block
	// stopped is set once a limit is passed.
	stopped bool
}

type block struct {
	start int32
	// rules marks a block that holds no declarations, so that a semicolon does not end junk.
	rules bool
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

func parse(src string, sheet bool, yield func(*Item) bool) {
	p := parsers.Get().(*parser)
	p.scanner, p.outside, p.stopped = scanner{src: src}, block{rules: sheet}, false
	for p.nextItem() && yield(&p.item) && !p.stopped {
	}
	const usualTokens = 1 << 10
	if cap(p.tokens) <= usualTokens {
		*p = parser{tokens: p.tokens, brackets: p.brackets[:0], blocks: p.blocks[:0]}
		parsers.Put(p)
	}
}

func (p *parser) fail(code Code, t *Token) {
	if p.item.Fault.Code == 0 {
		p.item.Fault = Fault{code, t.Start, t.End}
	}
}

func (p *parser) commentFault() Fault {
	return Fault{UnclosedComment, int32(p.openComment - 2), int32(p.openComment)}
}

// stop ends the input at a limit.
func (p *parser) stop(code Code, t *Token) {
	p.fail(code, t)
	p.pos, p.stopped = len(p.src), true
}

// push appends one token.
func (p *parser) push() *Token {
	n := len(p.tokens)
	if n == cap(p.tokens) {
		p.tokens = slices.Grow(p.tokens, 16)
	}
	p.tokens = p.tokens[:n+1]
	t := &p.tokens[n]
	p.next(t)
	switch {
	case t.Kind == BadURL:
		p.fail(MalformedURL, t)
	case t.Kind == BadString || t.Kind == String && t.Flags&cutShort != 0:
		p.fail(UnclosedString, t)
	case t.Flags&cutShort != 0:
		p.fail(UnclosedBracket, t)
	case n == MaxTokens:
		if len(p.brackets) > 0 {
			p.fail(UnclosedBracket, &p.tokens[p.brackets[0]])
		}
		p.stop(TooLong, t)
	}
	return t
}

// read appends one component value.
func (p *parser) read() { p.complete(p.push()) }

// complete appends the rest of the component value that the last token starts.
func (p *parser) complete(t *Token) {
	for t.Kind >= Function || len(p.brackets) > 0 {
		last, depth := int32(len(p.tokens)-1), len(p.brackets)
		switch {
		case t.Kind.closer() != EOF:
			if p.brackets = append(p.brackets, last); depth == MaxDepth {
				p.stop(TooDeep, t)
			}
		case depth > 0 && (t.Kind == EOF || t.Kind == p.tokens[p.brackets[depth-1]].Kind.closer()):
			opener := &p.tokens[p.brackets[depth-1]]
			if t.Kind == EOF {
				p.fail(UnclosedBracket, opener)
				t.Kind = opener.Kind.closer()
			}
			opener.Len = last - p.brackets[depth-1]
			p.brackets = p.brackets[:depth-1]
		case t.Kind >= RightParen && depth > 0:
			p.fail(UnclosedBracket, &p.tokens[p.brackets[depth-1]])
		case t.Kind >= RightParen:
			p.fail(UnmatchedCloser, t)
		}
		if len(p.brackets) == 0 {
			return
		}
		t = p.push()
	}
}

func (p *parser) current() block {
	if len(p.blocks) == 0 {
		return p.outside
	}
	return p.blocks[len(p.blocks)-1]
}

// nextItem fills p.item, and returns false at the end of the input.
func (p *parser) nextItem() bool {
	p.item = Item{}
	nested, rules := len(p.blocks) > 0, p.current().rules
	var t *Token
	for {
		p.tokens = p.tokens[:0]
		t = p.push()
		if ignored := t.Kind == Semicolon && !rules || (t.Kind == CDO || t.Kind == CDC) && rules && !nested; !ignored {
			break
		}
	}
	if t.Kind == EOF || t.Kind == RightBrace && nested {
		return p.endBlock(t)
	}
	endsAtSemicolon := !rules || t.Kind == AtKeyword
	for ; t.Kind != EOF; t = p.push() {
		if t.Kind == Semicolon && endsAtSemicolon || t.Kind == LeftBrace && (rules || !p.inCustomProperty()) {
			break
		}
		if t.Kind == RightBrace && nested {
			p.pos = int(t.Start)
			break
		}
		p.complete(t)
	}
	p.classify(p.tokens[:len(p.tokens)-1], t, rules)
	return true
}

func (p *parser) inCustomProperty() bool {
	return p.tokens[0].Kind == Ident && p.tokens[1].Kind == Colon && strings.HasPrefix(p.tokens[0].Value, "--")
}

func (p *parser) endBlock(t *Token) bool {
	p.item.Start, p.item.End = t.Start, t.End
	switch {
	case p.openComment != 0:
		p.item.Kind, p.item.Fault = Junk, p.commentFault()
		p.openComment = 0
	case len(p.blocks) > 0:
		p.item.Kind = BlockEnd
		if start := p.current().start; t.Kind == EOF {
			p.item.Fault = Fault{UnclosedBlock, start, start + 1}
		}
		p.blocks = p.blocks[:len(p.blocks)-1]
	}
	return p.item.Kind != 0
}

func (p *parser) classify(tokens Tokens, end *Token, rules bool) {
	item := &p.item
	item.Kind, item.Tokens, item.Block = Junk, tokens, end.Kind == LeftBrace
	if item.Start, item.End = tokens.Span(); len(tokens) == 0 {
		item.Start, item.End = end.Start, end.End
	}
	switch first := tokens.At(0); {
	case first.Kind == AtKeyword:
		item.Kind, item.Name, item.Tokens = AtRule, *first, tokens[1:]
	case item.Block:
		item.Kind = QualifiedRule
	case !rules && first.Kind == Ident && tokens.At(1).Kind == Colon:
		item.Kind, item.Name, item.Tokens = Declaration, *first, tokens[2:]
		if n := len(tokens); tokens[n-2].IsDelim('!') && tokens[n-1].Is("important") {
			item.Tokens, item.Important = tokens[2:n-2], true
		}
	}
	if item.Block {
		if len(p.blocks) == MaxDepth {
			p.stop(TooDeep, end)
		}
		p.blocks = append(p.blocks, block{end.Start, rules && item.Kind == AtRule && holdsRules(item.Name.Name())})
	}
}

// holdsRules reports whether an at-rule outside any style rule holds rules and no declarations.
func holdsRules(name string) bool {
	switch Unprefixed(name) {
	case "media", "supports", "layer", "container", "starting-style", "document", "keyframes":
		return true
	}
	return false
}

// Unprefixed returns a name without its vendor prefix, such as "-webkit-".
func Unprefixed(name string) string {
	if len(name) > 2 && name[0] == '-' && name[1] != '-' {
		if _, rest, found := strings.Cut(name[1:], "-"); found {
			return rest
		}
	}
	return name
}
