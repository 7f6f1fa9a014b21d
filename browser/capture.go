package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"

	"webvet/page"
)

// capture turns the page, as it is now, into a document.
func (t *tab) capture(ctx context.Context, load *load, settled bool) (*page.Document, error) {
	var last struct {
		Routes []string
		Dark   bool
	}
	// A page can break the watcher, and is still worth a snapshot; if the tab is broken, that fails too.
	finished := t.callWatcher(ctx, &last, "finish", nil) == nil

	result, err := cdp.Call(ctx, t.target, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{
		ComputedStyles: styleNames(), IncludePaintOrder: new(true), IncludeDOMRects: new(true),
	})
	if err != nil {
		return nil, fmt.Errorf("reading the rendered page: %w", err)
	}
	load.mu.Lock()
	replaced, foreign := load.replaced, maps.Clone(load.foreign)
	load.mu.Unlock()
	if replaced || len(result.Documents) == 0 {
		return nil, errors.New("a script replaced the page with another")
	}

	snap := &snapshot{CaptureSnapshotResult: result, foreign: foreign, styles: map[styleKey]*page.Style{}, elements: map[cdp.BackendNodeID]*page.Node{}}
	if snap.srgb, err = t.convertColors(ctx, result.Strings); err != nil {
		return nil, fmt.Errorf("reading the colours of the page: %w", err)
	}
	if slices.ContainsFunc(result.Documents, hasShadowTrees) {
		if snap.hosts, err = t.shadowHosts(ctx, result.Documents[0].Nodes.BackendNodeID[0]); err != nil {
			return nil, fmt.Errorf("reading the shadow trees of the page: %w", err)
		}
	}

	served := load.visit.Served
	doc := snap.document(0, page.Size{Width: viewportWidth, Height: viewportHeight})
	doc.Kind, doc.Source, doc.Encoding, doc.Mode = served.Kind, served.Source, served.Encoding, served.Mode
	align(doc, served)
	doc.Rendering.Unsettled, doc.Rendering.DarkCanvas = !settled || !finished, last.Dark
	load.report(doc.Rendering, last.Routes)
	if !t.options.SkipProbes && served.Kind != page.SVG {
		// As with the watcher, a page that breaks the probes is still worth its snapshot.
		doc.Rendering.Observations, err = t.probe(ctx, doc, snap)
		doc.Rendering.Unprobed = err != nil
	}
	// A tab that has stopped answering must not be used again.
	return doc, ctx.Err()
}

// convertColors has the browser put the colours of other spaces, such as oklch(), into sRGB.
func (t *tab) convertColors(ctx context.Context, texts []string) (map[string]string, error) {
	colors := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !isWideColor(text) })
	if len(colors) == 0 {
		return nil, nil
	}
	var converted []string
	if err := t.callWatcher(ctx, &converted, "toSRGB", colors); err != nil {
		return nil, err
	}
	srgb := make(map[string]string, len(colors))
	for i := range min(len(colors), len(converted)) {
		srgb[colors[i]] = converted[i]
	}
	return srgb, nil
}

func hasShadowTrees(doc *domsnapshot.DocumentSnapshot) bool {
	return doc.Nodes.ShadowRootType != nil && len(doc.Nodes.ShadowRootType.Index) > 0
}

// shadowHosts maps each node of a shadow tree to its host, which the flat tree does not show.
func (t *tab) shadowHosts(ctx context.Context, root cdp.BackendNodeID) (map[cdp.BackendNodeID]cdp.BackendNodeID, error) {
	// The protocol refuses an answer that nests much deeper than this.
	levels := new(int64(48))
	hosts := map[cdp.BackendNodeID]cdp.BackendNodeID{}
	var walk func(node *cdp.Node, host cdp.BackendNodeID)
	walk = func(node *cdp.Node, host cdp.BackendNodeID) {
		if node.ChildNodeCount > 0 && len(node.Children) == 0 {
			// A node that a script has dropped since cannot be described.
			if more, err := cdp.Call(ctx, t.target, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: node.BackendNodeID, Depth: levels, Pierce: new(true)}); err == nil {
				node = more.Node
			}
		}
		if host != 0 {
			hosts[node.BackendNodeID] = host
		}
		for _, root := range node.ShadowRoots {
			if root.ShadowRootType != cdp.ShadowRootTypeUserAgent {
				walk(root, node.BackendNodeID)
			}
		}
		if node.ContentDocument != nil {
			walk(node.ContentDocument, 0)
		}
		for _, child := range node.Children {
			walk(child, host)
		}
	}
	walk(&cdp.Node{BackendNodeID: root, ChildNodeCount: 1}, 0)
	return hosts, ctx.Err()
}
