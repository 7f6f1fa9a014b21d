// Package aria holds what WAI-ARIA 1.3, its DPUB and Graphics modules, ARIA in HTML
// and HTML-AAM say about roles, states and properties. It has no rules.
package aria

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"webvet/page"
)

// Attrs is a set of states and properties.
type Attrs uint64

// The states and properties, in the order of their names.
const (
	ActiveDescendant Attrs = 1 << iota
	Atomic
	Autocomplete
	BrailleLabel
	BrailleRoleDescription
	Busy
	Checked
	ColCount
	ColIndex
	ColIndexText
	ColSpan
	Controls
	Current
	DescribedBy
	Description
	Details
	Disabled
	DropEffect
	ErrorMessage
	Expanded
	FlowTo
	Grabbed
	HasPopup
	Hidden
	Invalid
	KeyShortcuts
	Label
	LabelledBy
	Level
	Live
	Modal
	Multiline
	Multiselectable
	Orientation
	Owns
	Placeholder
	PosInSet
	Pressed
	ReadOnly
	Relevant
	Required
	RoleDescription
	RowCount
	RowIndex
	RowIndexText
	RowSpan
	Selected
	SetSize
	Sort
	ValueMax
	ValueMin
	ValueNow
	ValueText
)

const (
	// Naming are the attributes that give an element a name.
	Naming = Label | LabelledBy | BrailleLabel
	// FormerlyGlobal may still stand on any role, but is deprecated on those that do not support it.
	FormerlyGlobal = Disabled | ErrorMessage | HasPopup | Invalid
	// Deprecated is deprecated on every role.
	Deprecated = DropEffect | Grabbed
	// Global may stand on any role that does not prohibit it.
	Global = Naming | FormerlyGlobal | Deprecated | Atomic | BrailleRoleDescription | Busy | Controls | Current |
		DescribedBy | Description | Details | FlowTo | Hidden | KeyShortcuts | Live | Owns | Relevant | RoleDescription
)

// ValueType is the syntax of an attribute's value.
type ValueType uint8

// The types of value.
const (
	String  ValueType = iota
	Token             // one of Attribute.Tokens
	Tokens            // some of Attribute.Tokens
	IDRef             // one ID
	IDRefs            // one or more IDs
	Ordinal           // an integer from 1
	Count             // an integer from 0, or -1 for "unknown"
	Number
)

// Attribute is a state or property.
type Attribute struct {
	Name   string
	Bit    Attrs
	Type   ValueType
	Tokens []string
}

// attributes is sorted by name, and indexed by the position of Bit.
var attributes = [...]Attribute{
	{Name: "aria-activedescendant", Bit: ActiveDescendant, Type: IDRef},
	{Name: "aria-atomic", Bit: Atomic, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-autocomplete", Bit: Autocomplete, Type: Token, Tokens: []string{"inline", "list", "both", "none"}},
	{Name: "aria-braillelabel", Bit: BrailleLabel, Type: String},
	{Name: "aria-brailleroledescription", Bit: BrailleRoleDescription, Type: String},
	{Name: "aria-busy", Bit: Busy, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-checked", Bit: Checked, Type: Token, Tokens: []string{"true", "false", "mixed", "undefined"}},
	{Name: "aria-colcount", Bit: ColCount, Type: Count},
	{Name: "aria-colindex", Bit: ColIndex, Type: Ordinal},
	{Name: "aria-colindextext", Bit: ColIndexText, Type: String},
	{Name: "aria-colspan", Bit: ColSpan, Type: Ordinal},
	{Name: "aria-controls", Bit: Controls, Type: IDRefs},
	{Name: "aria-current", Bit: Current, Type: Token, Tokens: []string{"page", "step", "location", "date", "time", "true", "false"}},
	{Name: "aria-describedby", Bit: DescribedBy, Type: IDRefs},
	{Name: "aria-description", Bit: Description, Type: String},
	{Name: "aria-details", Bit: Details, Type: IDRefs},
	{Name: "aria-disabled", Bit: Disabled, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-dropeffect", Bit: DropEffect, Type: Tokens, Tokens: []string{"copy", "execute", "link", "move", "none", "popup"}},
	{Name: "aria-errormessage", Bit: ErrorMessage, Type: IDRefs},
	{Name: "aria-expanded", Bit: Expanded, Type: Token, Tokens: []string{"true", "false", "undefined"}},
	{Name: "aria-flowto", Bit: FlowTo, Type: IDRefs},
	{Name: "aria-grabbed", Bit: Grabbed, Type: Token, Tokens: []string{"true", "false", "undefined"}},
	{Name: "aria-haspopup", Bit: HasPopup, Type: Token, Tokens: []string{"true", "false", "menu", "listbox", "tree", "grid", "dialog"}},
	{Name: "aria-hidden", Bit: Hidden, Type: Token, Tokens: []string{"true", "false", "undefined"}},
	{Name: "aria-invalid", Bit: Invalid, Type: Token, Tokens: []string{"true", "false", "grammar", "spelling"}},
	{Name: "aria-keyshortcuts", Bit: KeyShortcuts, Type: String},
	{Name: "aria-label", Bit: Label, Type: String},
	{Name: "aria-labelledby", Bit: LabelledBy, Type: IDRefs},
	{Name: "aria-level", Bit: Level, Type: Ordinal},
	{Name: "aria-live", Bit: Live, Type: Token, Tokens: []string{"off", "polite", "assertive"}},
	{Name: "aria-modal", Bit: Modal, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-multiline", Bit: Multiline, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-multiselectable", Bit: Multiselectable, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-orientation", Bit: Orientation, Type: Token, Tokens: []string{"horizontal", "vertical", "undefined"}},
	{Name: "aria-owns", Bit: Owns, Type: IDRefs},
	{Name: "aria-placeholder", Bit: Placeholder, Type: String},
	{Name: "aria-posinset", Bit: PosInSet, Type: Ordinal},
	{Name: "aria-pressed", Bit: Pressed, Type: Token, Tokens: []string{"true", "false", "mixed", "undefined"}},
	{Name: "aria-readonly", Bit: ReadOnly, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-relevant", Bit: Relevant, Type: Tokens, Tokens: []string{"additions", "removals", "text", "all"}},
	{Name: "aria-required", Bit: Required, Type: Token, Tokens: []string{"true", "false"}},
	{Name: "aria-roledescription", Bit: RoleDescription, Type: String},
	{Name: "aria-rowcount", Bit: RowCount, Type: Count},
	{Name: "aria-rowindex", Bit: RowIndex, Type: Ordinal},
	{Name: "aria-rowindextext", Bit: RowIndexText, Type: String},
	{Name: "aria-rowspan", Bit: RowSpan, Type: Ordinal},
	{Name: "aria-selected", Bit: Selected, Type: Token, Tokens: []string{"true", "false", "undefined"}},
	{Name: "aria-setsize", Bit: SetSize, Type: Count},
	{Name: "aria-sort", Bit: Sort, Type: Token, Tokens: []string{"ascending", "descending", "none", "other"}},
	{Name: "aria-valuemax", Bit: ValueMax, Type: Number},
	{Name: "aria-valuemin", Bit: ValueMin, Type: Number},
	{Name: "aria-valuenow", Bit: ValueNow, Type: Number},
	{Name: "aria-valuetext", Bit: ValueText, Type: String},
}

// LookupAttribute returns the attribute with a name such as "aria-label", or nil.
func LookupAttribute(name string) *Attribute {
	i, found := slices.BinarySearchFunc(attributes[:], name, func(a Attribute, name string) int {
		return strings.Compare(a.Name, name)
	})
	if !found {
		return nil
	}
	return &attributes[i]
}

// Names yields the names of the attributes in the set. ^Attrs(0) is the set of all.
func (set Attrs) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := uint64(set) & (1<<len(attributes) - 1); rest != 0; rest &= rest - 1 {
			if !yield(attributes[bits.TrailingZeros64(rest)].Name) {
				return
			}
		}
	}
}

// IsAttribute reports whether name starts with "aria-".
func IsAttribute(name string) bool { return strings.HasPrefix(name, "aria-") }

// AttrsOf returns the known states and properties that an element has.
func AttrsOf(n *page.Node) Attrs {
	var set Attrs
	for i := range n.Attrs {
		if name := n.Attrs[i].Name; IsAttribute(name) {
			if known := LookupAttribute(name); known != nil {
				set |= known.Bit
			}
		}
	}
	return set
}
