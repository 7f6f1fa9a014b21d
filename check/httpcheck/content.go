package httpcheck

import (
	"fmt"
	"net/http"
	"strings"

	"webvet/check"
	"webvet/check/microsyntax"
	"webvet/page"
)

// worthCompressing is the size from which compression saves several packets.
const worthCompressing = 8 << 10

var missingContentType = &check.Rule{
	ID: "http/missing-content-type", Severity: check.Warning,
	Title: "No Content-Type",
	Why:   "Without a type, browsers guess from the bytes, and may show a page as text or run an upload as a page.",
	Fix:   "Send Content-Type with every body.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-content-type",
	Bad:   check.Example{Type: "none", Whole: "Opening hours: 9 to 5"},
	Good:  check.Example{Type: "text/plain; charset=utf-8", Whole: "Opening hours: 9 to 5"},
}

var contentTypeSyntax = &check.Rule{
	ID: "http/content-type-syntax", Severity: check.Error,
	Title: "Malformed Content-Type",
	Why:   "Browsers drop a type or charset that they cannot read, and guess instead.",
	Fix:   `Write type/subtype and then any parameters, as in "text/html; charset=utf-8".`,
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-media-type",
	Bad:   check.Example{Type: "text/html; utf-8"},
	Good:  check.Example{Type: "text/html; charset=utf-8"},
}

var uncompressed = &check.Rule{
	ID: "http/uncompressed", Severity: check.Info,
	Title: "Large text without compression",
	Why:   "The client offered to take compressed data. Text usually shrinks to a third or less, and so arrives sooner.",
	Fix:   "Turn on gzip, Brotli or Zstandard for this type in the server or CDN.",
	Spec:  "https://www.rfc-editor.org/rfc/rfc9110#name-content-encoding",
	Bad:   check.Example{Type: "text/plain", Whole: strings.Repeat("A long text. ", worthCompressing/10)},
	Good:  check.Example{Type: "text/plain", Whole: "A short text."},
}

func judgeContentType(w wire, name, value string) {
	// HTTP, unlike HTML, allows an empty parameter.
	if fault := microsyntax.MIMEType(strings.TrimRight(value, "; ")); fault != nil {
		w.report(contentTypeSyntax, name, "%s is %s. %s", name, check.Quote(value), fault.Message)
		return
	}
	for parameter := range items(value, ';') {
		key, label, _ := strings.Cut(parameter, "=")
		if strings.EqualFold(key, "charset") && !strings.EqualFold(label, "utf-8") && page.EncodingName(unquote(label)) == "" && isText(page.MediaType(value)) {
			w.warn(contentTypeSyntax, name, `Browsers know no charset %s, and ignore it in %s. Use "utf-8".`, check.Quote(unquote(label)), name)
		}
	}
}

func checkContent(w wire) {
	if w.Status != http.StatusOK || w.Method == http.MethodHead {
		return
	}
	if !w.has("Content-Type") && w.Size != 0 {
		w.report(missingContentType, "Content-Type", "The response has no Content-Type, so browsers must guess what it is.")
	}
	if w.Local || w.Size < worthCompressing || w.has("Content-Encoding") {
		return
	}
	if mediaType := w.mediaType(); isText(mediaType) && strings.Contains(w.RequestHeader.Get("Accept-Encoding"), "gzip") {
		w.report(uncompressed, "Content-Encoding "+mediaType, "Large responses of type %s are sent without compression. Turn on gzip or Brotli for them.", check.Quote(mediaType))
	}
}

func isText(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") && mediaType != "text/event-stream" || isJavaScript(mediaType) ||
		mediaType == "application/json" || mediaType == "application/xml" || strings.HasSuffix(mediaType, "+json") || strings.HasSuffix(mediaType, "+xml")
}

// isJavaScript knows the JavaScript types of the MIME Sniffing Standard.
func isJavaScript(mediaType string) bool {
	switch kind, subtype, _ := strings.Cut(mediaType, "/"); subtype {
	case "javascript", "x-javascript", "ecmascript", "x-ecmascript":
		return kind == "text" || kind == "application"
	case "jscript", "livescript", "javascript1.0", "javascript1.1", "javascript1.2", "javascript1.3", "javascript1.4", "javascript1.5":
		return kind == "text"
	}
	return false
}

var wrongType = &check.Rule{
	ID: "http/wrong-type", Severity: check.Error,
	Title: "Resource served with the wrong type",
	Why:   "Browsers refuse a style sheet or module that does not have its proper type, and a classic script too under nosniff. HTML in its place is usually a fallback page for a missing file.",
	Fix:   "Serve style sheets as text/css, scripts as text/javascript and SVG as image/svg+xml, and check that the file exists.",
	Spec:  "https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-nosniff?",
	Bad:   loadingModule("text/plain"),
	Good:  loadingModule("text/javascript"),
}

func loadingModule(mediaType string) check.Example {
	return check.Example{
		Head:   `<script type="module" src="/app.js"></script>`,
		Others: []check.Example{{URL: "/app.js", Type: mediaType, Whole: "export {}"}},
	}
}

func checkTypes(pass *check.SitePass) {
	for i := range pass.Links {
		switch link := &pass.Links[i]; link.Use {
		case page.Stylesheet, page.Script, page.ModuleScript, page.Image, page.Font:
			checkType(pass, link)
		}
	}
}

func checkType(pass *check.SitePass, link *check.Link) {
	target, _ := check.Destination(pass.Site, link.Target)
	if target.Verdict != check.OK || target.MediaType == "" || strings.HasPrefix(target.URL, "file:") {
		return
	}
	outcome, severity := misuse(link.Use, target)
	if outcome == "" {
		return
	}
	if !target.Internal {
		// Another site may answer a robot differently than a browser.
		severity = check.Warning
	}
	if target.MediaType == "text/html" {
		outcome += " The file may be missing, with a page sent in its place."
	}
	message := fmt.Sprintf("%s is served as %s, %s", check.Clip(pass.Site.Short(link.URL), 200), check.Quote(target.MediaType), outcome)
	pass.Report(check.SiteFinding{Rule: wrongType, Severity: severity, Link: link, Message: message})
}

// misuse says what comes of using a target in a way that its type does not fit, or "".
func misuse(use page.Use, target *check.Target) (outcome string, severity check.Severity) {
	mediaType := target.MediaType
	kind, _, _ := strings.Cut(mediaType, "/")
	switch use {
	case page.Stylesheet:
		if mediaType != "text/css" {
			return "so browsers ignore it outside quirks mode. Serve it as text/css.", check.Error
		}
	case page.Script, page.ModuleScript:
		switch {
		case isJavaScript(mediaType):
		case use == page.ModuleScript, target.NoSniff, kind == "image", kind == "audio", kind == "video", mediaType == "text/csv":
			return "so browsers do not run it. Serve it as text/javascript.", check.Error
		default:
			return "which is not JavaScript. Serve it as text/javascript.", check.Warning
		}
	default:
		// Browsers recognise images and fonts by their bytes, except SVG.
		switch {
		case mediaType == "text/html" && target.Status != http.StatusNoContent:
			return "which is no image or font.", check.Warning
		case use == page.Image && strings.HasSuffix(target.URL, ".svg") && kind != "image":
			return "so browsers do not show it as an image. Serve it as image/svg+xml.", check.Warning
		}
	}
	return "", 0
}
