package grammar

import "testing"

func TestEveryGrammarCompiles(t *testing.T) {
	seen := map[*content]bool{}
	var walk func(n *node)
	walk = func(n *node) {
		if (n.op == allOf || n.op == anyOf) && len(n.children) > 64 {
			t.Errorf("%d children do not fit the matcher's set", len(n.children))
		}
		for _, child := range n.children {
			walk(child)
		}
		for _, contents := range n.functions {
			for _, inside := range contents {
				if !seen[inside] {
					seen[inside] = true
					walk(inside.compiled())
				}
			}
		}
	}
	for name, g := range grammars() {
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%s: %v", name, cause)
				}
			}()
			walk(g.compiled())
		}()
	}
	for name := range Names("") {
		if Property(name).syntax == "" {
			t.Errorf("the property %s has no grammar", name)
		}
	}
}
