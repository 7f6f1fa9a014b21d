package foreign

import (
	"sync"

	"webvet/page"
)

// The attributes and content models are those of MathML 3, with the additions of MathML Core and MathML 4.

const (
	boolean = "=true|false "
	length  = "=<length> "
	sides   = "=left|center|right"
	levels  = "=top|bottom|center|baseline|axis"
	lines   = "=none|solid|dashed"

	mathGlobal = "id=<id> class style tabindex=<integer> autofocus nonce slot part xref href=<url> other intent arg " +
		"xml:lang=<lang> xml:space xlink:href=<url> xlink:type dir=~ltr|rtl displaystyle" + boolean + "scriptlevel=<integer> " +
		"mathcolor=<color> mathbackground=<color> mathsize=small|normal|big|<length>"

	tokenAttrs = " mathvariant=normal|bold|italic|bold-italic|double-struck|bold-fraktur|script|bold-script|fraktur|sans-serif|" +
		"bold-sans-serif|sans-serif-italic|sans-serif-bold-italic|monospace|initial|tailed|looped|stretched " +
		"fontfamily fontweight=normal|bold fontstyle=normal|italic fontsize" + length + "color=<color> background=<color> "
	breakAttrs = " linebreak=auto|newline|nobreak|goodbreak|badbreak|indentingnewline indenttarget indentshift" + length +
		"indentalign" + sides + "|auto|id indentalignfirst" + sides + "|auto|id|indentalign indentalignlast" + sides + "|auto|id|indentalign " +
		"indentshiftfirst=indentshift|<length> indentshiftlast=indentshift|<length> "
	operatorAttrs = breakAttrs + "form=prefix|infix|postfix fence" + boolean + "separator" + boolean + "stretchy" + boolean +
		"symmetric" + boolean + "largeop" + boolean + "movablelimits" + boolean + "accent" + boolean + "lspace" + length + "rspace" + length +
		"minsize" + length + "maxsize=infinity|<length> lineleading" + length + "linebreakmultchar " +
		"linebreakstyle=before|after|duplicate|infixlinebreakstyle "
	spaceAttrs    = " width" + length + "height" + length + "depth" + length
	fractionAttrs = " linethickness=thin|medium|thick|<length> numalign" + sides + " denomalign" + sides + " bevelled" + boolean
	shiftAttrs    = " subscriptshift" + length + "superscriptshift" + length
	alignAttr     = " align" + sides + " "
	cellAttrs     = " rowalign" + levels + "+ columnalign" + sides + "+ groupalign "
	spanAttrs     = " rowspan=<positive> columnspan=<positive> "
	tableAttrs    = cellAttrs + "align alignmentscope=true|false+ columnwidth=auto|fit|<length>+ width=auto|<length> " +
		"rowspacing=<length>+ columnspacing=<length>+ rowlines" + lines + "+ columnlines" + lines + "+ frame" + lines + " framespacing=<length>+ " +
		"equalrows" + boolean + "equalcolumns" + boolean + "side=left|right|leftoverlap|rightoverlap minlabelspacing" + length
	stackAttrs = " stackalign" + sides + "|decimalpoint charalign" + sides + " charspacing=loose|medium|tight|<length> "
	carryAttrs = " location=w|nw|n|ne|e|se|s|sw crossout "
	position   = " position=<integer> "
	ruleAttrs  = position + "length=<integer> leftoverhang" + length + "rightoverhang" + length + "mslinethickness=thin|medium|thick|<length> "
	// styleAttrs sets the defaults of every element below.
	styleAttrs = tokenAttrs + operatorAttrs + spaceAttrs + fractionAttrs + shiftAttrs + spanAttrs + tableAttrs + stackAttrs + carryAttrs +
		ruleAttrs + "scriptsizemultiplier=<number> scriptminsize" + length + "infixlinebreakstyle=before|after|duplicate decimalpoint " +
		"accentunder" + boolean + "open close separators lquote rquote notation edge=left|right longdivstyle selection=<positive> " +
		"shift=<integer> valign" + length
	defined = " encoding definitionURL=<url> "
)

const (
	operators = " abs and approx arccos arccosh arccot arccoth arccsc arccsch arcsec arcsech arcsin arcsinh arctan arctanh arg card " +
		"cartesianproduct ceiling codomain complexes compose conjugate cos cosh cot coth csc csch curl determinant diff divergence " +
		"divide domain emptyset eq equivalent eulergamma exists exp exponentiale factorial factorof false floor forall gcd geq grad gt " +
		"ident image imaginary imaginaryi implies in infinity int integers intersect inverse laplacian lcm leq limit ln log lt max mean " +
		"median min minus mode moment naturalnumbers neq not notanumber notin notprsubset notsubset or outerproduct partialdiff pi plus " +
		"power primes product prsubset quotient rationals real reals rem root scalarproduct sdev sec sech selector setdiff sin sinh " +
		"subset sum tan tanh times transpose true union variance vectorproduct xor "
	contentMarkup = operators + "apply bind cbytes cerror ci cn cs csymbol declare fn interval lambda list matrix matrixrow " +
		"piecewise reln semantics set share tendsto vector "
	presentationMarkup = " maction maligngroup malignmark menclose merror mfenced mfrac mi mlongdiv mmultiscripts mn mo mover mpadded " +
		"mphantom mroot mrow ms mspace msqrt mstack mstyle msub msubsup msup mtable mtext munder munderover "
	expression = contentMarkup + presentationMarkup
	qualifiers = " condition degree domainofapplication logbase lowlimit momentabout uplimit "
	qualified  = contentMarkup + qualifiers + "bvar"
	token      = anyText + anyHTML + "mglyph malignmark"
	stackRow   = expression + "mscarries msgroup msline msrow"
)

var mathML = sync.OnceValue(func() *vocabulary {
	return newVocabulary("MathML", "math", "http://www.w3.org/1998/Math/MathML", mathGlobal, mathElements)
})

var mathElements = []definition{
	{names: "math", children: expression,
		attrs: styleAttrs + "display=~block|inline overflow=linebreak|scroll|elide|truncate|scale maxwidth" + length + "alttext altimg=<url> " +
			"altimg-width" + length + "altimg-height" + length + "altimg-valign=top|middle|bottom|<length> cdgroup=<url> mode macros"},
	{names: "semantics", attrs: defined + "cd name", children: expression + "annotation annotation-xml", least: 1, order: annotationsLast},
	{names: "annotation", attrs: defined + "cd name src=<url>", children: anyText},
	{names: "annotation-xml", attrs: defined + "cd name src=<url>", children: anything},

	// Tokens
	{names: "mi mn mtext", attrs: tokenAttrs, children: token},
	{names: "mo", attrs: tokenAttrs + operatorAttrs, children: token},
	{names: "ms", attrs: tokenAttrs + "lquote rquote", children: token},
	{names: "mspace", attrs: tokenAttrs + breakAttrs + spaceAttrs},
	{names: "mglyph", attrs: tokenAttrs + "src=<url> alt index=<integer> width" + length + "height" + length + "valign" + length},

	// Layout
	{names: "mrow msqrt merror mphantom", children: expression},
	{names: "mfrac", attrs: fractionAttrs, children: expression, least: 2, most: 2},
	{names: "mroot", children: expression, least: 2, most: 2},
	{names: "mstyle", children: expression,
		attrs: styleAttrs + "veryverythinmathspace verythinmathspace thinmathspace mediummathspace thickmathspace verythickmathspace veryverythickmathspace"},
	{names: "mpadded", attrs: "width height depth lspace voffset", children: expression},
	{names: "mfenced", attrs: "open close separators", children: expression},
	{names: "menclose", attrs: "notation", children: expression},
	{names: "maction", attrs: "actiontype selection=<positive>", required: "actiontype", children: expression, least: 1},

	// Scripts
	{names: "msub", attrs: "subscriptshift" + length, children: expression, least: 2, most: 2},
	{names: "msup", attrs: "superscriptshift" + length, children: expression, least: 2, most: 2},
	{names: "msubsup", attrs: shiftAttrs, children: expression, least: 3, most: 3},
	{names: "munder", attrs: alignAttr + "accentunder" + boolean, children: expression, least: 2, most: 2},
	{names: "mover", attrs: alignAttr + "accent" + boolean, children: expression, least: 2, most: 2},
	{names: "munderover", attrs: alignAttr + "accent" + boolean + "accentunder" + boolean, children: expression, least: 3, most: 3},
	{names: "mmultiscripts", attrs: shiftAttrs, children: expression + "none mprescripts", once: "mprescripts", least: 1, order: pairedScripts},
	{names: "none mprescripts sep"},

	// Tables and elementary mathematics
	{names: "mtable", attrs: tableAttrs, children: "mtr mlabeledtr"},
	{names: "mtr", attrs: cellAttrs, children: "mtd"},
	{names: "mlabeledtr", attrs: cellAttrs, children: "mtd", least: 1},
	{names: "mtd", attrs: cellAttrs + spanAttrs, children: expression},
	{names: "maligngroup", attrs: "groupalign" + sides + "|decimalpoint"},
	{names: "malignmark", attrs: "edge=left|right"},
	{names: "mstack", attrs: stackAttrs + "align", children: stackRow},
	{names: "mlongdiv", attrs: position + "shift=<integer> longdivstyle", children: stackRow, least: 3},
	{names: "msgroup", attrs: position + "shift=<integer>", children: stackRow},
	{names: "msrow", attrs: position, children: expression + "none"},
	{names: "mscarries", attrs: position + carryAttrs + "scriptsizemultiplier=<number>", children: expression + "none mscarry"},
	{names: "mscarry", attrs: carryAttrs, children: expression + "none"},
	{names: "msline", attrs: ruleAttrs},

	// Content markup
	{names: operators, attrs: defined},
	{names: "tendsto", attrs: defined + "type"},
	{names: "cn", attrs: defined + "type base", children: anyText + presentationMarkup + "mglyph sep"},
	{names: "ci", attrs: defined + "type", children: anyText + presentationMarkup + "mglyph"},
	{names: "csymbol", attrs: defined + "type cd", children: anyText + presentationMarkup + "mglyph"},
	{names: "cs cbytes", attrs: defined, children: anyText},
	{names: "share", attrs: "src=<url>"},
	{names: "apply bind lambda", attrs: defined, children: qualified, least: 1},
	{names: "matrix matrixrow vector", attrs: defined, children: qualified},
	{names: "set", attrs: defined + "type", children: qualified},
	{names: "list", attrs: defined + "order=numeric|lexicographic", children: qualified},
	{names: "bvar", children: "ci semantics degree", needs: "ci|semantics", once: "ci semantics degree"},
	{names: qualifiers + "fn otherwise", attrs: defined, children: contentMarkup, least: 1, most: 1},
	{names: "interval", attrs: defined + "closure", children: contentMarkup, least: 2, most: 2},
	{names: "piecewise", attrs: defined, children: "piece otherwise", once: "otherwise"},
	{names: "piece", attrs: defined, children: contentMarkup, least: 2, most: 2},
	{names: "cerror", children: contentMarkup, needs: "csymbol"},
	{names: "reln", children: qualified},
	{names: "declare", attrs: defined + "type scope nargs=<integer> occurrence=prefix|infix|function-model", children: contentMarkup, least: 1},
}

func annotationsLast(children []*page.Node) (at *page.Node, problem string) {
	for i, child := range children {
		if isAnnotation := child.Data == "annotation" || child.Data == "annotation-xml"; isAnnotation != (i > 0) {
			return child, "<semantics> holds one expression, and then its annotations. Wrap the parts of the expression in <mrow>."
		}
	}
	return nil, ""
}

func pairedScripts(children []*page.Node) (at *page.Node, problem string) {
	if base := children[0]; base.Data == "none" || base.Data == "mprescripts" {
		return base, "<mmultiscripts> starts with its base. Put that first."
	}
	const unpaired = "The scripts of <mmultiscripts> come in pairs, lower and then upper. Write an empty <mrow> for one that is absent."
	scripts := 0
	for _, child := range children[1:] {
		if child.Data != "mprescripts" {
			scripts++
		} else if scripts%2 != 0 {
			return child, unpaired
		}
	}
	if scripts%2 != 0 {
		return children[len(children)-1], unpaired
	}
	return nil, ""
}
