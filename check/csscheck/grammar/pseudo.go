package grammar

import (
	"slices"
	"strconv"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// pseudo parses the pseudo-class or pseudo-element at i and returns where it ends, or -1 after a fault.
func (p *selectorParser) pseudo(part *Part, tokens css.Tokens, i int, where place) int {
	colons, at := ":", i+1
	part.Kind = PseudoClass
	if joined(tokens, at).Kind == css.Colon {
		colons, at, part.Kind = "::", at+1, PseudoElement
	}
	t := joined(tokens, at)
	if t.Kind != css.Ident && t.Kind != css.Function {
		p.fail(tokens[i:at], p.quote(tokens[i:at])+" needs a name right after it.")
		return -1
	}
	name, parentheses, end := t.Name(), "", tokens.After(at)
	if t.Kind == css.Function {
		parentheses, part.Arguments = "()", tokens.Inside(at)
	}
	var buffer [48]byte
	known := grammars()[string(append(append(append(buffer[:0], colons...), name...), parentheses...))]
	switch {
	case known != nil:
		part.Name = known.Name[len(colons):]
	case IsVendor(name) || strings.HasPrefix(name, "--"):
		part.Name = name + parentheses
		return end
	default:
		p.fail(tokens[i:end], unknownPseudo(colons, name+parentheses))
		return -1
	}
	if isLegacyElement(part.Name) {
		part.Kind = PseudoElement
	}
	if t.Kind == css.Function && !p.arguments(part, where) {
		p.fail(tokens[i:end], p.quote(tokens[i:end])+" does not have the arguments that "+known.Name+" takes.")
	}
	return end
}

func unknownPseudo(colons, name string) string {
	kind, other := "pseudo-class", "::"
	if colons == "::" {
		kind, other = "pseudo-element", ":"
	}
	message := check.Quote(colons+name) + " is not a " + kind + "."
	candidates := []string{other + name, colons + name + "()", colons + strings.TrimSuffix(name, "()")}
	if near := check.Nearest(name, Names(colons)); near != "" {
		candidates = append(candidates, colons+near)
	}
	if i := slices.IndexFunc(candidates, func(name string) bool { return Lookup(name) != nil }); i >= 0 {
		message += ` Did you mean "` + candidates[i] + `"?`
	}
	return message
}

// arguments parses those of a functional pseudo-class or pseudo-element.
func (p *selectorParser) arguments(part *Part, where place) bool {
	tokens := part.Arguments
	if len(tokens) == 0 {
		return part.Name == "is()" || part.Name == "where()"
	}
	inner := where&insideHas | noPseudoElements
	switch part.Name {
	case "is()", "where()", "matches()":
		outer := p.forgiving
		p.forgiving = true
		part.Selectors = p.list(tokens, inner)
		p.forgiving = outer
	case "not()":
		part.Selectors = p.list(tokens, inner)
	case "has()":
		if where&insideHas != 0 {
			p.fail(tokens, ":has() cannot be used inside another :has().")
		}
		part.Selectors = p.list(tokens, inner|relative|insideHas)
	case "host()", "host-context()", "slotted()":
		part.Selectors = p.list(tokens, inner|compoundOnly)
	case "nth-child()", "nth-last-child()":
		for i := 0; i < len(tokens); i = tokens.After(i) {
			if tokens[i].Is("of") {
				part.Selectors = p.list(tokens[i+1:], inner)
				return part.readFormula(tokens[:i])
			}
		}
		return part.readFormula(tokens)
	case "nth-of-type()", "nth-last-of-type()", "nth-col()", "nth-last-col()":
		return part.readFormula(tokens)
	case "dir()", "state()", "highlight()", "picker()":
		return len(tokens) == 1 && (tokens[0].Kind == css.Ident || part.Name == "highlight()" && tokens[0].IsDelim('*'))
	case "lang()":
		for language := range tokens.List() {
			if len(language) != 1 || language[0].Kind != css.Ident && language[0].Kind != css.String {
				return false
			}
		}
	}
	return true
}

// readFormula reads An+B (CSS Syntax 3, section 6).
func (part *Part) readFormula(tokens css.Tokens) bool {
	isInteger := func(t *css.Token) bool { return t.Kind == css.Number && t.Flags&css.Integer != 0 }
	first := tokens.At(0)
	// unit is the "n" and whatever the tokenizer joined to it.
	unit := first.Name()
	switch {
	case first.Is("odd"):
		part.Step, part.Offset = 2, 1
		return len(tokens) == 1
	case first.Is("even"):
		part.Step = 2
		return len(tokens) == 1
	case isInteger(first):
		part.Offset = int(first.Number)
		return len(tokens) == 1
	case first.Kind == css.Dimension && first.Flags&css.Integer != 0:
		part.Step = int(first.Number)
	case first.IsDelim('+') && joined(tokens, 1).Kind == css.Ident:
		part.Step, unit, tokens = 1, tokens[1].Name(), tokens[1:]
	case first.Kind == css.Ident && unit[0] == '-':
		part.Step, unit = -1, unit[1:]
	case first.Kind == css.Ident:
		part.Step = 1
	default:
		return false
	}
	rest, last := tokens[1:], &tokens[len(tokens)-1]
	signless := isInteger(last) && last.Flags&css.Signed == 0
	switch {
	case len(rest) == 0:
		digits, found := strings.CutPrefix(unit, "n-")
		offset, err := strconv.ParseUint(digits, 10, 31)
		part.Offset = -int(offset)
		return unit == "n" || found && err == nil
	case len(rest) == 1 && unit == "n" && isInteger(last) && !signless, len(rest) == 2 && unit == "n" && signless && rest[0].IsDelim('+'):
		part.Offset = int(last.Number)
	case len(rest) == 1 && unit == "n-" && signless, len(rest) == 2 && unit == "n" && signless && rest[0].IsDelim('-'):
		part.Offset = -int(last.Number)
	default:
		return false
	}
	return true
}

// isStateless reports whether browsers refuse a pseudo-class after a pseudo-element, though Selectors 4 would allow it.
func isStateless(element, class string) bool {
	return (isLegacyElement(element) || element == "marker") && class != "is()" && class != "where()" && !IsVendor(class)
}

// isLegacyElement reports whether a pseudo-element can be written with one colon.
func isLegacyElement(name string) bool {
	return name == "before" || name == "after" || name == "first-line" || name == "first-letter"
}
