// Package grammar judges CSS values, selectors and conditions by the grammars of the standards.
// A grammar is compiled when it is first used.
package grammar

import (
	"iter"
	"strings"
	"sync"

	"webvet/check"
	"webvet/page/css"
)

//go:generate go run ./gen $WEBREF_CSS

// Grammar is an entry of the table.
type Grammar struct {
	// Name is as Lookup takes it.
	Name   string
	syntax string
	once   sync.Once
	root   *node
}

var grammars = sync.OnceValue(func() map[string]*Grammar {
	all := make([]Grammar, len(table))
	byName := make(map[string]*Grammar, len(table))
	for i, entry := range &table {
		all[i].Name, all[i].syntax = entry.name, entry.syntax
		byName[entry.name] = &all[i]
	}
	return byName
})

// Lookup returns the grammar of a property ("color"), an at-rule's prelude ("@layer"), a descriptor
// or feature ("@media width"), or a pseudo-class or pseudo-element (":not()"). It is nil for an unknown name.
func Lookup(name string) *Grammar { return grammars()[name] }

// Property returns the grammar of a property, or nil.
func Property(name string) *Grammar {
	if name == "" || name[0] < 'a' {
		return nil
	}
	return Lookup(name)
}

// Names yields what follows prefix in the table's names: properties for "", at-rules for "@",
// descriptors for "@page ", pseudo-elements for "::".
func Names(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, entry := range &table {
			name, found := strings.CutPrefix(entry.name, prefix)
			if found && name != "" && name[0] >= 'a' && !strings.Contains(name, " ") && !yield(name) {
				return
			}
		}
	}
}

func (g *Grammar) compiled() *node {
	g.once.Do(func() { g.root = compile(g.syntax) })
	return g.root
}

// Class says how bad a Fault is.
type Class uint8

// The classes of fault.
const (
	// Invalid breaks a standard.
	Invalid Class = iota
	// Doubtful is probably a slip, though browsers carry on around it.
	Doubtful
	// Obsolete was once in use and now does nothing.
	Obsolete
	// Unjudged took more steps than any real value does.
	Unjudged
)

// Fault is what is wrong with a piece of CSS.
type Fault struct {
	// Message is one or more sentences.
	Message string
	// Start and End are offsets in the source. Both are zero if there is no token to point at.
	Start, End int32
	Class      Class
}

func (f *Fault) Error() string { return f.Message }

func faultAt(tokens css.Tokens, message string) *Fault {
	start, end := tokens.Span()
	return &Fault{Message: message, Start: start, End: end}
}

func (f *Fault) as(class Class) *Fault {
	f.Class = class
	return f
}

// Judge judges the tokens of one source. It is not safe for concurrent use.
type Judge struct {
	// Source is the text that the tokens came from.
	Source string
	// Quirks allows the unitless lengths and hashless colours of quirks mode.
	Quirks bool
	// Namespaces holds the prefixes that selectors may use.
	Namespaces map[string]bool

	matcher matcher
}

func (j *Judge) quote(tokens css.Tokens) string { return check.Quote(tokens.Text(j.Source)) }

// judgeText applies a method of Judge to a text that stands alone. The error is a *Fault.
func judgeText(text string, judge func(*Judge, css.Tokens) *Fault) error {
	tokens, err := css.Components(text)
	if err != nil {
		return &Fault{Message: Sentence(err), End: int32(len(text))}
	}
	if fault := judge(&Judge{Source: text}, tokens); fault != nil {
		return fault
	}
	return nil
}

// Sentence words a fault of syntax as a sentence.
func Sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// IsVendor reports whether a name in lower case is a vendor's extension, such as "-moz-box".
func IsVendor(name string) bool {
	return css.Unprefixed(name) != name || strings.HasPrefix(name, "mso-")
}
