package csscheck

import (
	"strings"
	"unicode"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/page/css"
)

// content is a set of the things that a block can hold. A block that holds nothing is not checked.
type content uint16

const (
	properties content = 1 << iota
	descriptors
	styleRules
	// relativeRules are style rules whose selectors can start with a combinator.
	relativeRules
	keyframes
	// groupRules are the at-rules that can also be nested in a style rule, such as @media.
	groupRules
	// sheetRules are the at-rules that cannot, such as @font-face.
	sheetRules
	marginRules
	featureBlocks
)

// frame is an open block.
type frame struct {
	holds content
	// rule names the block in messages. It is the at-keyword, if the block holds descriptors.
	rule string
	// missing holds the required descriptors not yet seen, and name is the token to blame for them.
	missing []string
	name    css.Token
	// noImportant marks a block where !important makes a declaration invalid.
	noImportant bool
}

func (c *checker) top() *frame { return &c.frames[len(c.frames)-1] }

// item checks one item, and reports whether to go on.
func (c *checker) item(item *css.Item) bool {
	var inner frame
	switch {
	case item.Fault.Code != 0:
		c.syntaxFault(item)
		if item.Kind == css.QualifiedRule {
			inner = c.top().styleFrame()
		}
	case c.top().holds == 0:
	case item.Kind == css.Declaration:
		c.declaration(item)
	case item.Kind == css.QualifiedRule:
		inner = c.qualifiedRule(item)
	case item.Kind == css.AtRule:
		inner = c.atRule(item)
	case item.Kind == css.Junk:
		c.junk(item)
	case len(c.top().missing) > 0:
		top := c.top()
		message := top.rule + " has no " + strings.Join(top.missing, " and no ") + ", so browsers ignore it."
		c.report(invalidAtRule, top.missing[0], at(&top.name, doubtful(message)))
	}
	if item.Block {
		c.frames = append(c.frames, inner)
	} else if item.Kind == css.BlockEnd {
		c.frames = c.frames[:len(c.frames)-1]
	}
	return c.findings <= maxFindings
}

var syntaxAdvice = map[css.Code]string{
	css.UnclosedString:  " Browsers drop the declaration, and often the next one.",
	css.UnclosedComment: " Browsers ignore everything after it.",
	css.UnclosedBracket: " Browsers take what follows as part of it.",
	css.UnmatchedCloser: " Browsers drop the rule or declaration that it runs into.",
	css.MalformedURL:    " Put the address in quotes.",
	css.TooDeep:         " The rest was not checked.",
	css.TooLong:         " The rest was not checked.",
}

func (c *checker) syntaxFault(item *css.Item) {
	code := item.Fault.Code
	if c.ranOut && code == css.UnclosedBlock {
		return
	}
	c.ranOut = strings.TrimLeftFunc(c.Source[item.End:], unicode.IsSpace) == "" || code == css.UnclosedComment
	fault := &grammar.Fault{Message: grammar.Sentence(item.Fault) + syntaxAdvice[code], Start: item.Fault.Start, End: item.Fault.End}
	if code == css.TooDeep || code == css.TooLong {
		fault.Class = grammar.Unjudged
	}
	c.report(syntax, item.Name.Name(), fault)
}

// styleFrame returns the frame for the block of a qualified rule in f.
func (f *frame) styleFrame() frame {
	switch {
	case f.holds&keyframes != 0:
		return frame{holds: properties, rule: "a keyframe", noImportant: true}
	case f.holds&styleRules != 0:
		return frame{holds: properties | styleRules | relativeRules | groupRules, rule: "a style rule"}
	}
	return frame{}
}

func (c *checker) qualifiedRule(item *css.Item) frame {
	top := c.top()
	switch {
	case top.holds&keyframes != 0:
		c.reportIn(item, invalidAtRule, "@keyframes", c.Match(grammar.Lookup("@keyframes selector"), item.Tokens))
	case top.holds&styleRules == 0:
		c.reportIn(item, misplacedRule, "", invalid("Only declarations belong in "+top.rule+", not a block in braces."))
	default:
		if fault := c.Selectors(item.Tokens, top.holds&relativeRules != 0); fault == nil {
			c.stage = pastPreamble
		} else if cause := c.strayText(item); cause != nil {
			c.reportIn(item, syntax, "", cause)
		} else {
			c.reportIn(item, invalidSelector, "", fault)
		}
	}
	return top.styleFrame()
}

// strayText finds what does not belong before a selector or declaration, and makes browsers drop it.
func (c *checker) strayText(item *css.Item) *grammar.Fault {
	tokens := item.Tokens
	first := tokens.At(0)
	switch semicolon := tokens.Index(css.Semicolon); {
	case tokens.At(semicolon-2).IsDelim('&') && tokens[semicolon-1].Kind == css.Ident:
		reference := tokens[semicolon-2 : semicolon+1]
		return across(reference, invalid(c.quote(reference)+" is HTML, and is not decoded in a style sheet. Write the character itself."))
	case strings.HasPrefix(c.Source[item.Start:], "//"):
		return at(first, invalid(`"//" does not start a comment in CSS, and browsers drop what follows it. Use /* and */.`))
	case first.IsDelim('<') || first.Kind == css.CDO:
		return at(first, invalid("This is HTML, not CSS."))
	case semicolon == 0 && item.Block:
		return at(first, invalid(`A ";" between rules makes browsers drop the rule after it.`))
	case semicolon == 0 && tokens[len(tokens)-1].Kind == css.Semicolon:
		return at(first, doubtful(`A ";" after a rule does not belong there, and would break any rule added after it.`))
	case semicolon > 0 && item.Block:
		stray := tokens[:semicolon+1]
		return across(stray, invalid(c.quote(stray)+" is outside any rule, and makes browsers drop the rule after it."))
	}
	return nil
}

func (c *checker) junk(item *css.Item) {
	tokens, fault := item.Tokens, c.strayText(item)
	switch {
	case fault != nil:
	case c.top().holds&(properties|descriptors) == 0 && tokens.Index(css.Semicolon) >= 0:
		fault = invalid(c.quote(tokens) + " is outside any style rule. Declarations need a selector and braces.")
	case c.top().holds&(properties|descriptors) == 0:
		fault = invalid(c.quote(tokens) + " is not a rule: it has no block in braces.")
	case tokens[0].Kind == css.Ident && grammar.Property(tokens[0].Name()) != nil:
		fault = invalid(`A ":" must follow the property ` + c.quote(tokens[:1]) + ".")
	default:
		fault = invalid(c.quote(tokens) + ` is not a declaration. Write it as "property: value".`)
	}
	c.reportIn(item, syntax, "", fault)
}

func (c *checker) quote(tokens css.Tokens) string { return check.Quote(tokens.Text(c.Source)) }
