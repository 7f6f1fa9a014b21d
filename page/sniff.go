package page

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"webvet/page/tag"
)

// prescanSize is how far into a body browsers look for its encoding.
const prescanSize = 1024

var byteOrderMarks = map[string]string{"utf-8": "\xEF\xBB\xBF", "utf-16be": "\xFE\xFF", "utf-16le": "\xFF\xFE"}

// EncodingName returns the Encoding Standard's name for a label, in lower case, or "" for an unknown label.
func EncodingName(label string) string {
	if label == "" {
		return ""
	}
	_, name := charset.Lookup(label)
	return name
}

// declaredName is EncodingName for a label in the document itself, which cannot have been read as UTF-16.
func declaredName(label string) string {
	switch name := EncodingName(label); name {
	case "utf-16be", "utf-16le":
		return "utf-8"
	case "x-user-defined":
		return "windows-1252"
	default:
		return name
	}
}

// sniff chooses an encoding by the standard for the kind of document.
func sniff(in Input) Encoding {
	var e Encoding
	head := view(in.Body[:min(len(in.Body), prescanSize)])
	for name, mark := range byteOrderMarks {
		if strings.HasPrefix(head, mark) {
			e.BOM, head = name, head[len(mark):]
		}
	}
	if in.Kind == Robots {
		e.Name = cmp.Or(e.BOM, "utf-8")
		return e
	}
	_, e.Header = extractMediaType(strings.Join(in.Header["Content-Type"], ","))
	if in.Kind == CSS {
		e.AtCharset = atCharset(head)
	} else {
		e.XML = xmlEncoding(head)
	}
	if e.Name = cmp.Or(e.BOM, EncodingName(e.Header)); e.Name != "" {
		return e
	}
	switch {
	case strings.HasPrefix(head, "<\x00?\x00x\x00"):
		e.Name = "utf-16le"
	case strings.HasPrefix(head, "\x00<\x00?\x00x"):
		e.Name = "utf-16be"
	case in.Kind == HTML:
		e.Name = prescan(head)
	}
	if e.Name = cmp.Or(e.Name, declaredName(e.XML), declaredName(e.AtCharset)); e.Name == "" {
		e.Name, e.Guessed = "utf-8", true
		if in.Kind == HTML && !utf8.Valid(in.Body) {
			e.Name = "windows-1252"
		}
	}
	return e
}

// prescan returns the encoding that the first usable meta tag declares, or "".
func prescan(head string) string {
	for t := range tagsOf(head) {
		if t.tag == tag.Meta {
			if name := declaredName(metaLabel(t.attrs)); name != "" {
				return name
			}
		}
	}
	return ""
}

// metaLabel returns the encoding label in the attributes of a meta element, or "".
func metaLabel(attrs []Attr) string {
	meta := Node{Attrs: attrs}
	if attr := meta.Attr("charset"); attr != nil {
		return attr.Value
	}
	if !strings.EqualFold(meta.Value("http-equiv"), "content-type") {
		return ""
	}
	content := meta.Value("content")
	for at := range len(content) {
		if !hasPrefixFold(content[at:], "charset") {
			continue
		}
		if value, ok := afterEquals(content, at+len("charset")); ok {
			if label, quoted := unquote(value); quoted {
				return label
			}
			return value[:strings.IndexAny(value+";", whitespace+";")]
		}
	}
	return ""
}

// afterEquals returns what follows an equals sign at an offset, with whitespace allowed around it.
func afterEquals(s string, at int) (rest string, ok bool) {
	if at = skipSpace(s, at); at == len(s) || s[at] != '=' {
		return "", false
	}
	return s[skipSpace(s, at+1):], true
}

// unquote returns the text of the quotation that s starts with: "" if it never ends.
func unquote(s string) (text string, quoted bool) {
	if s == "" || s[0] != '"' && s[0] != '\'' {
		return "", false
	}
	if end := find(s, 1, s[0]); end < len(s) {
		text = s[1:end]
	}
	return text, true
}

func xmlEncoding(head string) string {
	if !strings.HasPrefix(head, "<?xml") {
		return ""
	}
	_, rest, _ := strings.Cut(head[:find(head, 0, '>')], "encoding")
	value, _ := afterEquals(rest, 0)
	label, _ := unquote(value)
	return label
}

func atCharset(head string) string {
	if rest, ok := strings.CutPrefix(head, `@charset "`); ok {
		if end := find(rest, 0, '"'); strings.HasPrefix(rest[end:], `";`) {
			return rest[:end]
		}
	}
	return ""
}

// isLate reports whether an offset in the source lies past the bytes that the prescan reads.
func isLate(body []byte, doc *Document, offset int) bool {
	if len(body) <= prescanSize {
		return false
	}
	head := body[len(byteOrderMarks[doc.Encoding.BOM]):prescanSize]
	if doc.Encoding.Name == "utf-8" {
		return offset > len(head)
	}
	return offset > len(transcode(head, doc.Encoding.Name))
}
