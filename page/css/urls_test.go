package css

import (
	"fmt"
	"strings"
	"testing"
)

func TestURLs(t *testing.T) {
	for src, want := range map[string]string{
		`color: rgb(0 0 0)`:                                        ``,
		`background: URL( a.png )`:                                 `a.png=a.png`,
		`background: url(a.png`:                                    `a.png=a.png`,
		`a{background:u\72l(a\ b.png),src('c\2e png')}`:            `a b.png=a\ b.png c.png=c\2e png`,
		`@import "a.css" supports(mask:url(no));@IMPORT url("b");`: `import:a.css=a.css import:b=b`,
		`<!-- @import url(a); -->`:                                 `import:a=a`,
		`@font-face{src:url(f) format("woff")}a{mask:url(m)}`:      `font:f=f m=m`,
		`a{b:-webkit-image-set("a" 1x type("image/png"),url(b))}`:  `a=a b=b`,
		`/* url(a) */a{content:"url(b)";--c:url(c);d:url()}`:       ``,
		`@namespace url(a);@supports (b:url(b)){a{b:url(c)}}`:      `c=c`,
		`@-moz-document url(a){} @property --a{x:url(b)}`:          ``,
		`a{b:url(a b);c:url(c)}`:                                   `c=c`,
	} {
		var got []string
		for _, url := range URLs(src) {
			role := map[[2]bool]string{{true, false}: "import:", {false, true}: "font:"}[[2]bool{url.Import, url.Font}]
			got = append(got, fmt.Sprintf("%s%s=%s", role, url.Ref, src[url.Start:url.End]))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("URLs(%q) = %q, want %q", src, got, want)
		}
	}
}
