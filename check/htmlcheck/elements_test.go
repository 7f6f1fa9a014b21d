package htmlcheck

import (
	"testing"

	"webvet/page/tag"
)

func TestEveryTagIsDefined(t *testing.T) {
	for id := tag.Other + 1; id < tag.Count; id++ {
		// The parser never leaves these in the HTML namespace.
		if id != tag.Image && id != tag.Math && id != tag.SVG && standard().elements[id].names == "" {
			t.Errorf("<%s> has no definition", id)
		}
	}
	if other := standard().elements[tag.Other]; other.names != "" || other.excludedBy != nil || other.attributes != nil {
		t.Errorf("a table names an element that does not exist: %+v", other)
	}
}

func TestContentModels(t *testing.T) {
	expect(t, inBody, `
		<div><a href=x><ins><p>x</p></ins></a></div>
		<span><a href=x><ins><div>x</div></ins></a></span> => misplaced-element
		<span><x-y><div>x</div></x-y></span> => misplaced-element
		<ul> <script></script> <li>x</li> <template><div></div></template> </ul>
		<ul><a href=x><li>x</li></a></ul> => misplaced-element
		<span><div><ul>x</ul><p hidden=no></p><img src=x></div></span> => invalid-value? misplaced-element misplaced-text? missing-alt
		<center><p>x</p></center> => obsolete-element
		<dl></dl><dl><dt>a<dt>b<dd>c<dd>d<dt>e<dd>f</dl><dl><div><dt>a<dd>b</div></dl>
		<dl><dd>a<dt>b<dd>c</dl> => missing-child
		<dl><dt>a<dd>b<dt>c</dl> => missing-child
		<dl><dt>a<dd>b</dd><div><dt>c<dd>d</div></dl> => misplaced-element
		<dl><div><dt>a<dd>b<dt>c<dd>d</div></dl> => misplaced-element
		<figure><figcaption>a</figcaption>b</figure><figure>a<figcaption>b</figcaption></figure>
		<figure>a<figcaption>b</figcaption><p>c<p>d</figure> => misplaced-element
		<details><p>a</p><summary>b</summary></details> => misplaced-element
		<fieldset>a<legend>b</legend></fieldset> => misplaced-element
		<hgroup><p>a<h1>b</h1><p>c</hgroup>
		<hgroup><h1>a</h1><h2>b</h2></hgroup> => misplaced-element
		<ruby>a<rp>(<rt>b<rp>)</rp>c<rt>d</ruby>
		<ruby>a<rt>b</rt>c</ruby> => missing-child
		<ruby>a<rp>(<rt>b</ruby> => misplaced-element
		<video><source src=a><track src=b><p>c</p></video>
		<video src=a><source src=b></video> => misplaced-element
		<picture><source srcset=a></picture> => missing-child
		<table><tfoot></tfoot><tbody></tbody></table> => misplaced-element
		<table><div>x</div></table> => misplaced-element
		<select><button><selectedcontent></selectedcontent></button><div><option><b>a</b></div><hr><optgroup label=b><option>c</select>
		<select multiple><button>a</button></select> => misplaced-element
		<select><div><p>a</p></div></select> => misplaced-element
		<svg><foreignObject><p>a</p></foreignObject></svg><math><mtext><b>a</b></mtext></math>
		<math><mi><b>a</b></mi><mo><div>+</div></mo></math> => misplaced-element
		<svg><foreignObject><li>a</li></foreignObject></svg> => misplaced-element
		<ul><svg></svg></ul> => misplaced-element
		<template><li id=a><img><p id=a></template>
		<font-face></font-face> => unknown-element
		<iframe>x</iframe> => misplaced-text
		<div><style>@media print { @scope { p { color: red } } } @keyframes a { to { top: 0 } }</style></div>
		<div>x<style>@scope { p { color: red } }</style></div> => style-in-body
		<div><style>@scope (.a) { p { color: red } }</style></div> => style-in-body`)
}

func TestDescendants(t *testing.T) {
	expect(t, inBody, `
		<a href=x><input type=hidden><video></video><img src=a alt=b></a>
		<a href=x><span><video controls></video></span></a> => forbidden-descendant
		<button><span tabindex=0>x</span></button> => forbidden-descendant
		<header><div><footer></footer></div></header> => forbidden-descendant
		<dl><dt><h1>a</h1><dd></dl> => forbidden-descendant
		<video><audio></audio></video> => forbidden-descendant?
		<div><form><x-y><main></main></x-y></form></div><main hidden></main>
		<article><main></main></article> => forbidden-descendant
		<h1>a</h1><div headingoffset=1><h1>b</h1><h2>c</h2></div><h4>d</h4>
		<h1>a</h1><div headingoffset=2><h1>b</h1></div> => heading-level-skipped
		<h1>a</h1><div headingoffset=5><div headingreset><h2>b</h2></div></div>`)
}

func TestSyntax(t *testing.T) {
	expect(t, inBody, `
		<p title=a"b"c> => malformed-tag
		<img src=a alt="say "hi" now"> => malformed-tag
		<p id=a id=b> => duplicate-attribute
		<a href=a>x<a href=b>y</a> => forbidden-descendant
		<p><b id=a>x<p>y</b> => unclosed-element
		<b><i>x</b></i> => misnested-tags
		<div><span>x</div></span></em> => stray-end-tag unclosed-element
		<ul><div hidden=no></div></ul> => invalid-value misplaced-element
		<h1>a</h2> => misnested-tags
		<input></input> => stray-end-tag
		<a href="?a=1&copy=2">&nbps;</a> => character-reference?
		AT&T; => character-reference
		<!-- a --!> => malformed-comment?
		<object data=a></body></html></object> => stray-end-tag`)
	expect(t, inHead, `
		<noscript><img src=a alt=""></noscript><meta name=a content=b><link rel=icon href=c><style>p {}</style> => head-ends-early
		text<title>a</title><base href=b> => head-ends-early
		<title>a</title><title>b</title> => only-one`)
}

func TestXHTML(t *testing.T) {
	expect(t, asXHTML, `
		<table><tr><td xml:lang="en" xml:space="preserve">a</td></tr></table>
		<table><tr><td>a</td></tr><tbody/></table> => misplaced-element
		<p xml:space="keep"/> => invalid-value
		<p><div/></p> => misplaced-element
		<p data-userId="1"/> => unknown-attribute
		<p lang="en" xml:lang="de"/> => conflicting-values
		<noscript/> => misplaced-element
		<br>x</br> => misplaced-text
		<a xmlns="urn:other"/> => misplaced-element
		<label for="later">a</label><dl><dt>&nonsense;</dt></dl> => malformed-xml`)
}
