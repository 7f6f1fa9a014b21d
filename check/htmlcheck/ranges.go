package htmlcheck

import (
	"strconv"

	"webvet/check/microsyntax"
	"webvet/page"
)

// bound is the number in an attribute, or its default where attr is nil.
type bound struct {
	attr  *page.Attr
	name  string
	value float64
	known bool
}

func boundOf(n *page.Node, name string) bound {
	attr := n.Attr(name)
	if attr == nil || microsyntax.Float(attr.Value) != nil {
		return bound{attr: attr, name: name}
	}
	value, err := strconv.ParseFloat(attr.Value, 64)
	return bound{attr, name, value, err == nil}
}

func (b bound) or(fallback float64) bound {
	if b.attr == nil {
		b.value, b.known = fallback, true
	}
	return b
}

func (b bound) String() string {
	if b.attr == nil {
		return "the default " + b.name + " of " + strconv.FormatFloat(b.value, 'g', -1, 64)
	}
	return written(b.attr)
}

// disorder returns the attribute at fault and the message if lower is greater than upper.
func disorder(lower, upper bound) (*page.Attr, string) {
	switch {
	case !lower.known || !upper.known || lower.value <= upper.value:
		return nil, ""
	case lower.attr == nil:
		return upper.attr, upper.String() + " cannot be less than " + lower.String() + "."
	}
	return lower.attr, lower.String() + " cannot be greater than " + upper.String() + "."
}

// checkOrder reports the first pair whose numbers are not in order.
func (w *walker) checkOrder(n *page.Node, pairs ...[2]bound) {
	for _, pair := range pairs {
		if attr, message := disorder(pair[0], pair[1]); attr != nil {
			w.atAttribute(conflictingValues, n, attr, message)
			return
		}
	}
}

func (w *walker) checkProgress(n *page.Node) {
	w.checkControl(n)
	w.checkOrder(n, [2]bound{boundOf(n, "value"), boundOf(n, "max").or(1)})
}

func (w *walker) checkMeter(n *page.Node) {
	w.checkControl(n)
	w.require(n, "value", "")
	least, most := boundOf(n, "min").or(0), boundOf(n, "max").or(1)
	pairs := [][2]bound{{least, most}, {boundOf(n, "low"), boundOf(n, "high")}}
	for _, name := range [...]string{"value", "low", "high", "optimum"} {
		between := boundOf(n, name)
		pairs = append(pairs, [2]bound{least, between}, [2]bound{between, most})
	}
	w.checkOrder(n, pairs...)
}

// warnOfDisorder reports limits that no value can meet.
func (w *walker) warnOfDisorder(n *page.Node, lower, upper string) {
	if attr, message := disorder(boundOf(n, lower), boundOf(n, upper)); attr != nil {
		w.warnAtAttribute(conflictingValues, n, attr, message)
	}
}
