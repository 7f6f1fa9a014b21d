package grammar

import (
	"slices"
	"strings"

	"webvet/page/css"
)

// powers is the type of a calculation: the power of each base. All zero is a plain number.
type powers [plain]int16

func powersOf(b base) (p powers) {
	if b < plain {
		p[b] = 1
	}
	return p
}

// mathFunction gives the number of arguments, which all have one type, and the type of the result.
type mathFunction struct {
	least, most int
	// takes lists the types of argument, or is nil for any.
	takes []base
	// gives is sameAsArguments unless the result has a type of its own.
	gives base
}

const (
	sameAsArguments = unknownUnit
	many            = css.MaxTokens
)

var (
	numbers      = []base{plain}
	anglesOrNums = []base{plain, angle}

	mathFunctions = map[string]mathFunction{
		"calc": {1, 1, nil, sameAsArguments}, "abs": {1, 1, nil, sameAsArguments}, "sign": {1, 1, nil, plain},
		"min": {1, many, nil, sameAsArguments}, "max": {1, many, nil, sameAsArguments}, "hypot": {1, many, nil, sameAsArguments},
		"clamp": {3, 3, nil, sameAsArguments}, "round": {1, 2, nil, sameAsArguments},
		"mod": {2, 2, nil, sameAsArguments}, "rem": {2, 2, nil, sameAsArguments},
		"sin": {1, 1, anglesOrNums, plain}, "cos": {1, 1, anglesOrNums, plain}, "tan": {1, 1, anglesOrNums, plain},
		"asin": {1, 1, numbers, angle}, "acos": {1, 1, numbers, angle}, "atan": {1, 1, numbers, angle}, "atan2": {2, 2, nil, angle},
		"pow": {2, 2, numbers, plain}, "sqrt": {1, 1, numbers, plain}, "log": {1, 2, numbers, plain}, "exp": {1, 1, numbers, plain},
		"progress": {3, 3, nil, plain}, "sibling-index": {0, 0, nil, plain}, "sibling-count": {0, 0, nil, plain},
	}
)

// calculation works out the type of a math function (CSS Values 4, section 10.9).
type calculation struct {
	*matcher
	// percentage is the type that a percentage has here.
	percentage powers
	// problem is the first thing found wrong, at the token culprit.
	problem string
	culprit *css.Token
}

// math reports whether the function at i is a math function that gives a q. Ranges do not apply: results are clamped.
func (m *matcher) math(q *quantity, i int) bool {
	name := m.tokens[i].Name()
	if _, known := mathFunctions[name]; !known && (name != m.function || !isAnchor(name)) {
		return false
	}
	c := calculation{matcher: m, percentage: powersOf(percent)}
	if q.percent {
		c.percentage = powersOf(q.base)
	}
	result := c.operand(m.tokens.Component(i))
	if m.trace != nil {
		m.trace.noteMath(&m.tokens[i], c.culprit, c.problem)
	}
	return c.problem == "" && result == powersOf(q.base)
}

func isAnchor(name string) bool { return name == "anchor" || name == "anchor-size" }

func (c *calculation) fail(t *css.Token, problem string) powers {
	if c.problem == "" {
		c.culprit, c.problem = t, problem
	}
	return powers{}
}

const (
	mixedTypes   = "it mixes values of different types; even a 0 needs its unit there"
	spaceAround  = `"+" and "-" need a space on each side`
	noOperand    = "a value is missing"
	badArguments = "a function has the wrong number or type of arguments"
)

// sum returns the type of the expression in tokens, which is part of the block that opener starts.
func (c *calculation) sum(opener *css.Token, tokens css.Tokens) powers {
	total, i := c.product(opener, tokens, 0)
	for i < len(tokens) && c.problem == "" {
		sign := &tokens[i]
		switch isSign := sign.IsDelim('+') || sign.IsDelim('-'); {
		case sign.Flags&css.Signed != 0, isSign && i+1 < len(tokens) && sign.Flags&tokens[i+1].Flags&css.Spaced == 0:
			return c.fail(sign, spaceAround)
		case !isSign:
			return c.fail(sign, "an operator is missing")
		}
		var term powers
		if term, i = c.product(opener, tokens, i+1); term != total {
			c.fail(sign, mixedTypes)
		}
	}
	return total
}

func (c *calculation) product(opener *css.Token, tokens css.Tokens, i int) (total powers, end int) {
	for direction := int16(1); i < len(tokens); i++ {
		for b, power := range c.operand(tokens.Component(i)) {
			total[b] += direction * power
		}
		switch i = tokens.After(i); {
		case tokens.At(i).IsDelim('*'):
			direction = 1
		case tokens.At(i).IsDelim('/'):
			direction = -1
		default:
			return total, i
		}
	}
	return c.fail(opener, noOperand), i
}

func (c *calculation) operand(value css.Tokens) powers {
	t := &value[0]
	switch name := t.Name(); t.Kind {
	case css.Number:
		return powers{}
	case css.Percentage:
		return c.percentage
	case css.Dimension:
		if b := unitBase(name); b != unknownUnit {
			return powersOf(b)
		}
		if strings.Contains(name, "-") {
			return c.fail(t, spaceAround)
		}
		return c.fail(t, "a unit is unknown")
	case css.LeftParen:
		return c.sum(t, value.Inside(0))
	case css.Ident:
		if name == "e" || name == "pi" || name == "infinity" || name == "-infinity" || name == "nan" || slices.Contains(c.channels, name) {
			return powers{}
		}
	case css.Function:
		if function, known := mathFunctions[name]; known {
			return c.apply(name, function, value)
		}
		if isAnchor(name) && c.call(name, c.root.function(name), value) {
			return powersOf(length)
		}
	}
	return c.fail(t, "it holds something other than numbers, dimensions and operators")
}

func (c *calculation) apply(name string, function mathFunction, value css.Tokens) powers {
	opener, arguments := &value[0], value.Inside(0)
	if first := arguments.At(0); name == "round" && arguments.At(1).Kind == css.Comma &&
		(first.Is("nearest") || first.Is("up") || first.Is("down") || first.Is("to-zero") || first.Is("line-width")) {
		arguments = arguments[2:]
	} else if name == "progress" && first.Is("no-clamp") {
		arguments = arguments[1:]
	}
	var common powers
	count, typed := 0, false
	for argument := range arguments.List() {
		if len(arguments) == 0 {
			break
		}
		if count++; name == "clamp" && count != 2 && len(argument) == 1 && argument[0].Is("none") {
			continue
		}
		own := c.sum(opener, argument)
		if typed && own != common {
			c.fail(opener, mixedTypes)
		}
		common, typed = own, true
	}
	fits := function.takes == nil || slices.ContainsFunc(function.takes, func(b base) bool { return powersOf(b) == common })
	if !fits || count < function.least || count > function.most {
		c.fail(opener, badArguments)
	}
	if function.gives == sameAsArguments {
		return common
	}
	return powersOf(function.gives)
}
