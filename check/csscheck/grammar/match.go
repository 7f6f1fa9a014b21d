package grammar

import (
	"slices"

	"webvet/page/css"
)

// matcher matches tokens against a node by following every possible reading at once: a node
// turns one position into the set of positions where it can end. The sets live on one stack.
type matcher struct {
	source string
	root   *node
	tokens css.Tokens
	ends   []int
	// steps is what is left of the budget that keeps time linear in the number of tokens.
	steps int
	// verdicts remembers long functions, which nesting would otherwise judge many times over.
	verdicts map[call]bool

	// function is the innermost open function, and channels the keywords of a relative colour.
	function string
	channels []string

	unitless, hashless bool
	// trace is set only to explain a failure.
	trace *trace
}

type call struct {
	// contents is the address of a node's first content, which stands for its whole list.
	contents **content
	start    int32
}

const stepsPerToken = 1000

// run reports whether root matches all the tokens.
func (m *matcher) run(root *node, tokens css.Tokens) bool {
	m.root, m.steps = root, stepsPerToken*(len(tokens)+1)
	if len(m.verdicts) > 0 {
		m.verdicts = nil
	}
	return m.whole(root, tokens)
}

func (m *matcher) whole(n *node, tokens css.Tokens) bool {
	outer, mark := m.tokens, len(m.ends)
	m.tokens = tokens
	m.match(n, 0)
	matched := slices.Contains(m.ends[mark:], len(tokens))
	if m.trace != nil && !matched && len(m.ends) > mark {
		m.trace.note(m, nil, slices.Max(m.ends[mark:]))
	}
	m.tokens, m.ends = outer, m.ends[:mark]
	return matched
}

// match pushes each position where n can end if it starts at i.
func (m *matcher) match(n *node, i int) {
	t := m.tokens.At(i)
	if m.trace != nil {
		m.trace.note(m, n, i)
	} else if !n.optional && !n.first.has(t.Kind) {
		return
	}
	if m.steps--; m.steps < 0 {
		return
	}
	switch n.op {
	case oneOf:
		m.oneOf(n, t, i)
	case sequence:
		mark := len(m.ends)
		m.ends = append(m.ends, i)
		for c := 0; c < len(n.children) && len(m.ends) > mark; c++ {
			top := len(m.ends)
			for at := mark; at < top; at++ {
				m.match(n.children[c], m.ends[at])
			}
			m.distinct(top)
			m.ends = slices.Delete(m.ends, mark, top)
		}
	case allOf, anyOf:
		mark := len(m.ends)
		m.anyOrder(n, i, 0)
		m.distinct(mark)
	case repeat:
		m.repeat(n, i)
	case nonEmpty:
		m.consume(n.children[0], i)
	case comma:
		if t.Kind == css.EOF || i == 0 || m.tokens[i-1].Kind == css.Comma {
			m.ends = append(m.ends, i)
		} else if t.Kind == css.Comma && i+1 < len(m.tokens) {
			m.ends = append(m.ends, i+1)
		}
	case numeric:
		if t.Kind != css.EOF && m.numeric(&n.quantity, i) {
			m.ends = append(m.ends, m.tokens.After(i))
		}
	case single:
		if n.first.has(t.Kind) && n.accepts(m, t) {
			m.ends = append(m.ends, i+1)
		}
	case rest:
		if t.Kind != css.EOF {
			m.ends = append(m.ends, len(m.tokens))
		}
	}
}

// distinct sorts the positions from mark on and drops repeats.
func (m *matcher) distinct(mark int) {
	if set := m.ends[mark:]; len(set) > 1 {
		slices.Sort(set)
		m.ends = m.ends[:mark+len(slices.Compact(set))]
	}
}

// consume is match without the empty match.
func (m *matcher) consume(n *node, i int) {
	mark := len(m.ends)
	m.match(n, i)
	if m.distinct(mark); len(m.ends) > mark && m.ends[mark] == i {
		m.ends = slices.Delete(m.ends, mark, mark+1)
	}
}

func (m *matcher) oneOf(n *node, t *css.Token, i int) {
	switch t.Kind {
	case css.Ident:
		if n.keywords[t.Name()] {
			m.ends = append(m.ends, i+1)
		}
	case css.Function, css.LeftBracket:
		name := "["
		if t.Kind == css.Function {
			name = t.Name()
		}
		if m.call(name, n.functions[name], m.tokens.Component(i)) {
			m.ends = append(m.ends, m.tokens.After(i))
		}
	}
	for _, child := range n.children {
		m.match(child, i)
	}
}

// call reports whether a function's arguments match one of contents.
func (m *matcher) call(name string, contents []*content, function css.Tokens) (matched bool) {
	if contents == nil {
		return false
	}
	const long = 12
	key := call{&contents[0], function[0].Start}
	if matched, known := m.verdicts[key]; known {
		return matched
	}
	outer, channels, arguments := m.function, m.channels, function.Inside(0)
	m.function, m.channels = name, nil
	if arguments.At(0).Is("from") {
		m.channels = colorChannels[name]
	}
	for c := 0; c < len(contents) && !matched; c++ {
		matched = m.whole(contents[c].compiled(), arguments)
	}
	m.function, m.channels = outer, channels
	if len(function) > long && outer != "" {
		if m.verdicts == nil {
			m.verdicts = map[call]bool{}
		}
		m.verdicts[key] = matched
	}
	return matched
}

var colorChannels = map[string][]string{
	"rgb": {"r", "g", "b", "alpha"}, "rgba": {"r", "g", "b", "alpha"},
	"hsl": {"h", "s", "l", "alpha"}, "hsla": {"h", "s", "l", "alpha"}, "hwb": {"h", "w", "b", "alpha"},
	"lab": {"l", "a", "b", "alpha"}, "oklab": {"l", "a", "b", "alpha"},
	"lch": {"l", "c", "h", "alpha"}, "oklch": {"l", "c", "h", "alpha"},
	"ictcp": {"i", "ct", "cp", "alpha"}, "jzazbz": {"jz", "az", "bz", "alpha"}, "jzczhz": {"jz", "cz", "hz", "alpha"},
	"color": {"r", "g", "b", "x", "y", "z", "alpha"}, "alpha": {"alpha"},
}

// anyOrder matches the children that are not in the set used, for "&&" and "||".
func (m *matcher) anyOrder(n *node, i int, used uint64) {
	complete := true
	for c, child := range n.children {
		if used&(1<<c) != 0 {
			continue
		}
		complete = complete && child.optional
		mark := len(m.ends)
		m.consume(child, i)
		if top := len(m.ends); top > mark {
			for at := mark; at < top; at++ {
				m.anyOrder(n, m.ends[at], used|1<<c)
			}
			m.ends = slices.Delete(m.ends, mark, top)
		}
	}
	if n.op == allOf && complete || n.op == anyOf && (used != 0 || n.optional) {
		m.ends = append(m.ends, i)
	}
}

func (m *matcher) repeat(n *node, i int) {
	mark := len(m.ends)
	m.ends = append(m.ends, i)
	// The positions from round on are those after count items.
	for count, round := 0, mark; round < len(m.ends) && count < n.most; count++ {
		top := len(m.ends)
		for at := round; at < top; at++ {
			if from := m.ends[at]; !n.commas || count == 0 {
				m.consume(n.children[0], from)
			} else if m.tokens.At(from).Kind == css.Comma {
				m.consume(n.children[0], from+1)
			} else if m.trace != nil {
				m.trace.note(m, &separator, from)
			}
		}
		m.distinct(top)
		if count < n.least && !n.optional {
			m.ends = slices.Delete(m.ends, round, top)
		} else {
			round = top
		}
	}
}

var separator = node{op: comma}
