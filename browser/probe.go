package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"

	"webvet/page"
	"webvet/page/tag"
)

//go:embed probe.js
var probeScript string

// A window of 1280 by 1024 pixels has this viewport at 200% zoom.
const zoomedWidth, zoomedHeight = 640, 512

// probe uses a page whose snapshot is taken, and leaves it unfit for another.
func (t *tab) probe(whole context.Context, doc *page.Document, snap *snapshot) (_ []page.Observation, err error) {
	ctx, cancel := context.WithTimeout(whole, t.options.Timeout/6)
	defer cancel()
	var worth struct{ Found, Turns, Clips bool }
	started, err := t.evaluate(ctx, runtime.EvaluateParams{
		Expression:            fmt.Sprintf("%s__webvetProbe.start(getEventListeners, %t)", probeScript, len(snap.hosts) > 0),
		IncludeCommandLineAPI: new(true), ReturnByValue: new(true),
	})
	if err == nil {
		err = json.Unmarshal(started.Value, &worth)
	}
	if err != nil {
		return nil, err
	}
	worth.Clips = worth.Clips || hidesOverflow(doc)
	if worth.Turns || worth.Clips {
		defer func() { err = errors.Join(err, t.send(whole, viewport(viewportWidth, viewportHeight))) }()
	}
	if worth.Turns {
		err = t.probeIn(ctx, viewport(viewportHeight, viewportWidth), "turned")
	}
	if worth.Clips && err == nil {
		err = t.probeIn(ctx, viewport(zoomedWidth, zoomedHeight), "zoomed")
	}
	if err != nil || !worth.Found && !worth.Turns && !worth.Clips {
		return nil, err
	}
	return t.observations(ctx, snap.elements)
}

func viewport(width, height int64) command {
	return command{emulation.CommandSetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1}}
}

func (t *tab) probeIn(ctx context.Context, viewport command, function string) error {
	err := t.send(ctx, viewport)
	if err == nil {
		_, err = t.evaluate(ctx, runtime.EvaluateParams{Expression: "__webvetProbe." + function + "()"})
	}
	return err
}

// hidesOverflow reports whether some box could cut off text in a smaller viewport.
func hidesOverflow(doc *page.Document) bool {
	return slices.ContainsFunc(doc.Elements, func(n *page.Node) bool {
		box := doc.Rendering.Box(n)
		if box.Style == nil || n.FirstChild == nil || n.Namespace != page.HTMLNamespace || n.Tag == tag.Select || box.Client.Height <= 1 {
			return false
		}
		return slices.ContainsFunc([]string{box.Style.OverflowX, box.Style.OverflowY}, func(overflow string) bool {
			return overflow == "hidden" || overflow == "clip"
		})
	})
}

func (t *tab) observations(ctx context.Context, elements map[cdp.BackendNodeID]*page.Node) ([]page.Observation, error) {
	// Only deep serialisation tells the IDs of nodes.
	results, err := t.evaluate(ctx, runtime.EvaluateParams{
		Expression:           "__webvetProbe.results()",
		SerializationOptions: &runtime.SerializationOptions{Serialization: runtime.SerializationOptionsSerializationDeep, MaxDepth: new(int64(2))},
	})
	if err != nil {
		return nil, err
	}
	var items []struct{ Value json.RawMessage }
	if err := json.Unmarshal(results.DeepSerializedValue.Value, &items); err != nil {
		return nil, err
	}
	var all []page.Observation
	for pair := range slices.Chunk(items, 2) {
		var (
			node         struct{ BackendNodeID cdp.BackendNodeID }
			encoded      string
			observations []page.Observation
		)
		err := errors.Join(json.Unmarshal(pair[0].Value, &node), json.Unmarshal(pair[len(pair)-1].Value, &encoded))
		if err = errors.Join(err, json.Unmarshal([]byte(encoded), &observations)); err != nil {
			return nil, err
		}
		for _, observation := range observations {
			// A script may have made the element since the snapshot.
			if observation.Node = elements[node.BackendNodeID]; observation.Node != nil {
				all = append(all, observation)
			}
		}
	}
	return all, nil
}
