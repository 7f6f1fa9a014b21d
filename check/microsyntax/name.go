package microsyntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"webvet/check"
	"webvet/page/css"
)

// NonEmpty accepts anything but the empty string.
func NonEmpty(value string) *Fault {
	if value == "" {
		return faultf("The value is empty. Give one, or remove the attribute.")
	}
	return nil
}

// SingleLine accepts text without line breaks.
func SingleLine(value string) *Fault {
	if strings.ContainsAny(value, "\r\n") {
		return faultf("Remove the line break.")
	}
	return nil
}

// ID accepts an ID, or a reference to one.
func ID(value string) *Fault {
	for i := range len(value) {
		if value[i] <= ' ' && isSpace(value[i]) {
			return faultf("An ID must not hold spaces. Join its words with hyphens.")
		}
	}
	return NonEmpty(value)
}

// IDRefs accepts one or more IDs between spaces.
func IDRefs(value string) *Fault {
	if Trim(value) == "" {
		return faultf("Give one or more IDs, or remove the attribute.")
	}
	return nil
}

// Each judges every token between the spaces of a value.
func Each(value string, syntax Func) *Fault {
	var worst *Fault
	for token := range Fields(value) {
		if worst = worse(worst, syntax(token)); worst != nil && !worst.Warning {
			break
		}
	}
	return worst
}

// uniqueTokens accepts tokens between spaces, each at most once.
func uniqueTokens(value string) *Fault {
	if !strings.ContainsAny(value, whitespace) {
		return nil
	}
	seen := map[string]bool{}
	for token := range Fields(value) {
		if seen[token] {
			return faultf("%s is listed twice. Remove one.", check.Quote(token))
		}
		seen[token] = true
	}
	return nil
}

// HashName accepts a reference to a name, such as "#map".
func HashName(value string) *Fault {
	if len(value) < 2 || value[0] != '#' {
		return faultf(`Write "#" and then the name of the map.`)
	}
	return nil
}

// AccessKeys accepts distinct single characters between spaces.
func AccessKeys(value string) *Fault {
	return worse(uniqueTokens(value), Each(value, func(key string) *Fault {
		if utf8.RuneCountInString(key) > 1 {
			return faultf("%s is more than one character. Put spaces between keys.", check.Quote(key))
		}
		return nil
	}))
}

// NavigableName accepts the name of a frame or window.
func NavigableName(value string) *Fault {
	switch {
	case strings.HasPrefix(value, "_"):
		return faultf(`Names that start with "_" are reserved. Choose another.`)
	case strings.Contains(value, "<") && strings.ContainsAny(value, "\t\n\r"):
		return faultf(`A name must not hold both "<" and a tab or line break. Look for a missing quote.`)
	}
	return NonEmpty(value)
}

var targetKeywords = []string{"_blank", "_self", "_parent", "_top"}

// NavigableTarget accepts the name of a frame or window, or a keyword such as "_blank".
func NavigableTarget(value string) *Fault {
	if strings.HasPrefix(value, "_") {
		return OneOf(value, targetKeywords)
	}
	return NavigableName(value)
}

var reservedElementNames = []string{
	"annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
	"font-face-format", "font-face-name", "missing-glyph",
}

// CustomElementName accepts the name of a custom element.
func CustomElementName(value string) *Fault {
	switch {
	case value == "" || value[0] < 'a' || value[0] > 'z':
		return faultf("The name of a custom element must start with a lower-case letter from a to z.")
	case !strings.Contains(value, "-"):
		return faultf(`The name of a custom element needs a hyphen, as in "my-button".`)
	case value != css.Lower(value):
		return faultf("Write the name of a custom element in lower case.")
	case strings.ContainsAny(value, whitespace+"\x00/>"):
		return faultf(`The name of a custom element must not hold spaces, "/" or ">".`)
	case slices.Contains(reservedElementNames, value):
		return faultf("%s belongs to SVG or MathML. Choose another name.", check.Quote(value))
	}
	return nil
}

// XMLName accepts a name by XML 1.0.
func XMLName(value string) *Fault {
	for at, r := range value {
		if r == ':' || unicode.Is(xmlNameStart, r) {
			continue
		}
		if !unicode.Is(xmlNameRest, r) {
			return faultf("The name must not hold %s.", describe(r))
		} else if at == 0 {
			return faultf(`The name must not start with %s. Start it with a letter or "_".`, describe(r))
		}
	}
	return NonEmpty(value)
}

var (
	xmlNameStart = &unicode.RangeTable{
		R16: ranges('A', 'Z', '_', '_', 'a', 'z', 0xC0, 0xD6, 0xD8, 0xF6, 0xF8, 0x2FF, 0x370, 0x37D, 0x37F, 0x1FFF,
			0x200C, 0x200D, 0x2070, 0x218F, 0x2C00, 0x2FEF, 0x3001, 0xD7FF, 0xF900, 0xFDCF, 0xFDF0, 0xFFFD),
		R32: []unicode.Range32{{Lo: 0x10000, Hi: 0xEFFFF, Stride: 1}},
	}
	xmlNameRest = &unicode.RangeTable{R16: ranges('-', '.', '0', '9', 0xB7, 0xB7, 0x300, 0x36F, 0x203F, 0x2040)}
)

func ranges(bounds ...uint16) (table []unicode.Range16) {
	for pair := range slices.Chunk(bounds, 2) {
		table = append(table, unicode.Range16{Lo: pair[0], Hi: pair[1], Stride: 1})
	}
	return table
}

// ItemProperties accepts the value of itemprop: names, or absolute URLs, between spaces.
func ItemProperties(value string) *Fault {
	if Trim(value) == "" {
		return faultf("Name one or more properties, or remove the attribute.")
	}
	return Each(value, func(name string) *Fault {
		if scheme, _ := cutScheme(name); scheme != "" {
			return URL(name)
		} else if strings.ContainsAny(name, ".:") {
			return faultf(`The property %s holds "." or ":", which only an absolute URL may.`, check.Quote(name))
		}
		return nil
	})
}

// Email accepts an email address as an input of type email does.
func Email(value string) *Fault {
	local, host, _ := strings.Cut(Trim(value), "@")
	valid := all(local, func(c byte) bool { return isTokenByte(c) || strings.IndexByte("/=?{}", c) >= 0 })
	for label := range strings.SplitSeq(host, ".") {
		valid = valid && len(label) <= maxLabel && strings.Trim(label, "-") == label &&
			all(label, func(c byte) bool { return isAlnum(c) || c == '-' })
	}
	if valid {
		return nil
	}
	// Pages put a prompt in the value for a script to clear, and browsers then merely refuse to submit it.
	return warningf("%s is not an email address. For a hint, use the placeholder attribute.", check.Quote(value))
}

// Emails accepts email addresses between commas.
func Emails(value string) *Fault {
	for address := range strings.SplitSeq(value, ",") {
		if fault := Email(address); fault != nil {
			return fault
		}
	}
	return nil
}

// SimpleColor accepts "#" and six hexadecimal digits.
func SimpleColor(value string) *Fault {
	if len(value) == 7 && value[0] == '#' && all(value[1:], isHex) {
		return nil
	}
	return faultf(`Write a colour as "#" and six hexadecimal digits, such as "#ff8800".`)
}
