package grammar

import (
	"maps"
	"sync"

	"webvet/page/css"
)

// op says how a node matches.
type op uint8

const (
	// oneOf is "a | b". Keywords and functions are always the options of one, to be found by name.
	oneOf    op = iota
	sequence    // a b
	allOf       // a && b
	anyOf       // a || b
	repeat      // a? a* a+ a# a{m,n}
	nonEmpty    // [ a? b? ]!
	comma       // a comma, left out where what it separates is
	numeric     // a number or dimension, or a math function of that type
	single      // one component value that accepts decides on
	rest        // all that is left
)

// kinds is a set of token kinds.
type kinds uint32

func kindsOf(list ...css.Kind) (set kinds) {
	for _, kind := range list {
		set |= 1 << kind
	}
	return set
}

func (set kinds) has(kind css.Kind) bool { return set&(1<<kind) != 0 }

// node is a compiled piece of value definition syntax. It never changes once built.
type node struct {
	op op
	// first holds the kinds of token that a match can start with, and optional says that it can be empty.
	first    kinds
	optional bool
	children []*node

	keywords map[string]bool
	// functions holds the contents that each function may have; square brackets are named "[".
	functions map[string][]*content

	// least and most bound a repeat's count.
	least, most int
	commas      bool

	quantity quantity
	accepts  func(m *matcher, t *css.Token) bool
	// expects names a numeric or single node in messages.
	expects string
}

// content is the grammar between brackets. It is compiled late, which also unties recursive grammars.
type content struct{ compiled func() *node }

func newFunction(name, syntax string) *node {
	first := kindsOf(css.Function)
	if name == "[" {
		first = kindsOf(css.LeftBracket)
	}
	inside := &content{sync.OnceValue(func() *node { return compile(syntax) })}
	return &node{first: first, functions: map[string][]*content{name: {inside}}}
}

func newKeyword(name string) *node {
	return &node{first: kindsOf(css.Ident), keywords: map[string]bool{name: true}}
}

func newRepeat(child *node, least, most int, commas bool) *node {
	return &node{
		op: repeat, children: []*node{child}, least: least, most: most, commas: commas,
		first: child.first, optional: least == 0 || child.optional,
	}
}

func combine(how op, children []*node) *node {
	if len(children) == 1 {
		return children[0]
	}
	n := &node{op: how, optional: how == sequence || how == allOf}
	if how == oneOf {
		n.keywords, n.functions = map[string]bool{}, map[string][]*content{}
	}
	for _, child := range children {
		if how != sequence || n.optional {
			n.first |= child.first
		}
		if how == sequence || how == allOf {
			n.optional = n.optional && child.optional
		} else {
			n.optional = n.optional || child.optional
		}
		if how != oneOf || child.op != oneOf {
			n.children = append(n.children, child)
			continue
		}
		n.children = append(n.children, child.children...)
		maps.Copy(n.keywords, child.keywords)
		for name, contents := range child.functions {
			n.functions[name] = append(n.functions[name], contents...)
		}
	}
	return n
}

// function returns the contents of a function that n takes outside any other.
func (n *node) function(name string) []*content {
	contents := n.functions[name]
	for i := 0; contents == nil && i < len(n.children); i++ {
		contents = n.children[i].function(name)
	}
	return contents
}
