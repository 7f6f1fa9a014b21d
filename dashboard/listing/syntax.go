package listing

import (
	"strings"

	"golang.org/x/net/html"
)

// Syntax is what a piece of source is, for its colour.
type Syntax uint8

// The kinds of syntax.
const (
	Plain Syntax = iota
	Tag
	Name
	Value
	Comment
)

// String is the name of the class that colours it.
func (s Syntax) String() string {
	return [...]string{Plain: "plain", Tag: "element", Name: "name", Value: "value", Comment: "comment"}[s]
}

// Language says how to colour a source.
type Language uint8

// The languages.
const (
	Text Language = iota
	Markup
	CSS
)

// colours returns the Syntax of each byte. Text may start anywhere, and is then soon read right.
func colours(text string, language Language) []Syntax {
	out := make([]Syntax, len(text))
	switch language {
	case Markup:
		colourMarkup(text, out)
	case CSS:
		colourCSS(text, out)
	}
	return out
}

func fill(out []Syntax, syntax Syntax) {
	for i := range out {
		out[i] = syntax
	}
}

func colourMarkup(text string, out []Syntax) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for at := 0; ; {
		kind := tokens.Next()
		end := at + len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return
		case html.CommentToken, html.DoctypeToken:
			fill(out[at:end], Comment)
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			colourTag(text[at:end], out[at:end])
		}
		at = end
	}
}

func colourTag(tag string, out []Syntax) {
	const spaces = " \t\r\n\f"
	fill(out, Tag)
	at := strings.IndexAny(tag, spaces)
	if at < 0 {
		return
	}
	inside := strings.TrimSuffix(tag[:len(tag)-1], "/")
	for at < len(inside) {
		if out[at] = Name; inside[at] != '=' {
			at++
			continue
		}
		value := strings.TrimLeft(inside[at+1:], spaces)
		end := len(inside) - len(value)
		if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			end += through(value, 1, value[:1])
		} else if length := strings.IndexAny(value, spaces); length >= 0 {
			end += length
		} else {
			end = len(inside)
		}
		fill(out[at+1:end], Value)
		at = end
	}
}

// through returns the length of text up to the end of the first closer after from, or all of it.
func through(text string, from int, closer string) int {
	if at := strings.Index(text[from:], closer); at >= 0 {
		return from + at + len(closer)
	}
	return len(text)
}

func colourCSS(text string, out []Syntax) {
	// start is where the selector or declaration under way began, and colon its first colon.
	start, colon := 0, -1
	paint := func(end int, syntax Syntax) {
		for i := start; i < end; i++ {
			if out[i] == Plain {
				out[i] = syntax
			}
		}
	}
	for at := 0; at < len(text); {
		length := 1
		switch c := text[at]; {
		case strings.HasPrefix(text[at:], "/*"):
			length = through(text[at:], 2, "*/")
			fill(out[at:at+length], Comment)
		case c == '"' || c == '\'':
			length = through(text[at:], 1, text[at:at+1])
			fill(out[at:at+length], Value)
		case c == ':' && colon < 0:
			colon = at
		case c == '{':
			paint(at, Tag)
			start, colon = at+1, -1
		case c == ';' || c == '}':
			paint(colon, Name)
			start, colon = at+1, -1
		}
		at += length
	}
}
