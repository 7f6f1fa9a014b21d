package grammar

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page/css"
)

// trace records the furthest place that a failing match reached, and what would have fitted there.
type trace struct {
	// offset is where the token at fault starts, or where the last one ends if more was wanted.
	offset   int32
	expected []*node
	// problems holds what is wrong inside the math function at an offset; "" if some reading found nothing.
	problems map[int32]*Fault
}

// note records that n was tried at i. A nil n stands for the end of the value.
func (tr *trace) note(m *matcher, n *node, i int) {
	offset := m.tokens.At(i).Start
	if i == len(m.tokens) {
		_, offset = m.tokens.Span()
	}
	if offset > tr.offset {
		tr.offset, tr.expected = offset, tr.expected[:0]
	}
	if offset == tr.offset {
		if n != nil && !slices.Contains(tr.expected, n) {
			tr.expected = append(tr.expected, n)
		}
	}
}

func (tr *trace) noteMath(function, culprit *css.Token, problem string) {
	if earlier, tried := tr.problems[function.Start]; problem == "" {
		tr.problems[function.Start] = nil
	} else if !tried || earlier != nil && earlier.Start < culprit.Start {
		tr.problems[function.Start] = &Fault{Message: problem, Start: culprit.Start, End: culprit.End}
	}
}

// explain matches again, with a trace, to say why tokens do not fit g.
func (j *Judge) explain(g *Grammar, tokens css.Tokens) *Fault {
	subject := g.Name[strings.LastIndexByte(g.Name, ' ')+1:]
	if len(tokens) == 0 {
		return &Fault{Message: check.Quote(subject) + " has no value."}
	}
	tr := &trace{problems: map[int32]*Fault{}}
	j.matcher.trace = tr
	j.matcher.run(g.compiled(), tokens)
	j.matcher.trace = nil

	if strings.HasSuffix(g.Name, " selector") {
		subject = "a keyframe"
	} else {
		subject = check.Quote(subject)
	}
	lead := j.quote(tokens) + " is not valid for " + subject
	i := slices.IndexFunc(tokens, func(t css.Token) bool { return t.Start >= tr.offset })
	if i < 0 || tokens[i].Kind == css.RightParen {
		return faultAt(tokens, lead+": it is incomplete."+tr.choices())
	}
	culprit := tokens.Component(i)
	if problem := tr.problems[culprit[0].Start]; problem != nil {
		return faultAt(culprit, lead+": "+problem.Message+".")
	}
	if reason := j.reason(tr, culprit); reason != "" {
		return faultAt(culprit, lead+": "+reason)
	}
	hint := tr.suggestion(&culprit[0])
	if hint == "" {
		hint = tr.choices()
	}
	if len(culprit) == len(tokens) {
		return faultAt(culprit, lead+"."+hint)
	}
	return faultAt(culprit, lead+": "+j.quote(culprit)+" does not fit there."+hint)
}

// reason names the slips that have a plain explanation, or returns "".
func (j *Judge) reason(tr *trace, culprit css.Tokens) string {
	t, text := &culprit[0], culprit.Text(j.Source)
	wantsColor := slices.ContainsFunc(tr.expected, func(n *node) bool { return n.expects == aColor })
	switch {
	case t.Kind == css.Hash && wantsColor:
		return "a hex colour has 3, 4, 6 or 8 digits from 0 to f."
	case wantsColor && (len(text) == 6 || len(text) == 3 && t.Kind == css.Ident) && isHex(text):
		return `a hex colour starts with "#".`
	case t.Kind == css.Dimension && unitBase(t.Name()) == unknownUnit:
		return check.Quote(t.Value) + " is not a unit."
	case t.Kind == css.Ident && isWideKeyword(t.Name()):
		return check.Quote(text) + " can only be the whole value of a property."
	case t.IsDelim('+') || t.IsDelim('-') || t.IsDelim('*'):
		return check.Quote(text) + " works only inside calc()."
	case (t.Is("top") || t.Is("bottom") || t.Is("left") || t.Is("right")) && slices.ContainsFunc(tr.expected, takesTo):
		return `a gradient names the side that it runs to, as in "to bottom".`
	case t.IsDelim('!'):
		return `"!" can only start "!important", at the very end.`
	}
	example := ""
	for _, n := range tr.expected {
		if n.op != numeric || t.Kind != css.Number && t.Kind != css.Percentage && t.Kind != css.Dimension {
			continue
		}
		q := n.quantity
		unbounded := q
		unbounded.low, unbounded.high = -math.MaxFloat32, math.MaxFloat32
		if m := (matcher{tokens: culprit}); m.numeric(&unbounded, 0) {
			return check.Quote(text) + outOfRange(t.Number, q)
		}
		if t.Kind == css.Number && example == "" && int(q.base) < len(usualUnits) {
			example = text + usualUnits[q.base]
		}
	}
	if example != "" {
		return check.Quote(text) + " needs a unit, as in " + check.Quote(example) + "."
	}
	return ""
}

func takesTo(n *node) bool { return n.keywords["to"] }

var usualUnits = [...]string{length: "px", angle: "deg", duration: "s"}

func outOfRange(value float32, q quantity) string {
	switch {
	case value < 0 && q.low == 0:
		return " cannot be negative there."
	case value < q.low:
		return fmt.Sprintf(" is below the minimum of %g.", q.low)
	}
	return fmt.Sprintf(" is above the maximum of %g.", q.high)
}

// suggestion names the keyword or function that t is likely a slip for.
func (tr *trace) suggestion(t *css.Token) string {
	var words []string
	for _, n := range tr.expected {
		switch {
		case t.Kind == css.Ident || t.Kind == css.String:
			words = slices.AppendSeq(words, maps.Keys(n.keywords))
		case t.Kind == css.Function && n.op == numeric:
			words = slices.AppendSeq(words, maps.Keys(mathFunctions))
		case t.Kind == css.Function:
			words = slices.AppendSeq(words, maps.Keys(n.functions))
		}
	}
	switch {
	case slices.Contains(words, t.Name()) && t.Kind == css.String:
		return " A keyword takes no quotes."
	case slices.Contains(words, t.Name()):
		return ""
	case t.Kind == css.Ident:
		words = append(words, "inherit", "initial", "unset", "revert")
	}
	return check.DidYouMean(t.Name(), slices.Values(words))
}

// choices lists what would have fitted, if that is short enough to help.
func (tr *trace) choices() string {
	var types, keywords []string
	for _, n := range tr.expected {
		if n.expects != "" {
			types = append(types, n.expects)
			if n.quantity.percent {
				types = append(types, "a percentage")
			}
		} else if n == &separator {
			types = append(types, "a comma")
		}
		if n.functions["linear-gradient"] != nil {
			types = append(types, "a gradient")
		}
		if len(n.keywords) <= maxChoices {
			keywords = slices.AppendSeq(keywords, maps.Keys(n.keywords))
		} else if !n.keywords["currentcolor"] {
			return ""
		}
	}
	slices.Sort(types)
	slices.Sort(keywords)
	all := slices.Concat(slices.Compact(types), slices.Compact(keywords))
	switch last := len(all) - 1; {
	case last < 0 || last >= maxChoices:
		return ""
	case last == 0:
		return " Expected " + all[0] + "."
	default:
		return " Expected " + strings.Join(all[:last], ", ") + " or " + all[last] + "."
	}
}

const maxChoices = 12
