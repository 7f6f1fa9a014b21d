package csscheck

import (
	"strings"

	"webvet/check"
	"webvet/check/csscheck/grammar"
	"webvet/page/css"
)

// stage orders the rules that must open a sheet.
type stage uint8

const (
	beforeImports stage = iota
	amongImports
	amongNamespaces
	pastPreamble
)

// atRuleForm says where an at-rule goes and what it holds.
type atRuleForm struct {
	// is says what the rule counts as in the block around it.
	is content
	// holds is the content of its block. A group rule also holds whatever the block around it does.
	holds content
	// statement marks a rule that has no block.
	statement bool
	// query judges a prelude that is a condition.
	query    func(*grammar.Judge, css.Tokens) *grammar.Fault
	required []string
}

// formOf returns the zero form for a rule that is only drafted, or unknown.
func formOf(name string) atRuleForm {
	switch name {
	case "media":
		return atRuleForm{is: groupRules, query: (*grammar.Judge).MediaQueries}
	case "supports":
		return atRuleForm{is: groupRules, query: (*grammar.Judge).Supports}
	case "container":
		return atRuleForm{is: groupRules, query: (*grammar.Judge).Container}
	case "layer", "starting-style":
		return atRuleForm{is: groupRules}
	case "scope":
		return atRuleForm{is: groupRules, holds: properties | relativeRules}
	case "charset", "import", "namespace":
		return atRuleForm{is: sheetRules, statement: true}
	case "keyframes":
		return atRuleForm{is: sheetRules, holds: keyframes}
	case "font-face":
		return atRuleForm{is: sheetRules, holds: descriptors, required: []string{"font-family", "src"}}
	case "property":
		return atRuleForm{is: sheetRules, holds: descriptors, required: []string{"syntax", "inherits"}}
	case "counter-style", "font-palette-values", "color-profile", "view-transition":
		return atRuleForm{is: sheetRules, holds: descriptors}
	case "font-feature-values":
		return atRuleForm{is: sheetRules, holds: descriptors | featureBlocks}
	case "position-try":
		return atRuleForm{is: sheetRules, holds: properties}
	case "page":
		return atRuleForm{is: sheetRules, holds: descriptors | properties | marginRules}
	case "annotation", "character-variant", "historical-forms", "ornaments", "styleset", "stylistic", "swash":
		return atRuleForm{is: featureBlocks}
	}
	if side, _, _ := strings.Cut(name, "-"); side == "top" || side == "bottom" || side == "left" || side == "right" {
		return atRuleForm{is: marginRules, holds: properties}
	}
	return atRuleForm{}
}

// atRule checks an at-rule, and returns the frame for its block.
func (c *checker) atRule(item *css.Item) frame {
	name := item.Name.Name()
	if grammar.IsVendor(name) {
		return frame{}
	}
	prelude, form := grammar.Lookup("@"+name), formOf(name)
	if prelude == nil {
		c.unknownAtRule(item, name)
		return frame{}
	}
	if form.is == 0 {
		return frame{}
	}
	rule := prelude.Name
	if fault := c.placeFault(item, name, form); fault != nil {
		c.reportIn(item, misplacedRule, rule, at(&item.Name, fault))
	} else if fault := c.blockFault(item, name, form); fault != nil {
		c.reportIn(item, invalidAtRule, rule, at(&item.Name, fault))
	} else if form.query != nil {
		c.reportIn(item, invalidQuery, rule, form.query(&c.Judge, item.Tokens))
	} else {
		c.reportIn(item, invalidAtRule, rule, c.preludeFault(item, prelude))
	}

	inner := frame{holds: form.holds, rule: rule, missing: form.required, name: item.Name, noImportant: form.is == sheetRules && name != "page"}
	if top := c.top(); form.is == groupRules && top.holds&groupRules != 0 {
		inner.holds |= top.holds
		if top.holds&sheetRules == 0 {
			inner.rule = top.rule
		}
	}
	return inner
}

func (c *checker) unknownAtRule(item *css.Item, name string) {
	fault := at(&item.Name, invalid(check.Quote("@"+item.Name.Value)+" is not a CSS at-rule."))
	if name == "viewport" || name == "document" {
		fault.Message, fault.Class = "@"+name+" was withdrawn from CSS, and browsers ignore it.", grammar.Obsolete
	} else if near := check.Nearest(name, grammar.Names("@")); near != "" {
		fault.Message += ` Did you mean "@` + near + `"?`
	}
	c.reportIn(item, unknownAtRule, name, fault)
}

// placeFault judges where an at-rule stands, and moves the sheet's stage on.
func (c *checker) placeFault(item *css.Item, name string, form atRuleForm) *grammar.Fault {
	top, reached := c.top(), pastPreamble
	switch {
	case name == "charset":
		if c.node == nil && item.Start == 0 {
			return nil
		}
		return doubtful("Browsers ignore @charset unless it is the very first thing in a style sheet file.")
	case form.is == marginRules && top.holds&marginRules == 0:
		return invalid("@" + name + " belongs in @page.")
	case form.is == featureBlocks && top.holds&featureBlocks == 0:
		return invalid("@" + name + " belongs in @font-feature-values.")
	case top.holds&form.is == 0 || form.statement && len(c.frames) > 1:
		return invalid("@" + name + " is not allowed in " + top.rule + ", so browsers ignore it.")
	case name == "import":
		reached = amongImports
	case name == "namespace":
		reached = amongNamespaces
	case name == "layer" && !item.Block && c.stage == beforeImports:
		reached = beforeImports
	}
	if reached < c.stage {
		return invalid("Browsers ignore an @" + name + " that comes after other rules. Move it to the top.")
	}
	c.stage = reached
	return nil
}

func (c *checker) blockFault(item *css.Item, name string, form atRuleForm) *grammar.Fault {
	switch {
	case form.statement && item.Block:
		return invalid(`A ";" is missing after @` + name + ", so browsers drop it and the next rule.")
	case name == "layer" && item.Block && item.Tokens.Index(css.Comma) >= 0:
		return invalid("A @layer with a block takes one name at most.")
	case !form.statement && !item.Block && (name != "layer" || len(item.Tokens) == 0):
		return invalid("@" + name + " needs a block in braces.")
	}
	return nil
}

func (c *checker) preludeFault(item *css.Item, prelude *grammar.Grammar) *grammar.Fault {
	tokens := item.Tokens
	switch prelude.Name {
	case "@import":
		return c.Import(tokens)
	case "@scope":
		return c.Scope(tokens)
	case "@charset":
		if !strings.HasPrefix(c.Source, `@charset "`) || !strings.HasPrefix(c.Source[item.End:], ";") {
			return doubtful(`Browsers ignore @charset unless it is written exactly like @charset "utf-8";`)
		}
	case "@namespace":
		if tokens.At(0).Kind == css.Ident {
			if c.Namespaces == nil {
				c.Namespaces = map[string]bool{}
			}
			c.Namespaces[tokens[0].Value] = true
		}
	}
	return c.Match(prelude, tokens)
}
