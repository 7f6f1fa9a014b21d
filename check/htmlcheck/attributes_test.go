package htmlcheck

import "testing"

func TestAttributes(t *testing.T) {
	expect(t, inBody, `
		<p dir=RTL hidden=until-found inert=INERT data-a.b=c role=x aria-x=y part=a onclick="a()">
		<p inert=true> => invalid-value
		<p data-=a> => unknown-attribute
		<p xml:lang=en> => misplaced-attribute
		<p xmlns:og=a> => unknown-attribute
		<input type=file capture> => invalid-value
		<input type=image src=a alt=b usemap=#c> => obsolete-attribute
		<p contextmenu=a> => obsolete-attribute
		<p its-term=yes its-loc-note="A name" its-mt-confidence=0.9 its-person-ref=/people/a>
		<p its-within-text=maybe its-trem=yes> => invalid-value unknown-attribute
		<p property="og:title name" prefix="og: https://ogp.me/ns#" about="[a:b]">
		<p prefix="og:https://ogp.me/ns#"> => invalid-value
		<x-y anything @at=all></x-y><embed quality=high>
		<x-y dir=up></x-y> => invalid-value?
		<a name=top></a> => obsolete-attribute?
		<a name=top></a><p id=top> => duplicate-id obsolete-attribute?
		<a target=_blank rel=noopener>x</a> => misplaced-attribute
		<ul><li value=1></ul> => misplaced-attribute
		<bdo dir=auto></bdo> => invalid-value
		<time>2031-04-09</time><time datetime=PT1H><b>x</b></time>
		<script src=a>/* licence */</script><script type=module async></script><script type=text/x-template><p></script>
		<script src=a>run()</script> => invalid-text
		<script type="text/javascript; charset=utf-8" src=a></script> => invalid-value
		<script type=application/json src=a></script> => misplaced-attribute
		<script type=importmap>{"imports": 1}</script> => invalid-text
		<script type=speculationrules>[]</script> => invalid-text
		<script src=a charset=latin1></script> => invalid-value
		<link rel=stylesheet href=a><link property=a href=b><meta property=a content=b>
		<link rel=icon href=a> => misplaced-element
		<meta name=a content=b> => misplaced-element`)
	expect(t, inHead, `
		<link rel=preload as=image imagesrcset="a 1w" imagesizes=1px><link rel=modulepreload href=a>
		<link rel=preload href=a> => missing-attribute
		<link rel=preload as=worker href=a> => invalid-value
		<link rel=preload as=font imagesrcset=a> => misplaced-attribute
		<link rel=icon href=a integrity=sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=> => malformed-tag misplaced-attribute
		<link rel="alternate stylesheet" href=a> => missing-attribute
		<meta name=a http-equiv=refresh content=1> => misplaced-attribute
		<meta http-equiv=pragma content=no-cache> => invalid-value
		<meta http-equiv=X-UA-Compatible content="IE=edge"><meta name=theme-color media=print content=red>
		<meta name=description content=a><meta name=description content=b> => only-one
		<script></script><base href=a> => misplaced-element`)
}

func TestImages(t *testing.T) {
	expect(t, inBody, `
		<img src=a title=b><figure><img src=a><figcaption>b</figcaption></figure>
		<figure><img src=a>text<figcaption>b</figcaption></figure> => missing-alt
		<img alt=""> => missing-attribute
		<img srcset="a 1w" alt=""> => missing-attribute
		<img src=a sizes=1px alt=""> => misplaced-attribute
		<img srcset="a 1w" sizes=auto alt=""> => conflicting-values
		<picture><source srcset="a 1w" type=image/avif><img src=a alt="" loading=lazy sizes=auto></picture>
		<picture><source srcset=a><source srcset=b><img src=c alt=""></picture> => missing-attribute
		<picture><source src=a><img src=c alt=""></picture> => misplaced-attribute
		<img src=a alt=b usemap=#m><map name=m><area href=a alt=b shape=circle coords=1,2,3></map>
		<img src=a alt=b usemap=#M><map name=m id=n></map> => broken-reference conflicting-values
		<map name=m><area shape=poly coords=1,2></map> => invalid-value
		<video><track src=a default><track src=b kind=chapters default></video>
		<video><track src=a default><track src=b kind=captions default></video> => only-one`)
}

func TestForms(t *testing.T) {
	expect(t, inBody, `
		<input type=DATE min=2031-01-01 value="" step=any><input type=email multiple value="a@b.c, d@e.f">
		<input type=date value=tomorrow> => invalid-value
		<input type=checkbox placeholder=a> => misplaced-attribute
		<input type=submit size=9> => misplaced-attribute?
		<input type=number min=2 max=1> => conflicting-values?
		<input type=email autocomplete="work email"><input type=hidden autocomplete=name>
		<input type=tel autocomplete=email> => invalid-value
		<input type=hidden autocomplete=off> => invalid-value
		<select autocomplete="country webauthn"></select> => invalid-value
		<input type=button> => missing-attribute
		<input list=a form=a><p id=a> => broken-reference broken-reference
		<button type=button formmethod=post>a</button> => misplaced-attribute
		<button command=--spin commandfor=a>b</button><p id=a>
		<button popovertarget=a>b</button> => broken-reference?
		<label for=a>b <input id=a><input type=hidden></label><label for=c>d</label><x-y id=c></x-y>
		<label for=a>b <input></label> => label-control
		<select><option selected>a<option selected>b</select> => select-options
		<select required size=2><option>a</select><datalist><option></datalist>
		<textarea wrap=hard></textarea> => missing-attribute
		<meter value=2 low=1 high=3 optimum=0 max=3></meter><progress value=1></progress>
		<meter value=1 low=0.7 high=0.2></meter> => conflicting-values
		<input autofocus><dialog><input autofocus></dialog><div popover><input autofocus></div>
		<input autofocus><input autofocus> => only-one`)
}

func TestMicrodata(t *testing.T) {
	expect(t, inBody, `
		<div id=a><p itemprop=b></p></div><div itemscope itemref=a itemtype=https://a.example/b itemid=c></div>
		<div itemtype=https://a.example/b></div> => misplaced-attribute
		<div itemscope itemref=a></div> => broken-reference
		<div itemscope itemref=a><p id=a></p></div> => microdata
		<div itemscope itemref="a b"></div><div id=a><p id=b></p></div> => microdata
		<div itemscope itemprop=a><p itemprop=b></p></div> => microdata
		<div itemscope><p itemscope itemprop=a id=a itemref=b></p></div><p itemscope itemprop=b id=b itemref=a> => microdata`)
}

func TestTables(t *testing.T) {
	expect(t, inBody, `
		<table><tr><th id=a rowspan=0>a<td headers=a>b<tr><td>c</table>
		<table><tr><td colspan=2>a<td>b<tr><td>c<td colspan=2>d</table>
		<table><tr><td>a<td rowspan=2>b<tr><td colspan=2>c</table> => table-model
		<table><tr><td rowspan=2>a</table> => table-model
		<table><tr><td>a<tr></table> => table-model
		<table><tr><td>a<td>b<tr><td>c<tr><td>d</table> => table-row-width?
		<table><tr><th id=a>a</table><table><tr><td headers=a>b</table> => broken-reference`)
}
