package htmlcheck

import (
	"cmp"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

const (
	utf8Name = "utf-8"
	useUTF8  = "Save the page as UTF-8, and declare that."
)

// checkEncoding judges how the document's encoding is declared. One page gets at most one finding from it,
// and none if its meta element is at fault, which is reported where it stands.
func (w *walker) checkEncoding() {
	e := w.Doc.Encoding
	report := func(rule *check.Rule, severity check.Severity, message string) {
		w.Report(check.Finding{Rule: rule, Severity: severity, Span: w.encodingDeclaration(), Message: message})
	}
	declarations := [...]struct{ place, label string }{
		{"the byte order mark", e.BOM}, {"the Content-Type header", e.Header}, {"<meta>", e.Meta}, {"the XML declaration", e.XML},
	}
	var decider string
	for _, declared := range declarations {
		name := page.EncodingName(declared.label)
		switch {
		case name == "" || declared.place == "the XML declaration" && !w.xml && decider != "":
		case decider == "" && name == e.Name:
			decider = declared.place
		case decider != "" && name != e.Name && !sameFamily(name, e.Name):
			report(encodingConflict, 0, "The encoding is "+e.Name+" by "+decider+", which wins, but "+check.Quote(declared.label)+" by "+
				declared.place+". Make them agree.")
			return
		}
	}
	switch {
	case e.Header != "" && page.EncodingName(e.Header) == "":
		report(legacyEncoding, 0, "The Content-Type header names "+check.Quote(e.Header)+", which is no encoding. Send charset=utf-8.")
	case w.xml:
		// XML is UTF-8 unless it says otherwise, and may say otherwise.
		if e.Name != utf8Name {
			report(legacyEncoding, check.Warning, "The encoding is "+e.Name+". "+useUTF8)
		}
	case e.Meta != "":
	case e.Guessed && strings.HasPrefix(w.Response.URL, "file:"):
		report(missingEncoding, check.Warning, `The file does not declare its encoding. Unless its server will, add <meta charset="utf-8"> at the start of <head>.`)
	case e.Guessed:
		report(missingEncoding, 0, `Nothing declares the page's encoding, so browsers guess. Add <meta charset="utf-8"> at the start of <head>.`)
	case e.Name != utf8Name:
		report(legacyEncoding, 0, "The encoding is "+e.Name+", by "+cmp.Or(decider, "its first bytes")+". "+useUTF8)
	}
}

// encodingDeclaration returns where the source names its encoding, or no place.
func (w *walker) encodingDeclaration() page.Span {
	if e := w.Doc.Encoding; e.Meta != "" || e.XML == "" {
		return e.MetaSpan
	}
	return page.Span{End: int32(strings.IndexByte(w.Doc.Source, '>') + 1)}
}

// checkDecoding reports all of the bytes that do not decode as one mistake, which is the choice of encoding.
// It returns true if the text was read in the wrong legacy encoding, which also fills it with control characters.
func (w *walker) checkDecoding() (mojibake bool) {
	var faults []page.Span
	for _, fault := range w.Doc.Errors {
		if fault.Code == page.UndecodableBytes && len(faults) < maxNotes {
			faults = append(faults, fault.Span)
		}
	}
	if len(faults) == 0 {
		return false
	}
	finding := check.Finding{Rule: undecodableBytes, Span: faults[0], Message: "These bytes are not valid " + w.Doc.Encoding.Name +
		", and show as replacement characters. Save all of the page in the encoding that it declares."}
	if declaration := w.encodingDeclaration(); declaration != (page.Span{}) {
		finding.Related = []check.Note{{Span: declaration, Message: "the encoding is declared here"}}
	}
	for _, span := range faults[1:] {
		finding.Related = append(finding.Related, check.Note{Span: span, Message: "more such bytes"})
	}
	w.Report(finding)
	return w.Doc.Encoding.Name != utf8Name
}

// sameFamily reports whether two encodings differ only in byte order, which the label "utf-16" leaves open.
func sameFamily(a, b string) bool {
	return strings.HasPrefix(a, "utf-16") && strings.HasPrefix(b, "utf-16")
}

// checkCharsetDeclaration judges a meta element whose attribute kind, charset or http-equiv, makes it declare an encoding.
func (w *walker) checkCharsetDeclaration(n *page.Node, kind *page.Attr) {
	pragma := kind.Name != "charset"
	if pragma && w.xml {
		w.atAttribute(misplacedAttribute, n, kind, "XHTML ignores this declaration. Remove it: XML is UTF-8 by default.")
		return
	}
	w.checkOnlyOne(n, "<meta> that declares its encoding", `Keep <meta charset="utf-8">.`)
	if pragma {
		if content := n.Attr("content"); content != nil {
			if fault := microsyntax.MetaCharset(content.Value); fault != nil {
				w.reportCharset(n, content, fault.Message)
			}
		}
	} else if !strings.EqualFold(kind.Value, utf8Name) {
		w.reportCharset(n, kind, `Write "utf-8".`)
	}
	if e := w.Doc.Encoding; e.MetaLate && e.MetaSpan == n.Span && !w.Doc.Partial {
		const message = "Browsers look for the encoding in the first 1024 bytes, and this <meta> ends after them. Move it to the start of <head>."
		w.Report(lenient(attributeFinding(lateEncoding, n, kind, message), pragma))
	}
}

func (w *walker) reportCharset(n *page.Node, attr *page.Attr, why string) {
	e := w.Doc.Encoding
	switch name := page.EncodingName(e.Meta); {
	case e.MetaSpan != n.Span || name == "" || name == utf8Name:
		w.reportValue(n, attr, why)
	case name == e.Name || e.BOM == "" && e.Header == "" || w.Doc.Partial:
		w.atAttribute(legacyEncoding, n, attr, "The page declares the encoding "+check.Quote(e.Meta)+", and HTML allows only UTF-8. "+useUTF8)
	}
	// Any other label contradicts the encoding in use, which checkEncoding has said.
}
