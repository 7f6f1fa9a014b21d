package htmlcheck

import (
	"cmp"
	"slices"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

func (w *walker) checkItemAttributes(n *page.Node) {
	if !w.inItem && n.Has("itemprop") {
		w.orphans = append(w.orphans, n)
	}
	if !n.Has("itemscope") {
		w.dependOn(n, "itemscope", "itemtype", "itemref", "itemid")
		return
	}
	w.inItem = true
	w.dependOn(n, "itemtype", "itemid")
	if n.Has("itemref") {
		w.referrers = append(w.referrers, n)
	}
}

// itemGraph is what the itemref attributes of a document add to its tree. Its slices go by Node.Index.
type itemGraph struct {
	facts   []itemFacts
	targets map[*page.Node][]*page.Node
}

type itemFacts struct {
	// item is the nearest ancestor with itemscope.
	item *page.Node
	// last is the index of the last descendant, or the element's own.
	last int32
	// referenced is true at and below the target of an itemref.
	referenced bool
	// entered and left are the state of the search for circles.
	entered, left bool
}

// checkMicrodata judges what depends on itemref, which may name an element further on.
func (w *walker) checkMicrodata() {
	var graph itemGraph
	if len(w.referrers) > 0 {
		graph = w.followItemrefs()
	}
	if !w.whole() {
		return
	}
	for _, n := range w.orphans {
		if graph.facts == nil || !graph.facts[n.Index].referenced {
			w.atAttribute(microdata, n, n.Attr("itemprop"),
				`This property belongs to no item. Put it inside an element with "itemscope", or name it in an item's "itemref".`,
				propertiesOf(n)...)
		}
	}
}

// propertiesOf points at the properties that are lost with an item that is itself a lost property.
func propertiesOf(item *page.Node) (notes []check.Note) {
	if !item.Has("itemscope") {
		return nil
	}
	for n := item.FirstChild; n != nil && len(notes) < maxNotes; n = n.Following(item) {
		if n.Has("itemprop") {
			notes = append(notes, note(n, "this property is lost with it"))
		}
	}
	return notes
}

func (w *walker) followItemrefs() itemGraph {
	elements := w.Doc.Elements
	graph := itemGraph{facts: make([]itemFacts, len(elements)), targets: map[*page.Node][]*page.Node{}}
	for _, n := range slices.Backward(elements) {
		facts := &graph.facts[n.Index]
		facts.last = max(facts.last, n.Index)
		if n.Parent.Type == page.ElementNode {
			parent := &graph.facts[n.Parent.Index]
			parent.last = max(parent.last, facts.last)
		}
	}
	for _, item := range w.referrers {
		graph.targets[item] = w.resolveItemref(item)
		for _, target := range graph.targets[item] {
			graph.facts[target.Index].referenced = true
		}
	}
	for _, n := range elements {
		if n.Parent.Type == page.ElementNode {
			facts, parent := &graph.facts[n.Index], graph.facts[n.Parent.Index]
			facts.item, facts.referenced = parent.item, facts.referenced || parent.referenced
			if n.Parent.Has("itemscope") {
				facts.item = n.Parent
			}
		}
	}
	for _, item := range w.referrers {
		switch {
		case graph.isRedundant(item):
			w.atAttribute(microdata, item, item.Attr("itemref"), `"itemref" names an element that the item already has. Name each part once.`)
		case !graph.facts[item.Index].entered:
			if culprit := graph.findCircle(item, item); culprit != nil {
				w.atAttribute(microdata, culprit, culprit.Attr("itemref"), `"itemref" makes an item a property of itself. Break the circle.`)
			}
		}
	}
	return graph
}

// resolveItemref returns the elements that an item names, in tree order.
func (w *walker) resolveItemref(item *page.Node) (targets []*page.Node) {
	attr := item.Attr("itemref")
	for id := range microsyntax.Fields(attr.Value) {
		if target := w.Doc.ByID(id); target != nil {
			targets = append(targets, target)
		} else if w.whole() {
			w.atAttribute(brokenReference, item, attr, `"itemref" names `+check.Quote(id)+", which is the id of no element.")
		}
	}
	slices.SortFunc(targets, func(a, b *page.Node) int { return cmp.Compare(a.Index, b.Index) })
	return targets
}

// isRedundant reports whether the search for an item's properties meets an element twice.
func (g itemGraph) isRedundant(item *page.Node) bool {
	covered := map[*page.Node]int32{}
	for _, target := range g.targets[item] {
		facts := g.facts[target.Index]
		if last, ok := covered[facts.item]; facts.item == item || target == item || ok && target.Index <= last {
			return true
		}
		covered[facts.item] = facts.last
	}
	return false
}

// findCircle searches the properties from n on, and returns the item whose itemref closes a circle, or nil.
func (g itemGraph) findCircle(n, referrer *page.Node) (culprit *page.Node) {
	facts := &g.facts[n.Index]
	facts.entered = true
	follow := func(next, referrer *page.Node) {
		switch nextFacts := g.facts[next.Index]; {
		case next.Has("itemscope") && !next.Has("itemprop"), nextFacts.left:
		case nextFacts.entered:
			culprit = referrer
		default:
			culprit = cmp.Or(g.findCircle(next, referrer), culprit)
		}
	}
	for child := range elementsIn(n) {
		follow(child, referrer)
	}
	for _, target := range g.targets[n] {
		follow(target, n)
	}
	facts.left = true
	return culprit
}
