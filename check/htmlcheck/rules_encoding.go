package htmlcheck

import (
	"strings"

	"webvet/check"
)

var encodingRules = []*check.Rule{
	missingEncoding, legacyEncoding, encodingConflict, lateEncoding, undecodableBytes, mediaTypeMismatch,
	xhtmlAsHTML,
}

var missingEncoding = &check.Rule{
	ID: "html/missing-encoding", Severity: check.Error,
	Title: "No declared encoding",
	Why:   "Browsers have to guess, and show wrong characters when they guess wrongly. For a file it is a warning, since a server may add the header.",
	Fix:   `Add <meta charset="utf-8"> at the start of the head, or a charset to the Content-Type header.`,
	Spec:  spec + "semantics.html#charset",
	Bad:   check.Example{Type: "text/html"},
	Good:  check.Example{Head: `<meta charset="utf-8">`, Type: "text/html"},
}

var legacyEncoding = &check.Rule{
	ID: "html/legacy-encoding", Severity: check.Error,
	Title: "Encoding other than UTF-8",
	Why:   "HTML requires UTF-8. With another encoding, forms and URLs lose the characters that it lacks.",
	Fix:   "Convert the page to UTF-8, and declare that.",
	Spec:  spec + "semantics.html#charset",
	Bad:   check.Example{Head: `<meta charset="iso-8859-1">`, Type: "text/html"},
	Good:  check.Example{Head: `<meta charset="utf-8">`, Type: "text/html"},
}

var encodingConflict = &check.Rule{
	ID: "html/encoding-conflict", Severity: check.Error,
	Title: "Encoding declarations that disagree",
	Why:   "A byte order mark wins over the header, and the header over the page. The page then reads differently when it is saved or served elsewhere.",
	Fix:   "Declare UTF-8 in every place.",
	Spec:  spec + "parsing.html#determining-the-character-encoding",
	Bad:   check.Example{Head: `<meta charset="utf-8">`, Type: "text/html; charset=iso-8859-1"},
	Good:  inHead(`<meta charset="utf-8">`),
}

var lateEncoding = &check.Rule{
	ID: "html/late-encoding", Severity: check.Error,
	Title: "Encoding declared too late",
	Why:   "Browsers look for the declaration in the first 1024 bytes. A later one makes them read the page twice, or is ignored.",
	Fix:   "Make the meta element the first child of the head.",
	Spec:  spec + "semantics.html#charset",
	Bad:   inHead("<!--" + strings.Repeat(" ...", 256) + `--><meta charset="utf-8">`),
	Good:  check.Example{Head: `<meta charset="utf-8">`, Type: "text/html"},
}

var undecodableBytes = &check.Rule{
	ID: "html/undecodable-bytes", Severity: check.Error,
	Title: "Bytes that are not in the encoding",
	Why:   "They show as replacement characters. Part of the page was saved in another encoding than the declared one.",
	Fix:   "Convert that part, or its source, to the declared encoding.",
	Spec:  "https://encoding.spec.whatwg.org/#error-mode",
	Bad:   inBody("<p>Caf\xe9</p>"),
	Good:  inBody("<p>Café</p>"),
}

var mediaTypeMismatch = &check.Rule{
	ID: "html/media-type-mismatch", Severity: check.Warning,
	Title: "Media type that contradicts the doctype",
	Why:   "The media type alone decides whether a page is read as HTML or as XML, so it is not read in the syntax that it was written in.",
	Fix:   "Send the right Content-Type, or write <!DOCTYPE html>.",
	Spec:  spec + "introduction.html#html-vs-xhtml",
	Bad:   check.Example{Whole: `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">` + afterDoctype},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}

var xhtmlAsHTML = &check.Rule{
	ID: "html/xhtml-as-html", Severity: check.Warning, Off: true,
	Title: "XHTML 1.0 sent as text/html",
	Why:   `XHTML 1.0 allowed it, but browsers then read the page as HTML: "/>" closes nothing, and no fault in the XML shows.`,
	Fix:   "Send the page as application/xhtml+xml, or write it as HTML.",
	Spec:  "https://www.w3.org/TR/xhtml-media-types/",
	Bad:   check.Example{Whole: `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">` + afterDoctype},
	Good:  check.Example{Whole: "<!DOCTYPE html>" + afterDoctype},
}
