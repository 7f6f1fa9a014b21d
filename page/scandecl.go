package page

import (
	"io"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// feeder lets one of x/net/html's Tokenizers read single tokens from anywhere, in any source.
type feeder struct {
	tokenizer *html.Tokenizer
	rest      string
}

var feeders = sync.Pool{New: func() any {
	f := &feeder{}
	f.tokenizer = html.NewTokenizer(f)
	return f
}}

// Read stops after each ">", so that the Tokenizer seldom holds more than the token it was asked for.
func (f *feeder) Read(buffer []byte) (int, error) {
	if f.rest == "" {
		return 0, io.EOF
	}
	chunk := f.rest[:min(len(buffer), len(f.rest))]
	n := copy(buffer, chunk[:min(find(chunk, 0, '>')+1, len(chunk))])
	f.rest = f.rest[n:]
	return n, nil
}

// firstToken returns the token that text starts with.
func firstToken(text string, allowCDATA bool) string {
	f := feeders.Get().(*feeder)
	f.rest = text
	f.tokenizer.AllowCDATA(allowCDATA)
	f.tokenizer.Next()
	size := len(f.tokenizer.Raw())
	// A Tokenizer that has read ahead, met the end or grown large is of no further use.
	if len(f.tokenizer.Buffered()) == 0 && f.rest != "" && size < 64<<10 {
		f.rest = ""
		feeders.Put(f)
	}
	return text[:size]
}

// scanDeclaration reads markup that is not a tag: a comment, real or bogus, a doctype or a CDATA section.
func (s *scanner) scanDeclaration() bool {
	start := s.pos
	raw := s.src[start:]
	if strings.HasPrefix(raw, "<!--") || strings.HasPrefix(raw, "<![") {
		raw = firstToken(raw, s.allowCDATA)
	} else {
		raw = raw[:min(find(raw, 0, '>')+1, len(raw))]
	}
	s.pos += len(raw)
	bogus, dataStart := IncorrectlyOpenedComment, start+2
	switch {
	case strings.HasPrefix(raw, "<!--"):
		s.scanComment(start, raw)
		return true
	case hasPrefixFold(raw, "<!doctype"):
		s.scanDoctype(start)
		return true
	case raw == "</>":
		s.fault(MissingEndTagName, start, s.pos, "")
		return false
	case strings.HasPrefix(raw, "<![CDATA["):
		if s.allowCDATA {
			return s.scanCDATA(start, raw)
		}
		bogus = CDATAInHTMLContent
	case raw[1] == '?':
		bogus, dataStart = UnexpectedQuestionMarkInsteadOfTagName, start+1
	case raw[1] == '/':
		bogus = InvalidFirstCharacterOfTagName
	}
	s.fault(bogus, start, s.pos, "")
	s.kind, s.data = commentToken, s.text(dataStart, start+len(strings.TrimSuffix(raw, ">")), verbatim)
	return true
}

func (s *scanner) scanCDATA(start int, raw string) bool {
	raw, closed := strings.CutSuffix(raw, "]]>")
	if !closed {
		s.fault(EOFInCDATA, start, s.pos, "")
	}
	s.kind, s.data = textToken, s.text(start+len("<![CDATA["), start+len(raw), keepNull|inCDATA)
	return s.data != ""
}

func (s *scanner) scanComment(start int, raw string) {
	dataStart := start + len("<!--")
	body := raw[len("<!--"):]
	data := body
	switch {
	case body == ">" || body == "->":
		s.fault(AbruptClosingOfEmptyComment, start, s.pos, "")
		data = ""
	case strings.HasSuffix(body, "-->"):
		data = body[:len(body)-len("-->")]
	case strings.HasSuffix(body, "--!>"):
		s.fault(IncorrectlyClosedComment, s.pos-len("--!>"), s.pos, "")
		data = body[:len(body)-len("--!>")]
	default:
		s.fault(EOFInComment, start, s.pos, "")
		for _, unfinished := range []string{"--!", "--", "-"} {
			if strings.HasSuffix(body, unfinished) {
				data = body[:len(body)-len(unfinished)]
				break
			}
		}
	}
	for at := find(body, 0, '<'); at < len(body); at = find(body, at+1, '<') {
		if rest, ok := strings.CutPrefix(body[at:], "<!--"); ok && rest != "" && rest[0] != '>' {
			s.fault(NestedComment, dataStart+at, dataStart+at+len("<!--"), "")
		}
	}
	s.kind, s.data = commentToken, s.text(dataStart, dataStart+len(data), verbatim)
}

// doctypeScanner reads the inside of a doctype, which ends at its first ">" whatever it holds.
type doctypeScanner struct {
	*scanner
	// inside is the source up to that ">".
	inside    string
	start, at int
}

// identifierErrors are the codes for the faults in one of a doctype's identifiers.
type identifierErrors struct{ noSpace, missing, noQuote, abrupt ErrorCode }

var (
	publicErrors = identifierErrors{
		MissingWhitespaceAfterDoctypePublicKeyword, MissingDoctypePublicIdentifier,
		MissingQuoteBeforeDoctypePublicIdentifier, AbruptDoctypePublicIdentifier,
	}
	systemErrors = identifierErrors{
		MissingWhitespaceAfterDoctypeSystemKeyword, MissingDoctypeSystemIdentifier,
		MissingQuoteBeforeDoctypeSystemIdentifier, AbruptDoctypeSystemIdentifier,
	}
)

func (s *scanner) scanDoctype(start int) {
	s.kind, s.data, s.forceQuirks = doctypeToken, "", false
	s.attrs = s.attrs[:0]
	d := doctypeScanner{s, strings.TrimSuffix(s.src[:s.pos], ">"), start, start + len("<!doctype")}
	d.scanParts()
	// The ignored remainder may still hold a NUL to report.
	s.text(d.at, len(d.inside), verbatim)
}

func (d *doctypeScanner) report(code ErrorCode) { d.fault(code, d.start, d.pos, "") }

// more skips whitespace and reports whether anything follows. If not, that is the fault given, if any.
func (d *doctypeScanner) more(otherwise ErrorCode) bool {
	if d.at = skipSpace(d.inside, d.at); d.at < len(d.inside) {
		return true
	}
	if len(d.inside) == d.pos {
		otherwise = EOFInDoctype
	}
	if otherwise != "" {
		d.giveUp(otherwise)
	}
	return false
}

func (d *doctypeScanner) giveUp(code ErrorCode) {
	d.report(code)
	d.forceQuirks = true
}

func (d *doctypeScanner) scanParts() {
	if !d.more(MissingDoctypeName) {
		return
	}
	if !isSpace(d.src[d.at-1]) {
		d.report(MissingWhitespaceBeforeDoctypeName)
	}
	end, seen := scanUntil(d.inside, d.at, endsValue)
	d.data, d.at = d.name(d.at, end, seen), end
	if !d.more("") {
		return
	}
	system := systemErrors
	switch rest := d.inside[d.at:]; {
	case hasPrefixFold(rest, "public"):
		d.at += len("public")
		if !d.scanIdentifier("public", publicErrors) || !d.more("") {
			return
		}
		system.noSpace = MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers
	case hasPrefixFold(rest, "system"):
		d.at += len("system")
	default:
		d.giveUp(InvalidCharacterSequenceAfterDoctypeName)
		return
	}
	if d.scanIdentifier("system", system) && d.more("") {
		d.report(UnexpectedCharacterAfterDoctypeSystemIdentifier)
	}
}

func (d *doctypeScanner) scanIdentifier(name string, codes identifierErrors) bool {
	if !d.more(codes.missing) {
		return false
	}
	quote := d.src[d.at]
	if quote != '"' && quote != '\'' {
		d.giveUp(codes.noQuote)
		return false
	}
	if !isSpace(d.src[d.at-1]) {
		d.report(codes.noSpace)
	}
	start, end := d.at+1, find(d.inside, d.at+1, quote)
	d.addAttr(Attr{Name: name, Value: d.text(start, end, verbatim), Span: span(start, end), ValueSpan: span(start, end)})
	if d.at = end; end == len(d.inside) {
		return d.more(codes.abrupt)
	}
	d.at++
	return true
}
