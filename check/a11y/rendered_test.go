package a11y

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"webvet/browser"
	"webvet/browser/browsertest"
	"webvet/check"
)

const (
	smallBox = `width: 80px; height: 30px; `
	longText = `Ferries leave every hour from the north pier, unless the wind is high.`
)

var renderedCases = []struct{ name, html, want string }{
	{"hidden by a sheet", `<style>.off { display: none }</style><p class=off><img src=a.png><input></p>`, ""},
	{"named by a sheet", `<style>.bin::before { content: "Delete" }</style><p><button class=bin></button><p><button></button>`, "button-name error"},
	{"closed details", `<details><summary>Fares</summary><p id=p aria-hidden=true><a href=/fares>All fares</a></p><p style="color: #ccc">Winter</p></details><script>p.offsetWidth</script>`, ""},
	{"hidden until found", `<div hidden=until-found><p id=p style="color: #ccc">Winter</p><h2><b>Fares</b></h2></div><script>p.offsetWidth</script>`, ""},
	{"slots", `<x-button><template shadowrootmode=open><button><slot></slot></button></template>Book</x-button><a href=/ style="display: contents">Home</a>`, ""},
	{"contrast in a frame", `<iframe title=Map srcdoc="<body style='background: #fff; color: #ccc'>Oban"></iframe>`, "contrast error"},
	{"right to left", `<p dir=rtl style="color: #ccc">Oban</p><select title=Port style="color: #000"><option>Oban</select>`, "contrast error"},
	{"skipped by content-visibility", `<div style="height: 9000px"></div><h2 style="content-visibility: auto"><b>Fares</b></h2>`, ""},
	{"ids stay in their shadow tree", `<p id=a>Port</p><div><template shadowrootmode=open><input aria-labelledby=a><p id=b>Day</p><input aria-labelledby=b></template></div>`, "field-name error"},
	{"inside a frame", `<iframe title=Map srcdoc="<img src=a.png>"></iframe><iframe aria-hidden=true tabindex=-1 srcdoc="<img src=a.png>"></iframe>`, "image-name error"},
	{"behind a modal dialog", `<p aria-hidden=true><a href=/>Home</a></p><dialog id=d aria-label=Leave>Leave?</dialog><script>d.showModal()</script>`, ""},
	{"focus guard", `<button id=b>Book</button><i aria-hidden=true tabindex=0 onfocus="b.focus()"></i><script></script>`, ""},
	{"text over a sibling", `<div style="position: relative"><div style="position: absolute; inset: 0; background: #000"></div><p style="position: relative; color: #fff">Fine <b style="color: #333">faint</b></p></div>`, "contrast warning"},
	{"text that overflows its background", `<div style="height: 0; background: #000"><p style="margin: 0; color: #111">Fine</p></div>`, ""},
	{"text scrolled away", `<div tabindex=0 style="` + smallBox + `overflow: auto; background: #000; color: #fff"><p style="margin-top: 500px">Fine <b style="color: #333">faint</b></p></div>`, "contrast error"},
	{"group opacity", `<p style="opacity: .4; background: #000; color: #fff">Faint</p><p style="opacity: .9; background: #000; color: #fff">Fine</p>`, "contrast error"},
	{"gradients", `<p style="color: #fff; background: linear-gradient(#000, #222)">Fine</p><p style="color: #fff; background: linear-gradient(#ccc, #eee)">Faint</p>`, "contrast error"},
	{"dark scheme", `<style>:root { color-scheme: dark }</style><p>Fine</p>`, ""},
	{"text for screen readers", `<a href=/ aria-label=Home>Home<b style="position: absolute; clip: rect(0, 0, 0, 0); color: #eee"> page</b></a>`, ""},
	{"disabled control", `<label style="color: #bbb">Port <input disabled></label>`, ""},
	{"scroller with a link", `<p style="` + smallBox + `overflow: auto"><a href=/>Home</a> ` + longText, ""},
	{"line clamp", `<p style="width: 80px; overflow: hidden; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2">` + longText, ""},
	{"mark on the parent", `<style>a { outline: none } p:focus-within { background: gold; transition: 1s }</style><p><a href=/>Home</a></p>`, ""},
	{"mark on a thumb", `<style>input { outline: none } :focus::-webkit-slider-thumb { box-shadow: 0 0 0 4px }</style><input type=range title=Seats>`, ""},
	{"no mark in a shadow tree", `<p><template shadowrootmode=open><style>a { outline: 0 }</style><a href=/>Home</a></template></p>`, "focus-visible error"},
	{"trap with a key", `<input title=Seats onblur="setTimeout(() => focus())" onkeydown="">`, "keyboard-trap warning"},
	{"turned icon", `<style>@media (orientation: portrait) { svg { rotate: 90deg } }</style><svg></svg>`, ""},
}

func TestRendered(t *testing.T) {
	pool := browsertest.Start(t, browser.Options{Tabs: 2}, http.NotFoundHandler())
	run := func(name string, test func(t *testing.T)) {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t) })
	}
	for _, c := range renderedCases {
		run(c.name, func(t *testing.T) {
			if got := verdicts(judge(t, browsertest.Render(t, pool, body(c.html).Source()), check.LevelAA)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
	for _, rule := range slices.DeleteFunc(check.RulesOf(Checkers), func(rule *check.Rule) bool { return !rule.NeedsBrowser }) {
		run(rule.ID, func(t *testing.T) {
			want := strings.TrimPrefix(rule.ID, "a11y/") + " " + rule.Severity.String()
			if got := verdicts(judge(t, browsertest.Render(t, pool, rule.Bad.Source()), check.LevelAAA)); !strings.HasPrefix(got, want) {
				t.Errorf("the bad example gets %q", got)
			}
			if got := verdicts(judge(t, browsertest.Render(t, pool, rule.Good.Source()), check.LevelAAA)); got != "" {
				t.Errorf("the good example gets %q", got)
			}
		})
	}
}
