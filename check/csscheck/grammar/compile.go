package grammar

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"webvet/page/css"
)

// compile reads value definition syntax (CSS Values 4, section 2). It panics on bad
// syntax, which only the table could hold; a test compiles all of it.
func compile(syntax string) *node {
	c := compiler{rest: syntax}
	n := c.combination(0)
	if c.rest != "" {
		panic(fmt.Sprintf("cannot read %q in the grammar %q", c.rest, syntax))
	}
	return n
}

type compiler struct{ rest string }

// combinators are in order of precedence, loosest first.
var combinators = [...]struct {
	sign string
	op   op
}{{"|", oneOf}, {"||", anyOf}, {"&&", allOf}}

func (c *compiler) take(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *compiler) until(end string) (text string) {
	text, c.rest, _ = strings.Cut(c.rest, end)
	return text
}

func (c *compiler) combination(level int) *node {
	var children []*node
	if level == len(combinators) {
		for c.take(" "); c.rest != "" && !strings.Contains("|&]", c.rest[:1]); c.take(" ") {
			children = append(children, c.multiplied(c.term()))
		}
		return combine(sequence, children)
	}
	for more := true; more; more = c.take(combinators[level].sign) {
		children = append(children, c.combination(level+1))
	}
	return combine(combinators[level].op, children)
}

func (c *compiler) multiplied(n *node) *node {
	for {
		switch {
		case c.take("?"):
			n = newRepeat(n, 0, 1, false)
		case c.take("*"):
			n = newRepeat(n, 0, math.MaxInt, false)
		case c.take("+"):
			n = newRepeat(n, 1, math.MaxInt, false)
		case c.take("#{"):
			n = c.counted(n, true)
		case c.take("#"):
			n = newRepeat(n, 1, math.MaxInt, true)
		case c.take("{"):
			n = c.counted(n, false)
		case c.take("!"):
			n = &node{op: nonEmpty, children: []*node{n}, first: n.first}
		default:
			return n
		}
	}
}

func (c *compiler) counted(n *node, commas bool) *node {
	from, to, ranged := strings.Cut(c.until("}"), ",")
	if !ranged {
		to = from
	}
	least, _ := strconv.Atoi(from)
	most, err := strconv.Atoi(to)
	if err != nil {
		most = math.MaxInt
	}
	return newRepeat(n, least, most, commas)
}

func (c *compiler) term() *node {
	switch {
	case c.take("["):
		n := c.combination(0)
		c.take("]")
		return n
	case c.take("<'"):
		// A reference to a list-valued property means one item of the list.
		n := Lookup(c.until("'>")).compiled()
		if n.op == repeat && n.commas {
			return n.children[0]
		}
		return n
	case c.take("<"):
		return typeNamed(c.until(">"))
	case c.take(","):
		return &node{op: comma, first: kindsOf(css.Comma), optional: true}
	case c.take("/"):
		return literal("/")
	case c.take("'['"):
		return newFunction("[", c.until("']'"))
	case c.take("'"):
		return literal(c.until("'"))
	}
	length := strings.IndexAny(c.rest+" ", " |&[]<>(),/?*+#{!")
	if length == 0 {
		panic(fmt.Sprintf("cannot read the grammar at %q", c.rest))
	}
	word := css.Lower(c.rest[:length])
	c.rest = c.rest[length:]
	if c.take("(") {
		return newFunction(word, c.arguments())
	}
	if word[0] >= '0' && word[0] <= '9' {
		return exactly(word)
	}
	return newKeyword(word)
}

// arguments returns the text up to the parenthesis that closes a function.
func (c *compiler) arguments() string {
	end := 0
	for depth := 1; depth > 0; end++ {
		switch c.rest[end] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	text := c.rest[:end-1]
	c.rest = c.rest[end:]
	return text
}

// typeNamed compiles a reference such as "color" or "length [0,∞]".
func typeNamed(reference string) *node {
	name, limits, _ := strings.Cut(strings.TrimSuffix(reference, "]"), "[")
	name = strings.TrimSpace(name)
	if g := Lookup("<" + name + ">"); g != nil {
		return g.compiled()
	}
	return primitive(name, strings.Split(limits, ","))
}
