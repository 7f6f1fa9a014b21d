package grammar

import (
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// PartKind tells the parts of a selector apart.
type PartKind uint8

// The kinds of part.
const (
	// Combinator has the Name " ", ">", "+", "~" or "||".
	Combinator PartKind = iota
	// Type has the Name "*" for any element.
	Type
	ID
	ClassName
	Attribute
	PseudoClass
	PseudoElement
	Nesting
)

// Selector is a complex selector, from left to right. A relative one starts with a Combinator.
type Selector []Part

// Part is a simple selector or a combinator.
type Part struct {
	Kind PartKind
	// Name is in lower case for a pseudo-class or pseudo-element, and ends in "()" if that is a function.
	Name string
	// Operator is the first character of an attribute's operator, or 0 if the attribute only has to exist.
	Operator byte
	// Modifier is an attribute selector's 'i' or 's', or 0.
	Modifier byte
	Value    string
	// Step and Offset are the A and B of An+B.
	Step, Offset int
	// Selectors are the arguments of :is(), :nth-child(An+B of ...) and the like.
	Selectors []Selector
	// Arguments are those of a function, as written.
	Arguments css.Tokens
}

// ParseSelectors parses a selector list. The error is a *Fault.
func ParseSelectors(text string) (list []Selector, err error) {
	err = judgeText(text, func(j *Judge, tokens css.Tokens) *Fault {
		p := selectorParser{Judge: j, build: true}
		list = p.list(tokens, 0)
		return p.fault
	})
	return list, err
}

// Selectors judges the prelude of a style rule. That of a nested one may start with a combinator.
func (j *Judge) Selectors(tokens css.Tokens, nested bool) *Fault {
	p := selectorParser{Judge: j}
	if nested {
		p.list(tokens, relative)
	} else {
		p.list(tokens, 0)
	}
	return p.fault
}

// Scope judges the prelude of @scope.
func (j *Judge) Scope(tokens css.Tokens) *Fault {
	p := selectorParser{Judge: j}
	if tokens.At(0).Kind == css.LeftParen {
		p.list(tokens.Inside(0), relative|noPseudoElements)
		tokens = tokens[tokens.After(0):]
	}
	if tokens.At(0).Is("to") && tokens.At(1).Kind == css.LeftParen {
		p.list(tokens.Inside(1), relative|noPseudoElements)
		tokens = tokens[tokens.After(1):]
	}
	if len(tokens) > 0 {
		p.fail(tokens, j.quote(tokens)+` is not valid for @scope. Write it like "@scope (.card) to (.content)".`)
	}
	return p.fault
}

// place says where a selector stands.
type place uint8

const (
	relative place = 1 << iota
	noPseudoElements
	compoundOnly
	insideHas
)

// selectorParser follows Selectors 4, section 18. Unless it builds, it does not allocate.
type selectorParser struct {
	*Judge
	build bool
	// forgiving is set within :is() and :where(), which drop only the argument at fault.
	forgiving bool
	fault     *Fault
}

func (p *selectorParser) fail(tokens css.Tokens, message string) {
	if p.fault == nil || p.fault.Class == Doubtful && !p.forgiving {
		if p.fault = faultAt(tokens, message); p.forgiving {
			p.fault.Class = Doubtful
		}
	}
}

func (p *selectorParser) list(tokens css.Tokens, where place) (list []Selector) {
	if len(tokens) == 0 {
		p.fail(nil, "A selector is missing.")
		return nil
	}
	for i := 0; i <= len(tokens); i++ {
		if t := tokens.At(i); t.Kind == css.Comma || t.Kind == css.EOF {
			at := min(i, len(tokens)-1)
			p.fail(tokens[at:at+1], "The list of selectors has a comma too many.")
			return nil
		}
		var selector Selector
		if selector, i = p.complex(tokens, i, where); i < 0 {
			return nil
		}
		if p.build {
			list = append(list, selector)
		}
	}
	return list
}

// complex parses from start to the next comma and returns its index, or -1 after a fault.
func (p *selectorParser) complex(tokens css.Tokens, start int, where place) (selector Selector, i int) {
	// compound counts the simple selectors since the last combinator, and element is the last pseudo-element.
	compound, element := 0, ""
	for i = start; i < len(tokens) && tokens[i].Kind != css.Comma; {
		var part Part
		end := p.combinator(&part, tokens, i, compound > 0)
		if part.Name == "" {
			if end = p.simple(&part, tokens, i, where); end < 0 {
				return nil, -1
			}
		}
		problem := ""
		switch {
		case part.Kind == Combinator && where&compoundOnly != 0:
			problem = "No combinator is allowed here."
		case part.Kind == Combinator && compound == 0 && (i > start || where&relative == 0):
			problem = "A selector is missing before " + check.Quote(part.Name) + "."
		case element != "" && part.Kind != PseudoClass && part.Kind != PseudoElement:
			problem = "A pseudo-element must come last in its selector."
		case part.Kind == Type && compound > 0:
			problem = "The element name " + p.quote(tokens[i:end]) + " must come first, or follow a space."
		case part.Kind == PseudoElement && where&noPseudoElements != 0:
			problem = "The pseudo-element " + p.quote(tokens[i:end]) + " is not allowed here."
		}
		if problem != "" {
			p.fail(tokens[i:max(end, tokens.After(i))], problem)
			return nil, -1
		}
		if compound++; part.Kind == Combinator {
			compound = 0
		}
		if part.Kind == PseudoElement && !IsVendor(part.Name) {
			element = part.Name
		} else if element != "" && p.fault == nil && isStateless(element, part.Name) {
			message := "Browsers drop a rule with " + p.quote(tokens[i:end]) + " after ::" + element + ". Put the pseudo-element last."
			p.fault = faultAt(tokens[i:end], message).as(Doubtful)
		}
		if i = end; p.build {
			selector = append(selector, part)
		}
	}
	if compound == 0 {
		p.fail(tokens[i-1:i], "A selector is missing after "+p.quote(tokens[i-1:i])+".")
		return nil, -1
	}
	return selector, i
}

// combinator names part if a combinator is at i, and returns where it ends.
func (p *selectorParser) combinator(part *Part, tokens css.Tokens, i int, afterCompound bool) int {
	switch t := &tokens[i]; {
	case t.IsDelim('>') || t.IsDelim('+') || t.IsDelim('~'):
		part.Name = t.Value
		return i + 1
	case t.IsDelim('|') && joined(tokens, i+1).IsDelim('|'):
		part.Name = "||"
		return i + 2
	case t.Flags&css.Spaced != 0 && afterCompound:
		part.Name = " "
	}
	return i
}

// joined returns the token at i unless white space comes before it.
func joined(tokens css.Tokens, i int) *css.Token {
	if t := tokens.At(i); t.Flags&css.Spaced == 0 {
		return t
	}
	return tokens.At(-1)
}

// simple parses the simple selector at i and returns where it ends, or -1 after a fault.
func (p *selectorParser) simple(part *Part, tokens css.Tokens, i int, where place) int {
	var problem string
	switch t := &tokens[i]; {
	case t.IsDelim('.') && joined(tokens, i+1).Kind == css.Ident:
		part.Kind, part.Name = ClassName, tokens[i+1].Value
		return i + 2
	case t.Kind == css.Colon:
		return p.pseudo(part, tokens, i, where)
	case t.Kind == css.Hash && t.Flags&css.ID != 0:
		part.Kind, part.Name = ID, t.Value
		return i + 1
	case t.Kind == css.LeftBracket:
		if p.attribute(part, tokens.Inside(i)) {
			return tokens.After(i)
		}
		problem = ` is no valid attribute selector. Write it like [name="value"], with quotes.`
	case t.IsDelim('&'):
		part.Kind, part.Name = Nesting, t.Value
		return i + 1
	case t.Kind == css.Hash || t.Kind != css.Delim && p.Source[t.Start] == '.':
		problem = " is not valid in a selector: a class or ID cannot start with a digit unless that is escaped."
	case t.IsDelim('.'):
		problem = " needs a class name right after it."
	default:
		if end := p.qualifiedName(part, tokens, i); end > i {
			part.Kind = Type
			return end
		}
		problem = " is not valid in a selector."
	}
	p.fail(tokens.Component(i), p.quote(tokens.Component(i))+problem)
	return -1
}

// qualifiedName parses a name or "*" with any namespace prefix. It returns i if there is none.
func (p *selectorParser) qualifiedName(part *Part, tokens css.Tokens, i int) int {
	isName := func(t *css.Token) bool { return t.Kind == css.Ident || t.IsDelim('*') }
	name := i
	switch t := tokens.At(i); {
	case t.IsDelim('|') && isName(joined(tokens, i+1)):
		name = i + 1
	case !isName(t):
		return i
	case joined(tokens, i+1).IsDelim('|') && isName(joined(tokens, i+2)):
		if name = i + 2; t.Kind == css.Ident && !p.Namespaces[t.Value] {
			p.fail(tokens[i:i+1], "No @namespace rule declares the prefix "+check.Quote(t.Value)+".")
		}
	}
	part.Name = tokens[name].Value
	return name + 1
}

func (p *selectorParser) attribute(part *Part, tokens css.Tokens) bool {
	part.Kind = Attribute
	i := p.qualifiedName(part, tokens, 0)
	if i == 0 || tokens[i-1].Kind != css.Ident {
		return false
	}
	if i == len(tokens) {
		return true
	}
	operator := &tokens[i]
	if operator.Kind == css.Delim && strings.Contains("~|^$*", operator.Value) && joined(tokens, i+1).IsDelim('=') {
		i++
	}
	value, modifier := tokens.At(i+1), tokens.At(i+2)
	if !tokens[i].IsDelim('=') || value.Kind != css.Ident && value.Kind != css.String {
		return false
	}
	part.Operator, part.Value = operator.Value[0], value.Value
	if modifier.Is("i") || modifier.Is("s") {
		part.Modifier = modifier.Name()[0]
		i++
	}
	return i+2 == len(tokens)
}
