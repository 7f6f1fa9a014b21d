package page

import (
	"cmp"
	"slices"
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
	if !encoding.Guessed || declared == "" {
		return doc
	}
	// A meta element that the prescan missed still decides ("changing the encoding while parsing").
	encoding.Guessed = false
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
