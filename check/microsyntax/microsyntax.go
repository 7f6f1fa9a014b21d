// Package microsyntax judges attribute values by the syntaxes that the HTML standard
// defines or refers to. It has no rules. A valid value costs no message.
package microsyntax

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// Func judges a value. It returns nil if the value is valid.
type Func func(value string) *Fault

// Fault is what is wrong with a value.
type Fault struct {
	// Message is one or two sentences on what is wrong and what to do. It names no attribute.
	Message string
	// Warning marks a value that conforms, but is probably not what was meant.
	Warning bool
}

func faultf(format string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(format, args...)}
}

func warningf(format string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(format, args...), Warning: true}
}

func asWarning(fault *Fault) *Fault {
	if fault != nil {
		fault.Warning = true
	}
	return fault
}

// Leniently makes warnings of the faults that syntax finds.
func Leniently(syntax Func) Func {
	return func(value string) *Fault { return asWarning(syntax(value)) }
}

// worse returns the first of two faults, unless only the second is an error.
func worse(first, second *Fault) *Fault {
	if first == nil || first.Warning && second != nil && !second.Warning {
		return second
	}
	return first
}

// OrEmpty accepts the empty string as well as what syntax does.
func OrEmpty(syntax Func) Func {
	return func(value string) *Fault {
		if value == "" {
			return nil
		}
		return syntax(value)
	}
}

// Keyword accepts one of some lower-case keywords, in any ASCII case.
func Keyword(keywords ...string) Func {
	return func(value string) *Fault { return OneOf(value, keywords) }
}

// OneOf judges a value as Keyword does.
func OneOf(value string, keywords []string) *Fault {
	if slices.Contains(keywords, css.Lower(value)) {
		return nil
	}
	if near := check.DidYouMean(value, slices.Values(keywords)); near != "" {
		return faultf("%s is not a known keyword.%s", check.Quote(value), near)
	}
	return faultf("Use %s.", Alternatives(slices.Values(keywords)))
}

// Keywords accepts a set of some lower-case keywords between spaces, each at most once.
func Keywords(keywords ...string) Func {
	return func(value string) *Fault { return SomeOf(value, keywords) }
}

// SomeOf judges a value as Keywords does.
func SomeOf(value string, keywords []string) *Fault {
	for token := range Fields(value) {
		if fault := OneOf(token, keywords); fault != nil {
			return fault
		}
	}
	return uniqueTokens(css.Lower(value))
}

// Alternatives words a choice: "a", "b" or "c".
func Alternatives(words iter.Seq[string]) string {
	var quoted []string
	for word := range words {
		quoted = append(quoted, `"`+word+`"`)
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
	}
	return strings.Join(quoted, "")
}

const whitespace = " \t\n\f\r"

// Trim removes ASCII whitespace from both ends of a value.
func Trim(value string) string {
	if value != "" && value[0] > ' ' && value[len(value)-1] > ' ' {
		return value
	}
	return strings.Trim(value, whitespace)
}

// Fields yields the tokens between the ASCII whitespace of a value.
func Fields(value string) iter.Seq[string] {
	return strings.FieldsFuncSeq(value, func(r rune) bool { return r <= ' ' && strings.ContainsRune(whitespace, r) })
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isSpace(c byte) bool  { return strings.IndexByte(whitespace, c) >= 0 }

// run splits text after its leading bytes of one class.
func run(text string, class func(byte) bool) (lead, rest string) {
	n := 0
	for n < len(text) && class(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// all reports whether text is one or more bytes of one class.
func all(text string, class func(byte) bool) bool {
	lead, rest := run(text, class)
	return lead != "" && rest == ""
}

// cutPrefixFold is strings.CutPrefix in any ASCII case. The prefix is in lower case.
func cutPrefixFold(text, prefix string) (rest string, found bool) {
	if len(text) >= len(prefix) && css.Lower(text[:len(prefix)]) == prefix {
		return text[len(prefix):], true
	}
	return text, false
}
