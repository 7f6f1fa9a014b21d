package grammar

import (
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// condition judges tests joined by "not", "and" or "or", the shape that @media, @container and @supports share.
// A test is a function or parentheses; test judges one that is no condition in turn.
func (j *Judge) condition(tokens css.Tokens, test func(css.Tokens) *Fault) *Fault {
	if len(tokens) == 0 {
		return &Fault{Message: "A condition is missing."}
	}
	i, joiner := 0, ""
	if tokens[0].Is("not") {
		i, joiner = 1, "not"
	}
	for {
		if i == len(tokens) {
			return faultAt(tokens[i-1:], "A test in parentheses must follow "+j.quote(tokens[i-1:])+".")
		}
		if fault := j.test(tokens.Component(i), test); fault != nil {
			return fault
		}
		if i = tokens.After(i); i == len(tokens) {
			return nil
		}
		switch word := tokens[i].Name(); {
		case tokens[i].Kind == css.Function && isLogical(word):
			return j.test(tokens.Component(i), test)
		case !tokens[i].Is("and") && !tokens[i].Is("or"):
			return faultAt(tokens.Component(i), `Expected "and" or "or" before `+j.quote(tokens.Component(i))+".")
		case joiner != "" && joiner != word:
			return faultAt(tokens[i:i+1], `Mixing "`+joiner+`" with "`+word+`" needs parentheses around one of them.`)
		default:
			joiner = word
		}
		i++
	}
}

func isLogical(word string) bool { return word == "and" || word == "or" || word == "not" }

func (j *Judge) test(value css.Tokens, test func(css.Tokens) *Fault) *Fault {
	t, inside := &value[0], value.Inside(0)
	switch first := inside.At(0); {
	case t.Kind == css.Function && isLogical(t.Name()):
		return faultAt(value[:1], check.Quote(t.Value)+" needs a space before its parenthesis.")
	case t.Kind != css.Function && t.Kind != css.LeftParen:
		return faultAt(value, "Expected a test in parentheses, not "+j.quote(value)+".")
	case t.Kind == css.LeftParen && (first.Is("not") || first.Kind == css.LeftParen || first.Kind == css.Function && !isMath(first)):
		return j.condition(inside, test)
	}
	return test(value)
}

func isMath(function *css.Token) bool {
	_, known := mathFunctions[function.Name()]
	return known
}

// Supports judges the prelude of @supports. What it tests for may well be unknown: that is its purpose.
func (j *Judge) Supports(tokens css.Tokens) *Fault {
	return j.condition(tokens, func(css.Tokens) *Fault { return nil })
}

// Container judges the prelude of @container.
func (j *Judge) Container(tokens css.Tokens) *Fault {
	for query := range tokens.List() {
		if name := query.At(0); name.Kind == css.Ident && !name.Is("not") {
			if word := name.Name(); isLogical(word) || word == "none" {
				return faultAt(query[:1], j.quote(query[:1])+" cannot name a container.")
			}
			if query = query[1:]; len(query) == 0 {
				continue
			}
		}
		if fault := j.condition(query, j.containerTest); fault != nil {
			return fault
		}
	}
	return nil
}

func (j *Judge) containerTest(value css.Tokens) *Fault {
	if value[0].Kind == css.LeftParen {
		return j.feature("@container", value)
	}
	switch value[0].Name() {
	case "style":
		return nil
	case "scroll-state", "anchored":
		if first := value[1]; first.Kind == css.LeftParen || first.Is("not") {
			return j.condition(value.Inside(0), j.containerTest)
		}
		return j.feature("@container", value)
	}
	return faultAt(value, j.quote(value)+" is no container query. A container's name needs a space after it.")
}

// feature judges a test such as (hover), (min-width: 1px) or (1px < width <= 2px).
func (j *Judge) feature(rule string, value css.Tokens) *Fault {
	inside := value.Inside(0)
	if inside.At(0).Kind == css.Ident && (len(inside) == 1 || inside[1].Kind == css.Colon) {
		g, fault := j.featureNamed(rule, inside[:1])
		switch {
		case g == nil:
			return fault
		case len(inside) > 1:
			return j.Descriptor(g, inside[2:])
		case isBound(inside[0].Name()):
			return faultAt(value, j.quote(inside)+" needs a value.")
		}
		return nil
	}
	operands, signs := comparison(inside)
	name := 1
	if first := operands[0]; len(signs) == 1 && len(first) == 1 && first[0].Kind == css.Ident && !first[0].Is("infinite") {
		name = 0
	}
	if signs != "<<" && signs != ">>" && len(signs) != 1 || len(operands[name]) != 1 || operands[name][0].Kind != css.Ident {
		return faultAt(value, j.quote(value)+` is no valid test. Write it like "(min-width: 40em)" or "(width >= 40em)".`)
	}
	g, fault := j.featureNamed(rule, operands[name])
	if g == nil {
		return fault
	}
	if Lookup(rule+" min-"+operands[name][0].Name()) == nil {
		return faultAt(value, j.quote(operands[name])+` takes ":" and a value, not a comparison.`)
	}
	for i := 0; i < len(operands) && fault == nil; i++ {
		if i != name {
			fault = j.Descriptor(g, operands[i])
		}
	}
	return fault
}

func isBound(name string) bool {
	return strings.HasPrefix(name, "min-") || strings.HasPrefix(name, "max-")
}

// comparison splits tokens at comparison signs, and returns the first character of each.
func comparison(tokens css.Tokens) (operands []css.Tokens, signs string) {
	start := 0
	for i := 0; i < len(tokens) && len(signs) < 3; i = tokens.After(i) {
		if t := &tokens[i]; t.IsDelim('<') || t.IsDelim('>') || t.IsDelim('=') {
			operands, signs = append(operands, tokens[start:i]), signs+t.Value
			if next := tokens.At(i + 1); t.Value != "=" && next.IsDelim('=') && next.Flags&css.Spaced == 0 {
				i++
			}
			start = i + 1
		}
	}
	return append(operands, tokens[start:]), signs
}

// featureNamed returns neither grammar nor fault for a vendor's feature or a custom one.
func (j *Judge) featureNamed(rule string, token css.Tokens) (*Grammar, *Fault) {
	name := token[0].Name()
	if g := Lookup(rule + " " + name); g != nil || name[0] == '-' || strings.Contains(name, "--") {
		return g, nil
	}
	if strings.HasSuffix(name, "device-pixel-ratio") {
		return nil, faultAt(token, j.quote(token)+` exists only with a vendor prefix. The standard feature is "resolution".`).as(Obsolete)
	}
	hint := check.DidYouMean(name, Names(rule+" "))
	fault := faultAt(token, j.quote(token)+" is not a feature of "+rule+", so the test never matches."+hint)
	if hint == "" && rule == "@media" {
		// The grammar leaves room for features to come, and this looks like no slip.
		fault.Class = Doubtful
	}
	return nil, fault
}
