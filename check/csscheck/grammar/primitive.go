package grammar

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"webvet/page/css"
)

// quantity is what a numeric node accepts.
type quantity struct {
	base base
	// percent says that a percentage can stand for the base.
	percent, integer bool
	low, high        float32
}

var quantities = map[string]struct {
	quantity
	expects string
}{
	"number":            {quantity{base: plain}, "a number"},
	"integer":           {quantity{base: plain, integer: true}, "a whole number"},
	"percentage":        {quantity{base: percent, percent: true}, "a percentage"},
	"length":            {quantity{base: length}, "a length"},
	"length-percentage": {quantity{base: length, percent: true}, "a length"},
	"angle":             {quantity{base: angle}, "an angle"},
	"angle-percentage":  {quantity{base: angle, percent: true}, "an angle"},
	"time":              {quantity{base: duration}, "a time"},
	"frequency":         {quantity{base: frequency}, "a frequency"},
	"resolution":        {quantity{base: resolution}, "a resolution"},
	"flex":              {quantity{base: flex}, "a fraction in fr"},
}

// primitive builds a type that the standards define in prose. The arguments
// are the bounds of a numeric type, or the keywords that a name cannot be.
func primitive(name string, arguments []string) *node {
	if known, ok := quantities[name]; ok {
		n := &node{op: numeric, quantity: known.quantity, expects: known.expects}
		n.first = kindsOf(css.Number, css.Percentage, css.Dimension, css.Function, css.Ident)
		n.quantity.low, n.quantity.high = bound(arguments[0], -1), bound(arguments[len(arguments)-1], 1)
		return n
	}
	switch name {
	case "ident", "ident-token":
		return token(css.Ident, "a name", nil)
	case "custom-ident":
		return token(css.Ident, "a name", func(t *css.Token) bool {
			word := t.Name()
			return !isWideKeyword(word) && word != "default" && !slices.Contains(arguments, word)
		})
	case "dashed-ident":
		return token(css.Ident, `a name that starts with "--"`, func(t *css.Token) bool { return strings.HasPrefix(t.Value, "--") })
	case "string":
		return token(css.String, "a string", nil)
	case "opentype-tag":
		return token(css.String, "a string of four characters", func(t *css.Token) bool { return len(t.Value) == 4 })
	case "url-token":
		return token(css.URLToken, "a URL", nil)
	case "hash-token":
		return token(css.Hash, "an ID", nil)
	case "zero":
		return exactly("0")
	case "decibel":
		return token(css.Dimension, "decibels", func(t *css.Token) bool { return t.Name() == "db" })
	case "semitones":
		return token(css.Dimension, "semitones", func(t *css.Token) bool { return t.Name() == "st" })
	case "hex-color":
		return &node{op: single, first: kindsOf(css.Hash, css.Ident, css.Number, css.Dimension), expects: aColor, accepts: (*matcher).hexColor}
	case "declaration-value", "unicode-range-token":
		return &node{op: rest, first: math.MaxUint32}
	}
	panic("no grammar for <" + name + ">")
}

const aColor = "a colour"

// bound reads one end of a range. Only angles have bounds that depend on a unit, always in degrees.
func bound(text string, sign int) float32 {
	value, err := strconv.ParseFloat(strings.TrimRight(text, "degsHz"), 32)
	if err != nil {
		value = math.Inf(sign)
	}
	return float32(value)
}

func token(kind css.Kind, expects string, accepts func(*css.Token) bool) *node {
	return &node{op: single, first: kindsOf(kind), expects: expects, accepts: func(_ *matcher, t *css.Token) bool {
		return t.Kind == kind && (accepts == nil || accepts(t))
	}}
}

func literal(sign string) *node {
	if sign == ":" {
		return token(css.Colon, `":"`, nil)
	}
	return token(css.Delim, `"`+sign+`"`, func(t *css.Token) bool { return t.Value == sign })
}

// exactly matches one number or dimension, such as 90deg.
func exactly(text string) *node {
	tokens, _ := css.Components(text)
	want := tokens[0]
	return token(want.Kind, text, func(t *css.Token) bool { return t.Number == want.Number && t.Name() == want.Value })
}

func isWideKeyword(word string) bool {
	switch word {
	case "inherit", "initial", "unset", "revert", "revert-layer", "revert-rule":
		return true
	}
	return false
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdefABCDEF") == "" }

func (m *matcher) hexColor(t *css.Token) bool {
	if t.Kind == css.Hash {
		n := len(t.Value)
		return (n == 3 || n == 4 || n == 6 || n == 8) && isHex(t.Value)
	}
	if !m.hashless || m.function != "" {
		return false
	}
	text := m.source[t.Start:t.End]
	return isHex(text) && (len(text) == 3 || len(text) == 6 || t.Kind != css.Ident && len(text) < 6)
}

// numeric reports whether the component value at i is a q.
func (m *matcher) numeric(q *quantity, i int) bool {
	t := &m.tokens[i]
	value := t.Number
	switch t.Kind {
	case css.Number:
		unitless := q.base == length && (value == 0 || m.unitless && (m.function == "" || m.function == "rect"))
		if !unitless && (q.base != plain || q.integer && t.Flags&css.Integer == 0) {
			return false
		}
	case css.Percentage:
		if !q.percent {
			return false
		}
	case css.Dimension:
		if unitBase(t.Name()) != q.base {
			return false
		}
		if q.base == angle {
			value *= degreesIn[t.Name()]
		}
	case css.Ident:
		return q.base == plain && slices.Contains(m.channels, t.Name())
	case css.Function:
		return m.math(q, i)
	default:
		return false
	}
	return q.low <= value && value <= q.high
}

// base is the dimension that a unit measures.
type base uint8

const (
	length base = iota
	angle
	duration
	frequency
	resolution
	flex
	percent
	plain
	unknownUnit
)

var degreesIn = map[string]float32{"deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360}

func unitBase(unit string) base {
	switch unit {
	case "px", "em", "rem", "ex", "rex", "ch", "rch", "cap", "rcap", "ic", "ric", "lh", "rlh", "cm", "mm", "q", "in", "pt", "pc":
		return length
	case "deg", "grad", "rad", "turn":
		return angle
	case "s", "ms":
		return duration
	case "hz", "khz":
		return frequency
	case "dpi", "dpcm", "dppx", "x":
		return resolution
	case "fr":
		return flex
	}
	for _, viewport := range [...]string{"v", "sv", "lv", "dv", "cq"} {
		if axis, ok := strings.CutPrefix(unit, viewport); ok && slices.Contains(viewportAxes, axis) {
			return length
		}
	}
	return unknownUnit
}

var viewportAxes = []string{"w", "h", "i", "b", "min", "max"}
