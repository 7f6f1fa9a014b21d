package css

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
)

var kindNames = [...]string{
	Ident: "ident", AtKeyword: "at", Hash: "hash", String: "string", BadString: "bad-string", URLToken: "url", BadURL: "bad-url",
	Delim: "delim", Number: "number", Percentage: "percentage", Dimension: "dimension", CDO: "cdo", CDC: "cdc", Colon: "colon",
	Function: "function", LeftParen: "open", RightParen: "close",
}

func TestTokens(t *testing.T) {
	for src, want := range map[string]string{
		`-a --b - -- @c @ #1 # é`:        "ident:-a ident:--b delim:- ident:-- at:c delim:@ hash:1 delim:# ident:é",
		`1 +.5 -2e1 1e 3.% 4% 1e+2px 1.`: "number:1 number:0.5 number:-20 dimension:1e number:3 delim:. delim:% percentage:4 dimension:100px number:1 delim:.",
		"\\41 b \\000041b \\41\r\nb \\:": "ident:Ab ident:Ab ident:Ab ident::",
		"\\0  \\d800  \\110000  a\x00":   "ident:\uFFFD ident:\uFFFD ident:\uFFFD ident:a\uFFFD",
		"\\\na\\":                        "delim:\\ ident:a\uFFFD",
		"'a\\\r\nb\"' \"c\n'd\\":         "string:ab\" bad-string:c string:d",
		`url( a ) url("b") url(c d\)) x`: "url:a function:url string:b close: bad-url:c ident:x",
		`a/**/b <!-- --> /*/ c`:          "ident:a ident:b cdo: cdc:",
	} {
		var got []string
		for s, token := (scanner{src: src}), new(Token); ; {
			if s.next(token); token.Kind == EOF {
				break
			}
			number := ""
			if token.Kind >= Number && token.Kind <= Dimension {
				number = fmt.Sprint(token.Number)
			}
			got = append(got, kindNames[token.Kind]+":"+number+token.Value)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q:\n got %q\nwant %q", src, strings.Join(got, " "), want)
		}
	}
}

func outline(src string) string {
	var parts []string
	for item := range Sheet(src) {
		part := [...]string{Declaration: "decl", QualifiedRule: "rule", AtRule: "@", BlockEnd: "end", Junk: "junk"}[item.Kind]
		if item.Kind != BlockEnd {
			part += "(" + strings.TrimSpace(item.Name.Value+" "+item.Tokens.Text(src)) + ")"
		}
		if item.Important {
			part += "!"
		}
		if item.Fault.Code != 0 {
			part += "?" + src[item.Fault.Start:item.Fault.End]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestRecovery(t *testing.T) {
	for src, want := range map[string]string{
		`a{b:c ! IMPORTANT;;d:e}`: "rule(a) decl(b c)! decl(d e) end",
		`a{b:hover{c:d}--e:{f}}`:  "rule(a) rule(b:hover) decl(c d) end decl(--e {f}) end",
		`a{b c;d:(;);@e f}g{}`:    "rule(a) junk(b c) decl(d (;)) @(e f) end rule(g) end",
		`a;b{}}c{}`:               "rule(a;b) end rule(}c)?} end",
		`@media x{a:b;c{}}`:       "@(media x) rule(a:b;c) end end",
		`a{@media x{a:b;c{}}}`:    "rule(a) @(media x) decl(a b) rule(c) end end end",
		"a{b:'c\n;d:e":            "rule(a) decl(b 'c)?'c decl(d e) end?{",
		`a{b:c(}d{}`:              "rule(a) decl(b c(}d{})?c( end?{",
		`<!--a{}--> /*`:           "rule(a) end junk()?/*",
	} {
		if got := outline(src); got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestDeclarations(t *testing.T) {
	got := maps.Collect(Declarations(` DISPLAY : block; junk; Color: rgb(0 0 0) !important; display: none /* last */`))
	if want := map[string]string{"display": "none", "color": "rgb(0 0 0)"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// checkShape fails unless items come in order, blocks balance and every span lies in the source.
func checkShape(t *testing.T, src string) {
	depth, at, stopped := 0, int32(0), false
	for item := range Sheet(src) {
		if item.Start < at || item.End < item.Start || int(item.End) > len(src) || int(item.Fault.End) > len(src) {
			t.Fatalf("%q: item at %d-%d follows %d", src, item.Start, item.End, at)
		}
		for i, token := range item.Tokens {
			if closer := token.Kind.closer(); closer != EOF && item.Tokens.At(item.Tokens.After(i)-1).Kind != closer {
				t.Fatalf("%q: the block at %d has no closer", src, token.Start)
			}
		}
		if item.Block {
			depth++
		} else if item.Kind == BlockEnd {
			depth--
		}
		at, stopped = item.End, len(src) > MaxDepth
	}
	if depth != 0 && !stopped {
		t.Fatalf("%q: %d blocks are left open", src, depth)
	}
	for _, url := range URLs(src) {
		if url.Start >= url.End || int(url.End) > len(src) {
			t.Fatalf("%q: bad URL %+v", src, url)
		}
	}
}

func TestAnyTextHasASoundShape(t *testing.T) {
	pieces := strings.Split("a|--b|:|;|{|}|(|)|[|]|url(|'|\"|\\|\n| |/*|*/|@import|@media|1|.|-|!important|\x00|é", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		var src strings.Builder
		for range random.IntN(16) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkShape(t, src.String())
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`@import "a";@media (a){b[c='d']{e:url( f\) ) 1.5e3px!important;--g:{h}}}/* i */`)
	f.Fuzz(checkShape)
}
