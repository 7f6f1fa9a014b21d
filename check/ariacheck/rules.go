package ariacheck

import "webvet/check"

const (
	ariaSpec   = "https://www.w3.org/TR/wai-aria-1.2/"
	inHTMLSpec = "https://www.w3.org/TR/html-aria/"
)

func body(markup string) check.Example { return check.Example{Body: markup} }

var unknownRole = &check.Rule{
	ID: "html/aria-role", Severity: check.Error,
	Title: "Unknown or abstract role",
	Why:   "Browsers ignore a role that they do not know, and the abstract roles are not for pages.",
	Fix:   "Use one of the roles of WAI-ARIA, or remove the attribute.",
	Spec:  ariaSpec + "#role_definitions",
	Bad:   body(`<div role="navigaton">Menu</div>`),
	Good:  body(`<div role="navigation">Menu</div>`),
}

var roleNotAllowed = &check.Rule{
	ID: "html/aria-role-not-allowed", Severity: check.Error,
	Title: "Role that the element cannot take",
	Why:   "The role contradicts what the element is and does, so assistive technology announces one thing while the page does another.",
	Fix:   "Remove the role, or put it on a neutral element such as <div> or <span>.",
	Spec:  inHTMLSpec + "#docconformance",
	Bad:   body(`<h2 role="button">Details</h2>`),
	Good:  body(`<h2><button>Details</button></h2>`),
}

var redundantRole = &check.Rule{
	ID: "html/aria-redundant-role", Severity: check.Warning,
	Title: "Role that the element has anyway",
	Why:   "The attribute adds nothing, and ARIA in HTML advises against it. Lists and tables are exempt, since some browsers drop their roles when CSS restyles them.",
	Fix:   "Remove the attribute.",
	Spec:  inHTMLSpec + "#avoid-specifying-redundant-roles",
	Bad:   body(`<nav role="navigation">Menu</nav>`),
	Good:  body(`<nav>Menu</nav>`),
}

var deprecated = &check.Rule{
	ID: "html/aria-deprecated", Severity: check.Warning,
	Title: "Deprecated use of ARIA",
	Why:   "An earlier version of ARIA allowed this role, or this attribute on this role. Assistive technology may ignore it.",
	Fix:   "Remove it, or move the state to the control that it describes.",
	Spec:  inHTMLSpec + "#docconformance-deprecated",
	Bad:   body(`<button>Menu</button><nav aria-expanded="false">Links</nav>`),
	Good:  body(`<button aria-expanded="false">Menu</button><nav>Links</nav>`),
}

var unknownAttribute = &check.Rule{
	ID: "html/aria-unknown-attribute", Severity: check.Error,
	Title: "Unknown ARIA attribute",
	Why:   "Browsers pass on only the aria-* attributes that ARIA defines.",
	Fix:   "Correct the name, or remove the attribute.",
	Spec:  ariaSpec + "#state_prop_def",
	Bad:   body(`<button aria-lable="Close">×</button>`),
	Good:  body(`<button aria-label="Close">×</button>`),
}

var attributeNotAllowed = &check.Rule{
	ID: "html/aria-attribute-not-allowed", Severity: check.Error,
	Title: "ARIA attribute that the role or element does not support",
	Why:   "Most states and properties have a meaning only for certain roles. Elsewhere they are not announced.",
	Fix:   "Use the attribute that the role has for the purpose, or a role that supports this one.",
	Spec:  ariaSpec + "#supportedState",
	Bad:   body(`<button aria-checked="true">Bold</button>`),
	Good:  body(`<button aria-pressed="true">Bold</button>`),
}

var badValue = &check.Rule{
	ID: "html/aria-attribute-value", Severity: check.Error,
	Title: "Invalid value of an ARIA attribute",
	Why:   "Browsers ignore the value, or guess at it in different ways.",
	Fix:   `Use a value of the attribute's type. States are "true" or "false", never empty.`,
	Spec:  ariaSpec + "#propcharacteristic_value",
	Bad:   body(`<span aria-hidden="yes">★</span>`),
	Good:  body(`<span aria-hidden="true">★</span>`),
}

var missingAttribute = &check.Rule{
	ID: "html/aria-missing-attribute", Severity: check.Error,
	Title: "Role without an attribute that it needs",
	Why:   "Without it, assistive technology cannot tell the state, value or level of the element.",
	Fix:   "Add the attribute, or use the HTML element that has the role by itself.",
	Spec:  ariaSpec + "#requiredState",
	Bad:   body(`<div role="checkbox" tabindex="0">Remember me</div>`),
	Good:  body(`<div role="checkbox" tabindex="0" aria-checked="false">Remember me</div>`),
}

var prohibitedName = &check.Rule{
	ID: "html/aria-prohibited-name", Severity: check.Error,
	Title: "Name on an element that cannot be named",
	Why:   "Generic and text-level elements have no name in the accessibility tree, so screen readers often skip their aria-label.",
	Fix:   `Use real text, or give the element a role that takes a name, such as "img" or "group".`,
	Spec:  inHTMLSpec + "#docconformance-naming",
	Bad:   body(`<span aria-label="Two stars">★★</span>`),
	Good:  body(`<span role="img" aria-label="Two stars">★★</span>`),
}

var nativeConflict = &check.Rule{
	ID: "html/aria-native-conflict", Severity: check.Error,
	Title: "ARIA attribute that competes with HTML",
	Why:   "HTML already gives the element this state. Browsers go by HTML, so the two can only drift apart.",
	Fix:   "Remove the ARIA attribute, and use the one of HTML.",
	Spec:  inHTMLSpec + "#docconformance-attr",
	Bad:   body(`<label><input type="checkbox" aria-checked="true"> Remember me</label>`),
	Good:  body(`<label><input type="checkbox" checked> Remember me</label>`),
}

var badReference = &check.Rule{
	ID: "html/aria-reference", Severity: check.Warning,
	Title: "ARIA attribute that names a missing element",
	Why:   "The label, description or relation is lost unless a script adds the element. For aria-activedescendant, which must name an element at all times, it is an error.",
	Fix:   "Correct the ID, or remove the attribute.",
	Spec:  ariaSpec + "#valuetype_idref_list",
	Bad:   body(`<button aria-describedby="hint">Send</button>`),
	Good:  body(`<button aria-describedby="hint">Send</button><p id="hint">This cannot be undone.</p>`),
}

var missingParent = &check.Rule{
	ID: "html/aria-missing-parent", Severity: check.Error,
	Title: "Role outside the role that it belongs to",
	Why:   "Options, tabs, rows and the like are parts of a whole. Without it, assistive technology cannot count them or move among them.",
	Fix:   "Give the container its role, or claim the element with aria-owns.",
	Spec:  ariaSpec + "#scope",
	Bad:   body(`<div><div role="listitem">Tea</div></div>`),
	Good:  body(`<div role="list"><div role="listitem">Tea</div></div>`),
}

var misplacedRole = &check.Rule{
	ID: "html/aria-misplaced-role", Severity: check.Error,
	Title: "Role inside something that cannot hold it",
	Why:   "Links, buttons and headings are read as plain text, and lists, menus and trees expect only their own items. Anything else inside them may be out of reach.",
	Fix:   "Move the element out, or change its role.",
	Spec:  inHTMLSpec + "#allowed-descendants-of-aria-roles",
	Bad:   body(`<div role="button" tabindex="0"><h2>Details</h2></div>`),
	Good:  body(`<h2><span role="button" tabindex="0">Details</span></h2>`),
}

var tabWithoutPanel = &check.Rule{
	ID: "html/aria-tab-without-panel", Severity: check.Error,
	Title: "Selected tab without a panel",
	Why:   "A selected tab must show a panel, and users of screen readers need the link between the two to reach it.",
	Fix:   `Give the content role="tabpanel". Name it in the tab's aria-controls, or the tab in its aria-labelledby.`,
	Spec:  "https://www.w3.org/TR/wai-aria-1.3/#tab",
	Bad:   body(`<div role="tablist"><button role="tab" aria-selected="true">Tea</button></div>`),
	Good: body(`<div role="tablist"><button role="tab" aria-selected="true" aria-controls="tea">Tea</button></div>` +
		`<div role="tabpanel" id="tea">Green</div>`),
}
