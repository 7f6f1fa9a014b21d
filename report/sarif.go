package report

import (
	"net/url"
	"path/filepath"
	"strings"

	"webvet/audit/result"
	"webvet/check"
	"webvet/check/all"
	"webvet/scope/weburl"
)

// object is a JSON object of SARIF, whose nesting would take a dozen types.
type object = map[string]any

var sarifLevels = [...]string{check.Info: "note", check.Warning: "warning", check.Error: "error"}

// sarifText doubles braces, which SARIF takes for placeholders, and escapes the brackets of its links.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)

func (r *report) sarif() error {
	summary, err := r.summary()
	if err != nil {
		return err
	}
	notifications := []object{}
	for _, text := range summary.NotChecked {
		notifications = append(notifications, object{"level": "note", "message": object{"text": sarifText.Replace("Not checked: " + text)}})
	}
	if summary.Incomplete != "" {
		notifications = append(notifications, object{"level": "error", "message": object{"text": sarifText.Replace("Incomplete: " + summary.Incomplete)}})
	}
	r.print(`{"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","version":"2.1.0","runs":[`, unclosed(object{
		"tool":        object{"driver": object{"name": "webvet", "version": r.run.Version, "rules": r.sarifRules()}},
		"columnKind":  "unicodeCodePoints",
		"invocations": []object{{"executionSuccessful": summary.Incomplete == "", "toolExecutionNotifications": notifications}},
	}), `,"results":[`)
	separator := "\n"
	err = r.eachFinding(r.causes, func(f finding) error {
		r.print(separator, string(encode(r.sarifResult(f))))
		separator = ",\n"
		return nil
	})
	r.print("]}]}\n")
	return err
}

func (r *report) sarifRules() []object {
	rules, seen := []object{}, map[string]bool{}
	for _, cause := range r.causes {
		if rule, ok := all.Rule(cause.Rule); ok && !seen[rule.ID] {
			seen[rule.ID] = true
			rules = append(rules, object{
				"id": rule.ID, "helpUri": rule.Spec, "defaultConfiguration": object{"level": sarifLevels[rule.Severity]},
				"shortDescription": object{"text": rule.Title}, "fullDescription": object{"text": rule.Why}, "help": object{"text": rule.Fix},
			})
		}
	}
	return rules
}

func (r *report) sarifResult(f finding) object {
	uri := sarifURI(f.page)
	item := object{
		"ruleId": f.Rule, "level": sarifLevels[f.Severity], "message": object{"text": sarifText.Replace(f.message())},
		"locations": []object{sarifLocation(uri, f.Place)}, "partialFingerprints": object{"cause/v1": f.Cause},
	}
	var related []object
	for i, note := range f.Related {
		location := sarifLocation(uri, note.Place)
		location["id"], location["message"] = i+1, object{"text": sarifText.Replace(note.Message)}
		related = append(related, location)
	}
	if related != nil {
		item["relatedLocations"] = related
	}
	if f.cause != nil {
		item["occurrenceCount"] = f.cause.Issues
	}
	if r.Baseline[f.Cause] {
		item["baselineState"] = "unchanged"
	} else if r.Baseline != nil {
		item["baselineState"] = "new"
	}
	return item
}

// sarifURI is relative for a file in the current folder, as code scanning wants it.
// It escapes what browsers leave in a URL but RFC 3986 does not allow.
func sarifURI(page *result.Page) string {
	const unfit = "|^[]{}`\\"
	if path, ok := localPath(page.URL); ok && !filepath.IsAbs(path) {
		return weburl.Escape(filepath.ToSlash(path), unfit+"%?#:")
	}
	scheme, rest, _ := strings.Cut(page.URL, "://")
	host, path, _ := strings.Cut(rest, "/")
	if _, err := url.PathUnescape(path); err != nil {
		return scheme + "://" + host + "/" + weburl.Escape(path, unfit+"%")
	}
	return scheme + "://" + host + "/" + weburl.Escape(path, unfit)
}

// sarifLocation puts an issue of the whole page on line 1, since code scanning needs a region.
func sarifLocation(uri string, at check.Place) object {
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": uri},
		"region":           object{"startLine": max(at.Line, 1), "startColumn": max(at.Column, 1)},
	}}
}
