package aria

const (
	position  = PosInSet | SetSize
	valueSet  = ValueMax | ValueMin | ValueNow | ValueText
	validity  = ErrorMessage | Invalid
	cellPlace = ColIndex | ColIndexText | ColSpan | RowIndex | RowIndexText | RowSpan
	gridCell  = cellPlace | validity | Disabled | Expanded | HasPopup | ReadOnly | Required | Selected
	composite = ActiveDescendant | Disabled
	grid      = composite | ColCount | RowCount | Multiselectable | ReadOnly
	menuItem  = position | Disabled | Expanded | HasPopup
	textBox   = composite | validity | Autocomplete | HasPopup | Multiline | Placeholder | ReadOnly | Required
	tree      = composite | validity | Multiselectable | Orientation | Required

	control = Widget | NameFromContent
	leaf    = ChildrenPresentational
)

var (
	inRow  = []Role{"row"}
	inMenu = []Role{"menu", "menubar", "group"}
	rows   = []Role{"row", "rowgroup", "caption"}
)

// roles groups the roles that share a definition.
var roles = [...]struct {
	names string
	Definition
}{
	{"command composite input landmark range roletype section sectionhead select structure widget window", Definition{Traits: Abstract}},

	// Document structure
	{"caption code deletion emphasis generic insertion mark none paragraph presentation strong subscript suggestion superscript time", Definition{Traits: NameProhibited}},
	{"blockquote sectionfooter sectionheader", Definition{}},
	{"definition term", Definition{Traits: NameProhibited, Withdrawn: Expanded}},
	{"document figure math note", Definition{Withdrawn: Expanded}},
	{"application", Definition{Supported: composite | validity | Expanded | HasPopup}},
	{"article", Definition{Supported: position, Withdrawn: Expanded}},
	{"comment", Definition{Traits: NameFromContent, Supported: position | Level}},
	{"directory", Definition{Traits: DeprecatedRole, Withdrawn: Expanded}},
	{"feed", Definition{Withdrawn: Expanded, Children: []Role{"article"}}},
	{"group", Definition{Supported: composite, Withdrawn: Expanded}},
	{"heading", Definition{Traits: NameFromContent, Supported: Level, Required: Level, Withdrawn: Expanded}},
	{"image img", Definition{Traits: leaf, Withdrawn: Expanded}},
	{"list", Definition{Withdrawn: Expanded, Children: []Role{"listitem"}}},
	{"listitem", Definition{Supported: position, Withdrawn: Expanded | Level, Context: []Role{"list", "directory"}}},
	{"meter", Definition{Traits: leaf, Supported: valueSet, Required: ValueNow}},
	// A separator that can take focus is a widget, and then needs ValueNow.
	{"separator", Definition{Traits: leaf, Supported: valueSet | Disabled | Orientation, Withdrawn: Expanded}},
	{"toolbar", Definition{Supported: composite | Orientation, Withdrawn: Expanded}},
	{"tooltip", Definition{Traits: NameFromContent, Withdrawn: Expanded}},

	// Tables
	{"table", Definition{Supported: ColCount | RowCount, Children: rows}},
	{"grid", Definition{Traits: Widget, Supported: grid, Withdrawn: Expanded | Level, Children: rows}},
	{"treegrid", Definition{Traits: Widget, Supported: grid | tree, Withdrawn: Expanded | Level, Children: rows}},
	{"rowgroup", Definition{Withdrawn: Expanded | ActiveDescendant, Context: []Role{"table", "grid", "treegrid"}, Children: inRow}},
	{"row", Definition{
		Traits:    NameFromContent,
		Supported: composite | position | ColIndex | Expanded | Level | RowIndex | RowIndexText | Selected,
		Context:   []Role{"table", "grid", "treegrid", "rowgroup"},
		Children:  []Role{"cell", "columnheader", "gridcell", "rowheader"},
	}},
	{"cell", Definition{Traits: NameFromContent, Supported: cellPlace, Context: inRow}},
	{"gridcell", Definition{Traits: Widget | NameFromContent, Supported: gridCell, Withdrawn: Level, Context: inRow}},
	{"columnheader rowheader", Definition{Traits: NameFromContent, Supported: gridCell | Sort, Context: inRow}},

	// Landmarks, live regions and windows
	{"banner complementary contentinfo main navigation search", Definition{Withdrawn: Expanded}},
	{"form region", Definition{Withdrawn: Expanded}},
	{"alert log marquee status timer", Definition{Withdrawn: Expanded}},
	{"alertdialog dialog", Definition{Supported: Modal, Withdrawn: Expanded}},

	// Widgets
	{"button", Definition{Traits: control | leaf, Supported: Disabled | Expanded | HasPopup | Pressed}},
	{"checkbox switch", Definition{Traits: control | leaf, Supported: validity | Checked | Disabled | Expanded | ReadOnly | Required, Required: Checked}},
	{"combobox", Definition{
		Traits:    Widget,
		Supported: composite | validity | Autocomplete | Expanded | HasPopup | ReadOnly | Required,
		Required:  Expanded,
		Withdrawn: Orientation,
	}},
	{"link", Definition{Traits: control, Supported: Disabled | Expanded | HasPopup}},
	{"listbox", Definition{Traits: Widget, Supported: tree | ReadOnly, Children: []Role{"option", "group"}}},
	{"menu menubar", Definition{
		Traits:    Widget,
		Supported: composite | Orientation,
		Withdrawn: Expanded,
		Children:  []Role{"menuitem", "menuitemcheckbox", "menuitemradio", "group", "separator"},
	}},
	{"menuitem", Definition{Traits: control, Supported: menuItem, Context: inMenu}},
	{"menuitemcheckbox", Definition{Traits: control | leaf, Supported: menuItem | Checked, Required: Checked, Context: inMenu}},
	{"menuitemradio", Definition{Traits: control | leaf, Supported: menuItem | Checked, Required: Checked, Withdrawn: Selected, Context: inMenu}},
	{"option", Definition{Traits: control | leaf, Supported: position | Checked | Disabled | Selected, Context: []Role{"listbox", "group"}}},
	{"progressbar", Definition{Traits: Widget | leaf, Supported: valueSet}},
	{"radio", Definition{Traits: control | leaf, Supported: position | Checked | Disabled, Required: Checked, Withdrawn: Selected}},
	{"radiogroup", Definition{Traits: Widget, Supported: composite | validity | Orientation | ReadOnly | Required, Withdrawn: Expanded}},
	{"scrollbar", Definition{Traits: Widget | leaf, Supported: valueSet | Disabled | Orientation, Required: ValueNow}},
	{"searchbox textbox", Definition{Traits: Widget, Supported: textBox}},
	{"slider", Definition{Traits: Widget | leaf, Supported: valueSet | validity | Disabled | HasPopup | Orientation | ReadOnly, Required: ValueNow}},
	{"spinbutton", Definition{Traits: Widget, Supported: composite | valueSet | validity | ReadOnly | Required}},
	{"tab", Definition{Traits: control | leaf, Supported: menuItem | Selected, Context: []Role{"tablist"}}},
	{"tablist", Definition{Traits: Widget, Supported: composite | Multiselectable | Orientation, Withdrawn: Expanded | Level, Children: []Role{"tab"}}},
	{"tabpanel", Definition{Withdrawn: Expanded}},
	{"tree", Definition{Traits: Widget, Supported: tree, Withdrawn: Expanded, Children: []Role{"treeitem", "group"}}},
	{"treeitem", Definition{Traits: control, Supported: menuItem | Checked | Level | Selected, Context: []Role{"tree", "group", "treeitem"}}},

	// Graphics
	{"graphics-document", Definition{}},
	{"graphics-object", Definition{Traits: NameFromContent, Supported: composite}},
	{"graphics-symbol", Definition{Traits: leaf}},

	// Digital publishing
	{"doc-abstract doc-colophon doc-credit doc-dedication doc-epigraph doc-example doc-footnote doc-notice " +
		"doc-pagefooter doc-pageheader doc-pullquote doc-qna doc-tip", Definition{}},
	{"doc-acknowledgments doc-afterword doc-appendix doc-bibliography doc-chapter doc-conclusion doc-credits " +
		"doc-endnotes doc-epilogue doc-errata doc-foreword doc-glossary doc-index doc-introduction doc-pagelist " +
		"doc-part doc-preface doc-prologue doc-toc", Definition{}},
	{"doc-backlink doc-biblioref doc-glossref doc-noteref", Definition{Traits: control, Supported: Disabled | Expanded | HasPopup}},
	{"doc-biblioentry doc-endnote", Definition{Traits: DeprecatedRole, Supported: position | Level}},
	{"doc-cover", Definition{Traits: leaf}},
	{"doc-pagebreak", Definition{Traits: NameFromContent | leaf, Supported: valueSet | Disabled | Orientation}},
	{"doc-subtitle", Definition{Traits: NameFromContent}},
}
