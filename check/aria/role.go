package aria

import (
	"iter"
	"maps"
	"strings"
	"sync"

	"webvet/page"
)

// Role is the name of a role in lower case, or "" for no role.
type Role string

// Traits are facts about a role.
type Traits uint16

// The traits of a role.
const (
	Abstract Traits = 1 << iota // not for authors
	DeprecatedRole
	Widget // a widget or a composite of widgets
	NameFromContent
	NameProhibited
	ChildrenPresentational
)

// Definition is what the standard says about a role, with all that it inherits.
type Definition struct {
	Traits Traits
	// Supported leaves out what is global on every role. It includes Required.
	Supported, Required Attrs
	// Withdrawn was supported by ARIA 1.1, and is no longer.
	Withdrawn Attrs
	// Context lists the roles of which the parent must have one.
	Context []Role
	// Children lists the roles of which the children must have one.
	Children []Role
}

var noDefinition Definition

var definitions = sync.OnceValue(func() map[Role]*Definition {
	byName := make(map[Role]*Definition, 160)
	for i := range roles {
		for name := range strings.FieldsSeq(roles[i].names) {
			byName[Role(name)] = &roles[i].Definition
		}
	}
	return byName
})

// Definition returns the role's definition, which is empty if the role is unknown.
func (r Role) Definition() *Definition {
	if r != "" {
		if definition := definitions()[r]; definition != nil {
			return definition
		}
	}
	return &noDefinition
}

// Is reports whether the role has any of these traits.
func (r Role) Is(traits Traits) bool { return r.Definition().Traits&traits != 0 }

// Usable reports whether the role exists and is not abstract.
func (r Role) Usable() bool {
	definition := r.Definition()
	return definition != &noDefinition && definition.Traits&Abstract == 0
}

// Presentational reports whether the role is "none" or its synonym.
func (r Role) Presentational() bool { return r == "none" || r == "presentation" }

// Prohibited returns the global attributes that must not stand on the role.
func (r Role) Prohibited() Attrs {
	switch {
	case r == "generic":
		return Naming | RoleDescription | BrailleRoleDescription
	case r.Is(NameProhibited):
		return Naming
	}
	return 0
}

// RoleNames yields the names of the usable roles, in no order.
func RoleNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for role := range maps.Keys(definitions()) {
			if role.Usable() && !yield(string(role)) {
				return
			}
		}
	}
}

// ExplicitRole returns the first usable role in an element's role attribute, as it is
// written: "presentation" and "none" both occur, and so do "img" and "image".
func ExplicitRole(n *page.Node) Role {
	value := n.Value("role")
	if value == "" {
		return ""
	} else if Role(value).Usable() {
		return Role(value)
	}
	for token := range strings.FieldsSeq(value) {
		if role := Role(strings.ToLower(token)); role.Usable() {
			return role
		}
	}
	return ""
}

// RoleOf returns an element's explicit role, or else its implicit one. It does
// not resolve the conflict of role="none" with focus or with global attributes.
func RoleOf(n *page.Node) Role {
	if role := ExplicitRole(n); role != "" {
		return role
	}
	return ImplicitRole(n)
}
