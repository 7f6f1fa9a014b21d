package microsyntax

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"
)

// syntaxes lists, between "¦", values that are valid, that get a warning and that are wrong.
var syntaxes = []struct {
	name                  string
	syntax                Func
	valid, doubtful, fail string
}{
	{"URL", URL,
		"¦ a.html ¦../a?b=c&d#e¦//example.com¦HTTPS://EXAMPLE.com:/%41¦http://[::1]:80/¦http://10.0.0.1¦http://127.1¦http://bücher.example/ä¦" +
			"http://a_b.example¦mailto:a@example.com¦javascript:f({a: 1})¦file:///c:/a¦data:,a¦data:image/gif;base64,R0k%3D¦1a:b¦data:,a#b",
		"",
		"data:image/svg+xml,%3Csvg%20fill='#000'¦a b¦a\tb¦a\\b¦?a[]=1¦#a#b¦100%¦%4¦a|b¦{{url}}¦\ufffd¦\u0091¦http:a¦http://¦///a¦http://u:p@a¦http://a:65536¦http://a:b¦http://a..b¦" +
			"http://a b¦http://[a]¦http://1.2.3.256¦http://1.02.3.4¦http://0x7f.1¦http://a.1¦http://xn--a¦http://%ff¦file:a¦tel:1 2¦" +
			"data:a¦data:image,a¦data:image/svg+xml;utf8,a¦data:;base64,AAA¦data:;base64,A=AA¦http://" + strings.Repeat("é", 2000)},
	{"NonEmptyURL", NonEmptyURL, "#", "", "¦ \n"},
	{"AbsoluteURLs", AbsoluteURLs, "https://a.example/A urn:b", "", "¦/a¦a:b a:b"},
	{"PingURLs", PingURLs, "¦/a https://b.example", "", "/a mailto:b"},
	{"Srcset", Srcset, "a¦a,b 2x¦a, b 1.5x¦ a 1w ,b 2w ", "", "¦a,¦,a¦a 1x,,b 2x¦a 0x¦a +1x¦a 1.5w¦a 1W¦a 1w 1h¦a 1w, b¦a, b 1.0x¦a b.png 2x¦a|b"},
	{"SrcsetWithSizes", SrcsetWithSizes, "a 1w", "", "a¦a 2x"},
	{"Sizes", Sizes, "0¦100vw¦AUTO, 50VW¦(width > 30em) calc(50vw - 1em), min(9px, 1em)", "",
		"¦1¦50%¦-1px¦1px, 2px¦1px,¦1px, auto¦calc(1px¦1deg¦var(--a)¦screen 1px, 2px¦(min-width:) 1px, 2px"},
	{"MediaQueryList", MediaQueryList, "¦ ¦print¦ONLY screen and (min-width: 0)¦(1px < width <= 2em), not print¦(-webkit-min-device-pixel-ratio: 2)",
		"(max-witdh: 1px)¦(min-device-pixel-ratio: 2)",
		"(max-device-width: 9px)¦(1)¦tv¦screen, projection¦scren¦screen,¦screen and¦screen and(color)¦(min-width: 400)¦(color: 1em)¦(orientation: up)¦screen;"},
	{"Color", Color, "red¦#0f0¦oklch(70% 0.1 20)", "", "¦redd¦#12¦red blue"},
	{"SimpleColor", SimpleColor, "#00FFaa", "", "#0f0¦red"},
	{"Date", Date, "2000-02-29¦0001-01-01¦1234567890123456789012000-02-29", "", "¦1900-02-29¦0000-01-01¦999-01-01¦2025-13-01¦2025-1-01¦2025-01-01 "},
	{"Month", Month, "2025-12", "", "2025-00¦2025"},
	{"Week", Week, "2020-W53", "", "2021-W53¦2020-W00¦2020-w01"},
	{"Time", Time, "00:00¦23:59:59.999", "", "24:00¦9:00¦12:60¦12:00:60¦12:00:00.¦12:00:00.1234"},
	{"LocalDateTime", LocalDateTime, "2025-01-31T09:30¦2025-01-31 09:30:01", "", "2025-01-31T09:30Z¦2025-01-31t09:30"},
	{"DateWithOptionalTime", DateWithOptionalTime, "2025-01-31¦2025-01-31T09:30-0800¦2025-01-31 09:30Z", "",
		"2025-01-31T09:30¦2025-01-31T09:30+24:00¦2025-01-31T09:30-00:00¦2025-01-31T09:30+01"},
	{"TimeElementValue", TimeElementValue, "2025¦ 12-31 ¦--02-29¦Z¦+01:00¦P1D¦PT1H0.5S¦4h 18 m 3.2s¦1w", "", "¦today¦02-30¦P¦P1DT¦P1Y¦PT1.5H¦PT1S1H¦1h 2H¦09:30Z"},
	{"Integer", Integer, "0¦-007", "", "¦+1¦1.0¦ 1¦-"},
	{"NonNegativeInteger", NonNegativeInteger, "0¦99999999999999999999999", "", "¦-0¦10px¦5%"},
	{"PositiveInteger", PositiveInteger, "01", "", "00¦-1"},
	{"IntegerBetween", IntegerBetween(1, 1000), "1¦1000", "", "¦0¦1001¦+1"},
	{"Float", Float, "1¦-.5¦1.5E-3¦1e999", "", "¦1.¦+1¦1e¦e1¦NaN¦0x1¦1_0"},
	{"NonNegativeFloat", NonNegativeFloat, "0¦-0", "", "-0.1"},
	{"Step", Step, "ANY¦0.1", "", "0¦-1"},
	{"RectangleCoords", RectangleCoords, "-1,0,2.5,3", "", "1,2,3¦1, 2,3,4¦3,2,1,4"},
	{"CircleCoords", CircleCoords, "1,2,0", "", "1,2¦1,2,-3"},
	{"PolygonCoords", PolygonCoords, "1,2,3,4,5,6", "", "1,2,3,4¦1,2,3,4,5,6,7"},
	{"IconSizes", IconSizes, "any¦16x16 32X32", "", "¦16¦016x16¦16x16,32x32¦1x1 1X1"},
	{"Language", Language, "de¦EN-gb¦und-Latn¦zh-Hant-TW¦zh-yue¦es-419¦de-CH-1996¦fil¦en-u-ca-gregory¦x-default¦qaa", "iw¦i-klingon",
		"¦en_US¦en-¦e¦jp¦eng¦english¦en-UK¦en-840¦en-Abcd¦zh-CHS¦en-US-posix¦en-a-bb¦en-x¦en-u-x-a"},
	{"MIMEType", MIMEType, `text/html¦a/b+c ; d=e;f="g\", h"`, "", `¦text¦text/¦a/b ¦a/b;¦a/b;c¦a/b;c=d, e¦a/b;c="d`},
	{"Accept", Accept, "image/*, .tar.gz,text/plain", "", "¦png¦*/*¦.a,¦.a .b¦a/b;c=d"},
	{"EncodingName", EncodingName, "UTF-8¦windows-1252", "", "¦utf8¦latin1¦klingon"},
	{"MetaCharset", MetaCharset, "text/html;charset=utf-8¦TEXT/HTML; charset=UTF-8", "", "text/html¦text/plain; charset=utf-8¦text/html; charset=big5"},
	{"Refresh", Refresh, "5¦0; URL=/a", "", "¦1.5¦0;url=a¦0; a¦0; url=¦0; url='a'¦0; url=a b"},
	{"ID", ID, "1¦a\u00a0b", "", "¦a b"},
	{"IDRefs", IDRefs, " a b ", "", " "},
	{"SingleLine", SingleLine, "¦a b", "", "a\nb"},
	{"HashName", HashName, "#a", "", "#¦map"},
	{"AccessKeys", AccessKeys, "¦a A ぬ", "", "ab¦a a"},
	{"NavigableTarget", NavigableTarget, "_BLANK¦main", "", "¦_new¦a\n<b"},
	{"NavigableName", NavigableName, "main", "", "_blank"},
	{"CustomElementName", CustomElementName, "a-¦math-α", "", "¦button¦1-a¦a-B¦font-face¦a-b c"},
	{"XMLName", XMLName, "_a-1.é¦a:b", "", "¦1a¦-a¦a b"},
	{"ItemProperties", ItemProperties, "name https://a.example/b", "", "¦a.b"},
	{"Emails", Emails, "a+b@c, d@e.f", "a¦a@-b¦a@b,", ""},
	{"Autocomplete", Autocomplete, "OFF¦name¦section-a billing work tel webauthn", "",
		"¦nope¦emial¦billing¦webauthn¦home name¦name email¦name billing¦billing section-a name¦off name"},
	{"LinkRel", LinkRel, "¦shortcut icon¦my-own¦preview", "styleshet¦nofollow", "next NEXT"},
	{"AnchorRel", AnchorRel, "noopener ugc", "stylesheet¦nofolow", ""},
	{"FormRel", FormRel, "search", "author", ""},
	{"Sandbox", Sandbox, "¦ALLOW-FORMS allow-scripts", "allow-scripts allow-same-origin",
		"allow-all¦allow-forms allow-forms¦allow-top-navigation allow-top-navigation-by-user-activation"},
	{"Integrity", Integrity, "¦sha256-" + strings.Repeat("A", 43) + "=?x", "sha384-AAAA", "md5-AAAA¦sha256-"},
	{"CSP", CSP,
		"¦default-src 'self' https: *.a.example:* wss://b.example/c;; sandbox, script-src 'nonce-YQ==' *¦trusted-types a 'allow-duplicates'",
		"img-src a script-src b¦referrer a¦script-src nonce-a",
		"img-src¦img-src ‘self’¦img-src 'none' a¦img-src 'slef'¦img-src: a¦img-src a:b¦frame-ancestors 'nonce-a'¦sandbox a¦report-uri¦" +
			"img-src self¦img-src a; img-src b¦imgsrc a¦script-src 'sha256-YQ=='¦report-to a b¦upgrade-insecure-requests a¦webrtc a¦script-src 'nonce-'"},
	{"ImportMap", ImportMap, `{}¦{"imports":{"a/":"./a/"},"scopes":{"/b":{"c":"https://c.example"}},"integrity":{"/d":""}}`, "",
		`¦[]¦{"a":1}¦{"imports":[]}¦{"imports":{"":"/a"}}¦{"imports":{"a":1}}¦{"imports":{"a/":"/a"}}¦{"imports":{"a":"a"}}¦` +
			`{"scopes":{"/a":1}}¦{"integrity":{"/a":1}}`},
	{"SpeculationRules", SpeculationRules,
		`{"tag":"t","prefetch":[{"urls":["a"],"eagerness":"immediate"}],"prerender":[{"where":{"and":[{"not":{"selector_matches":["a"]}},{"href_matches":{"pathname":"/a"}}]}}]}`, "",
		`{}¦{"prefetch":{}}¦{"prefetch":[1]}¦{"prefetch":[{}]}¦{"prefetch":[{"urls":[]}]}¦{"prefetch":[{"urls":[""]}]}¦{"prefetch":[{"urls":["a"],"a":1}]}¦` +
			`{"prefetch":[{"urls":["a"],"source":"document"}]}¦{"prefetch":[{"where":{}}]}¦{"prefetch":[{"where":{"not":{"href_matches":"a"},"href_matches":"a"}}]}`},
	{"Keywords", OrEmpty(Keywords("kilo", "watt")), "¦KILO watt", "", "\u212ailo¦kilo Kilo"},
}

func values(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, "¦")
}

func verdict(fault *Fault) string {
	switch {
	case fault == nil:
		return "valid"
	case fault.Warning:
		return "warning"
	}
	return "error"
}

func TestSyntaxes(t *testing.T) {
	for _, s := range syntaxes {
		for want, list := range map[string]string{"valid": s.valid, "warning": s.doubtful, "error": s.fail} {
			for _, value := range values(list) {
				if fault := s.syntax(value); verdict(fault) != want {
					t.Errorf("%s(%.60q) = %v, want %s", s.name, value, fault, want)
				} else if fault != nil {
					checkWording(t, fault)
				}
			}
		}
	}
}

func checkWording(t *testing.T, fault *Fault) {
	t.Helper()
	if m := fault.Message; !strings.HasSuffix(m, ".") && !strings.HasSuffix(m, "?") || len(m) > 700 {
		t.Errorf("%q is not a short sentence", m)
	}
}

func TestMessagesNameTheRemedy(t *testing.T) {
	for want, fault := range map[string]*Fault{
		`"%20"`: URL("a b"), `"%7C"`: URL("a|b"), `"ja"`: Language("jp"), `"en"`: Language("eng"), `"GB"`: Language("en-UK"),
		`"px"`: NonNegativeInteger("10px"), `"email"`: Autocomplete("emial"), `"_blank"`: NavigableTarget("_blnak"),
		"01 to 28": Date("2025-02-29"), `"'self'"`: CSP("img-src 'slef'"),
	} {
		if !strings.Contains(fault.Message, want) {
			t.Errorf("%q does not say %s", fault.Message, want)
		}
	}
}

func TestOrdinaryURLsAllocateNothing(t *testing.T) {
	for _, ref := range []string{"../library/os.html#os.stat", "https://www.example.com:8080/a/b%20c?d=e#f", "mailto:a@example.com"} {
		if n := testing.AllocsPerRun(10, func() { _ = URL(ref) }); n != 0 {
			t.Errorf("URL(%q) allocates %v times", ref, n)
		}
	}
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		date := fmt.Sprintf("%04d-%02d-%02d", 1+random.IntN(3000), random.IntN(14), 25+random.IntN(8))
		if _, err := time.Parse(time.DateOnly, date); (err == nil) != (Date(date) == nil) {
			t.Fatalf("Date(%q) = %v, but time.Parse says %v", date, Date(date), err)
		}
		number := random.NormFloat64() * 1e6
		if got, valid := parseFloat(strconv.FormatFloat(number, "efg"[random.IntN(3)], -1, 64)); !valid || got != number {
			t.Fatalf("parseFloat read %v as %v, %v", number, got, valid)
		}
		text := string([]rune{random.Int32N(0x250), random.Int32N(0x80), random.Int32N(0x80)})
		if ref := "https://example.com/" + url.PathEscape(text) + "?" + url.QueryEscape(text); URL(ref) != nil {
			t.Fatalf("URL(%q) = %v", ref, URL(ref))
		}
	}
}

func FuzzSyntaxes(f *testing.F) {
	for i, s := range syntaxes {
		for _, value := range values(s.valid) {
			f.Add(uint8(i), value)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, value string) {
		if fault := syntaxes[int(which)%len(syntaxes)].syntax(value); fault != nil {
			checkWording(t, fault)
		}
	})
}

func BenchmarkURL(b *testing.B) {
	for _, ref := range []string{"../library/os.html#os.stat", "https://www.example.com/docs/current/index.html?page=2"} {
		b.Run(ref[:5], func(b *testing.B) {
			b.SetBytes(int64(len(ref)))
			for b.Loop() {
				_ = URL(ref)
			}
		})
	}
}
