package browser_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/page"
	"webvet/page/tag"
)

// files serves each text at its path, on any host.
type files map[string]string

func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	text, ok := f[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if strings.HasSuffix(r.URL.Path, ".js") {
		w.Header().Set("Content-Type", "text/javascript")
	}
	_, _ = w.Write([]byte(text))
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.01), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func source(doc *page.Document, span page.Span) string { return doc.Source[span.Start:span.End] }

func TestTree(t *testing.T) {
	t.Parallel()
	pool := browsertest.Start(t, browser.Options{Tabs: 1}, files{
		"/frame": `<!DOCTYPE html><title>Inner</title><p id=inner>in a frame</p>`,
		"/text":  "plain text",
	})

	t.Run("styles and boxes", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<!DOCTYPE html><style>
			body { margin: 0 }
			@keyframes fade { from { opacity: 0 } }
			#a { color: #f00; background: rgb(0 0 255 / .5); font: bold 20px/30px serif; letter-spacing: 2px; height: 40px; overflow: auto; animation: fade 60s }
			#a::before { content: "one " "two" }
			#wide { color: oklch(0.628 0.2577 29.23 / .5); background: linear-gradient(red, blue) }
			</style><div id=a>text<p style="height: 500px; margin: 0"></p></div><p id=wide>wide</p>
			<p id=gone hidden>gone</p><div id=contents style="display: contents"><b>shown</b></div>
			<div style="content-visibility: auto; margin-top: 9000px"><p id=far>far</p></div>
			<input id=name><input id=secret type=password value=abc><input id=box type=checkbox><details><summary id=summary>s</summary><p id=closed>c</details>
			<div hidden=until-found><p id=skipped>s</p></div>
			<select><option id=option>o</select><textarea id=area>typed</textarea>
			<svg><a id=shape href=/x><foreignObject><p id=within></p></foreignObject></a></svg><math><mi id=x>x</mi></math>
			<script>document.getElementById("name").value = "Ada"; box.checked = true; skipped.offsetTop</script>`)
		box := func(id string) *page.Box { return doc.Rendering.Box(doc.ByID(id)) }
		a := box("a")
		equal(t, "colours", []page.Color{a.Style.Color, a.Style.BackgroundColor, box("wide").Style.Color}, []page.Color{{R: 1, A: 1}, {B: 1, A: .5}, {R: 1, A: .5}})
		equal(t, "numbers", []float32{a.Style.FontSize, a.Style.FontWeight, a.Style.LineHeight, a.Style.LetterSpacing, a.Style.Opacity}, []float32{20, 700, 30, 2, 1})
		equal(t, "bounds", a.Bounds, page.Rect{Width: 1280, Height: 40})
		equal(t, "heights", []float32{a.Client.Height, a.Scroll.Height}, []float32{40, 530})
		equal(t, "::before", a.Before.Text, "one two")
		equal(t, "images", []bool{a.Style.BackgroundImage, box("wide").Style.BackgroundImage}, []bool{false, true})
		equal(t, "lines", len(doc.Rendering.Texts[doc.ByID("a").FirstChild].Lines), 1)
		for id, want := range map[string]bool{"gone": false, "far": true, "summary": true, "closed": false, "skipped": false} {
			equal(t, id+" is laid out", box(id).Style != nil, want)
		}
		equal(t, "contents", []bool{box("gone").Contents, box("contents").Contents}, []bool{false, true})
		equal(t, "values", []string{box("name").Value, box("secret").Value, box("area").Value}, []string{"Ada", "•••", "typed"})
		equal(t, "checked", []bool{box("box").Checked, box("option").Checked}, []bool{true, true})
		equal(t, "namespaces", []page.Namespace{doc.ByID("shape").Namespace, doc.ByID("within").Namespace, doc.ByID("x").Namespace},
			[]page.Namespace{page.SVGNamespace, page.HTMLNamespace, page.MathMLNamespace})
		for _, element := range doc.Elements {
			if element.Flags&page.Scripted != 0 {
				t.Errorf("<%s> is served, but marked as scripted", element.Data)
			}
		}
	})

	t.Run("spans", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<!DOCTYPE html><html class=no-js><title>é</title>
			<ul id=list><li><a href=/one>one</a><li><a href=/two class=x>two</a></ul><table class=t><tr><td>cell</table>
			<noscript><a href=/noscript>no</a></noscript>
			<script>
			document.documentElement.className = "js"
			list.insertAdjacentHTML("afterbegin", "<li><a id=made href=/made>made</a><style>p { background: url(/long/" + "x".repeat(2000) + ") }</style>")
			document.querySelector(".x").className = "y"
			document.body.appendChild(document.createElement("section")).append(document.querySelector("table"))
			</script>`)
		anchors := doc.ByTag(tag.A)
		equal(t, "made", []any{anchors[0].Flags, source(doc, anchors[0].Span)}, []any{page.Scripted, "<ul id=list>"})
		equal(t, "served", source(doc, anchors[1].Attr("href").ValueSpan), "/one")
		equal(t, "kept attribute", source(doc, anchors[2].Attr("href").ValueSpan), "/two")
		equal(t, "changed attribute", source(doc, anchors[2].Attr("class").Span), "<a href=/two class=x>")
		equal(t, "moved", source(doc, doc.ByTag(tag.Td)[0].Span), "<td>")
		equal(t, "root", source(doc, doc.Elements[0].Span), "<html class=no-js>")
		equal(t, "anchors", slices.Collect(doc.Anchors()), []string{"list", "made"})
		var links []string
		for _, link := range doc.Links() {
			links = append(links, link.Ref[:min(len(link.Ref), 6)]+" at "+source(doc, link.Span))
		}
		equal(t, "links", links, []string{"/made at <ul id=list>", "/long/ at <ul id=list>", "/one at /one", "/two at /two"})
	})

	t.Run("shadow trees", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<!DOCTYPE html><p id=label>outer</p>`+strings.Repeat("<div>", 200)+`
			<div id=host><template shadowrootmode=open><b id=label>first</b><span id=nested><u><slot></slot></u></span></template><a id=light href=/>light</a><s slot=none></s></div>
			<script>host.shadowRoot.getElementById("nested").attachShadow({mode: "closed"}).innerHTML = "<i id=label>second</i><slot></slot>"</script>`)
		label := func(from tag.ID) string { return doc.ByIDFrom(doc.ByTag(from)[0], "label").Text() }
		equal(t, "ids", []string{label(tag.A), label(tag.B), label(tag.U), label(tag.I)}, []string{"outer", "first", "first", "second"})
		equal(t, "flat tree", doc.ByID("host").Text(), "firstsecondlight")
		equal(t, "leaks", []bool{doc.ByID("nested") != nil, len(doc.ByTag(tag.S)) > 0}, []bool{false, false})
		equal(t, "spans", []string{source(doc, doc.ByTag(tag.B)[0].Span), source(doc, doc.ByID("light").Span)}, []string{"<b id=label>", "<a id=light href=/>"})
	})

	t.Run("frames", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<!DOCTYPE html><iframe src=/frame></iframe><iframe src=http://other.test/frame></iframe>
			<iframe sandbox srcdoc="<p id=inner>in a frame"></iframe><iframe src=/text></iframe>`)
		owners := doc.ByTag(tag.Iframe)
		for _, owner := range owners[:3] {
			frame := doc.Rendering.Frames[owner]
			if frame == nil || frame.Rendering.Owner != owner || frame.Rendering.Parent != doc {
				t.Fatalf("%s has no document", source(doc, owner.Span))
			}
			equal(t, "text", frame.ByID("inner").Text(), "in a frame")
			equal(t, "viewport", frame.Rendering.Viewport, page.Rect{Width: 300, Height: 150})
		}
		equal(t, "frames", len(doc.Rendering.Frames), 3)
	})

	t.Run("modal and dark", func(t *testing.T) {
		doc := browsertest.Render(t, pool, `<!DOCTYPE html><meta name=color-scheme content=dark><dialog id=b></dialog><dialog id=a></dialog><dialog open></dialog>
			<script>a.showModal(); b.showModal()</script>`)
		equal(t, "modal", doc.Rendering.Modal == doc.ByID("b"), true)
		equal(t, "dark", doc.Rendering.DarkCanvas, true)
	})

	t.Run("other syntaxes and encodings", func(t *testing.T) {
		for kind, body := range map[page.Kind]string{
			page.HTML:  "<p id=p>caf\xe9</p>",
			page.XHTML: `<html xmlns="http://www.w3.org/1999/xhtml"><body><p id="p">café</p></body></html>`,
			page.SVG:   `<svg xmlns="http://www.w3.org/2000/svg"><text id="p">café</text></svg>`,
		} {
			served, err := page.Parse(page.Input{Kind: kind, Body: []byte(body)})
			if err != nil {
				t.Fatal(err)
			}
			doc, err := pool.Render(t.Context(), browser.Visit{URL: browsertest.Site, Status: http.StatusNotFound, Body: []byte(body), Served: served})
			if err != nil {
				t.Fatal(err)
			}
			got, want := doc.ByID("p"), served.ByID("p")
			equal(t, body, []any{got.Text(), got.Tag, got.Namespace, got.Span}, []any{"café", want.Tag, want.Namespace, want.Span})
		}
	})
}
