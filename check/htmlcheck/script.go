package htmlcheck

import (
	"strings"

	"webvet/check/microsyntax"
	"webvet/page"
)

func isJavaScriptType(mediaType string) bool {
	switch mediaType {
	case "", "text/javascript", "application/javascript", "application/ecmascript", "application/x-ecmascript",
		"application/x-javascript", "text/ecmascript", "text/javascript1.0", "text/javascript1.1", "text/javascript1.2",
		"text/javascript1.3", "text/javascript1.4", "text/javascript1.5", "text/jscript", "text/livescript",
		"text/x-ecmascript", "text/x-javascript":
		return true
	}
	return false
}

// fetchAttributes say how to fetch and run a script, which means nothing for data.
var fetchAttributes = []string{"src", "async", "nomodule", "defer", "crossorigin", "integrity", "referrerpolicy", "fetchpriority", "blocking"}

func (w *walker) checkScript(n *page.Node) {
	kind, external := strings.ToLower(n.Value("type")), w.provides(n, "src")
	w.checkScriptLegacy(n, kind, external)
	switch {
	case isJavaScriptType(kind):
		if attr := n.Attr("type"); attr != nil {
			w.atAttribute(needlessAttribute, n, attr, `A <script> is JavaScript by default. Remove "type".`)
		}
		if !external {
			w.forbid(n, `on a <script> without "src", which always runs at once`, "async", "defer", "integrity", "fetchpriority", "blocking")
		}
	case kind == "module":
		w.forbid(n, "on a module script", "defer", "nomodule")
		if !external {
			w.forbid(n, `on a <script> without "src"`, "integrity", "fetchpriority", "blocking")
		}
	case kind == "importmap":
		w.checkScriptData(n, "an import map", microsyntax.ImportMap)
		return
	case kind == "speculationrules":
		w.checkScriptData(n, "speculation rules", microsyntax.SpeculationRules)
		return
	case isJavaScriptType(page.MediaType(kind)) && page.MediaType(kind) != "":
		w.reportValue(n, n.Attr("type"), "With anything after the JavaScript type, browsers take the script for data and do not run it. Remove the attribute.")
		return
	default:
		w.checkValue(n, "type", microsyntax.MIMEType)
		w.forbid(n, "on a <script> whose type makes it a block of data", fetchAttributes...)
		return
	}
	if n.Has("src") && !isDocumentation(n.Text()) {
		w.atElement(invalidText, n, `A <script> with "src" can hold only comments, each "//" ended by a line break: browsers ignore its text. Move the code to a <script> of its own.`, w.endOf(n))
	}
}

func (w *walker) checkScriptData(n *page.Node, what string, syntax microsyntax.Func) {
	w.forbid(n, "on "+what, fetchAttributes...)
	if n.Has("src") {
		return
	}
	if fault := syntax(n.Text()); fault != nil {
		verdict := "This is not valid as "
		if fault.Warning {
			verdict = "This may not work as "
		}
		w.Report(lenient(elementFinding(invalidText, n, verdict+what+". "+fault.Message, w.endOf(n)), fault.Warning))
	}
}

// checkScriptLegacy judges the attributes that are obsolete, but conform with one value.
func (w *walker) checkScriptLegacy(n *page.Node, kind string, external bool) {
	switch attr := n.Attr("charset"); {
	case attr == nil:
	case !external:
		w.dependOn(n, "src", "charset")
	case strings.EqualFold(attr.Value, "utf-8"):
		w.atAttribute(needlessAttribute, n, attr, `A script has the encoding of its page. Remove "charset".`)
	default:
		w.reportValue(n, attr, "Scripts must be in UTF-8. Convert the file, and remove the attribute.")
	}
	switch attr := n.Attr("language"); {
	case attr == nil:
	case strings.EqualFold(attr.Value, "javascript") && kind != "" && kind != "text/javascript":
		w.atAttribute(conflictingValues, n, attr, written(attr)+" contradicts "+written(n.Attr("type"))+`. Remove "language".`)
	default:
		w.atAttribute(obsoleteAttribute, n, attr, `"language" on <script> is obsolete. Remove it.`)
	}
}

// isDocumentation reports whether text is only JavaScript comments.
func isDocumentation(text string) bool {
	for closed := true; closed; {
		text = strings.TrimLeft(text, " \t\n")
		if rest, ok := strings.CutPrefix(text, "//"); ok {
			_, text, closed = strings.Cut(rest, "\n")
		} else if rest, ok := strings.CutPrefix(text, "/*"); ok {
			_, text, closed = strings.Cut(rest, "*/")
		} else {
			return text == ""
		}
	}
	return false
}
