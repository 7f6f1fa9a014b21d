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

// object is a JSON object that is written too seldom to need a type.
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
	separator, uriOf := "\n", perPage(sarifURI)
	err = r.eachFinding(r.causes, func(f finding) error {
		r.print(separator, string(encode(r.findingAsSARIF(f, uriOf(f.page)))))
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

type sarifMessage struct {
	Text string `json:"text"`
}

type sarifResult struct {
	Rule         string          `json:"ruleId"`
	Level        string          `json:"level"`
	Message      sarifMessage    `json:"message"`
	Locations    []sarifLocation `json:"locations"`
	Related      []sarifLocation `json:"relatedLocations,omitempty"`
	Fingerprints struct {
		Cause result.CauseID `json:"cause/v1"`
	} `json:"partialFingerprints"`
	Occurrences   int    `json:"occurrenceCount,omitempty"`
	BaselineState string `json:"baselineState,omitempty"`
}

type sarifLocation struct {
	ID       int          `json:"id,omitempty"`
	Message  sarifMessage `json:"message,omitzero"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int32 `json:"startLine"`
			Column int32 `json:"startColumn"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

func (r *report) findingAsSARIF(f finding, uri string) *sarifResult {
	item := &sarifResult{
		Rule: f.Rule, Level: sarifLevels[f.Severity], Message: sarifMessage{sarifText.Replace(f.message())},
		Locations: []sarifLocation{placeAsSARIF(uri, f.Place)},
	}
	item.Fingerprints.Cause = f.Cause
	for i, note := range f.Related {
		location := placeAsSARIF(uri, note.Place)
		location.ID, location.Message.Text = i+1, sarifText.Replace(note.Message)
		item.Related = append(item.Related, location)
	}
	if f.cause != nil {
		item.Occurrences = f.cause.Issues
	}
	if r.Baseline[f.Cause] {
		item.BaselineState = "unchanged"
	} else if r.Baseline != nil {
		item.BaselineState = "new"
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

// placeAsSARIF puts an issue of the whole page on line 1, since code scanning needs a region.
func placeAsSARIF(uri string, at check.Place) (location sarifLocation) {
	location.Physical.Artifact.URI = uri
	location.Physical.Region.Line, location.Physical.Region.Column = max(at.Line, 1), max(at.Column, 1)
	return location
}
