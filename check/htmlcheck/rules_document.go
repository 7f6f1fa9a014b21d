package htmlcheck

import "webvet/check"

var documentRules = []*check.Rule{
	duplicateID, onlyOne, brokenReference, labelControl, selectOptions, headingLevelSkipped,
	tableModel, tableRowWidth, microdata,
}

var duplicateID = &check.Rule{
	ID: "html/duplicate-id", Severity: check.Error,
	Title: "ID used twice",
	Why:   "Links, labels and scripts find only the first element with an ID.",
	Fix:   "Give each element its own ID, or use a class.",
	Spec:  spec + "dom.html#the-id-attribute",
	Bad:   inBody(`<p id="note">One</p><p id="note">Two</p>`),
	Good:  inBody(`<p id="first">One</p><p id="second">Two</p>`),
}

var onlyOne = &check.Rule{
	ID: "html/only-one", Severity: check.Error,
	Title: "More than one where only one is allowed",
	Why:   "A page has one title, base, description, encoding declaration, visible main element and first focus. Browsers use one and ignore the rest.",
	Fix:   "Keep one.",
	Spec:  spec + "grouping-content.html#the-main-element",
	Bad:   inBody("<main>One</main><main>Two</main>"),
	Good:  inBody("<main>One</main>"),
}

var brokenReference = &check.Rule{
	ID: "html/broken-reference", Severity: check.Error,
	Title: "Reference to no element, or to the wrong kind",
	Why:   "The label, control, cell or image is not tied to what it names, so clicks and screen readers do not carry over.",
	Fix:   "Make the attribute match the ID of the intended element. Letter case matters.",
	Spec:  spec + "common-microsyntaxes.html#syntax-references",
	Bad:   inBody(`<label for="mail">Email</label><input id="email">`),
	Good:  inBody(`<label for="email">Email</label><input id="email">`),
}

var labelControl = &check.Rule{
	ID: "html/label-control", Severity: check.Error,
	Title: "Label that holds a control not its own",
	Why:   "A label belongs to one control. A click on another one inside it goes to both.",
	Fix:   "Give each control its own label.",
	Spec:  spec + "forms.html#the-label-element",
	Bad:   inBody(`<label>Name <input name="first"> <input name="last"></label>`),
	Good:  inBody(`<label>First name <input name="first"></label>`),
}

var selectOptions = &check.Rule{
	ID: "html/select-options", Severity: check.Error,
	Title: "Options that do not fit their select",
	Why:   "A single choice cannot have two selected options, and a required drop-down without a placeholder is always answered.",
	Fix:   "Select one option at most. Start a required drop-down with an option whose value is empty.",
	Spec:  spec + "form-elements.html#the-select-element",
	Bad:   inBody("<label>Colour <select required><option>Red</select></label>"),
	Good:  inBody(`<label>Colour <select required><option value="">Choose one<option>Red</select></label>`),
}

var headingLevelSkipped = &check.Rule{
	ID: "html/heading-level-skipped", Severity: check.Error,
	Title: "Heading level skipped",
	Why:   "The standard lets a heading be at most one level below the one before. People who move by headings take a gap for missing content.",
	Fix:   "Choose the level by the outline, and the size with CSS.",
	Spec:  spec + "sections.html#headings-and-outlines-2",
	Bad:   inBody("<h1>Shop</h1><h3>Prices</h3>"),
	Good:  inBody("<h1>Shop</h1><h2>Prices</h2>"),
}

var tableModel = &check.Rule{
	ID: "html/table-model", Severity: check.Error,
	Title: "Cells that do not form a grid",
	Why:   "Cells overlap or reach past their rows, or a row or column has no cell of its own. Screen readers then match cells with the wrong headers.",
	Fix:   "Correct the colspan and rowspan values.",
	Spec:  spec + "tables.html#table-model-error",
	Bad:   inBody(`<table><tr><td colspan="3">Total<tr><td>A<td>B</table>`),
	Good:  inBody(`<table><tr><td colspan="2">Total<tr><td>A<td>B</table>`),
}

var tableRowWidth = &check.Rule{
	ID: "html/table-row-width", Severity: check.Error,
	Title: "Row of the wrong width",
	Why:   "The row has a cell too many or too few. It is an error where col or colgroup elements give the number of columns, and otherwise a warning.",
	Fix:   "Add or remove cells, or correct a colspan.",
	Spec:  spec + "tables.html#forming-a-table",
	Bad:   inBody("<table><col><tr><td>A<td>B</table>"),
	Good:  inBody("<table><col><col><tr><td>A<td>B</table>"),
}

var microdata = &check.Rule{
	ID: "html/microdata", Severity: check.Error,
	Title: "Microdata that forms no item",
	Why:   "Search engines drop a property that belongs to no item, and an item that contains itself.",
	Fix:   "Put each property inside an element with itemscope, and name each part once in itemref.",
	Spec:  spec + "microdata.html#associating-names-with-items",
	Bad:   inBody(`<p itemprop="name">Ada</p>`),
	Good:  inBody(`<div itemscope><p itemprop="name">Ada</p></div>`),
}
