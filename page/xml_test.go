package page

import (
	"strings"
	"testing"
)

func TestXMLTree(t *testing.T) {
	doc := mustParse(t, Input{Kind: XHTML, Body: []byte(`<?xml version="1.0" standalone='no' ?>` + "\r\n" +
		`<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "x" [<!ENTITY ns "` + svgURI + `"><!ENTITY mark "<b>&#38;#60;&copy;</b>">
		<!ELEMENT p (#PCDATA)><!ATTLIST s:svg xmlns:l CDATA #FIXED "` + xlinkURI + `" kind (a|b) #IMPLIED>]>` +
		`<html xmlns="` + xhtmlURI + `"><P title="a` + "\r\n" + `b&#10;">x` + "\r" + `&mark;<![CDATA[<&]]>y</P><!--c-->` +
		`<s:svg xmlns:s="&ns;" l:href="z"><q xmlns=""/></s:svg></html>`)})
	want := `| <!DOCTYPE html "-//W3C//DTD XHTML 1.1//EN" "x">
| <html>
|   xmlns="` + xhtmlURI + `"
|   <P>
|     title="a b
"
|     "x
"
|     <b>
|       "<©"
|     "<&y"
|   <!-- c -->
|   <svg svg>
|     xlink href="z"
|     xmlns:l="` + xlinkURI + `"
|     xmlns:s="` + svgURI + `"
|     <other q>
|       xmlns=""
`
	if got := dumped(doc.Root); got != want || len(doc.Errors) > 0 {
		t.Errorf("errors %v\n%s", doc.Errors, got)
	}
	if at := doc.Elements[2].Span; doc.Source[at.Start:at.End] != "&mark;" {
		t.Errorf("an element from an entity is at %v", at)
	}
}

func TestMalformedXML(t *testing.T) {
	for _, c := range []struct{ body, at, says string }{
		{"", "", "no root"},
		{"<a><b></a>", "</a>", "closed with </b>"},
		{"<a>x", "x", "closed with </a>"},
		{"<a/></a>", "</a>", "no start tag"},
		{"<a/><b/>", "<b", "after the end of the root"},
		{"<a/>x", "x", "outside the root"},
		{"<a b/>", "/", "needs a value"},
		{"<a b=c/>", "c", "in quotes"},
		{"<a b='1'c='2'/>", "c", "needs a space"},
		{"<a b='1' b='2'/>", "b='2'", "twice"},
		{"<a b='<'/>", "<", "&lt;"},
		{"<a>x & y</a>", " ", "&amp;"},
		{"<a b='?c&d=e'/>", "&d", "&amp;"},
		{"<!DOCTYPE html><a>&nbsp;</a>", "&nbsp;", "not declared"},
		{"<a>&#1;</a>", "&#1;", "character reference"},
		{"<a>\x0C</b>", "\x0C", "U+000C"},
		{"<a>]]></a>", "]", "]]&gt;"},
		{"<a><!-- -- --></a>", "--", "inside a comment"},
		{"<!doctype html><a/>", "<!", "upper-case"},
		{"\n<?xml version='1.0'?><a/>", "<?xml", "very first"},
		{"<?xml encoding='utf-8'?><a/>", "<?xml", "version"},
		{"<a><b xmlns:p='u'/><p:c/></a>", "<p:c/>", "not declared"},
		{"<a xmlns:p='u' xmlns:q='u' p:b='' q:b=''/>", "q:b=''", "two prefixes"},
		{"<a xmlns:xml='u'/>", "xmlns:xml='u'", "reserved"},
		{"<a:b:c/>", "<a:b:c/>", "one colon"},
		{"<!DOCTYPE a [<!ENTITY e 'x'y>]><a/>", "y", "end of the entity"},
		{"<!DOCTYPE a [<!ATTLIST a b TEXT 'c'>]><a/>", "TEXT", "not a type"},
		{"<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "&e;", "itself"},
		{"<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</b></a>", "&e;", "closed with </b>"},
	} {
		doc := mustParse(t, Input{Kind: SVG, Body: []byte(c.body)})
		if len(doc.Errors) != 1 {
			t.Errorf("%q has errors %v", c.body, doc.Errors)
			continue
		}
		if e := doc.Errors[0]; doc.Source[e.Span.Start:e.Span.End] != c.at || !strings.Contains(e.Name, c.says) {
			t.Errorf("%q: %s: %s", c.body, describeErrors(doc), e.Name)
		}
	}
}

func TestExternalEntitiesAreLeftOut(t *testing.T) {
	doc := mustParse(t, Input{Kind: SVG, Body: []byte(`<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY e SYSTEM "xml_test.go">]><a>[&e;&fromDTD;]</a>`)})
	if len(doc.Errors) > 0 || doc.Root.Text() != "[]" {
		t.Errorf("errors %v, text %q", doc.Errors, doc.Root.Text())
	}
}

func TestStyleSheetInstructions(t *testing.T) {
	doc := mustParse(t, Input{Kind: SVG, Body: []byte(`<?xml-stylesheet href="a&amp;" href='b' ?><?xml-stylesheet href=c?><?other x?><a/>`)})
	in := doc.Instructions
	if len(doc.Errors) > 0 || len(in) != 3 || len(in[0].Attrs) != 2 || in[0].Attrs[0].Value != "a&" || in[0].Malformed || !in[1].Malformed {
		t.Errorf("errors %v, instructions %+v", doc.Errors, in)
	}
}
