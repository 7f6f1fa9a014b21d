package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"webvet/check"
	"webvet/page/css"
)

// Descriptor judges the value of an at-rule's descriptor or of a query's feature.
func (j *Judge) Descriptor(g *Grammar, value css.Tokens) *Fault {
	switch deferred, _ := j.substitution(value); {
	case g.Name == "@font-face unicode-range" && len(value) > 0:
		return j.unicodeRanges(value)
	case g.Name == "@property syntax" && len(value) == 1 && value[0].Kind == css.String:
		return j.syntaxString(value)
	case !deferred:
		return j.Match(g, value)
	}
	rule, _, _ := strings.Cut(g.Name, " ")
	isVar := func(t css.Token) bool { return t.Kind == css.Function && t.Name() == "var" }
	if (rule == "@media" || rule == "@font-face") && slices.ContainsFunc(value, isVar) {
		return faultAt(value, "var() does not work in "+rule+". Write the value itself.").as(Doubtful)
	}
	return nil
}

// unicodeRanges reads the text, since the tokenizer takes a range such as U+1e3 for other things.
func (j *Judge) unicodeRanges(value css.Tokens) *Fault {
	for item := range value.List() {
		text, marked := strings.CutPrefix(css.Lower(item.Text(j.Source)), "u+")
		from, to, ranged := strings.Cut(text, "-")
		if digits := strings.TrimRight(text, "?"); !ranged {
			from = digits + strings.Repeat("0", len(text)-len(digits))
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 16, 32)
		last, lastErr := strconv.ParseUint(to, 16, 32)
		if !marked || firstErr != nil || lastErr != nil || max(len(from), len(to)) > 6 || first > last || last > unicode.MaxRune {
			return faultAt(item, j.quote(item)+` is not a range of characters, such as "U+0-7F" or "U+4??".`)
		}
	}
	return nil
}

var syntaxTypes = []string{
	"<angle>", "<color>", "<custom-ident>", "<image>", "<integer>", "<length>", "<length-percentage>", "<number>",
	"<percentage>", "<resolution>", "<string>", "<time>", "<transform-function>", "<transform-list>", "<url>",
}

// syntaxString judges the string that gives a registered custom property its type.
func (j *Judge) syntaxString(value css.Tokens) *Fault {
	if strings.TrimSpace(value[0].Value) == "*" {
		return nil
	}
	for option := range strings.SplitSeq(value[0].Value, "|") {
		option = strings.TrimRight(strings.TrimSpace(option), "+#")
		if name, _ := css.Components(option); !slices.Contains(syntaxTypes, option) && (len(name) != 1 || name[0].Kind != css.Ident) {
			return faultAt(value, check.Quote(option)+" is not a type or keyword for @property."+check.DidYouMean(option, slices.Values(syntaxTypes)))
		}
	}
	return nil
}
