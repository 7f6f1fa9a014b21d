package page

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"slices"
	"strings"
)

// Parse decodes and parses a response. Faults in it are the document's Errors.
// The only error returned is a *LimitError.
func Parse(in Input) (doc *Document, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *LimitError:
			doc, err = nil, cause
		default:
			panic(cause)
		}
	}()
	checkSize(len(in.Body))
	switch in.Kind {
	case HTML:
		doc = parseHTML(in)
	case XHTML, SVG:
		doc = decode(in, sniff(in))
		parseXML(doc)
	case Sitemap:
		doc = parseSitemap(in)
	default:
		doc = decode(in, sniff(in))
	}
	if doc.Root != nil && doc.index() > MaxDepth {
		return nil, tooDeep()
	}
	slices.SortStableFunc(doc.Errors, func(a, b ParseError) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return doc, nil
}

func checkSize(size int) {
	if size > MaxSize {
		panic(&LimitError{"bytes", MaxSize})
	}
}

func parseHTML(in Input) *Document {
	encoding := sniff(in)
	doc, declared := buildHTML(in, encoding)
	certain := encoding.BOM != "" || EncodingName(encoding.Header) != "" || strings.HasPrefix(encoding.Name, "utf-16")
	if certain || declared == "" {
		return doc
	}
	// A meta element that the prescan missed still decides ("changing the encoding while parsing").
	if declared != encoding.Name {
		doc.Release()
		encoding.Name = declared
		doc, _ = buildHTML(in, encoding)
	}
	doc.Encoding.Guessed = false
	return doc
}

// buildHTML also returns the first known encoding that a meta element declares.
func buildHTML(in Input, encoding Encoding) (doc *Document, declared string) {
	doc = decode(in, encoding)
	p := newParser(doc)
	if in.Partial {
		p.parseFragment(fragmentContext(doc.Source))
	} else {
		p.run()
	}
	if end := doc.Encoding.MetaSpan.End; end > 0 {
		doc.Encoding.MetaLate = isLate(in.Body, doc, int(end))
	}
	return doc, p.declared
}

// parseSitemap leaves a sitemap in plain text without a tree.
func parseSitemap(in Input) *Document {
	if bytes.HasPrefix(in.Body, []byte("\x1F\x8B")) {
		var err error
		if in.Body, err = gunzip(in.Body); err != nil {
			return &Document{Kind: Sitemap, Errors: []ParseError{{Code: DamagedGzip, Name: err.Error()}}}
		}
		checkSize(len(in.Body))
	}
	doc := decode(in, sniff(in))
	if strings.HasPrefix(strings.TrimLeft(doc.Source, whitespace), "<") {
		parseXML(doc)
	}
	return doc
}

func gunzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, MaxSize+1))
}
