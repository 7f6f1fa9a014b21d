package report

import (
	"encoding/xml"
	"strings"

	"webvet/check"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// junit makes a test of the run itself, and one of each cause. A known cause is skipped.
func (r *report) junit() error {
	summary, err := r.summary()
	if err != nil {
		return err
	}
	whole := junitCase{Name: "the run is complete", Class: "webvet", Output: strings.Join(summary.lines(), "\n")}
	suite := junitSuite{Name: "webvet"}
	if summary.Incomplete != "" {
		whole.Error, suite.Errors = &junitDetail{Message: oneLine(summary.Incomplete)}, 1
	}
	suite.Cases = append(suite.Cases, whole)
	nameOf := perPage(pageName)
	err = r.eachFinding(r.causes, func(f finding) error {
		place := placeName(nameOf(f.page), f.Occurrence)
		test := junitCase{Name: place, Class: f.Rule}
		if f.cause != nil {
			test.Name = oneLine(describeCause(f.Fault))
		}
		detail := &junitDetail{Message: oneLine(f.message()), Text: place}
		switch {
		case r.Baseline[f.Cause]:
			test.Skipped, detail.Message = detail, "Known from the baseline: "+detail.Message
			suite.Skipped++
		case f.Severity == check.Error, f.Severity == check.Warning && r.FailOnWarning:
			test.Failure = detail
			suite.Failures++
		default:
			test.Output = f.Severity.String() + ": " + detail.Message + "\n" + place
		}
		suite.Cases = append(suite.Cases, test)
		return nil
	})
	if err != nil {
		return err
	}
	suite.Tests = len(suite.Cases)
	r.print(xml.Header, "<testsuites>\n")
	encoder := xml.NewEncoder(r.out)
	encoder.Indent("  ", "  ")
	err = encoder.Encode(suite)
	r.print("\n</testsuites>\n")
	return err
}
