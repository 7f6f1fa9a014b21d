package page

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var useNames = strings.Fields("navigation frame refresh canonical alternate entry sitemap stylesheet script module image media font resource mention citation")

func describeLinks(links []Link) string {
	var described []string
	for _, link := range links {
		described = append(described, strings.TrimSpace(useNames[link.Use]+":"+link.Ref+" "+link.Lang))
	}
	return strings.Join(described, " | ")
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text))
	writer.Close()
	return packed.String()
}

func TestLinks(t *testing.T) {
	const sitemap = `<urlset xmlns:i="i"> <url><loc> http://h/a </loc><i:image><i:loc>no</i:loc></i:image></url></urlset>`
	for _, c := range []struct {
		kind       Kind
		body, want string
	}{
		{HTML, `<a href=" a " ping=no><area href=b><a href=""><img src=""><div href=no src=no>`, "navigation:a | navigation:b | navigation:"},
		{HTML, `<p><a href=once>x<p>y`, "navigation:once"},
		{HTML, `<img srcset="w_1,h_1/a 1x,b,, c (x,y) 2x,data:,d">`, "image:w_1,h_1/a | image:b | image:c | image:data:,d"},
		{HTML, `<img srcset="a?x&amp;y 1x, b 2x" longdesc=c>`, "image:a?x&y | image:b | citation:c"},
		{HTML, `<link rel="PreConnect dns-prefetch" href=no><link rel=pingback href=no><link rel="preload" as=font href=a>`, "font:a"},
		{HTML, `<link rel=preload imagesrcset="a 1x"><link rel=manifest href=b><link rev=made href=c>`, "image:a | resource:b | navigation:c"},
		{HTML, `<link rel=alternate hreflang=de href=a><link rel="alternate stylesheet" href=b><link rel=canonical href=c>`, "alternate:a de | stylesheet:b | canonical:c"},
		{HTML, `<meta http-equiv=Refresh content="0; URL = 'a'b"><meta http-equiv=refresh content=9><meta property=og:image content=c>`, "refresh:a | citation:c"},
		{HTML, `<template><a href=no></a><template shadowrootmode=open><a href=no></template></template><template shadowrootmode=open><img src=a></template>`, "image:a"},
		{HTML, `<form method=POST action=no><button formaction=no></button><input formmethod=get formaction=a></form><form action=b>`, "mention:a | mention:b"},
		{HTML, `<video poster=a><source src=b></video><object data=c></object><input type=image src=d><input src=no>`, "image:a | media:b | frame:c | image:d"},
		{HTML, `<script src=a></script><script type=module src=b></script><noscript><img src=c></noscript>`, "script:a | module:b | image:c"},
		{HTML, `<iframe src=no srcdoc="<img src=&quot;a&quot;>"></iframe><table background=b><td><q cite=c>`, "image:a | image:b | citation:c"},
		{HTML, "<style>\r\n@import 'a';\r\np{mask:url(#no)}</style><p style='background:url(&quot;b&quot;)'>", "stylesheet:a | image:b"},
		{HTML, `<svg><use xlink:href="a#i"/><use href="#no"/><a href="b" xlink:href="no"/><path fill="url(c#p) red"/>`, "resource:a#i | navigation:b | image:c#p"},
		{SVG, `<?xml-stylesheet href="a"?><svg xmlns="` + svgURI + `" xmlns:l="` + xlinkURI + `"><image l:href="b"/><style><![CDATA[a{b:url(c)}]]></style></svg>`, "stylesheet:a | image:b | image:c"},
		{CSS, `@font-face{src:url(a)} p{background:url("b")}`, "font:a | image:b"},
		{Robots, "\uFEFFSITEMAP : http://h/a # note\r# Sitemap: no\nDisallow: /no\r\nsitemap:b", "sitemap:http://h/a | sitemap:b"},
		{Sitemap, sitemap, "entry:http://h/a"},
		{Sitemap, gzipped(sitemap), "entry:http://h/a"},
		{Sitemap, "\n<?xml version='1.0'?><sitemapindex><sitemap><loc>a?b&amp;c</loc></sitemap></sitemapindex>", "sitemap:a?b&c"},
		{Sitemap, "http://h/a\r\n\r\nNot found: no\n https://h/b", "entry:http://h/a | entry:https://h/b"},
	} {
		doc := mustParse(t, Input{Kind: c.kind, Body: []byte(c.body)})
		links := doc.Links()
		if got := describeLinks(links); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.body, got, c.want)
		}
		for _, link := range links {
			if at := doc.Source[link.Span.Start:link.Span.End]; at != link.Ref && !strings.Contains(link.Ref, "&") {
				t.Errorf("%q: the span of %q covers %q", c.body, link.Ref, at)
			}
		}
	}
}

func TestDamagedSitemapIsAnError(t *testing.T) {
	doc := mustParse(t, Input{Kind: Sitemap, Body: []byte(gzipped("http://h/a")[:15])})
	if len(doc.Errors) != 1 || doc.Errors[0].Code != DamagedGzip || len(doc.Links()) > 0 {
		t.Errorf("errors %v, links %v", doc.Errors, doc.Links())
	}
}

func TestHeaderLinks(t *testing.T) {
	got := describeLinks(HeaderLinks(http.Header{
		"Link":    {`</a,b>; title="x, <no>"; REL="preload"; as=style, <//no>; rel=preconnect`, `junk, <c>;rel=alternate;hreflang=fr, <no`},
		"Refresh": {"5,d"},
	}))
	if want := "stylesheet:/a,b | alternate:c fr | refresh:d"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSrcset(t *testing.T) {
	want := []Candidate{{Offset: 0}, {"a,b", 2, "1x  2w"}, {"c", 15, ""}, {Offset: 17}}
	if diff := cmp.Diff(want, slices.Collect(Srcset(", a,b 1x  2w , c,,"))); diff != "" {
		t.Error(diff)
	}
}

func TestParseRefresh(t *testing.T) {
	for value, want := range map[string]Redirect{
		"30": {30, "", 2}, " 1.5 ; url=a ": {1, "a", 11}, ".5;urn": {0, "urn", 3}, `0 "a`: {0, "a", 3},
	} {
		if got, ok := ParseRefresh(value); !ok || got != want {
			t.Errorf("%q gives %v, %t", value, got, ok)
		}
	}
	for _, value := range []string{"", "url=a", "-1", "5s;a"} {
		if _, ok := ParseRefresh(value); ok {
			t.Errorf("%q is accepted", value)
		}
	}
}

func TestBaseAndAnchors(t *testing.T) {
	doc := mustParse(t, Input{Kind: HTML, Body: []byte(
		`<template><base href=no><p id=no></template><base target=x><base href=b><a name=one id=two><p name=no><svg xml:id=three>`)})
	if base, ok := doc.Base(); !ok || base != "b" {
		t.Errorf("base %q, %t", base, ok)
	}
	if got := slices.Collect(doc.Anchors()); !slices.Equal(got, []string{"one", "two", "three"}) {
		t.Errorf("anchors %q", got)
	}
	if doc.ByID("no") != nil || doc.ByID("two").Data != "a" {
		t.Error("ByID must find live elements only")
	}
}
